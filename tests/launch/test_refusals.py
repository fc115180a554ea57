"""A server that cannot start says why, and what to do, in one line."""

import os
import socket

import pytest

from benchmarks.processes import free_port, wait_until
from hearts.launch.errors import CannotStart
from hearts.launch.redis_check import require_redis, require_version
from hearts.launch.supervisor import Supervisor
from tests.support.processes import run_hearts


def refusal(*arguments, **how):
    result = run_hearts(*arguments, **how)
    assert result.returncode == 1
    [line] = (result.stdout + result.stderr).splitlines()
    return line


def test_a_taken_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = refusal("serve", "--data", tmp_path, "--port", port)
    assert f"Port {port} is taken" in line
    assert "--port" in line


def test_a_missing_redis(tmp_path):
    line = refusal("serve", "--data", tmp_path, env=os.environ | {"PATH": str(tmp_path)})
    assert "apt install redis-server" in line


@pytest.mark.parametrize("command", ["serve", "web", "worker"])
def test_an_unreachable_redis_without_showing_its_password(command):
    line = refusal(command, "--redis", f"redis://:hunter2@127.0.0.1:{free_port()}")
    assert "Cannot reach Redis" in line
    assert "hunter2" not in line


def test_a_data_folder_that_is_a_file(tmp_path):
    (tmp_path / "file").touch()
    assert "--data" in refusal("serve", "--data", tmp_path / "file")


def test_damaged_data_which_is_left_as_it_was(tmp_path):
    (tmp_path / "appendonly.aof").write_text("*not what Redis wrote\n")
    assert "redis.log says why" in refusal("serve", "--data", tmp_path, "--port", free_port())
    assert [file.read_text() for file in tmp_path.rglob("*.aof")] == ["*not what Redis wrote\n"]


def test_a_redis_address_without_its_scheme():
    with pytest.raises(CannotStart, match="like redis://"):
        require_redis("127.0.0.1")


def test_a_redis_too_old_for_the_job_queue():
    require_version("6.2.0")
    require_version("10.0.1")
    with pytest.raises(CannotStart, match=r"6\.2 or later"):
        require_version("6.0.16")


def test_a_child_that_can_never_start_ends_the_server():
    with Supervisor({}) as children:
        children.start("worker", ["/bin/sh", "-c", "exit 1"])
        with pytest.raises(CannotStart, match="The worker cannot start"):
            wait_until(children.restart_dead)
