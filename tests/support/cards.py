"""Positions written as text."""

from hearts.game.round import Round, shuffled_hands
from hearts.rules.cards import CODES, DECK, SEATS, mask, members, parse_card, parse_cards
from hearts.rules.house import STANDARD
from hearts.rules.passing import Direction
from hearts.rules.tricks import Tricks
from hearts.view import PublicView, SeatView


def written(cards):
    return " ".join(CODES[card] for card in members(cards))


def piles(*texts):
    """Four piles of taken cards. Seat 3 also has every card that is not named."""
    named = [parse_cards(text) for text in texts]
    return (*named[:3], DECK & ~sum(named[:3]))


def view_after(tricks, hand, totals=None, rules=STANDARD):
    """The view of the seat to play. Seat 0 opened, and nobody passed."""
    played = Tricks.replay(0, map(parse_card, tricks.replace("/", " ").split()))
    public = PublicView(rules, Direction.NONE, (), played, totals)
    view = SeatView(public, played.turn, parse_cards(hand), 0, 0)
    assert view.hand.bit_count() == 13 - len(played.record) // 4
    return view


def random_choice(view, random):
    return mask(random.sample(members(view.legal), 3 if view.must_pass else 1))


def random_round(random, direction=Direction.LEFT, rules=STANDARD, hands=None):
    round_ = Round.deal(hands or shuffled_hands(random), direction, rules)
    while round_.to_move:
        seat = round_.to_move[0]
        round_ = round_.move(seat, random_choice(round_.view(seat), random))
    return round_


def stacked_hands(random, favourites):
    """A deal in which one seat gets thirteen of the favourite cards."""
    chosen = random.sample(members(favourites), 13)
    rest = random.sample(members(DECK & ~mask(chosen)), 39)
    hands = [mask(chosen), *(mask(rest[seat::3]) for seat in SEATS[:3])]
    random.shuffle(hands)
    return tuple(hands)
