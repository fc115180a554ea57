"""Compiled code is kept on disk, and is never older than the rules."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import hearts

PROBE = """
from hearts.bots import jit
from hearts.rules.cards import suit_of

jit.register()

@jit.compiled
def suit(card):
    return suit_of(card)

print(suit(14), sum(suit.stats.cache_hits.values()))
"""


@pytest.fixture
def run(tmp_path):
    """Runs a compiled rule in a copy of the package. Gives its result, and if it was cached."""
    shutil.copytree(Path(hearts.__file__).parent, tmp_path / "hearts")
    (tmp_path / "probe.py").write_text(PROBE)
    env = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    return lambda: subprocess.check_output([sys.executable, "probe.py"], cwd=tmp_path, env=env)


def test_the_next_process_reuses_compiled_code_until_a_rule_changes(run, tmp_path):
    assert run() == b"1 0\n"
    assert run() == b"1 1\n"
    with (tmp_path / "hearts/rules/cards.py").open("a") as rules:
        rules.write("def suit_of(card): return 3\n")
    assert run() == b"3 0\n"


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc"])
def test_a_damaged_cache_is_replaced(run, tmp_path, files):
    run()
    [damaged] = tmp_path.rglob(files)
    damaged.write_bytes(b"")
    assert run() == b"1 0\n"
    assert run() == b"1 1\n"


def test_a_full_disk_does_not_stop_the_code_from_running(run, tmp_path):
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))"
    (tmp_path / "probe.py").write_text(PROBE.replace("jit.register()", f"jit.register(); {full}"))
    assert run() == b"1 0\n"
    assert not list(tmp_path.rglob("*.nbc"))


def test_without_a_cache_folder_code_is_compiled_all_the_same(run, tmp_path):
    (tmp_path / "cache").touch()
    assert run() == b"1 0\n"
    assert not list(tmp_path.rglob("*.nbi"))
