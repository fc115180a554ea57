"""A room as it is stored. Structs are stored by position: a new field goes last, with a default."""

from collections.abc import Callable
from enum import IntEnum
from random import Random
from typing import Any, Self

import msgspec
from msgspec.structs import replace

from hearts.game.game import Game
from hearts.level import Level
from hearts.rooms.commands import BrowserId, Millis, Visitor
from hearts.rooms.errors import Refused
from hearts.rooms.options import Options
from hearts.rooms.views import Honours, Line, MotionKind, Phase, Player, Practice
from hearts.rules.cards import SEATS, Cards, Seat

BOT_NAMES = ("Sprocket", "Widget", "Gizmo", "Pixel")


class World(msgspec.Struct, frozen=True, gc=False):
    """What a pure room is given of the outside."""

    now: Millis
    random: Random
    pause_scale: float = 1.0


class Person(msgspec.Struct, frozen=True, gc=False, array_like=True):
    """Somebody the table knows. Other fields refer to people by number, and to nobody by 0."""

    number: int
    name: str
    browsers: tuple[BrowserId, ...]
    key: str  # The secret in their private link.
    honours: Honours = Honours()
    has_played: bool = False

    def __repr__(self) -> str:
        return f"Person({self.number})"


class Chair(msgspec.Struct, frozen=True, gc=False, array_like=True):
    owner: int = 0
    sat_down: int = 0  # Orders the owners by when they took their seats.
    away_since: Millis | None = None
    level: Level = Level.MEDIUM
    covered: bool = False
    heir: int = 0
    former: int = 0  # Lost the seat while away in this game, and gets it back on returning.
    vacating: bool = False
    bot_honours: Honours = Honours()

    @property
    def attended(self) -> bool:
        return bool(self.owner) and self.away_since is None


class Motion(msgspec.Struct, frozen=True, gc=False, array_like=True):
    number: int
    kind: MotionKind
    proposer: int
    opened: Millis
    seat: Seat | None
    target: int  # Who owned that seat when the motion was made.
    ayes: tuple[int, ...]
    waiting_for: tuple[Seat, ...] = ()


class Stage(IntEnum):
    MOVING = 0
    SHOWING_TRICK = 1
    SHOWING_SCORES = 2


class Wait(msgspec.Struct, frozen=True, gc=False, array_like=True):
    """The table's wait for one decision, or for one pause to end."""

    stage: Stage = Stage.MOVING
    opened: Millis = 0
    timer_started: Millis = 0  # Starts again after an outage or a standstill.
    pause_ends: Millis = 0
    overdue: bool = False
    timed_out: bool = False
    held: tuple[tuple[Seat, Cards], ...] = ()  # Bots' moves, made when the pause ends.
    ready: tuple[Seat, ...] = ()

    def __repr__(self) -> str:
        return f"Wait({self.stage.name})"


class Room(msgspec.Struct, frozen=True, gc=False, array_like=True):
    code: str
    options: Options = Options()
    chairs: tuple[Chair, ...] = (Chair(),) * 4
    people: tuple[Person, ...] = ()
    visitors: tuple[Visitor, ...] = ()
    serial: int = 0  # Numbers people, motions and log lines.
    games: int = 0
    deals: int = 0
    game: Game | None = None
    players: tuple[Player, ...] = ()
    wait: Wait = Wait()
    finishing: tuple[Seat, ...] = ()
    motions: tuple[Motion, ...] = ()
    barred: tuple[int, ...] = ()  # Removed by vote, until the table is next in its lobby.
    log: tuple[Line, ...] = ()
    stood_in: int = 0  # A bit for each step of this round that a bot took for a person.
    practice: Practice | None = None

    def __repr__(self) -> str:
        return "Room(<secret>)"

    @property
    def phase(self) -> Phase:
        if self.game is None:
            return Phase.LOBBY
        if self.wait.stage is Stage.SHOWING_SCORES:
            return Phase.OVER if self.game.over else Phase.SCORE
        return Phase.PASS if self.game.round.yet_to_pass else Phase.PLAY

    @property
    def attended(self) -> bool:
        """Whether a seated person is connected. Without one the game stands still."""
        return any(chair.attended for chair in self.chairs)

    def running_game(self) -> Game:
        if self.game is None:
            raise Refused("The game has not started")
        return self.game

    def seats(self, test: Callable[[Chair], object]) -> tuple[Seat, ...]:
        return tuple([seat for seat in SEATS if test(self.chairs[seat])])

    def person(self, number: int) -> Person:
        return next(person for person in self.people if person.number == number)

    def person_at(self, browser: BrowserId) -> Person | None:
        for person in self.people:
            if browser in person.browsers:
                return person
        return None

    def seat_of(self, person: Person | None) -> Seat | None:
        if person:
            for seat, chair in enumerate(self.chairs):
                if chair.owner == person.number:
                    return seat
        return None

    def next_seat_of(self, person: Person | None) -> Seat | None:
        """The seat that somebody without one is due at the next deal."""
        seats = self.seats(lambda chair: person and person.number in (chair.heir, chair.former))
        return seats[0] if seats else None

    def has_place_for(self, person: Person | None) -> bool:
        return self.seat_of(person) is not None or self.next_seat_of(person) is not None

    def owner(self, seat: Seat) -> Person:
        return self.person(self.chairs[seat].owner)

    def name_at(self, seat: Seat) -> str:
        return self.owner(seat).name if self.chairs[seat].owner else BOT_NAMES[seat]

    def numbered(self) -> tuple[Self, int]:
        return replace(self, serial=self.serial + 1), self.serial + 1

    def with_chair(self, seat: Seat, **changes: Any) -> Self:
        chair = replace(self.chairs[seat], **changes)
        return replace(self, chairs=(*self.chairs[:seat], chair, *self.chairs[seat + 1 :]))

    def with_person(self, number: int, **changes: Any) -> Self:
        people = [replace(p, **changes) if p.number == number else p for p in self.people]
        return replace(self, people=tuple(people))

    def with_wait(self, **changes: Any) -> Self:
        return replace(self, wait=replace(self.wait, **changes))
