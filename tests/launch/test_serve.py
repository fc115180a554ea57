import signal
import subprocess

import psutil
import pytest
import redis

from benchmarks.processes import answers, wait_until
from tests.support.processes import Serve, is_alive, run_hearts


@pytest.fixture(scope="module")
def serve(tmp_path_factory):
    # Deeper than the path of a Unix socket may be.
    folder = tmp_path_factory.mktemp("serve") / ("a long way down " * 8)
    folder.mkdir()
    (folder / "app.py").write_text("raise SystemExit('the wrong app.py')")
    with Serve(folder) as serve:
        yield serve


@pytest.fixture
def store(serve, monkeypatch):
    serve.start()
    monkeypatch.chdir(serve.data)
    return lambda: redis.Redis.from_url("unix://?path=redis.sock")


def child(serve, word):
    children = psutil.Process(serve.popen.pid).children()
    return next((one for one in children if is_alive(one) and word in str(one.cmdline())), None)


def test_it_prints_its_address_and_opens_only_that_port(serve):
    assert f"Hearts is at {serve.url}\n" in serve.output()
    assert "--lan" in serve.output()
    listening = {
        connection.laddr
        for process in serve.descendants()
        for connection in process.net_connections()
        if connection.status == psutil.CONN_LISTEN
    }
    assert listening == {("127.0.0.1", serve.port)}


def test_only_its_owner_can_read_the_data(serve):
    assert serve.data.stat().st_mode & 0o077 == 0


def test_a_second_server_on_the_same_folder_is_told_what_to_do(serve):
    second = run_hearts("serve", "--data", serve.data, "--port", serve.port + 1)
    assert second.returncode == 1
    [line] = second.stderr.splitlines()
    assert "Another Hearts server is using" in line
    assert answers(f"{serve.url}/healthz")


@pytest.mark.parametrize("word", ["redis-server", "'worker'", "'web'"])
def test_a_child_that_dies_is_started_again(serve, word):
    victim = child(serve, word)
    family = [victim, *victim.children()]
    victim.kill()
    wait_until(lambda: not any(map(is_alive, family)))
    wait_until(lambda: child(serve, word) and serve.is_ready())
    assert child(serve, word).pid != victim.pid


def test_ctrl_c_stops_everything_quietly_and_keeps_the_data(serve, store):
    store().set("kept", "through Ctrl-C")
    family = serve.descendants()
    before = serve.output()
    serve.popen.send_signal(signal.SIGINT)
    assert serve.popen.wait() == 0
    assert "Traceback" not in serve.output().removeprefix(before)
    wait_until(lambda: not any(map(is_alive, family)))
    serve.start()
    assert store().get("kept") == b"through Ctrl-C"


def test_kill_9_leaves_no_orphan_and_the_next_start_has_the_data(serve, store):
    store().set("kept", "through kill -9")
    family = serve.descendants()
    serve.popen.kill()
    serve.popen.wait()
    serve.start()
    wait_until(lambda: not any(map(is_alive, family)))
    assert store().get("kept") == b"through kill -9"


def test_a_redis_that_outlived_everything_else_is_replaced(serve, store):
    store().set("kept", "by an orphan")
    orphan = child(serve, "redis-server")
    serve.popen.send_signal(signal.SIGSTOP)
    for process in serve.descendants():
        if process != orphan:
            process.kill()
    serve.kill()
    assert store().ping()
    serve.start()
    wait_until(lambda: not is_alive(orphan))
    assert store().get("kept") == b"by an orphan"


def test_lan_prints_the_address_with_a_qr_code(tmp_path, redis_url):
    with Serve(tmp_path, "--lan", "--host", "127.0.0.1", "--redis", redis_url) as serve:
        assert serve.url in serve.output()
        assert serve.output().count("█") > 50
        assert not serve.data.exists()


def test_a_start_with_nothing_to_install_goes_straight_to_the_server(tmp_path, pytestconfig):
    """With a stand-in for the environment, which notes what it is asked to run."""
    (tmp_path / ".venv/bin").mkdir(parents=True)
    for name in ("python", "hearts"):
        program = tmp_path / ".venv/bin" / name
        program.write_text(f'#!/bin/sh\necho "{name} $*" >> "{tmp_path}/calls"\n')
        program.chmod(0o755)
    for name in ("scripts", "pyproject.toml"):
        (tmp_path / name).symlink_to(pytestconfig.rootpath / name)

    def start(pins):
        (tmp_path / "constraints.txt").write_text(pins)
        (tmp_path / "calls").write_text("")
        subprocess.run([tmp_path / "scripts/start", "--lan"], check=True, capture_output=True)
        return (tmp_path / "calls").read_text()

    assert "--editable .\n" in start("flask==3")
    assert start("flask==3") == "hearts serve --lan\n"
    assert "pip install" in start("flask==4")


@pytest.mark.parametrize("newer_installed", [True, False])
def test_an_environment_on_too_old_a_python_is_replaced_or_left_whole(
    tmp_path, pytestconfig, newer_installed
):
    (tmp_path / ".venv/bin").mkdir(parents=True)
    (tmp_path / "bin").mkdir()
    for name in ("scripts", "pyproject.toml", "constraints.txt", ".python-version"):
        (tmp_path / name).symlink_to(pytestconfig.rootpath / name)
    too_old = 'case "$*" in *version_info*) exit 1 ;; esac'
    newer = 'case "$*" in *venv*) echo "asked for $*" >&2; exit 1 ;; esac'
    for name in (".venv/bin/python", "bin/python3", "bin/python3.14", "bin/python3.15"):
        is_newer = newer_installed and name.endswith("3.15")
        (tmp_path / name).write_text(f"#!/bin/sh\n{newer if is_newer else too_old}\n")
        (tmp_path / name).chmod(0o755)

    path = {"PATH": f"{tmp_path / 'bin'}:/usr/bin:/bin"}
    said = subprocess.run([tmp_path / "scripts/start"], env=path, capture_output=True, text=True)
    assert ("asked for -m venv --clear" in said.stderr) == newer_installed
    assert ("needs Python 3.14 or later" in said.stderr) != newer_installed
