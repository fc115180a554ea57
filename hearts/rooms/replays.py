"""Finished rounds as somebody may look back on them. A round's secrets are its players' own."""

from collections.abc import Iterator

import msgspec

from hearts.rooms.records import RoundRecord
from hearts.rooms.views import PastRound
from hearts.rules.cards import Cards, Seat
from hearts.rules.passing import Direction
from hearts.view import Decision, PublicView, SeatView, step_of


class Replay(msgspec.Struct, frozen=True, gc=False):
    """Every card was played face up, so only the viewer's own pass is private here."""

    past: PastRound
    public: PublicView
    seat: Seat | None  # Where the viewer sat in this round, wherever they sit now.
    passed: Cards
    received: Cards
    decisions: tuple[Decision, ...]  # The viewer's own, and the bots' plays.


def seat_in(past: PastRound, person: int) -> Seat | None:
    people = [player.person for player in past.players]
    return people.index(person) if person and person in people else None


def replay(record: RoundRecord, person: int) -> Replay:
    seat, public = seat_in(record.public, person), record.round.public_view()
    seen = tuple(each for each in decisions(record) if each.by_bot or each.view.seat == seat)
    if seat is None:
        return Replay(record.public, public, None, 0, 0, seen)
    own = record.round.view(seat)
    return Replay(record.public, public, seat, own.passed, own.received, seen)


def decisions(record: RoundRecord) -> Iterator[Decision]:
    """People's moves with the views that they had, and bots' plays with views fit for anybody."""
    for before, seat, cards in record.round.history():
        view = before.view(seat)
        step = step_of(view.public, seat)
        if record.public.players[seat].person and not record.stood_in >> step & 1:
            yield Decision(step, view, cards, by_bot=False)
        elif not view.must_pass:
            yield Decision(step, _as_if_unpassed(view), cards, by_bot=True)


def _as_if_unpassed(view: SeatView) -> SeatView:
    """A bot knew what it passed and received, and a rating that used that would give it away."""
    known = view.public
    public = PublicView(
        known.rules, Direction.NONE, (), known.tricks, known.totals, known.playing_off
    )
    return SeatView(public, view.seat, view.hand, passed=0, received=0)
