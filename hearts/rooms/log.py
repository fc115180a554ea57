"""The table's log: chat, and notices of what happens to the seats."""

from msgspec.structs import replace

from hearts.rooms.commands import Millis
from hearts.rooms.errors import Refused
from hearts.rooms.room import Person, Room
from hearts.rooms.text import clean_chat
from hearts.rooms.views import Line, LineKind
from hearts.rules.cards import Seat

LINES_KEPT = 40
BURST_LINES, BURST_MS = 8, 10_000
REPEAT_MS = 2_000


def notice(room: Room, text: str, now: Millis) -> Room:
    return _append(room, Line(0, now, LineKind.NOTICE, text))


def say(room: Room, seat: Seat, typed: str, now: Millis) -> Room:
    return speak(room, room.owner(seat), LineKind.CHAT, clean_chat(typed), seat, now)


def speak(
    room: Room, person: Person, kind: LineKind, text: str, seat: Seat | None, now: Millis
) -> Room:
    """Add a line that a person caused, within their rate limit."""
    recent = [line for line in room.log if line.person == person.number]
    recent = [line for line in recent if now - line.at < BURST_MS]
    if len(recent) >= BURST_LINES:
        raise Refused("That is a lot at once. Wait a few seconds")
    if kind is not LineKind.NOTICE and any(
        line.text == text and now - line.at < REPEAT_MS for line in recent
    ):
        raise Refused("You have just sent that")
    return _append(room, Line(0, now, kind, text, person.number, person.name, seat))


def _append(room: Room, line: Line) -> Room:
    room, number = room.numbered()
    return replace(room, log=(*room.log, replace(line, number=number))[-LINES_KEPT:])
