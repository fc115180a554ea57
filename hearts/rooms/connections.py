"""Connections to Redis, without the layers of redis-py that a move has no use for."""

import time
from collections.abc import Sequence
from functools import cache
from hashlib import sha1
from typing import Any

from redis import BlockingConnectionPool, Redis
from redis.exceptions import NoScriptError

REPLY_SECONDS = 2  # A lost reply holds up its table for this long.
_KEPT_WARM, _WARM_SECONDS = 8, 0.05


class _Pool(BlockingConnectionPool):
    """Lends a connection that has only just been used without checking it again.

    redis-py's checks and bookkeeping cost as much as the command itself.
    """

    def reset(self) -> None:
        super().reset()  # type: ignore[no-untyped-call]
        self._warm: list[tuple[Any, float]] = []

    def get_connection(self, *_: Any, **__: Any) -> Any:
        try:
            connection, returned = self._warm.pop()
        except IndexError:
            return super().get_connection()  # type: ignore[no-untyped-call]
        if time.monotonic() - returned < _WARM_SECONDS:
            return connection
        super().release(connection)  # type: ignore[no-untyped-call]
        return super().get_connection()  # type: ignore[no-untyped-call]

    def release(self, connection: Any) -> None:
        # While the pool is empty somebody may be waiting on it.
        if len(self._warm) < _KEPT_WARM and connection.is_connected and self.pool.queue:
            self._warm.append((connection, time.monotonic()))
        else:
            super().release(connection)  # type: ignore[no-untyped-call]


def connect(url: str) -> Redis:
    # `from_url` never retries, where `Redis(host=...)` would repeat a write whose reply was lost.
    pool = _Pool.from_url(
        url,
        max_connections=32,
        timeout=5,
        socket_timeout=REPLY_SECONDS,
        socket_connect_timeout=REPLY_SECONDS,
    )
    return Redis(connection_pool=pool)


@cache
def _digest(script: str) -> bytes:
    return sha1(script.encode(), usedforsecurity=False).hexdigest().encode()


def run(redis: Redis, script: str, keys: Sequence[str], args: Sequence[str | int | bytes]) -> Any:
    """A Lua script, at half of redis-py's cost. A connection closes itself if a call fails."""
    pool: Any = redis.connection_pool
    connection = pool.get_connection()
    try:
        connection.send_command(b"EVALSHA", _digest(script), len(keys), *keys, *args)
        return connection.read_response()
    except NoScriptError:
        pass
    finally:
        pool.release(connection)
    return redis.eval(script, len(keys), *keys, *args)
