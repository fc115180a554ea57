"""Stands between the servers and Redis, and can lose what Redis says."""

import asyncio
import multiprocessing
import socket
from contextlib import suppress
from enum import IntEnum

_PROCESSES = multiprocessing.get_context("spawn")


class Replies(IntEnum):
    PASSED = 0
    CUT = 1
    SWALLOWED = 2


class Relay:
    """It can cut a connection that Redis speaks on, or leave it silent for good. Either way Redis
    has done what it was asked, and its client cannot know."""

    def __init__(self, redis_port: int) -> None:
        self._redis_port = redis_port
        self.replies = _PROCESSES.RawValue("b", Replies.PASSED)

    def start(self) -> str:
        """Gives the address to use for Redis. In a process of its own, it adds little delay."""
        with socket.create_server(("127.0.0.1", 0)) as listener:
            _PROCESSES.Process(target=self._run, args=[listener], daemon=True).start()
            return f"redis://127.0.0.1:{listener.getsockname()[1]}"

    def _run(self, listener: socket.socket) -> None:
        async def listen() -> None:
            await (await asyncio.start_server(self.serve, sock=listener)).serve_forever()

        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        asyncio.run(listen())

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
            while (data := await redis.read(65_536)) and self.replies.value != Replies.CUT:
                silent = silent or self.replies.value == Replies.SWALLOWED
                if not silent and not to_client.is_closing():
                    to_client.write(data)
        to_client.close()
