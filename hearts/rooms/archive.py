"""The service for a table's finished rounds. As with the room itself, only views come out."""

from random import SystemRandom

from hearts.rooms import practice, replays, viewing
from hearts.rooms.codes import new_code
from hearts.rooms.commands import BrowserId
from hearts.rooms.errors import Refused
from hearts.rooms.records import RoundRecord
from hearts.rooms.replays import Replay
from hearts.rooms.room import Room, World
from hearts.rooms.service import now
from hearts.rooms.store import Store, Stored
from hearts.rooms.views import PastRound
from hearts.view import Decision

_LONGEST_GAME = 100  # In rounds.


class Archive:
    def __init__(self, store: Store) -> None:
        self._store = store

    def round(self, code: str, deal: int, browser: BrowserId) -> tuple[Replay, list[PastRound]]:
        """One round, and the public facts of all the rounds of its game."""
        person, records = self._person(code, browser), self._game(code, deal)
        record = next(record for record in records if record.public.deal == deal)
        return replays.replay(record, person), [record.public for record in records]

    def game(self, code: str, deal: int, browser: BrowserId) -> list[Replay]:
        """Every scored round of the game that a deal belongs to."""
        person = self._person(code, browser)
        return [replays.replay(record, person) for record in self._game(code, deal)]

    def decision(self, code: str, deal: int, step: int) -> tuple[PastRound, Decision]:
        """For the worker, which is told the steps that somebody may see."""
        (record,) = self._game(code, deal, reach=0)
        return record.public, next(d for d in replays.decisions(record) if d.step == step)

    def open_practice(self, code: str, deal: int, step: int, browser: BrowserId) -> str:
        """Start a private table at one of this browser's plays, and give its code."""
        origin = self._room(code, browser)
        records = [record for record in self._game(code, deal) if record.public.deal <= deal]
        world = World(now(), SystemRandom())
        while True:
            room = practice.lay_table(new_code(), origin, records, step, browser, world)
            if self._store.commit(Stored(1, room), None, False, None, ()):
                return room.code

    def _room(self, code: str, browser: BrowserId) -> Room:
        room = self._store.load(code).room
        if viewing.shut_out(room, room.person_at(browser)):
            raise Refused("This table does not allow watchers")
        return room

    def _person(self, code: str, browser: BrowserId) -> int:
        person = self._room(code, browser).person_at(browser)
        return person.number if person else 0

    def _game(self, code: str, deal: int, reach: int = _LONGEST_GAME) -> list[RoundRecord]:
        records = self._store.records_around(code, deal, reach)
        for record in records:
            if record.public.deal == deal:
                return [other for other in records if other.public.game == record.public.game]
        raise Refused("Only a finished round can be reviewed")
