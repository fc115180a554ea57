"""Names and chat as people type them, made safe to show beside other people's."""

import unicodedata
from collections.abc import Iterable
from itertools import count

from hearts.rooms.errors import Refused

NAME_LIMIT = 24
CHAT_LIMIT = 200
DEFAULT_NAME = "Player"

# Overrides could reverse the text around a name. Joiners stay: Persian and emoji need them.
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def clean_name(typed: str) -> str:
    return _clean(typed, NAME_LIMIT, "A name") or DEFAULT_NAME


def clean_chat(typed: str) -> str:
    if text := _clean(typed, CHAT_LIMIT, "A message"):
        return text
    raise Refused("Type a message first")


def distinct_name(name: str, others: Iterable[str]) -> str:
    """`name`, with a number after it if it could be mistaken for one of the others."""
    taken = {name_key(other) for other in others}
    candidates = (f"{name[: NAME_LIMIT - 2]} {n}" if n > 1 else name for n in count(1))
    return next(candidate for candidate in candidates if name_key(candidate) not in taken)


def name_key(name: str) -> str:
    """Equal for names that read the same."""
    return _visible(unicodedata.normalize("NFKC", name).casefold())


def _visible(text: str) -> str:
    return "".join(char for char in text if unicodedata.category(char) not in ("Cf", "Zs"))


def _clean(typed: str, limit: int, what: str) -> str:
    kept = "".join(
        char
        for char in unicodedata.normalize("NFC", typed)
        if char.isspace()
        or (
            unicodedata.category(char) not in ("Cc", "Cs")
            and unicodedata.bidirectional(char) not in _DIRECTION_CONTROLS
        )
    )
    text = " ".join(kept.split())
    if len(text) > limit:
        raise Refused(f"{what} can have at most {limit} characters")
    return text if _visible(text) else ""
