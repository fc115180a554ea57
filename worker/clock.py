"""Leases the rooms that are due. It applies plain deadlines itself, so none waits behind a bot."""

import logging
import time
from functools import lru_cache

from redis import RedisError

from hearts.rooms import pulse
from hearts.rooms.commands import Millis
from hearts.rooms.errors import UnreadableTable
from hearts.rooms.servers import Servers
from hearts.rooms.service import Service, now
from hearts.rooms.store import Stored
from hearts.rooms.views import BotTurn
from worker import bot_turns

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.02
_LONGEST_REST = 0.05
LEASE_MS = 3000
_BATCH = 50
_HOUSEKEEPING_MS = 500
_OUTAGE_MS = 1000  # A longer gap between polls means that players were cut off too.


class Clock:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._redis = service.store.redis
        self._servers = Servers(self._redis)
        self._queue = bot_turns.queue(self._redis)
        self._polled: Millis = 0
        self._housekept: Millis = 0
        self._steady_since: Millis = 0

    def run(self) -> None:
        while True:
            try:
                time.sleep(self.poll())
            except RedisError as error:
                if self._polled:
                    logger.warning("Lost touch with Redis (%s)", type(error).__name__)
                self._polled = 0
                time.sleep(10 * POLL_SECONDS)
            except Exception:
                logger.exception("The clock stumbled")
                time.sleep(1)

    def poll(self) -> float:
        """Do what is due, and say how long to rest: longer when busy, as batches are cheaper."""
        # People whose web process has died are marked away before any game moves on.
        if now() - self._housekept >= _HOUSEKEEPING_MS:
            late = bot_turns.seconds_late
            pulse.beat(self._redis, [late.popleft() for _ in range(len(late))])
            if self._servers.sweep(self._service, _BATCH):
                return 0
            self._housekept = now()
        due = self._service.store.lease_due(now(), now() + LEASE_MS, _BATCH)
        if now() - self._polled > _OUTAGE_MS:
            self._steady_since = now()
        self._polled = now()
        turns = {code: turn for code, stored in due.items() if (turn := self._tick(code, stored))}
        if turns:
            bot_turns.enqueue(self._queue, turns)
        return 0 if len(due) == _BATCH else min(POLL_SECONDS * (1 + len(due) / 4), _LONGEST_REST)

    def _tick(self, code: str, stored: Stored | None) -> BotTurn | None:
        try:
            return self._service.tick(code, self._steady_since, stored)
        except RedisError:
            raise
        except UnreadableTable:
            _report_unreadable(code)  # It stays due: during an upgrade, a newer worker can read it.
        except Exception:  # One room's fault must not hold up the rest of the batch.
            logger.exception("A table's deadline could not be applied")
        return None


@lru_cache(maxsize=1024)
def _report_unreadable(code: str) -> None:
    logger.error("Table %s cannot be read, and is left as it is", code)
