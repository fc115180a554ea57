"""A scripted player on a real WebSocket, for the drill and the load benchmark."""

import asyncio
import json
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import cycle
from random import Random
from typing import cast

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from benchmarks.page import Form, Page
from benchmarks.visitor import Visitor, socket_url
from hearts.level import Level

RECONNECT_SECONDS, LONGEST_RECONNECT_SECONDS = 0.2, 1.5  # As on the page, it doubles.
OPEN_SECONDS = 9
QUIET_SECONDS = 4  # As on the page: this much silence brings a ping, twice as much a new socket.


class _Metered(ClientConnection):
    count_bytes: Callable[[int], None] = staticmethod(lambda _: None)

    def data_received(self, data: bytes) -> None:
        self.count_bytes(len(data))
        super().data_received(data)


class Client:
    """Answers whatever its page asks, and reconnects through each of `sites` in turn."""

    def __init__(
        self, visitor: Visitor, sites: Sequence[str], code: str, random: Random, think: float = 0
    ) -> None:
        self.visitor, self.sites, self.code, self.random = visitor, sites, code, random
        self.think = think  # Mean seconds before each answer.
        self.page = Page()
        self.socket: ClientConnection | None = None
        self._heard, self._delay = 0.0, RECONNECT_SECONDS
        self._answered: Form | None = None
        self._answering: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        """Play until cancelled."""
        for site in cycle(self.sites):
            with suppress(OSError, WebSocketException):
                async with connect(
                    socket_url(site, self.code),
                    additional_headers=self.visitor.headers(site),
                    local_addr=(self.visitor.address, 0),
                    proxy=None,
                    ping_interval=None,
                    open_timeout=OPEN_SECONDS,
                    close_timeout=0.1,
                    create_connection=_Metered,
                ) as self.socket:
                    watching = asyncio.create_task(self._watch(self.socket))
                    try:
                        await self._follow(self.socket)
                    finally:
                        watching.cancel()
            self.socket = None
            await asyncio.sleep(self._delay * self.random.uniform(0.5, 1))
            self._delay = min(2 * self._delay, LONGEST_RECONNECT_SECONDS)

    async def _follow(self, socket: ClientConnection) -> None:
        cast(_Metered, socket).count_bytes = self.count_bytes
        self._answered, self._delay = None, RECONNECT_SECONDS
        async for html in socket:
            self._heard = time.monotonic()
            if html:
                self.received(str(html))
            self.consider()

    def consider(self) -> None:
        """Start on an answer, if the page asks something new."""
        if self.socket and (form := self.choose()) and form != self._answered:
            self._answered = form
            task = asyncio.create_task(self._answer(self.socket, form))
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)

    async def _watch(self, socket: ClientConnection) -> None:
        self._heard = time.monotonic()
        with suppress(WebSocketException):
            while (quiet := time.monotonic() - self._heard) < 2 * QUIET_SECONDS:
                if quiet >= QUIET_SECONDS:
                    await socket.send('{"do": "ping"}')
                await asyncio.sleep(QUIET_SECONDS - quiet % QUIET_SECONDS)
            socket.transport.abort()

    async def _answer(self, socket: ClientConnection, form: Form) -> None:
        await asyncio.sleep(self.think * (0.5 + self.random.random()))
        with suppress(WebSocketException):
            await self.send(socket, form)

    def count_bytes(self, size: int) -> None:
        """Told the size of each read, as it was on the wire."""

    def received(self, html: str) -> None:
        self.page.swap(html)

    def choose(self) -> Form | None:
        return self.page.form()

    async def send(self, socket: ClientConnection, form: Form) -> None:
        await socket.send(json.dumps(form))


def seat_people(
    sites: Sequence[str],
    people: int,
    address: str = "127.0.0.1",
    level: Level | None = None,
    surname: str = "",
) -> tuple[str, list[Visitor]]:
    """Start a table and its game, with bots in the other seats. Gives its code and its people."""
    visitors = [Visitor(name + surname, address) for name in ("Ann", "Bob", "Cat", "Dan")[:people]]
    code = visitors[0].start_table(sites[0])
    for visitor, site in zip(visitors[1:], cycle(reversed(sites))):
        visitor.join(site, code)
    if level:
        for seat in range(people, 4):
            visitors[0].set_level(sites[0], code, seat, level)
    visitors[0].start_game(sites[0], code)
    return code, visitors
