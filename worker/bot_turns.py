"""The RQ job that makes one bot's choice, from that seat's view."""

import logging
import secrets
from collections import deque
from contextlib import suppress

from redis import Redis, RedisError
from rq import Queue
from rq.serializers import JSONSerializer
from rq.timeouts import UnixSignalDeathPenalty

from hearts.bots import easy, levels
from hearts.rooms.commands import BotMove, Millis
from hearts.rooms.errors import Refused
from hearts.rooms.service import Service, now
from hearts.rooms.views import BotTurn
from hearts.rules.cards import Cards, Seat

logger = logging.getLogger(__name__)

QUEUE = "bots"
THINKING_SECONDS = 2
_QUEUE_TOO_LONG_TO_SEARCH = 6

_service: Service
seconds_late: deque[float] = deque(maxlen=10_000)  # The clock reports and empties it.


def use(service: Service) -> None:
    """Give this process's jobs their service."""
    global _service
    _service = service


def queue(redis: Redis) -> Queue:
    return Queue(QUEUE, connection=redis, serializer=JSONSerializer)


def enqueue(bots: Queue, code: str, turn: BotTurn) -> None:
    bots.enqueue(
        take_turn,
        args=(code, turn.view.seat, turn.decision, max(turn.due, now())),
        description="a bot's turn",
        ttl=60,
        result_ttl=0,
        failure_ttl=600,
    )


def take_turn(code: str, seat: Seat, decision: str, due: Millis) -> None:
    """A job that is repeated, or overtaken by the seat's owner, is stale and does nothing."""
    with suppress(Refused, RedisError):  # The room comes due again when its lease runs out.
        turn = _service.bot_turn(code)
        if turn and (turn.view.seat, turn.decision) == (seat, decision):
            waiting = queue(_service.store.redis).count
            _service.submit(code, BotMove(seat, decision, choose(turn, waiting)))
            seconds_late.append(max(0, now() - due) / 1000)


def choose(turn: BotTurn, waiting: int) -> Cards:
    """The bot's choice, or the simple bot's if it fails or thinks too long."""
    try:
        # RQ's limit on the whole job could strike between a request to Redis and its reply.
        with UnixSignalDeathPenalty(THINKING_SECONDS):
            cards = levels.choose(turn.view, turn.level, secrets.randbits(31), effort(waiting))
        if cards & ~turn.view.legal or cards.bit_count() != (3 if turn.view.must_pass else 1):
            raise ValueError("an illegal choice")
        return cards
    except Exception as error:
        logger.error("The %s bot failed (%s)", turn.level, type(error).__name__)
        return easy.choose(turn.view)


def effort(waiting: int) -> float:
    """A busy worker thinks less, so that it is never late."""
    if waiting >= _QUEUE_TOO_LONG_TO_SEARCH or not levels.search_ready():
        return 0
    return 1 / (1 + waiting)
