"""Many tables of scripted players, which time what they see."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from random import Random

from websockets.asyncio.client import ClientConnection

from benchmarks.client import Client, seat_people
from benchmarks.page import Form
from benchmarks.processes import PATIENCE_SECONDS
from benchmarks.visitor import Visitor
from hearts.level import Level
from hearts.rooms.waiting import OPENING_MS, PLAY_MS

TABLES_AN_ADDRESS = 400  # The site limits what one address may do.


@dataclass
class Tally:
    cards: int = 0
    bytes: int = 0
    connections: int = 0
    refusals: int = 0
    latencies: list[float] = field(default_factory=list)  # From a card sent to its last seat.
    lateness: list[float] = field(default_factory=list)  # Of bots' cards, past their pause.


class Crowd:
    def __init__(self) -> None:
        self.tally = Tally()
        self.game_over = asyncio.Event()
        self.players: list[Player] = []

    def take_tally(self) -> Tally:
        tally, self.tally = self.tally, Tally()
        return tally

    def play(self) -> None:
        for player in self.players:
            player.play()

    async def play_in_turn(self, seconds: float) -> None:
        """Real tables are not in step, so these start one after another."""
        began = time.monotonic()
        for number, player in enumerate(self.players):
            await asyncio.sleep(began + seconds * number / len(self.players) - time.monotonic())
            player.play()

    async def play_a_game(self) -> None:
        """At a lone table, up to the end of the game in hand or else the next."""
        self.game_over.clear()
        self.play()
        await self.game_over.wait()
        for player in self.players:
            player.playing = False

    async def until_all_connected(self, since: float = 0) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            for player in self.players:
                while player.connected_at <= since:
                    await asyncio.sleep(0.02)


@dataclass
class Table:
    people: int
    card: str = ""  # The one on its way to the seats.
    sent_at: float = 0
    seats_to_go: int = 0


class Player(Client):
    def __init__(
        self, crowd: Crowd, table: Table, visitor: Visitor, site: str, code: str, think: float
    ) -> None:
        super().__init__(visitor, [site], code, Random(len(crowd.players)), think)
        self.crowd, self.table = crowd, table
        self.playing = False
        self.connected_at = 0.0
        self._counted: ClientConnection | None = None
        self._turn_began = 0.0

    def play(self) -> None:
        self.playing = True
        self.consider()

    def count_bytes(self, size: int) -> None:
        self.crowd.tally.bytes += size

    def choose(self) -> Form | None:
        return super().choose() if self.playing else None

    async def send(self, socket: ClientConnection, form: Form) -> None:
        if isinstance(card := form.get("card"), str):
            table = self.table
            table.card, table.seats_to_go, table.sent_at = card, table.people, time.monotonic()
        await super().send(socket, form)

    def received(self, html: str) -> None:
        now, page, tally = time.monotonic(), self.page, self.crowd.tally
        phase, slots = page.phase, dict(page.slots)
        super().received(html)
        if page.phase == "over" != phase and page.seat == 0:
            self.crowd.game_over.set()
        if page.refusal:
            page.refusal, tally.refusals = "", tally.refusals + 1
        if self.socket is not self._counted:
            self._counted, self.connected_at = self.socket, now
            tally.connections += 1
        elif page.slots != slots or page.phase != phase:
            for _, (seat, card) in page.slots.items() - slots.items():
                self._saw(seat, card, now)
            self._turn_began = now

    def _saw(self, seat: int, card: str, now: float) -> None:
        table, tally = self.table, self.crowd.tally
        tally.cards += self.page.seat == 0
        if card == table.card:
            table.seats_to_go -= 1
            if not table.seats_to_go:
                tally.latencies.append(now - table.sent_at)
        elif seat >= table.people and self._turn_began:
            pause = OPENING_MS if card == "2C" else PLAY_MS
            tally.lateness.append(max(0, now - self._turn_began - pause / 1000))


@asynccontextmanager
async def gathered(
    site: str, tables: int, people: int, think: float, level: Level | None = None
) -> AsyncIterator[Crowd]:
    """Tables whose games have begun and whose people are connected. They wait for `play`."""
    crowd, running = Crowd(), []
    try:
        for number in range(tables):
            address = f"127.0.0.{1 + number // TABLES_AN_ADDRESS}"
            surname = f" {number}"  # Equal names would let tables share what is drawn.
            code, visitors = await asyncio.to_thread(
                seat_people, [site], people, address, level, surname
            )
            table = Table(people)
            crowd.players += [Player(crowd, table, one, site, code, think) for one in visitors]
            running += [asyncio.create_task(player.run()) for player in crowd.players[-people:]]
        await crowd.until_all_connected()
        yield crowd
    finally:
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)


def percentile_ms(seconds: Sequence[float], share: float) -> float:
    return round(1000 * sorted(seconds)[int(share * len(seconds))], 1)
