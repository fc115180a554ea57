"""Numbers and names as they are said. Each function is also a template filter."""

import unicodedata
from collections.abc import Iterable


def counted(number: int, noun: str) -> str:
    return f"{signed(number)} {noun}{'' if abs(number) == 1 else 's'}"


def signed(number: int, plus: str = "") -> str:
    """With a real minus sign, and `plus` before a number above zero."""
    return f"−{-number}" if number < 0 else f"{plus if number else ''}{number}"


def listed(words: Iterable[str]) -> str:
    """`Ann, Bob and Cy`."""
    *most, last = list(words) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def initial(name: str) -> str:
    """The first letter, digit or picture of a name."""
    return next((char for char in name if unicodedata.category(char)[0] in "LNS"), "?").upper()[0]
