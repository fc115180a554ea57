"""The easy bot: a beginner's rules of thumb, with no memory and no thought of a moon."""

from hearts.rules.cards import (
    HEARTS,
    JACK_OF_DIAMONDS,
    QUEEN_OF_SPADES,
    SPADES,
    Card,
    Cards,
    mask,
    members,
    rank_of,
    suit_of,
)
from hearts.rules.passing import PASS_SIZE
from hearts.rules.play import beats
from hearts.rules.tricks import winning_play
from hearts.view import SeatView


def choose(view: SeatView) -> Cards:
    """Three cards to pass, or one to play."""
    return mask(preferences(view)[: PASS_SIZE if view.must_pass else 1])


def preferences(view: SeatView) -> list[Card]:
    """The legal cards, from the one that the rules of thumb like best."""
    trick = view.public.tricks.current
    if view.must_pass or (trick and suit_of(members(view.legal)[0]) != view.public.tricks.led):
        appeal = _to_shed
    else:
        appeal = _to_follow if trick else _to_lead
    return sorted(members(view.legal), key=lambda card: appeal(card, view), reverse=True)


def _to_shed(card: Card, view: SeatView) -> int:
    if _is_prize(card, view):
        return -1
    if _draws_queen(card, view):
        return 60 if card == QUEEN_OF_SPADES else 40 + rank_of(card)
    return 2 * rank_of(card) + 3 * (suit_of(card) == HEARTS)


def _to_lead(card: Card, view: SeatView) -> int:
    return -rank_of(card) - 20 * (_draws_queen(card, view) or _is_prize(card, view))


def _to_follow(card: Card, view: SeatView) -> int:
    trick = view.public.tricks.current
    last = len(trick) == 3
    if not beats(card, winning_play(trick).card):
        return -50 if _is_prize(card, view) else 100 + rank_of(card) + 9 * (card == QUEEN_OF_SPADES)
    if card == QUEEN_OF_SPADES:
        return -100
    if last and (_is_prize(card, view) or any(_is_prize(play.card, view) for play in trick)):
        return 200 + _is_prize(card, view)
    # A trick that is ours anyway is the moment to be rid of a high card.
    return rank_of(card) if last else -rank_of(card)


def _draws_queen(card: Card, view: SeatView) -> bool:
    queen_out = not view.public.tricks.gone >> QUEEN_OF_SPADES & 1
    return queen_out and suit_of(card) == SPADES and card >= QUEEN_OF_SPADES


def _is_prize(card: Card, view: SeatView) -> bool:
    return view.public.rules.jack_of_diamonds and card == JACK_OF_DIAMONDS
