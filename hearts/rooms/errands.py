"""Asking a worker for the coach's opinion.

Whoever wants an answer keeps asking until it is in the notebook. A lease makes all but the first
request free, and when a job is lost its lease lapses, so that the next request replaces it.
"""

import secrets
from collections.abc import Callable, Sequence

from redis import Redis
from rq import Queue
from rq.serializers import JSONSerializer

from hearts.rooms import viewing
from hearts.rooms.errors import Refused
from hearts.rooms.service import now
from hearts.rooms.store import Store
from hearts.rules.cards import Seat
from hearts.view import SeatView

HINTS, REVIEWS = "hints", "reviews"
MOST_WAITING = 200

_LEASE_MS = {HINTS: 1500, REVIEWS: 3000}
_LEASE_MS_FOR_EACH_AHEAD = 800
_PUT_OFF_MS = 500

type Steps = Sequence[Sequence[int]]  # Pairs of deal and step.


class CoachIsBusy(Refused):
    def __init__(self) -> None:
        super().__init__("The coach is very busy. Try again in a minute")


class Errands:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._queues = {
            name: Queue(name, connection=redis, serializer=JSONSerializer) for name in _LEASE_MS
        }

    def waiting(self, queue: str) -> int:
        return self._queues[queue].count

    def ask_for_hint(self, code: str, seat: Seat, decision: str) -> None:
        """The game's pace bounds these: a decision has one hint."""
        if self._lease(HINTS, f"{code}:hint:{seat}:{decision}"):
            self._enqueue(HINTS, "give_hint", code, seat, decision)

    def ask_for_ratings(
        self, code: str, subject: str, steps: Steps, count: Callable[[], None]
    ) -> None:
        """`count` is called, and may refuse, only when the request is for new work."""
        if steps and not self._redis.exists(_lease_key(f"{code}:{subject}")):
            count()
            if token := self._lease(REVIEWS, f"{code}:{subject}"):
                self._enqueue(REVIEWS, "rate_next", code, subject, token, steps)

    def carry_on(self, code: str, subject: str, token: str, steps: Steps) -> None:
        """Put the rest of a review behind everybody else's, unless it has been replaced."""
        key = _lease_key(f"{code}:{subject}")
        if self._redis.get(key) != token.encode():
            return
        if not steps:
            self._redis.delete(key)
            return
        self._redis.pexpire(key, _lease_ms(REVIEWS, self.waiting(REVIEWS)))
        self._enqueue(REVIEWS, "rate_next", code, subject, token, steps)

    def put_off(self, code: str, subject: str) -> None:
        """Have a review asked for again shortly. A worker never waits, since bots may need it."""
        self._redis.pexpire(_lease_key(f"{code}:{subject}"), _PUT_OFF_MS)

    def _lease(self, queue: str, subject: str) -> str | None:
        ahead, token = self.waiting(queue), secrets.token_hex(4)
        if ahead >= MOST_WAITING:
            raise CoachIsBusy
        taken = self._redis.set(_lease_key(subject), token, px=_lease_ms(queue, ahead), nx=True)
        return token if taken else None

    def _enqueue(self, queue: str, job: str, *args: object) -> None:
        self._queues[queue].enqueue(
            f"worker.coaching.{job}",  # By name: a web process never imports the search.
            args=args,
            description=f"the coach's {queue}",
            ttl=120,
            result_ttl=0,
            failure_ttl=600,
        )


def view_to_advise(store: Store, code: str, seat: Seat, decision: str) -> SeatView | None:
    """For the worker: what a seat's owner sees, unless their decision has passed."""
    room = store.load(code).room
    you = viewing.player(room, seat, now())
    return you.cards if you.decision == decision else None


def _lease_key(subject: str) -> str:
    return f"hearts:errand:{subject}"


def _lease_ms(queue: str, ahead: int) -> int:
    return _LEASE_MS[queue] + _LEASE_MS_FOR_EACH_AHEAD * ahead
