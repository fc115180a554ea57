"""A bot that answers the engine protocol."""

from collections.abc import Iterable, Iterator

import msgspec

from hearts.bots import levels
from hearts.lab.protocol import codes, read_request
from hearts.level import Level


def replies(lines: Iterable[bytes], level: Level, seed: int) -> Iterator[bytes]:
    """One reply for each line. It depends on that line alone, never on those before it."""
    for line in lines:
        try:
            view = read_request(line)
        except (ValueError, msgspec.DecodeError, RecursionError) as error:
            yield msgspec.json.encode({"error": str(error)})
        else:
            cards = levels.choose(view, level, seed)
            yield msgspec.json.encode({"cards": codes(cards), "legal": codes(view.legal)})
