"""What one seat, or a watcher, may know of a game. No type here has a slot for another hand."""

import msgspec

from hearts.rules.cards import SEATS, SUIT_NAMES, Cards, PerSeat, Seat
from hearts.rules.house import HouseRules
from hearts.rules.passing import Direction
from hearts.rules.play import Limit, choices
from hearts.rules.scoring import NOBODY, Settlement, shooter
from hearts.rules.tricks import Tricks

NOT_YOUR_TURN = "It isn't your turn"
_REASONS = {
    Limit.NONE: "",
    Limit.LEAD_TWO_OF_CLUBS: "The two of clubs leads the first trick",
    Limit.FOLLOW_SUIT: "You must follow {suit}",
    Limit.NO_POINTS_ON_FIRST_TRICK: "No hearts or queen of spades on the first trick",
    Limit.HEARTS_NOT_BROKEN: "Hearts haven't been broken yet",
}


class PublicView(msgspec.Struct, frozen=True, gc=False):
    """A round as a watcher sees it."""

    rules: HouseRules
    direction: Direction
    yet_to_pass: tuple[Seat, ...]
    tricks: Tricks  # Its turn is NOBODY until everybody has passed.
    totals: PerSeat | None  # Before this round. None when only this one round counts.
    playing_off: bool = False


class SeatView(msgspec.Struct, frozen=True, gc=False):
    """A round as one player sees it."""

    public: PublicView
    seat: Seat
    hand: Cards
    passed: Cards
    received: Cards

    @property
    def must_pass(self) -> bool:
        return self.seat in self.public.yet_to_pass

    @property
    def legal(self) -> Cards:
        """The cards that may be chosen now, to pass or to play."""
        return self._choices()[0]

    @property
    def reason(self) -> str:
        """Why the hand's other cards may not be chosen now."""
        public = self.public
        if public.yet_to_pass:
            return "" if self.must_pass else "Wait for the others to pass"
        if public.tricks.turn != self.seat:
            return NOT_YOUR_TURN
        return _REASONS[self._choices()[1]].format(suit=SUIT_NAMES[public.tricks.led])

    def _choices(self) -> tuple[Cards, Limit]:
        tricks = self.public.tricks
        if tricks.turn == self.seat:
            return choices(self.hand, tricks.gone, tricks.led, self.public.rules)
        return self.hand if self.must_pass else 0, Limit.NONE


class Decision(msgspec.Struct, frozen=True, gc=False):
    """A choice made in a finished round, and the view to judge it from."""

    step: int  # See `step_of`.
    view: SeatView
    cards: Cards
    by_bot: bool


def step_of(public: PublicView, seat: Seat) -> int:
    """Numbers the move that is due: 0 to 51 for the plays in order, 52 + seat for a pass."""
    return 52 + seat if public.yet_to_pass else len(public.tricks.record)


class RoundResult(msgspec.Struct, frozen=True, gc=False, array_like=True):
    """A scored round. All of it is public."""

    taken: PerSeat
    settlement: Settlement

    @property
    def medallists(self) -> tuple[Seat, ...]:
        return _lowest(self.settlement.points)

    @property
    def winners(self) -> tuple[Seat, ...]:
        """Who won the game, if this round ended it."""
        return _lowest(self.settlement.totals) if self.settlement.over else ()

    @property
    def moon(self) -> Seat | None:
        seat = shooter(self.taken)
        return None if seat == NOBODY else seat


def _lowest(scores: PerSeat) -> tuple[Seat, ...]:
    best = min(scores)
    return tuple(seat for seat in SEATS if scores[seat] == best)
