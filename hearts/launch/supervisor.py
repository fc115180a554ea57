"""Keeps child processes running, and never leaves them behind."""

import logging
import subprocess
import time
from dataclasses import dataclass
from typing import Self

from hearts.launch.errors import CannotStart

log = logging.getLogger(__name__)

RESTART_SECONDS = 1.0  # The least time between two starts of a child, so a broken one cannot spin.
STOP_SECONDS = 10.0
FALSE_STARTS, FALSE_START_SECONDS = 3, 15.0


@dataclass
class Child:
    name: str
    command: list[str]
    fds: tuple[int, ...]
    process: subprocess.Popen[bytes]
    started: float
    has_run: bool = False
    false_starts: int = 0


class Supervisor:
    """Children run in a process group of their own, so Ctrl-C reaches only us, and we set the
    order in which they stop: last started, first stopped."""

    def __init__(self, environment: dict[str, str]) -> None:
        self._environment = environment
        self._children: list[Child] = []
        # The group's leader reads a pipe from us. However we end, kill -9 included, the pipe
        # closes and the leader stops the group.
        self._leader = subprocess.Popen(
            ["/bin/sh", "-c", "read -r _; kill -TERM 0"], stdin=subprocess.PIPE, process_group=0
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for child in reversed(self._children):
            child.process.terminate()
            try:
                child.process.wait(STOP_SECONDS)
            except subprocess.TimeoutExpired:
                log.warning("The %s did not stop in time and was killed.", child.name)
                child.process.kill()
                child.process.wait()
        self._leader.communicate()

    def start(self, name: str, command: list[str], *fds: int) -> None:
        self._children.append(
            Child(name, command, fds, self._spawn(command, fds), time.monotonic())
        )

    def dead(self) -> list[Child]:
        return [child for child in self._children if child.process.poll() is not None]

    def restart_dead(self) -> None:
        for child in self.dead():
            if time.monotonic() - child.started >= RESTART_SECONDS:
                status = child.process.returncode
                _give_up_if_it_never_ran(child)
                log.warning("The %s ended with status %d. Starting it again.", child.name, status)
                child.process = self._spawn(child.command, child.fds)
                child.started = time.monotonic()

    def _spawn(self, command: list[str], fds: tuple[int, ...]) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            env=self._environment,
            pass_fds=fds,
            process_group=self._leader.pid,
        )


def _give_up_if_it_never_ran(child: Child) -> None:
    killed = child.process.returncode <= 0
    child.has_run |= killed or time.monotonic() - child.started > FALSE_START_SECONDS
    child.false_starts += not child.has_run
    if child.false_starts == FALSE_STARTS:
        raise CannotStart(f"The {child.name} cannot start. The lines above say why.")
