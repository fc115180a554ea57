"""The one way to read or change a room. Commands go in, and only views come out."""

import time
from contextlib import suppress
from random import SystemRandom

from hearts.rooms import transition, viewing, waiting
from hearts.rooms.codes import new_code
from hearts.rooms.commands import (
    Ask,
    Attend,
    BotMove,
    BrowserId,
    Claim,
    Command,
    FromBrowser,
    Join,
    Millis,
    Move,
    ServerId,
    Tick,
)
from hearts.rooms.errors import NoSuchTable, Refused, UnreadableTable
from hearts.rooms.records import newly_scored
from hearts.rooms.room import Room, World
from hearts.rooms.store import Store, Stored, Visit
from hearts.rooms.views import BotTurn, PastRound, View

_ATTEMPTS = 50
_WITHIN_A_ROUND = (Move, BotMove, Tick)  # These leave a table's lifetime to the round's end.


def now() -> Millis:
    return time.time_ns() // 1_000_000


class Service:
    def __init__(self, store: Store, pause_scale: float = 1.0) -> None:
        self.store = store
        self._pause_scale = pause_scale
        self._random = SystemRandom()

    def create(self, browser: BrowserId, name: str) -> str:
        """Start a table with this browser in its first seat, and give its code."""
        while True:
            code = new_code()
            if self._attempt(Stored(0, Room(code)), FromBrowser(browser, Join(name)), None):
                return code

    def submit(self, code: str, command: Command) -> None:
        self.change(code, command)

    def tick(self, code: str, steady_since: Millis, known: Stored | None = None) -> BotTurn | None:
        """Apply whatever is due in a leased room, and say if a bot must now choose."""
        try:
            return waiting.bot_turn(self.change(code, Tick(steady_since), known).room)
        except NoSuchTable:
            self.store.unschedule(code)
            return None

    def bot_turn(self, code: str) -> BotTurn | None:
        return waiting.bot_turn(self.store.load(code).room)

    def view(self, code: str, browser: BrowserId) -> View:
        room = self.store.load(code).room
        return viewing.view(room, viewing.table_view(room), browser, now())

    def tables_of(self, browser: BrowserId) -> list[View]:
        """The tables where this browser has a seat or is due one, the latest visited first."""
        views = []
        for code in self.store.remembered_tables(browser):
            with suppress(NoSuchTable, UnreadableTable):
                views.append(self.view(code, browser))
        return [v for v in views if v.you.seat is not None or v.you.next_seat is not None]

    def seat_key(self, code: str, browser: BrowserId) -> str:
        room = self.store.load(code).room
        seat = room.seat_of(room.person_at(browser))
        if seat is None:
            raise Refused("You have no seat at this table")
        return room.owner(seat).key

    def past_rounds(self, code: str, browser: BrowserId) -> list[PastRound]:
        room = self.store.load(code).room
        if viewing.shut_out(room, room.person_at(browser)):
            raise Refused("This table does not allow watchers")
        return [record.public for record in self.store.records(code)]

    def change(
        self,
        code: str,
        command: Command,
        known: Stored | None = None,
        server: ServerId | None = None,
    ) -> Stored:
        """Apply a command and store the result. For this package only: it returns the room.

        A feed gives the last state that it has seen, to save a read, and its own id, since it needs
        no announcement of its own change.
        """
        if known:
            try:
                if stored := self._attempt(known, command, server):
                    return stored
            except Refused:
                pass  # Only the stored state may refuse: `known` could be behind.
        for _ in range(_ATTEMPTS):
            if stored := self._attempt(self.store.load(code), command, server):
                return stored
        raise Refused("The table is very busy. Try again")

    def _attempt(self, before: Stored, command: Command, server: ServerId | None) -> Stored | None:
        world = World(now(), self._random, self._pause_scale)
        room = transition.apply(before.room, command, world)
        # The clock's lease stands while a bot thinks, so that a lost job comes due again.
        task = _bot_task(room)
        reschedule = not task or (not isinstance(command, Tick) and task != _bot_task(before.room))
        if isinstance(command, Tick) and not reschedule and room is before.room:
            return before
        after = Stored(before.version + 1, room)
        record = newly_scored(before.room, room, world.now)
        tell = {visitor.server for visitor in room.visitors if visitor.server != server}
        attend = command if server and isinstance(command, Attend) else None
        asked = command.request if isinstance(command, FromBrowser) else command
        deadline, renew = waiting.deadline(room), not isinstance(asked, _WITHIN_A_ROUND)
        visit = _visit(room, command, world.now) if renew else None
        if self.store.commit(after, deadline, reschedule, record, tell, attend, renew, visit):
            return after
        return None


def _visit(room: Room, command: Command, now: Millis) -> Visit | None:
    """A table is listed for whoever seeks a seat at it, or comes back to one."""
    match command:
        case FromBrowser(browser, Join() | Ask() | Claim()):
            return Visit(browser, now)
        case Attend(newcomer=str(browser)) if not room.practice:
            return None if room.seat_of(room.person_at(browser)) is None else Visit(browser, now)
    return None


def _bot_task(room: Room) -> tuple[str, int] | None:
    """While this stays the same, chat and the like leave the clock's lease alone."""
    bots = waiting.awaited_bots(room)
    return (waiting.decision(room), bots[0]) if bots else None
