"""Which cards may be played, and which card takes a trick.

`gone` is always the cards of the round's finished tricks, and `led` the suit led to this one.
"""

from enum import IntEnum

from hearts.rules.cards import (
    ALL_HEARTS,
    PENALTY_CARDS,
    TWO_OF_CLUBS,
    Card,
    Cards,
    Suit,
    suit_of,
    whole_suit,
)
from hearts.rules.house import HouseRules

NOTHING_LED: Suit = -1


class Limit(IntEnum):
    """The rule that narrows a player's choice. At most one applies at a time."""

    NONE = 0
    LEAD_TWO_OF_CLUBS = 1
    FOLLOW_SUIT = 2
    NO_POINTS_ON_FIRST_TRICK = 3
    HEARTS_NOT_BROKEN = 4


def hearts_broken(gone: Cards, rules: HouseRules) -> bool:
    return gone & (PENALTY_CARDS if rules.queen_breaks_hearts else ALL_HEARTS) != 0


def choices(hand: Cards, gone: Cards, led: Suit, rules: HouseRules) -> tuple[Cards, Limit]:
    """The legal cards of the player whose turn it is, and the rule that bars the others."""
    if led == NOTHING_LED:
        if gone == 0:
            return hand & 1 << TWO_OF_CLUBS, Limit.LEAD_TWO_OF_CLUBS
        if hand & ~ALL_HEARTS and not hearts_broken(gone, rules):
            return hand & ~ALL_HEARTS, Limit.HEARTS_NOT_BROKEN
    elif hand & whole_suit(led):
        return hand & whole_suit(led), Limit.FOLLOW_SUIT
    elif gone == 0 and hand & ~PENALTY_CARDS and not rules.points_on_first_trick:
        return hand & ~PENALTY_CARDS, Limit.NO_POINTS_ON_FIRST_TRICK
    return hand, Limit.NONE


def beats(card: Card, best: Card) -> bool:
    """Whether `card` takes a trick that `best` has been winning."""
    return suit_of(card) == suit_of(best) and card > best
