"""Stands between the servers and Redis, and can lose what Redis says."""

import asyncio
from contextlib import suppress
from typing import Literal


class Relay:
    """While `losing` is set, a connection that Redis speaks on is cut, or left silent for good.
    Either way Redis has done what it was asked, and its client cannot know."""

    def __init__(self, redis_port: int) -> None:
        self._redis_port = redis_port
        self.losing: Literal["cut", "silence", None] = None

    async def serve(self, client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.CancelledError):
            redis, to_redis = await asyncio.open_connection("127.0.0.1", self._redis_port)
            await asyncio.gather(self._ask(client, to_redis), self._reply(redis, to_client))
        to_client.close()

    async def _ask(self, client: asyncio.StreamReader, to_redis: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            while not to_redis.is_closing() and (data := await client.read(65_536)):
                to_redis.write(data)
        to_redis.close()

    async def _reply(self, redis: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        silent = False
        with suppress(OSError):
            while (data := await redis.read(65_536)) and self.losing != "cut":
                silent = silent or self.losing == "silence"
                if not silent and not to_client.is_closing():
                    to_client.write(data)
        to_client.close()
