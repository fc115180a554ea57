"""What the coach's addresses share."""

from functools import cache

from flask.typing import ResponseReturnValue
from redis import Redis
from werkzeug.exceptions import TooManyRequests

from hearts.coach.rating import Hint, Rating
from hearts.rooms.archive import Archive
from hearts.rooms.errands import Errands
from hearts.rooms.errors import NoSuchTable, Refused
from hearts.rooms.notebook import Notebook
from hearts.web import limits
from hearts.web.wiring import service


def archive() -> Archive:
    return Archive(service().store)


def notebook() -> Notebook[Rating, Hint]:
    return _on(service().store.redis)[0]


def errands() -> Errands:
    return _on(service().store.redis)[1]


@cache
def _on(redis: Redis) -> tuple[Notebook[Rating, Hint], Errands]:
    return Notebook(redis, Rating, Hint), Errands(redis)


def sentence_of(refusal: Refused | TooManyRequests) -> str:
    return f"{refusal}." if isinstance(refusal, Refused) else refusal.description


def refuse_briefly(refusal: Refused | TooManyRequests) -> ResponseReturnValue:
    """A script asked, and shows the sentence in its own place."""
    if isinstance(refusal, NoSuchTable):
        limits.count_wrong_code()
    status = 409 if isinstance(refusal, Refused) else 429
    return sentence_of(refusal), status, {"Content-Type": "text/plain; charset=utf-8"}
