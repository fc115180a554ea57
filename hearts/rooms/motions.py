"""What needs every connected player's consent: giving a seat, removing a player, ending a game."""

from msgspec.structs import replace

from hearts.rooms.commands import BrowserId, Millis
from hearts.rooms.errors import Refused
from hearts.rooms.log import notice, speak
from hearts.rooms.people import introduce
from hearts.rooms.presence import reconcile
from hearts.rooms.room import Chair, Motion, Person, Room, World
from hearts.rooms.seating import seat_person, to_lobby
from hearts.rooms.views import LineKind, MotionKind, Phase
from hearts.rules.cards import Seat

OPEN_REQUESTS = 4
# A voter who drops out during a vote still counts for this long, so a reload is not consent.
VOTER_GRACE_MS = 10_000


def may_ask_for(room: Room, person: Person | None) -> tuple[Seat, ...]:
    if room.practice or room.has_place_for(person) or (person and person.number in room.barred):
        return ()
    return room.seats(lambda chair: _can_be_given(room, chair))


def ask(room: Room, browser: BrowserId, seat: Seat, name: str, world: World) -> Room:
    known = room.person_at(browser)
    if room.has_place_for(known):
        raise Refused("You already have a seat, or get one at the next deal")
    if known and known.number in room.barred:
        raise Refused("The players removed you from this game")
    if seat not in may_ask_for(room, known):
        raise Refused("You can ask for a bot's seat, or for the seat of somebody who is away")
    if sum(motion.kind is MotionKind.SEAT for motion in room.motions) >= OPEN_REQUESTS:
        raise Refused("Several people are already asking for seats. Try again in a moment")
    room, person = introduce(room, browser, name, world)
    text = f"{person.name} asks for {room.name_at(seat)}'s seat"
    return _open(room, MotionKind.SEAT, person, seat, text, world.now)


def propose_removal(room: Room, seat: Seat, target: Seat, now: Millis) -> Room:
    room.running_game()
    chair = room.chairs[target]
    if target == seat or not chair.owner or chair.vacating:
        raise Refused("There is no other player in that seat to remove")
    text = f"{room.name_at(seat)} proposes to remove {room.name_at(target)}"
    return _open(room, MotionKind.REMOVE, room.owner(seat), target, text, now)


def propose_end(room: Room, seat: Seat, now: Millis) -> Room:
    room.running_game()
    if room.phase is Phase.OVER:
        return to_lobby(room, now)
    text = f"{room.name_at(seat)} proposes to end this game"
    return _open(room, MotionKind.END, room.owner(seat), None, text, now)


def vote(room: Room, person: Person | None, number: int, agree: bool, now: Millis) -> Room:
    motion = next((motion for motion in room.motions if motion.number == number), None)
    if motion is None:
        raise Refused("That question has been settled")
    if person and person.number == motion.proposer and not agree:
        return notice(_closed(room, motion), f"{person.name} withdrew the request", now)
    if person is None or room.seat_of(person) not in motion.waiting_for:
        raise Refused("The table is not waiting for your answer")
    if not agree:
        return notice(_closed(room, motion), f"{person.name} said no", now)
    return _updated(room, replace(motion, ayes=(*motion.ayes, person.number)))


def resolve(room: Room, now: Millis) -> Room:
    """Drop the motions that have lapsed, and carry out those that are agreed."""
    for motion in room.motions:
        if not _stands(room, motion):
            return resolve(_closed(room, motion), now)
        voters = {s: c for s, c in enumerate(room.chairs) if _has_a_say(c, motion, now)}
        waiting_for = tuple(s for s, chair in voters.items() if chair.owner not in motion.ayes)
        if not waiting_for and any(chair.attended for chair in voters.values()):
            return resolve(_carry(_closed(room, motion), motion, now), now)
        if waiting_for != motion.waiting_for:
            room = _updated(room, replace(motion, waiting_for=waiting_for))
    return room


def grace_deadlines(room: Room) -> list[Millis]:
    gone = [room.chairs[s].away_since for motion in room.motions for s in motion.waiting_for]
    return [since + VOTER_GRACE_MS for since in gone if since is not None]


def _can_be_given(room: Room, chair: Chair) -> bool:
    if chair.heir or chair.attended:
        return False
    return bool(chair.owner or room.game)  # A free seat in the lobby is simply joined.


def _has_a_say(chair: Chair, motion: Motion, now: Millis) -> bool:
    if chair.owner in (0, motion.target) or chair.vacating:
        return False
    since = chair.away_since
    return since is None or motion.opened < since > now - VOTER_GRACE_MS


def _stands(room: Room, motion: Motion) -> bool:
    proposer = room.person(motion.proposer)
    if motion.seat is not None and room.chairs[motion.seat].owner != motion.target:
        return False
    if motion.kind is MotionKind.SEAT:
        return motion.seat in may_ask_for(room, proposer)
    return room.game is not None and room.seat_of(proposer) is not None


def _open(
    room: Room, kind: MotionKind, proposer: Person, seat: Seat | None, text: str, now: Millis
) -> Room:
    if any(motion.proposer == proposer.number for motion in room.motions):
        raise Refused("You are already waiting for an answer")
    if kind is not MotionKind.SEAT:
        for motion in room.motions:
            if (motion.kind, motion.seat) == (kind, seat):
                return vote(room, proposer, motion.number, True, now)
    room, number = speak(room, proposer, LineKind.NOTICE, text, seat, now).numbered()
    target = 0 if seat is None else room.chairs[seat].owner
    motion = Motion(number, kind, proposer.number, now, seat, target, (proposer.number,))
    return replace(room, motions=(*room.motions, motion))


def _carry(room: Room, motion: Motion, now: Millis) -> Room:
    seat = motion.seat
    if seat is None:
        return notice(to_lobby(room, now), "The players agreed to end the game", now)
    if motion.kind is MotionKind.REMOVE:
        room = replace(room, barred=(*room.barred, motion.target))
        room = room.with_chair(seat, vacating=True, covered=True)
        return notice(room, f"{room.name_at(seat)} loses the seat at the next deal", now)
    if room.game is None:
        return reconcile(seat_person(room, seat, motion.proposer, now), now)
    text = f"{room.person(motion.proposer).name} takes {room.name_at(seat)}'s seat at the next deal"
    room = room.with_chair(seat, heir=motion.proposer, covered=bool(motion.target))
    return notice(room, text, now)


def _closed(room: Room, motion: Motion) -> Room:
    return replace(room, motions=tuple(m for m in room.motions if m.number != motion.number))


def _updated(room: Room, motion: Motion) -> Room:
    motions = tuple(motion if m.number == motion.number else m for m in room.motions)
    return replace(room, motions=motions)
