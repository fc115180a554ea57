"""The four levels of bot, behind one function."""

from collections.abc import Callable
from threading import Event

from hearts.bots import easy, medium, moons, network
from hearts.bots import state as st
from hearts.bots.position import opinion_of, state_of, with_picked
from hearts.level import Level
from hearts.rules.cards import Card, Cards, count
from hearts.rules.house import STANDARD
from hearts.rules.passing import PASS_SIZE, Direction
from hearts.rules.scoring import NOBODY, score_is_decided
from hearts.rules.tricks import Tricks
from hearts.view import PublicView, SeatView

_compiled = Event()


def choose(view: SeatView, level: Level, seed: int, effort: float = 1.0) -> Cards:
    """Three cards to pass, or one to play. The same arguments always give the same cards.

    `effort` scales the expert's search, from 1 down to 0 for the network alone. Medium searches
    only at 1, so that it leaves a busy worker's time to the experts.
    """
    if level == Level.EASY or score_is_decided(view.public.tricks.taken, view.public.rules):
        return easy.choose(view)
    state = state_of(view)
    if count(options := st.options(state)) == 1:
        return options
    if stoppers := moons.stoppers(state):
        return next(1 << card for card in opinion_of(state).log_chances if stoppers >> card & 1)
    if level == Level.MEDIUM:
        return _card_by_card(state, lambda picking: medium.pick(view, picking, seed, effort >= 1))
    if level == Level.EXPERT and effort > 0:
        from hearts.bots import search  # Importing numba would hold up a worker's first move.

        return search.choose(state, seed, effort)
    return _card_by_card(state, lambda picking: opinion_of(picking).favourite)


def _card_by_card(state: list[int], pick: Callable[[list[int]], Card]) -> Cards:
    if not state[st.PASSING]:
        return 1 << pick(state)
    picked = 0
    for _ in range(PASS_SIZE):
        picked |= 1 << pick(with_picked(state, picked))
    return picked


def warm_up() -> None:
    """Load the networks and compile the search, which takes some seconds."""
    network.load("policy")
    from hearts.bots import search

    public = PublicView(STANDARD, Direction.LEFT, (0,), Tricks(NOBODY), None)
    search.outcomes(SeatView(public, 0, hand=0x1FFF, passed=0, received=0), 0, 1, [0b111])
    _compiled.set()


def search_ready() -> bool:
    return _compiled.is_set()
