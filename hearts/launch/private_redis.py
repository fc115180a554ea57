"""The Redis that `hearts serve` keeps to itself, in the data folder."""

import contextlib
import fcntl
import os
import re
import shutil
import socket
import subprocess
from pathlib import Path

from hearts.launch.errors import CannotStart
from hearts.launch.redis_check import require_version
from hearts.launch.waiting import comes_true

# The path is relative because a socket's may not pass about 100 bytes, and a data folder's can.
# So `hearts serve` and its children all work inside that folder.
SOCKET = "redis.sock"
URL = f"unix://?path={SOCKET}"
LOG = "redis.log"

CONFIGURATION = {
    "port": "0",
    "unixsocket": SOCKET,
    "unixsocketperm": "600",
    "appendonly": "yes",
    "appendfsync": "everysec",
    "save": "",
    "repl-diskless-sync-delay": "0",  # A backup starts at once.
    "logfile": LOG,
    "loglevel": "warning",
}


def command() -> list[str]:
    program = shutil.which("redis-server")
    if program is None:
        raise CannotStart(
            "Redis is not installed. Run `sudo apt install redis-server` or `brew install redis`, "
            "or name a running one with --redis."
        )
    banner = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
    if version := re.search(r"v=([\d.]+)", banner):
        require_version(version[1])
    settings = (word for name, value in CONFIGURATION.items() for word in (f"--{name}", value))
    return [str(Path(program).absolute()), *settings]


def claim(folder: Path) -> int:
    """Moves into the folder as its only server. Returns a lock for Redis to hold while it lives."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        os.chdir(folder)
        ours, for_redis = (
            os.open(name, os.O_CREAT | os.O_RDWR, 0o600) for name in ("serve.lock", "redis.lock")
        )
    except OSError as error:
        raise CannotStart(
            f"Cannot keep data in {folder} ({error.strerror}). Pick another folder with --data."
        ) from None
    if not comes_true(lambda: _lock(ours), seconds=1):
        raise CannotStart(
            f"Another Hearts server is using {folder}. Stop it, or pick another folder with --data."
        )
    # Any Redis here outlived a killed server, and two would corrupt the append-only file.
    _ask(b"SHUTDOWN")
    if not comes_true(lambda: _lock(for_redis), seconds=15):
        raise CannotStart(f"An earlier redis-server still holds {folder}. Stop it and try again.")
    return for_redis


def is_ready() -> bool:
    return _ask(b"PING").startswith(b"+PONG")


def _lock(file: int) -> bool:
    with contextlib.suppress(BlockingIOError):
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False


def _ask(word: bytes) -> bytes:
    # Importing redis-py for two words would slow every start by a fifth of a second.
    with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(1)
        connection.connect(SOCKET)
        connection.sendall(word + b"\r\n")
        return connection.recv(64)
    return b""
