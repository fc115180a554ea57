"""The RQ job that makes bots' choices, each from its own seat's view."""

import logging
import secrets
from collections import deque
from collections.abc import Mapping, Sequence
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
from worker.budget import Budget

logger = logging.getLogger(__name__)

QUEUE = "bots"
THINKING_SECONDS = 2

_service: Service
_budget = Budget()
seconds_late: deque[float] = deque(maxlen=10_000)  # The clock reports and empties it.


def use(service: Service) -> None:
    """Give this process's jobs their service."""
    global _service
    _service = service


def queue(redis: Redis) -> Queue:
    return Queue(QUEUE, connection=redis, serializer=JSONSerializer)


def enqueue(bots: Queue, turns: Mapping[str, BotTurn]) -> None:
    """One job for all the tables that came due together: RQ's upkeep costs more than most turns."""
    due = [(code, t.view.seat, t.decision, max(t.due, now())) for code, t in turns.items()]
    bots.enqueue(
        take_turns, args=[due], description="bots' turns", ttl=60, result_ttl=0, failure_ttl=600
    )


def take_turns(turns: Sequence[tuple[str, Seat, str, Millis]]) -> None:
    """A turn that is repeated, or overtaken by the seat's owner, is stale and does nothing."""
    with suppress(RedisError):  # A room comes due again when its lease runs out.
        for code, seat, decision, due in turns:
            with suppress(Refused):
                turn = _service.bot_turn(code)
                if turn and (turn.view.seat, turn.decision) == (seat, decision):
                    _service.submit(code, BotMove(seat, decision, choose(turn)))
                    seconds_late.append(max(0, now() - due) / 1000)


def choose(turn: BotTurn) -> Cards:
    """The bot's choice, or the simple bot's if it fails or thinks too long."""
    try:
        # RQ's limit on the whole job could strike between a request to Redis and its reply.
        time_limit = UnixSignalDeathPenalty(THINKING_SECONDS)  # type: ignore[no-untyped-call]
        with time_limit, _budget.spending() as effort:
            effort = effort if levels.search_ready() else 0
            cards = levels.choose(turn.view, turn.level, secrets.randbits(31), effort)
        if cards & ~turn.view.legal or cards.bit_count() != (3 if turn.view.must_pass else 1):
            raise ValueError("an illegal choice")
        return cards
    except Exception as error:
        logger.error("The %s bot failed (%s)", turn.level, type(error).__name__)
        return easy.choose(turn.view)
