"""A game: rounds dealt one after another until somebody reaches the target."""

from typing import Self

import msgspec
from msgspec.structs import replace

from hearts.game.round import Round
from hearts.rules.cards import PerSeat
from hearts.rules.house import HouseRules
from hearts.rules.passing import direction_for
from hearts.rules.scoring import settle
from hearts.view import RoundResult

_NO_POINTS = (0, 0, 0, 0)


def result_of(finished: Round) -> RoundResult:
    taken, totals = finished.tricks.taken, finished.totals or _NO_POINTS
    return RoundResult(taken, settle(taken, totals, finished.playing_off, finished.rules))


class Game(msgspec.Struct, frozen=True, gc=False, array_like=True):
    round: Round
    results: tuple[RoundResult, ...] = ()

    @classmethod
    def start(cls, hands: PerSeat, rules: HouseRules) -> Self:
        return cls(Round.deal(hands, direction_for(0, rules), rules, _NO_POINTS))

    @property
    def over(self) -> bool:
        return bool(self.results) and self.results[-1].settlement.over

    def scored(self) -> Self:
        """Add the finished round to the results."""
        return replace(self, results=(*self.results, result_of(self.round)))

    def next_round(self, hands: PerSeat) -> Self:
        """Deal again, once the last round has been scored."""
        rules, last = self.round.rules, self.results[-1].settlement
        direction = direction_for(len(self.results), rules)
        dealt = Round.deal(hands, direction, rules, last.totals, last.playing_off)
        return replace(self, round=dealt)
