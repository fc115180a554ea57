"""What a round is worth, and when a game ends. `taken` is every card in each seat's tricks."""

from typing import NamedTuple

from hearts.rules.cards import (
    ALL_HEARTS,
    DECK,
    JACK_OF_DIAMONDS,
    PENALTY_CARDS,
    QUEEN_OF_SPADES,
    Cards,
    PerSeat,
    Seat,
    count,
)
from hearts.rules.house import HouseRules, Moon

NOBODY: Seat = -1
MOON_POINTS = 26


class Settlement(NamedTuple):
    points: PerSeat
    totals: PerSeat
    over: bool
    playing_off: bool
    moon_subtracted: bool


def scoring_cards(rules: HouseRules) -> Cards:
    return PENALTY_CARDS | 1 << JACK_OF_DIAMONDS if rules.jack_of_diamonds else PENALTY_CARDS


def card_points(cards: Cards, rules: HouseRules) -> int:
    """The face value of some cards, with no thought of a moon."""
    jack = -10 if rules.jack_of_diamonds and cards >> JACK_OF_DIAMONDS & 1 else 0
    return count(cards & ALL_HEARTS) + 13 * (cards >> QUEEN_OF_SPADES & 1) + jack


def shooter(taken: PerSeat) -> Seat:
    for seat in range(4):
        if taken[seat] & PENALTY_CARDS == PENALTY_CARDS:
            return seat
    return NOBODY


def score_is_decided(taken: PerSeat, rules: HouseRules) -> bool:
    """Whether the tricks still to play cannot change anybody's score."""
    gone = taken[0] | taken[1] | taken[2] | taken[3]
    sun_possible = rules.sun and gone != DECK and max(taken) == gone
    return scoring_cards(rules) & ~gone == 0 and not sun_possible


def settle(taken: PerSeat, totals: PerSeat, playing_off: bool, rules: HouseRules) -> Settlement:
    """Score a finished round. `playing_off` says that it was played to break a tie."""
    result = _settle(taken, totals, playing_off, rules, rules.moon == Moon.SUBTRACT)
    seat = shooter(taken)
    protected = rules.moon == Moon.PROTECTED and seat != NOBODY
    if protected and result.over and result.totals[seat] > min(result.totals):
        return _settle(taken, totals, playing_off, rules, True)
    return result


def _settle(
    taken: PerSeat, before: PerSeat, playing_off: bool, rules: HouseRules, subtract: bool
) -> Settlement:
    points = (
        _points(0, taken, rules, subtract),
        _points(1, taken, rules, subtract),
        _points(2, taken, rules, subtract),
        _points(3, taken, rules, subtract),
    )
    totals = (
        _total(before[0], points[0], rules),
        _total(before[1], points[1], rules),
        _total(before[2], points[2], rules),
        _total(before[3], points[3], rules),
    )
    lowest = 0
    for total in totals:
        lowest += total == min(totals)
    ending = playing_off or max(totals) >= rules.target
    tied = rules.play_off_ties and lowest > 1
    subtracted = subtract and shooter(taken) != NOBODY
    return Settlement(points, totals, ending and not tied, ending and tied, subtracted)


def _points(seat: Seat, taken: PerSeat, rules: HouseRules, subtract: bool) -> int:
    moon_seat = shooter(taken)
    if moon_seat == NOBODY:
        return card_points(taken[seat], rules)
    moon = 2 * MOON_POINTS if rules.sun and taken[moon_seat] == DECK else MOON_POINTS
    jack = card_points(taken[seat] & ~PENALTY_CARDS, rules)
    if seat == moon_seat:
        return jack - moon if subtract else jack
    return jack if subtract else jack + moon


def _total(before: int, points: int, rules: HouseRules) -> int:
    total = before + points
    return total // 2 if rules.exact_hit and total == rules.target else total
