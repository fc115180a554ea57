"""A club player: rules of thumb, held back from the absurd by the network and by a second look."""

from hearts.bots import easy
from hearts.bots import state as st
from hearts.bots.position import equal_option, opinion_of
from hearts.rules.cards import PENALTY_CARDS, Card
from hearts.view import SeatView

# Easy's choice stands unless the network's log chance for it is this far below its favourite's.
# The rules of thumb know nothing of moons, so they count for little if one is on.
_PASS_TOLERANCE, _PLAY_TOLERANCE, _MOON_TOLERANCE = 12.0, 8.0, 1.5


def pick(view: SeatView, state: list[int], seed: int, may_search: bool) -> Card:
    """A card to play, or the next one to pass."""
    opinion = opinion_of(state)
    card = _plausible(view, state, opinion.log_chances)
    if view.must_pass or not may_search:
        return card
    from hearts.bots import blunders  # Importing numba would hold up a worker's first move.

    same = equal_option(state, card)
    rivals = [1 << rival for rival in opinion.log_chances if rival != same]
    return st.lowest(blunders.second_look(state, opinion.holders, 1 << card, rivals, seed))


def _plausible(view: SeatView, state: list[int], logs: dict[Card, float]) -> Card:
    takers = sum(bool(pile & PENALTY_CARDS) for pile in view.public.tricks.taken)
    in_play = _MOON_TOLERANCE if takers == 1 else _PLAY_TOLERANCE
    floor = max(logs.values()) - (_PASS_TOLERANCE if view.must_pass else in_play)
    cards = (card for card in easy.preferences(view) if not view.must_pass or card in logs)
    return next(card for card in cards if logs[equal_option(state, card)] >= floor)
