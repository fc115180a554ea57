"""Who the table knows, by which browsers, and their private links."""

from hmac import compare_digest

from msgspec.structs import replace

from hearts.rooms.commands import BrowserId
from hearts.rooms.errors import Refused
from hearts.rooms.room import BOT_NAMES, Person, Room, World
from hearts.rooms.text import clean_name, distinct_name
from hearts.rules.cards import Seat

PEOPLE_KEPT = 24
DEVICES_KEPT = 8


def introduce(room: Room, browser: BrowserId, typed: str, world: World) -> tuple[Room, Person]:
    """Find or add the person behind a browser that has no seat, under the name that they gave."""
    name = clean_name(typed)
    if known := room.person_at(browser):
        room = room.with_person(known.number, name=name if typed.strip() else known.name)
        return room, room.person(known.number)
    room, number = _make_space(room).numbered()
    person = Person(number, name, (browser,), _new_key(world))
    return replace(room, people=(*room.people, person)), person


def name_owner(room: Room, seat: Seat, name: str) -> Room:
    others = [room.name_at(s) for s in room.seats(lambda chair: chair.owner) if s != seat]
    name = distinct_name(name, [*others, *BOT_NAMES])
    return room.with_person(room.chairs[seat].owner, name=name)


def claim(room: Room, browser: BrowserId, key: str) -> Room:
    given = key.strip().encode(errors="replace")
    person = next((p for p in room.people if compare_digest(p.key.encode(), given)), None)
    if person is None or not room.has_place_for(person):
        raise Refused("That link no longer holds a seat. Its owner may have reset it")
    known = room.person_at(browser)
    if known is person:
        return room
    if known:
        if room.has_place_for(known):
            raise Refused("This browser already has another seat at the table")
        rest = tuple(other for other in known.browsers if other != browser)
        room = room.with_person(known.number, browsers=rest)
    return room.with_person(person.number, browsers=(*person.browsers, browser)[-DEVICES_KEPT:])


def reset_link(room: Room, seat: Seat, browser: BrowserId, world: World) -> Room:
    return room.with_person(room.chairs[seat].owner, key=_new_key(world), browsers=(browser,))


def _new_key(world: World) -> str:
    return world.random.randbytes(16).hex()


def _make_space(room: Room) -> Room:
    """Forget the oldest person who is not needed, sparing past players while others remain."""
    if len(room.people) < PEOPLE_KEPT:
        return room
    asking = {motion.proposer for motion in room.motions}
    spare = [p for p in room.people if not room.has_place_for(p) and p.number not in asking]
    forgotten = min(spare, key=lambda person: (person.has_played, person.number))
    return replace(room, people=tuple(p for p in room.people if p is not forgotten))
