"""What the end of a round is worth to a seat, in points: more is better."""

import math

from hearts.bots.state import HAS_TOTALS, PLAYING_OFF, TOTAL, State, per_seat, rules_of
from hearts.rules.cards import Cards, PerSeat, Seat
from hearts.rules.scoring import Settlement, settle

WIN_POINTS = 48.0
# A game that is as good as won or lost is still played properly.
POINTS_SHARE = 0.2


def settled(state: State, taken: PerSeat) -> Settlement:
    return settle(taken, per_seat(state, TOTAL), state[PLAYING_OFF] != 0, rules_of(state))


def lead(points: PerSeat, seat: Seat) -> float:
    """How far below the table's mean a seat scored."""
    return (points[0] + points[1] + points[2] + points[3]) / 4 - points[seat]


def win_chance(totals: PerSeat, seat: Seat, target: int, over: bool) -> float:
    """A softmax over the totals that sharpens as the end nears. Shared wins are split."""
    best, room = min(totals), max(target - max(totals), 0)
    spread = 0.01 if over else 1.9 * math.sqrt(room + 9.0)
    everybody = 0.0
    for total in totals:
        everybody += math.exp((best - total) / spread)
    return math.exp((best - totals[seat]) / spread) / everybody


def worth(state: State, result: Settlement, seat: Seat) -> float:
    """The lead in this round or, when the totals count, mostly the gain in the chance to win."""
    if not state[HAS_TOTALS]:
        return lead(result.points, seat)
    target = rules_of(state).target
    before = win_chance(per_seat(state, TOTAL), seat, target, False)
    after = win_chance(result.totals, seat, target, result.over)
    return WIN_POINTS * (after - before) + POINTS_SHARE * lead(result.points, seat)


def with_more(taken: PerSeat, seat: Seat, cards: Cards) -> PerSeat:
    return (
        taken[0] | cards * (seat == 0),
        taken[1] | cards * (seat == 1),
        taken[2] | cards * (seat == 2),
        taken[3] | cards * (seat == 3),
    )
