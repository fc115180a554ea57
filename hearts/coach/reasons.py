"""Why one choice and not another. A fact is a reason only if it tells the two apart."""

from collections.abc import Callable, Iterable, Sequence

from hearts.coach import pass_facts, play_facts
from hearts.coach.knowledge import Knowledge
from hearts.rules.cards import Cards, members
from hearts.view import SeatView

type _Fact = Callable[[Knowledge, int], str | None]


def merit(view: SeatView, names: Sequence[str], cards: Cards, rival: Cards = 0) -> str:
    """A clause in favour of `cards` that is untrue of `rival`, or else of some legal choice."""
    facts = pass_facts.MERITS if view.must_pass else play_facts.MERITS
    return _telling(facts, view, names, cards, rival)


def drawback(view: SeatView, names: Sequence[str], cards: Cards, rival: Cards) -> str:
    facts = pass_facts.DRAWBACKS if view.must_pass else play_facts.DRAWBACKS
    return _telling(facts, view, names, cards, rival)


def _telling(
    facts: Iterable[_Fact], view: SeatView, names: Sequence[str], cards: Cards, rival: Cards
) -> str:
    knowledge = Knowledge(view, names)
    if view.must_pass:
        choice, rivals = cards, [rival] if rival else []
    else:
        choice, rivals = members(cards)[0], members(rival or view.legal)
    for fact in facts:
        clause = fact(knowledge, choice)
        if clause and not (rivals and all(fact(knowledge, other) for other in rivals)):
            return clause
    return ""
