"""An arena's results so far, kept in a file if there is one, so that a long match can resume."""

from pathlib import Path

import msgspec

from hearts.lab.arena import Duplicate, Match


class Results:
    def __init__(self, match: Match, log: Path | None) -> None:
        self._log = log
        self.played: list[Duplicate] = []
        heading = msgspec.json.encode(match)
        if log and log.exists() and log.stat().st_size:
            first, *lines = log.read_bytes().splitlines()
            if first != heading:
                raise ValueError(f"{log} is not the log of this match. Name another file.")
            try:
                self.played = [msgspec.json.decode(line, type=Duplicate) for line in lines]
            except msgspec.DecodeError as error:
                raise ValueError(f"A line of {log} is damaged: {error}") from None
        else:
            self._write(heading)

    def add(self, result: Duplicate) -> None:
        self.played.append(result)
        self._write(msgspec.json.encode(result))

    def _write(self, line: bytes) -> None:
        if self._log:
            with self._log.open("ab") as file:
                file.write(line + b"\n")
