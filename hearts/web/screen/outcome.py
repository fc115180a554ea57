"""A scored round in words, true under every house rule."""

from collections.abc import Iterator, Sequence

import msgspec

from hearts.rooms.views import GameView, View
from hearts.rules.cards import DECK, JACK_OF_DIAMONDS, SEATS, Seat
from hearts.rules.house import HouseRules, Moon
from hearts.rules.scoring import MOON_POINTS
from hearts.view import RoundResult
from hearts.web.screen.wording import counted, listed, signed


class Outcome(msgspec.Struct, frozen=True, gc=False):
    """The latest of `results`, as told to the player at `you`."""

    results: tuple[RoundResult, ...]
    rules: HouseRules
    names: tuple[str, ...]
    you: Seat | None

    @classmethod
    def of(cls, view: View, game: GameView) -> Outcome:
        names = tuple([chair.name for chair in view.table.chairs])
        return cls(game.results, game.round.rules, names, view.you.seat)

    @property
    def to_anybody(self) -> Outcome:
        return msgspec.structs.replace(self, you=None)

    @property
    def latest(self) -> RoundResult:
        return self.results[-1]

    @property
    def headline(self) -> str:
        if winners := self.latest.winners:
            if len(winners) > 1:
                return f"{self._who(winners)} share the win!"
            return f"{self._who(winners)} win{'' if self.you in winners else 's'} the game!"
        if (moon := self.latest.moon) is not None:
            return f"{self._who([moon])} shot the {self._feat}!"
        return f"Round {len(self.results)} scores"

    @property
    def notes(self) -> tuple[str, ...]:
        """Why the figures are not simply the cards taken, and what comes next."""
        return (*self._moon(), *self._jack(), *self._exact_hits(), *self._ending())

    def halved(self, index: int, seat: Seat) -> bool:
        """Whether a round landed a seat exactly on the target."""
        settlement = self.results[index].settlement
        before = self.results[index - 1].settlement.totals[seat] if index else 0
        return before + settlement.points[seat] != settlement.totals[seat]

    @property
    def _feat(self) -> str:
        return "sun" if self.rules.sun and DECK in self.latest.taken else "moon"

    def _who(self, seats: Sequence[Seat]) -> str:
        others = [self.names[seat] for seat in seats if seat != self.you]
        return listed(["You", *others] if self.you in seats else others)

    def _moon(self) -> Iterator[str]:
        if (moon := self.latest.moon) is None:
            return
        sun = self._feat == "sun"
        points = MOON_POINTS * (1 + sun)
        took = "all 13 tricks" if sun else "every heart and the queen of spades"
        feat = f"{self._who([moon])} took {took}. That is shooting the {self._feat}"
        if not self.latest.settlement.moon_subtracted:
            yield f"{feat}, so everybody else gets {points}."
            return
        yield f"{feat}, which takes {points} off the shooter’s score."
        if self.rules.moon is Moon.PROTECTED:
            yield f"Giving the others {points} would have lost the shooter the game."

    def _jack(self) -> Iterator[str]:
        for seat in SEATS:
            if self.rules.jack_of_diamonds and self.latest.taken[seat] >> JACK_OF_DIAMONDS & 1:
                yield f"{self._who([seat])} took the jack of diamonds, worth −10."

    def _exact_hits(self) -> Iterator[str]:
        if seats := [seat for seat in SEATS if self.halved(len(self.results) - 1, seat)]:
            half = self.latest.settlement.totals[seats[0]]
            yield f"{self._who(seats)} landed exactly on {self.rules.target} and fell to {half}."

    def _ending(self) -> Iterator[str]:
        settlement = self.latest.settlement
        lowest = min(settlement.totals)
        if settlement.playing_off:
            tied = [seat for seat in SEATS if settlement.totals[seat] == lowest]
            yield f"{self._who(tied)} are tied on {signed(lowest)}: another round will settle it."
        elif settlement.over:
            rounds = counted(len(self.results), "round")
            yield f"The lowest total wins: {counted(lowest, 'point')} after {rounds}."


def spoken_outcome(view: View, game: GameView) -> Iterator[str]:
    outcome = Outcome.of(view, game)
    yield outcome.headline
    yield from outcome.notes
    points, totals = outcome.latest.settlement[:2]
    for seat, name in enumerate(outcome.names):
        yield f"{name}: {counted(points[seat], 'point')}, total {signed(totals[seat])}"
