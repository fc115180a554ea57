"""What the coach found the choices of one decision to be worth."""

from collections.abc import Iterable
from enum import StrEnum

import msgspec

from hearts.rules.cards import Cards, mask, members
from hearts.rules.scoring import score_is_decided
from hearts.view import SeatView

# In tenths of a point, as are all the figures of a rating.
INACCURACY, MISTAKE, BLUNDER = 10, 20, 50


class Verdict(StrEnum):
    BEST = "best"
    GOOD = "good"
    UNCLEAR = "unclear"  # The gap looks large, but is within the estimate's noise.
    FOR_THE_GAME = "game"  # It costs points, and is no worse for the chance of winning.
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


class Rating(msgspec.Struct, frozen=True, array_like=True):
    """About fifteen bytes. The coach's own choice comes first, and the others by their loss."""

    packed_choices: bytes  # A byte for each card. A run of equal cards is known by its highest.
    losses: tuple[int, ...]  # Behind the coach's choice; below zero if that is made for the game.
    played: int = 0  # The index of the choice that was made.
    noise: int = 0  # How far its loss could be out by chance.
    suits_the_game: bool = False

    def __repr__(self) -> str:
        return "Rating(...)"

    @staticmethod
    def pack(choices: Iterable[Cards]) -> bytes:
        return bytes(card for choice in choices for card in members(choice))

    @property
    def choices(self) -> tuple[Cards, ...]:
        cards, size = self.packed_choices, len(self.packed_choices) // len(self.losses)
        return tuple(mask(cards[start : start + size]) for start in range(0, len(cards), size))

    @property
    def loss(self) -> int:
        return self.losses[self.played]

    @property
    def verdict(self) -> Verdict:
        if not self.played:
            return Verdict.BEST
        if self.loss < INACCURACY:
            return Verdict.GOOD
        if self.loss <= self.noise:
            return Verdict.UNCLEAR
        if self.suits_the_game:
            return Verdict.FOR_THE_GAME
        if self.loss < MISTAKE:
            return Verdict.INACCURACY
        return Verdict.MISTAKE if self.loss < BLUNDER else Verdict.BLUNDER

    @property
    def is_fault(self) -> bool:
        return self.verdict in (Verdict.INACCURACY, Verdict.MISTAKE, Verdict.BLUNDER)

    @property
    def given_away(self) -> int:
        return 0 if self.suits_the_game else max(0, self.loss)

    @property
    def lead(self) -> int:
        """How far the coach's choice is ahead of the next best."""
        return min(self.losses[1:], default=0)


class Hint(msgspec.Struct, frozen=True, array_like=True):
    cards: Cards
    runner_up: Cards = 0
    lead: int | None = None  # If a search found it ahead. 0, with no runner-up, if all are equal.

    def __repr__(self) -> str:
        return "Hint(...)"


def matters(view: SeatView) -> bool:
    """Whether there is a choice to make, and a score that it could change."""
    public = view.public
    return view.legal.bit_count() > 1 and not score_is_decided(public.tricks.taken, public.rules)
