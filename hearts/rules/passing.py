"""Which way the cards are passed."""

from enum import IntEnum

from hearts.rules.cards import Seat
from hearts.rules.house import HouseRules, Passing

PASS_SIZE = 3


class Direction(IntEnum):
    """The value is how many seats to the left the cards travel."""

    NONE = 0
    LEFT = 1
    ACROSS = 2
    RIGHT = 3


_CYCLES = {
    Passing.STANDARD: (Direction.LEFT, Direction.RIGHT, Direction.ACROSS, Direction.NONE),
    Passing.ALWAYS: (Direction.LEFT, Direction.RIGHT, Direction.ACROSS),
    Passing.NEVER: (Direction.NONE,),
}


def direction_for(rounds_played: int, rules: HouseRules) -> Direction:
    cycle = _CYCLES[rules.passing]
    return cycle[rounds_played % len(cycle)]


def receiver(seat: Seat, direction: int) -> Seat:
    return (seat + direction) % 4


def giver(seat: Seat, direction: int) -> Seat:
    return (seat - direction) % 4
