"""Who is connected, and what follows when a seat's owner goes or comes back."""

from msgspec.structs import replace

from hearts.rooms.commands import Attend, BrowserId, Millis
from hearts.rooms.errors import Refused
from hearts.rooms.log import notice
from hearts.rooms.room import Room
from hearts.rules.cards import SEATS, Seat

SOCKETS_PER_BROWSER = 8
SOCKETS_WATCHING = 50


def attend(room: Room, command: Attend) -> Room:
    elsewhere = [visitor for visitor in room.visitors if visitor.server != command.server]
    room = replace(room, visitors=(*elsewhere, *command.visitors))
    if command.newcomer:
        _check_space(room, command.newcomer)
    return room


def has_no_place(room: Room, browser: BrowserId) -> bool:
    return not room.has_place_for(room.person_at(browser))


def reconcile(room: Room, now: Millis) -> Room:
    """Bring the chairs into line with the visitors."""
    stood_still = not room.attended
    browsers = {visitor.browser for visitor in room.visitors}
    here = {person.number for person in room.people if browsers.intersection(person.browsers)}
    for seat in SEATS:
        room = _reconcile_chair(room, seat, here, now)
    return room.with_wait(timer_started=now) if stood_still and room.attended else room


def _reconcile_chair(room: Room, seat: Seat, here: set[int], now: Millis) -> Room:
    chair = room.chairs[seat]
    if chair.attended and chair.owner not in here:
        room = room.with_chair(seat, away_since=now)
    elif chair.owner in here and not chair.attended:
        room = room.with_chair(seat, away_since=None)
        if chair.heir not in (0, chair.former) and not chair.vacating:
            room = room.with_chair(seat, heir=0, covered=False)
            room = notice(room, f"{room.name_at(seat)} is back, and keeps the seat", now)
    if chair.former in here and chair.heir != chair.former:
        name = room.person(chair.former).name
        room = room.with_chair(seat, heir=chair.former)
        room = notice(room, f"{name} is back, and gets their seat again at the next deal", now)
    return room


def _check_space(room: Room, newcomer: BrowserId) -> None:
    if sum(v.sockets for v in room.visitors if v.browser == newcomer) > SOCKETS_PER_BROWSER:
        raise Refused(f"This table is open in more than {SOCKETS_PER_BROWSER} tabs. Close one")
    if has_no_place(room, newcomer):
        watching = sum(v.sockets for v in room.visitors if has_no_place(room, v.browser))
        if watching > SOCKETS_WATCHING:
            raise Refused(f"This table already has {SOCKETS_WATCHING} watchers")
