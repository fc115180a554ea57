"""The load benchmark runs, and counts what it says that it counts. Its timings are not tested."""

import json
import subprocess
import sys

SHARED_WITH_PEERS = {
    "sockets", "moves_per_s", "cpu_us_per_move", "bytes_per_move", "p50_ms", "p99_ms",
    "kb_per_socket",
}  # fmt: skip


def test_the_load_benchmark_plays_real_cards_and_ends_with_a_line_of_json(pytestconfig):
    options = ["--tables=8", "--seconds=3", "--think-ms=20", "--json"]
    command = [sys.executable, "-m", "benchmarks.load", *options]
    run = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    figures = json.loads(run.stdout.splitlines()[-1])
    assert set(figures) >= SHARED_WITH_PEERS
    assert (figures["sockets"], figures["refused"]) == (32, 0)
    assert 400 < figures["bytes_per_move"] < 4000
