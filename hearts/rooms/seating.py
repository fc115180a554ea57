"""Taking, changing and giving up seats. During a game a seat gets a new owner only at a deal."""

from msgspec.structs import replace

from hearts.rooms.commands import BrowserId, Millis
from hearts.rooms.errors import Refused
from hearts.rooms.log import notice
from hearts.rooms.people import introduce, name_owner
from hearts.rooms.presence import reconcile
from hearts.rooms.room import Room, Wait, World
from hearts.rooms.text import clean_name
from hearts.rules.cards import SEATS, Seat

# A lobby full of people who never came back must not lock next week's players out.
DESERTED_MS = 3_600_000


def join(room: Room, browser: BrowserId, name: str, world: World) -> Room:
    if room.seat_of(room.person_at(browser)) is not None:
        raise Refused("You already have a seat")
    if room.game:
        raise Refused("The game has started. You can watch, or ask for a seat")
    free = room.seats(lambda chair: not chair.owner)
    if not free:
        raise Refused("The table is full" + (". You can watch" if room.options.watchers else ""))
    room, person = introduce(room, browser, name, world)
    return seat_person(room, free[0], person.number, world.now)


def seat_person(room: Room, seat: Seat, number: int, now: Millis) -> Room:
    room, order = _vacated(room, seat).numbered()
    room = room.with_chair(seat, owner=number, sat_down=order, away_since=now)
    return name_owner(room, seat, room.person(number).name)


def rename(room: Room, seat: Seat, typed: str) -> Room:
    require_lobby(room)
    if not typed.strip():
        raise Refused("Type a name first")
    return name_owner(room, seat, clean_name(typed))


def sit(room: Room, seat: Seat, wanted: Seat) -> Room:
    require_lobby(room)
    if wanted == seat:
        raise Refused("That is already your seat")
    chairs = list(room.chairs)
    chairs[seat], chairs[wanted] = chairs[wanted], chairs[seat]
    return replace(room, chairs=tuple(chairs))


def may_unseat(room: Room, seat: Seat | None, now: Millis) -> tuple[Seat, ...]:
    if room.game:
        return ()
    if seat is None:
        deserted = all(
            chair.away_since is not None and now - chair.away_since >= DESERTED_MS
            for chair in room.chairs
        )
        return SEATS if deserted else ()
    mine = room.chairs[seat]
    return room.seats(
        lambda chair: (
            chair.owner not in (0, mine.owner)
            and (not chair.attended or chair.sat_down > mine.sat_down)
        )
    )


def unseat(room: Room, seat: Seat | None, target: Seat, now: Millis) -> Room:
    require_lobby(room)
    if target not in may_unseat(room, seat, now):
        raise Refused("Players can free the seat of somebody who is away or sat down after them")
    remover = "A visitor" if seat is None else room.name_at(seat)
    return _vacated(notice(room, f"{remover} freed {room.name_at(target)}'s seat", now), target)


def leave(room: Room, seat: Seat, now: Millis) -> Room:
    room = _vacated(notice(room, f"{room.name_at(seat)} has left the table", now), seat)
    return room if any(chair.owner for chair in room.chairs) else to_lobby(room, now)


def hand_over(room: Room, now: Millis) -> Room:
    """Make the changes of owner that have waited for a deal."""
    for seat, chair in enumerate(room.chairs):
        if chair.vacating:
            room = _vacated(room, seat)
        if chair.heir:
            displaced = chair.former or room.chairs[seat].owner
            room = seat_person(room, seat, chair.heir, now)
            room = room.with_chair(seat, heir=0, former=0 if displaced == chair.heir else displaced)
            room = notice(room, f"{room.name_at(seat)} has taken a seat", now)
    return reconcile(room, now)


def forget_former_owners(room: Room) -> Room:
    """A lost seat can be had back only in the game in which it was lost."""
    for seat in room.seats(lambda chair: chair.former != chair.heir):
        room = room.with_chair(seat, former=0)
    return room


def to_lobby(room: Room, now: Millis) -> Room:
    room = hand_over(room, now)
    chairs = tuple(replace(chair, covered=False, heir=0, former=0) for chair in room.chairs)
    return replace(room, chairs=chairs, game=None, wait=Wait(), finishing=(), barred=())


def require_lobby(room: Room) -> None:
    if room.game:
        raise Refused("That can only be done in the lobby")


def _vacated(room: Room, seat: Seat) -> Room:
    room = replace(room, finishing=tuple(other for other in room.finishing if other != seat))
    return room.with_chair(seat, owner=0, away_since=None, covered=False, vacating=False)
