"""The rules that a table may choose. The defaults are the standard game."""

from enum import IntEnum
from typing import NamedTuple

TARGETS = (50, 75, 100, 150)


class Moon(IntEnum):
    STANDARD = 0
    SUBTRACT = 1
    PROTECTED = 2


class Passing(IntEnum):
    STANDARD = 0
    ALWAYS = 1
    NEVER = 2


class HouseRules(NamedTuple):
    """Stored by position: a new rule goes last, with a default."""

    jack_of_diamonds: bool = False
    queen_breaks_hearts: bool = False
    points_on_first_trick: bool = False
    moon: Moon = Moon.STANDARD
    sun: bool = False
    exact_hit: bool = False
    target: int = 100
    passing: Passing = Passing.STANDARD
    play_off_ties: bool = False


STANDARD = HouseRules()
