"""The coach's choice for a decision that is still to be made."""

from collections.abc import Callable

from hearts.bots import levels
from hearts.bots import state as st
from hearts.bots.position import state_of
from hearts.coach.rating import Hint, matters
from hearts.level import Level
from hearts.rules.cards import Cards
from hearts.view import SeatView

_SLICES_FOR_A_FIGURE = 4


def at_first_sight(view: SeatView) -> Cards:
    """The network's choice, which takes a millisecond and needs nothing compiled."""
    return levels.choose(view, Level.HARD, 0)


def advise(view: SeatView, has_time: Callable[[], bool]) -> Hint:
    """The expert's choice and its lead over the next best, or as much of that as time allows."""
    if not matters(view) or st.options(state_of(view)).bit_count() == 1:
        return Hint(at_first_sight(view), lead=0)
    if not has_time():
        return Hint(at_first_sight(view))
    from hearts.coach.judge import Judgement  # Importing numba would hold up a worker's start.

    cards = levels.choose(view, Level.EXPERT, 0)
    judgement, slices = Judgement(view, cards), 0
    while slices < _SLICES_FOR_A_FIGURE and has_time():
        judgement.think()
        slices += 1
    if not slices:
        return Hint(cards)
    rating = judgement.rating()
    if rating.played and not rating.is_fault:
        return Hint(cards, rating.choices[0])
    return Hint(rating.choices[0] if rating.played else cards, rating.choices[1], rating.lead)
