"""What people and bots do on their turns, and about a turn that nobody takes."""

from msgspec.structs import replace

from hearts.game.round import IllegalMove
from hearts.rooms import flow, waiting
from hearts.rooms.commands import BotMove, Millis, Move
from hearts.rooms.errors import Refused
from hearts.rooms.log import notice, speak
from hearts.rooms.room import Room, Stage, World
from hearts.rooms.views import LineKind
from hearts.rules.cards import Seat, UnreadableCard, mask, parse_card
from hearts.rules.scoring import score_is_decided

_STALE = "The game has moved on since you chose that"


def obstacle(room: Room, seat: Seat) -> str:
    """Why the room, whatever the rules say, would take no move from a seat's owner now."""
    if room.wait.stage is Stage.SHOWING_SCORES:
        return "The round is over"
    if room.chairs[seat].covered:
        return "A bot is playing for you"
    if seat in room.finishing:
        return "Your cards are being played for you"
    return "Wait for the trick to be cleared" if room.wait.stage is Stage.SHOWING_TRICK else ""


def person_moves(room: Room, seat: Seat, request: Move, world: World) -> Room:
    if request.decision != waiting.decision(room):
        raise Refused(_STALE)
    if reason := obstacle(room, seat):
        raise Refused(reason)
    codes = (request.card,) if isinstance(request.card, str) else request.card
    try:
        cards = mask(map(parse_card, codes))
        if cards.bit_count() != len(codes):
            raise Refused("The same card cannot be chosen twice")
        return flow.move(room, seat, cards, world)
    except (IllegalMove, UnreadableCard) as error:
        raise Refused(str(error)) from None


def bot_moves(room: Room, command: BotMove) -> Room:
    """Hold a bot's move until its pause ends."""
    if command.seat not in waiting.awaited_bots(room) or command.decision != waiting.decision(room):
        raise Refused(_STALE)
    try:
        room.running_game().round.move(command.seat, command.cards)
    except IllegalMove as error:
        raise Refused(str(error)) from None
    return room.with_wait(held=(*room.wait.held, (command.seat, command.cards)))


def can_finish(room: Room, seat: Seat) -> bool:
    if room.game is None or not room.game.round.hands[seat] or waiting.plays_itself(room, seat):
        return False
    return score_is_decided(room.game.round.tricks.taken, room.game.round.rules)


def finish(room: Room, seat: Seat, deal: int) -> Room:
    if deal != room.deals or seat in room.finishing:
        raise Refused(_STALE)
    if not can_finish(room, seat):
        raise Refused(obstacle(room, seat) or "The score of this round can still change")
    return replace(flow.drop_held_move(room, seat), finishing=(*room.finishing, seat))


def can_go_on(room: Room, seat: Seat) -> bool:
    scored = room.wait.stage is Stage.SHOWING_SCORES
    return scored and seat not in room.wait.ready and not room.practice


def go_on(room: Room, seat: Seat, deal: int) -> Room:
    if deal != room.deals or not can_go_on(room, seat):
        raise Refused(_STALE)
    return room.with_wait(ready=(*room.wait.ready, seat))


def nudge(room: Room, seat: Seat, target: Seat, now: Millis) -> Room:
    _require_overdue(room, target)
    text = f"{room.name_at(seat)} nudged {room.name_at(target)}"
    return speak(room, room.owner(seat), LineKind.NUDGE, text, target, now)


def cover(room: Room, seat: Seat, target: Seat, now: Millis) -> Room:
    room.running_game()
    if room.chairs[target].covered:
        raise Refused("A bot is already playing that seat")
    if target != seat:
        _require_overdue(room, target)
    room = room.with_chair(target, covered=True)
    return notice(room, f"A bot is playing for {room.name_at(target)}", now)


def take_back(room: Room, seat: Seat, now: Millis) -> Room:
    if not room.chairs[seat].covered:
        raise Refused("You are already playing your own cards")
    room = flow.drop_held_move(room, seat).with_chair(seat, covered=False)
    return notice(room, f"{room.name_at(seat)} is playing again", now)


def _require_overdue(room: Room, seat: Seat) -> None:
    if seat not in waiting.overdue(room):
        raise Refused("The table has not been waiting a minute for that player")
