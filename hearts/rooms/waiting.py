"""Whom and what the table is waiting for, and until when."""

from hearts.rooms.commands import Millis
from hearts.rooms.motions import grace_deadlines
from hearts.rooms.options import Pace
from hearts.rooms.room import Room, Stage, Wait, World
from hearts.rooms.views import BotTurn, Phase
from hearts.rules.cards import Seat

PATIENCE_MS = 60_000

# No pause depends on a hand: a quick forced move would give away a singleton.
PLAY_MS = 800
OPENING_MS = 1600  # Long enough to look at the cards just dealt or received.
FINISHING_MS = 350
TRICK_MS = 1400
_PACES = {Pace.RELAXED: 1.7, Pace.NORMAL: 1.0, Pace.QUICK: 0.55}


def new_wait(room: Room, stage: Stage, world: World) -> Wait:
    tricks = room.running_game().round.tricks
    if stage is Stage.SHOWING_TRICK:
        pause = TRICK_MS
    elif tricks.turn in room.finishing:
        pause = FINISHING_MS
    else:
        pause = PLAY_MS if tricks.record else OPENING_MS
    pause_ends = world.now + round(pause * _PACES[room.options.pace] * world.pause_scale)
    return Wait(stage, world.now, world.now, pause_ends)


def decision(room: Room) -> str:
    """Names the pass or play now due. It is not the room's version: passes come in any order."""
    round_ = room.running_game().round
    return f"{room.deals}.{'p' if round_.yet_to_pass else len(round_.tricks.record)}"


def awaited(room: Room) -> tuple[Seat, ...]:
    """The seats, bots' included, that must act before the game goes on."""
    if room.game is None or room.wait.stage is Stage.SHOWING_TRICK:
        return ()
    if room.wait.stage is Stage.MOVING:
        return room.game.round.to_move
    if room.practice:
        return ()
    return tuple(seat for seat in active_people(room) if seat not in room.wait.ready)


def active_people(room: Room) -> tuple[Seat, ...]:
    return room.seats(lambda chair: chair.attended and not chair.covered)


def plays_itself(room: Room, seat: Seat) -> bool:
    chair = room.chairs[seat]
    return not chair.owner or chair.covered or seat in room.finishing


def awaited_people(room: Room) -> tuple[Seat, ...]:
    if room.wait.stage is Stage.SHOWING_SCORES:
        return awaited(room)
    return tuple([seat for seat in awaited(room) if not plays_itself(room, seat)])


def overdue(room: Room) -> tuple[Seat, ...]:
    return awaited_people(room) if room.wait.overdue else ()


def timer_ends(room: Room) -> Millis | None:
    if not room.options.timer or room.wait.timed_out or room.phase is Phase.OVER:
        return None
    running = room.attended and awaited_people(room)
    return room.wait.timer_started + 1000 * room.options.timer if running else None


def awaited_bots(room: Room) -> list[Seat]:
    """The seats that a bot has still to choose for."""
    if room.wait.stage is not Stage.MOVING or not room.attended:
        return []
    held = dict(room.wait.held)
    return [
        seat
        for seat in awaited(room)
        if (room.wait.timed_out or plays_itself(room, seat))
        and seat not in held
        and seat not in room.finishing
    ]


def bot_turn(room: Room) -> BotTurn | None:
    for seat in awaited_bots(room):
        view = room.running_game().round.view(seat)
        return BotTurn(decision(room), room.chairs[seat].level, view, room.wait.pause_ends)
    return None


def deadline(room: Room) -> Millis | None:
    """When the clock should next look at the room. A table that stands still costs nothing."""
    if not room.attended:
        return None
    wait = room.wait
    if awaited_bots(room):
        return wait.opened  # At once: bots think during their pause.
    times = grace_deadlines(room)
    people = awaited_people(room)
    if wait.stage is Stage.SHOWING_TRICK or len(people) < len(awaited(room)):
        times.append(wait.pause_ends)
    if people and not wait.overdue:
        times.append(wait.opened + PATIENCE_MS)
    if (ends := timer_ends(room)) is not None:
        times.append(ends)
    return min(times, default=None)
