"""The four levels of bot, behind one function."""

from collections.abc import Callable
from threading import Event

from hearts.bots import easy, moons, network
from hearts.bots import state as st
from hearts.bots.position import equal_option, opinion_of, state_of, with_picked
from hearts.level import Level
from hearts.rules.cards import PENALTY_CARDS, Card, Cards, count
from hearts.rules.house import STANDARD
from hearts.rules.passing import PASS_SIZE, Direction
from hearts.rules.scoring import NOBODY, score_is_decided
from hearts.rules.tricks import Tricks
from hearts.view import PublicView, SeatView

# Medium follows easy's rules of thumb, unless the network's log chance for the card is this far
# below its favourite's. The rules know nothing of moons, so they count for little if one is on.
_PASS_TOLERANCE, _PLAY_TOLERANCE, _MOON_TOLERANCE = 12.0, 8.0, 1.5

_compiled = Event()


def choose(view: SeatView, level: Level, seed: int, effort: float = 1.0) -> Cards:
    """Three cards to pass, or one to play. The same arguments always give the same cards.

    `effort` scales the expert's search, from 1 down to 0 for the network alone.
    """
    if level == Level.EASY or score_is_decided(view.public.tricks.taken, view.public.rules):
        return easy.choose(view)
    state = state_of(view)
    if count(options := st.options(state)) == 1:
        return options
    if stoppers := moons.stoppers(state):
        return next(1 << card for card in opinion_of(state).log_chances if stoppers >> card & 1)
    if level == Level.MEDIUM:
        return _card_by_card(state, lambda picking: _plausible(view, picking))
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


def _plausible(view: SeatView, state: list[int]) -> Card:
    logs = opinion_of(state).log_chances
    takers = sum(bool(pile & PENALTY_CARDS) for pile in view.public.tricks.taken)
    in_play = _MOON_TOLERANCE if takers == 1 else _PLAY_TOLERANCE
    floor = max(logs.values()) - (_PASS_TOLERANCE if view.must_pass else in_play)
    cards = (card for card in easy.preferences(view) if not view.must_pass or card in logs)
    return next(card for card in cards if logs[equal_option(state, card)] >= floor)


def warm_up() -> None:
    """Load the networks and compile the search, which takes some seconds."""
    network.load("policy")
    from hearts.bots import search

    public = PublicView(STANDARD, Direction.LEFT, (0,), Tricks(NOBODY), None)
    search.outcomes(SeatView(public, 0, hand=0x1FFF, passed=0, received=0), 0, 1, [0b111])
    _compiled.set()


def search_ready() -> bool:
    return _compiled.is_set()
