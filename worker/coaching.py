"""The coach's RQ jobs. They run when no bot is waiting, and stop between slices if one comes."""

from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from redis import RedisError

from hearts.bots import levels
from hearts.coach import advice
from hearts.coach.rating import Hint, Rating
from hearts.rooms import errands
from hearts.rooms.archive import Archive
from hearts.rooms.errands import Errands, Steps
from hearts.rooms.errors import Refused
from hearts.rooms.notebook import Notebook
from hearts.rooms.store import Store
from hearts.rules.cards import Seat
from hearts.view import Decision
from worker import bot_turns

if TYPE_CHECKING:
    from hearts.coach.judge import Judgement

QUEUES = (errands.HINTS, errands.REVIEWS)

_SLICES_A_JOB = 8
_HINTS_TOO_MANY_TO_SEARCH = 2
_STEPS_AT_FIRST_SIGHT = 14

_store: Store
_notebook: Notebook[Rating, Hint]
_errands: Errands


def use(store: Store) -> None:
    """Give this process's jobs their store."""
    global _store, _notebook, _errands
    _store, _notebook, _errands = store, Notebook(store.redis, Rating, Hint), Errands(store.redis)


def give_hint(code: str, seat: Seat, decision: str) -> None:
    def has_time() -> bool:
        is_crowded = _bots_wait() or _errands.waiting(errands.HINTS) >= _HINTS_TOO_MANY_TO_SEARCH
        return levels.search_ready() and not is_crowded

    with suppress(Refused, RedisError):  # Whoever still wants it asks again.
        view = errands.view_to_advise(_store, code, seat, decision)
        if view and not _notebook.hint(code, seat, decision):
            _notebook.add_hint(code, seat, decision, advice.advise(view, has_time))


def rate_next(code: str, subject: str, token: str, steps: Steps) -> None:
    """Work on the first of some decisions, and queue what remains."""
    with suppress(Refused, RedisError):
        if levels.search_ready():
            is_done = _rate(code, *steps[0])
            _errands.carry_on(code, subject, token, steps[1:] if is_done else steps)
        else:
            _look_over(code, steps[:_STEPS_AT_FIRST_SIGHT])
            _errands.put_off(code, subject)


def _rate(code: str, deal: int, step: int) -> bool:
    past, decision = Archive(_store).decision(code, deal, step)
    if step in _notebook.ratings(code, [past])[0]:
        return True
    judgement = _judgement(decision)
    for done in range(_SLICES_A_JOB):
        if judgement.is_settled or (done and (_bots_wait() or _errands.waiting(errands.HINTS))):
            break
        judgement.think()
    if judgement.is_settled:
        _notebook.add_rating(code, past, step, judgement.rating())
    return judgement.is_settled


def _look_over(code: str, steps: Steps) -> None:
    """While the search compiles, the network's opinion is something to be going on with."""
    for deal, step in steps:
        if _bots_wait():
            return
        if step not in _notebook.first_sights(code, deal):
            view = Archive(_store).decision(code, deal, step)[1].view
            _notebook.add_first_sight(code, deal, step, advice.at_first_sight(view))


@lru_cache(maxsize=64)
def _judgement(decision: Decision) -> Judgement:
    """Remembered, so that a job that gave way loses nothing. Another worker would start afresh."""
    from hearts.coach.judge import Judgement  # Importing numba would hold up a worker's start.

    return Judgement(decision.view, decision.cards)


def _bots_wait() -> bool:
    return bot_turns.queue(_store.redis).count > 0
