"""The arena's contestants: a level in this process, or an engine in its own."""

import os
import select
import shlex
import subprocess
import time
from contextlib import suppress
from typing import Protocol

import msgspec
import psutil

from hearts.bots import levels
from hearts.lab.protocol import read_cards, write_request
from hearts.level import Level
from hearts.rules.cards import Cards
from hearts.view import SeatView

PATIENCE_SECONDS = 300


class PlayerFailed(Exception):
    """A contestant could not start, or gave no legal answer."""


class Player(Protocol):
    def choose(self, view: SeatView, seed: int) -> tuple[Cards, float]:
        """The move, and the seconds of processor time that it took."""


def player_for(name: str) -> Player:
    return Bot(Level(name.lower())) if name.lower() in tuple(Level) else Engine(name)


class Bot:
    def __init__(self, level: Level) -> None:
        self._level = level
        if level in (Level.MEDIUM, Level.EXPERT):
            levels.warm_up()

    def choose(self, view: SeatView, seed: int) -> tuple[Cards, float]:
        started = time.process_time()
        return levels.choose(view, self._level, seed), time.process_time() - started


class _Reply(msgspec.Struct):
    cards: list[str]


class Engine:
    """The engine ends when this process does, since its input closes."""

    def __init__(self, command: str) -> None:
        self._command = command
        self._used: float | None = None
        try:
            pipe = subprocess.PIPE
            self._process = psutil.Popen(shlex.split(command), stdin=pipe, stdout=pipe)
        except (OSError, ValueError, IndexError) as error:
            kinds = f"a level ({', '.join(Level)}) nor a command that runs"
            raise PlayerFailed(f"{command!r} is neither {kinds}: {error}") from None

    def choose(self, view: SeatView, seed: int) -> tuple[Cards, float]:
        line = self._ask(write_request(view))
        try:
            cards = read_cards(msgspec.json.decode(line, type=_Reply).cards)
        except ValueError, msgspec.DecodeError:
            raise PlayerFailed(f"{self._command!r} replied {line[:200]!r}") from None
        # The first move is not timed, because it includes starting up.
        before, self._used = self._used, sum(self._process.cpu_times()[:4])
        return cards, 0 if before is None else self._used - before

    def _ask(self, request: bytes) -> bytes:
        with suppress(BrokenPipeError):
            os.write(self._process.stdin.fileno(), request)
        if not select.select([self._process.stdout], [], [], PATIENCE_SECONDS)[0]:
            self._process.kill()
            raise PlayerFailed(f"{self._command!r} said nothing for {PATIENCE_SECONDS} seconds")
        line: bytes = self._process.stdout.readline()
        if not line:
            raise PlayerFailed(f"{self._command!r} ended without replying")
        return line
