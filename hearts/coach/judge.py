"""Rates one decision with the expert's search, a slice at a time, until the answer is steady."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearts.bots import search
from hearts.bots.position import equal_option, state_of
from hearts.coach.rating import Rating
from hearts.rules.cards import Cards
from hearts.view import SeatView

ROLLOUTS_A_SLICE = 256  # Some 30 ms.
FEWEST_SLICES, MOST_SLICES = 3, 24

# In points. The gap that matters is known well enough at the first error; the others at the second.
_STEADY_ERROR, _ROUGH_ERROR = 0.15, 0.4
_ERRORS_OF_CHANCE = 2.5
_NETWORK_ERROR = 0.5  # The networks that play and value the deals err, however many there are.

_LEAD, _WORTH = 0, 1


class Gap(NamedTuple):
    points: float
    error: float

    @property
    def noise(self) -> float:
        return _ERRORS_OF_CHANCE * self.error + _NETWORK_ERROR

    @property
    def is_clear(self) -> bool:
        return self.points > self.noise


class Judgement:
    """Its course depends on the view and the choice alone, however often it is interrupted."""

    def __init__(self, view: SeatView, cards: Cards) -> None:
        self._view = view
        self._made = cards
        if not view.must_pass:
            self._made = 1 << equal_option(state_of(view), cards.bit_length() - 1)
        self._live = search.outcomes(view, 0, 1).choices
        if self._made not in self._live:
            self._live.append(self._made)
        # For each choice, [lead or worth, deal]. One that is dropped has the first deals only.
        self._results: dict[Cards, NDArray[np.float64]] = {c: np.empty((2, 0)) for c in self._live}
        self._slices = 0

    def think(self) -> None:
        deals = 2 * max(1, ROLLOUTS_A_SLICE // (2 * len(self._live)))  # The search works in pairs.
        _, lead, worth = search.outcomes(self._view, self._slices + 1, deals, self._live)
        fresh = zip(self._live, np.stack([lead, worth], axis=1), strict=True)
        self._results |= {c: np.hstack([self._results[c], results]) for c, results in fresh}
        self._slices += 1
        needed = (self._made, *self._ranked(_LEAD)[:2])
        self._live = [c for c in self._live if c in needed or not self._is_beaten(c)]

    @property
    def is_settled(self) -> bool:
        if len(self._live) == 1:
            return self._slices > 0
        if self._slices < FEWEST_SLICES:
            return False
        first, second = self._ranked(_LEAD)[:2]
        gap = self._gap(first, second if first == self._made else self._made)
        others = (self._gap(first, choice).error for choice in self._live)
        steady = gap.error <= _STEADY_ERROR and max(others) <= _ROUGH_ERROR
        return steady or self._slices >= MOST_SLICES

    def settle(self) -> Rating:
        while not self.is_settled:
            self.think()
        return self.rating()

    def rating(self) -> Rating:
        for_points, for_game = self._ranked(_LEAD)[0], self._ranked(_WORTH)[0]
        best = for_game if self._gap(for_game, for_points, _WORTH).is_clear else for_points
        if not _tenths(self._gap(best, self._made).points) and best == for_points:
            best = for_points = self._made
        losses = {choice: _tenths(self._gap(best, choice).points) for choice in self._results}
        if best == for_points:  # A dropped choice may have led on its own few deals.
            losses = {choice: max(0, loss) for choice, loss in losses.items()}
        choices = sorted(losses, key=lambda choice: (choice != best, losses[choice]))
        return Rating(
            Rating.pack(choices),
            tuple(losses[choice] for choice in choices),
            played=choices.index(self._made),
            noise=_tenths(self._gap(best, self._made).noise),
            suits_the_game=self._gap(best, self._made, _WORTH).points <= 0 < losses[self._made],
        )

    def _ranked(self, measure: int) -> list[Cards]:
        """Best first. A tie goes to the choice that was made."""
        return sorted(
            self._live, key=lambda c: (-self._results[c][measure].mean(), c != self._made)
        )

    def _is_beaten(self, choice: Cards) -> bool:
        gaps = [self._gap(self._ranked(m)[0], choice, m) for m in (_LEAD, _WORTH)]
        return gaps[_LEAD].error <= _ROUGH_ERROR and all(gap.is_clear for gap in gaps)

    def _gap(self, better: Cards, worse: Cards, measure: int = _LEAD) -> Gap:
        """On the same deals, so that most of the luck cancels."""
        behind = self._results[worse][measure]
        gaps = self._results[better][measure, : len(behind)] - behind
        return Gap(float(gaps.mean()), float(gaps.std() / np.sqrt(len(gaps))))


def _tenths(points: float) -> int:
    return round(10 * points)
