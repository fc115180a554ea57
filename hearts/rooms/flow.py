"""How a game moves on by itself: deals, pauses that end, scores, and the turn timer."""

from msgspec.structs import replace

from hearts.game.game import Game
from hearts.game.round import shuffled_hands
from hearts.rooms import waiting
from hearts.rooms.commands import Tick
from hearts.rooms.room import Room, Stage, World
from hearts.rooms.seating import forget_former_owners, hand_over, to_lobby
from hearts.rooms.views import Honours, Player
from hearts.rules.cards import SEATS, Cards, Seat
from hearts.view import RoundResult, SeatView, step_of


def deal(room: Room, world: World) -> Room:
    """Begin the next round, or a new game if none is running."""
    hands = shuffled_hands(world.random)
    if room.game and not room.game.over:
        game = room.game.next_round(hands)
    else:
        game = Game.start(hands, room.options.rules)
        room = replace(forget_former_owners(room), games=room.games + 1)
    seated = hand_over(room, world.now)
    owned = seated.seats(lambda chair: chair.owner)
    if not owned:
        return to_lobby(seated, world.now)
    for seat in owned:
        seated = seated.with_person(seated.chairs[seat].owner, has_played=True)
    players = tuple(
        Player(c.owner, seated.name_at(s), c.level) for s, c in enumerate(seated.chairs)
    )
    dealt = replace(seated, game=game, deals=room.deals + 1, players=players, finishing=())
    return _begin(replace(dealt, stood_in=0), Stage.MOVING, world)


def move(room: Room, seat: Seat, cards: Cards, world: World) -> Room:
    game = room.running_game()
    after = game.round.move(seat, cards)
    room = replace(room, game=replace(game, round=after))
    if after.yet_to_pass:
        return drop_held_move(room, seat)
    trick_done = after.tricks.record and not after.tricks.current
    return _begin(room, Stage.SHOWING_TRICK if trick_done else Stage.MOVING, world)


def drop_held_move(room: Room, seat: Seat) -> Room:
    return room.with_wait(held=tuple(held for held in room.wait.held if held[0] != seat))


def tick(room: Room, command: Tick, world: World) -> Room:
    """Notice that the table has waited too long for somebody."""
    if not room.attended or not waiting.awaited_people(room):
        return room
    if world.now >= room.wait.opened + waiting.PATIENCE_MS and not room.wait.overdue:
        room = room.with_wait(overdue=True)
    ends = waiting.timer_ends(room)
    if ends is None or world.now < ends:
        return room
    if room.wait.timer_started < command.steady_since:
        return room.with_wait(timer_started=world.now)
    if room.wait.stage is Stage.SHOWING_SCORES:
        return room.with_wait(ready=SEATS)
    return room.with_wait(timed_out=True)


def advance(room: Room, world: World) -> Room:
    """Take every step that is due and needs nobody's choice."""
    while room.game and room.attended and (after := _step(room, room.game, world)):
        room = after
    return room


def _step(room: Room, game: Game, world: World) -> Room | None:
    wait, tricks = room.wait, game.round.tricks
    if wait.stage is Stage.SHOWING_SCORES:
        return deal(room, world) if wait.ready and not waiting.awaited(room) else None
    if room.finishing and set(waiting.active_people(room)) <= set(room.finishing):
        return _score(room, _played_out(game), world)
    if world.now < wait.pause_ends:
        return None
    if wait.stage is Stage.SHOWING_TRICK:
        return _score(room, game, world) if tricks.finished else _begin(room, Stage.MOVING, world)
    if tricks.turn in room.finishing:
        return move(room, tricks.turn, _any_legal(game.round.view(tricks.turn)), world)
    return _move_for_bot(room, game, *wait.held[0], world) if wait.held else None


def _move_for_bot(room: Room, game: Game, seat: Seat, cards: Cards, world: World) -> Room:
    if room.players[seat].person:  # So that a review does not blame them for it.
        room = replace(room, stood_in=room.stood_in | 1 << step_of(game.round.public_view(), seat))
    return move(room, seat, cards, world)


def _begin(room: Room, stage: Stage, world: World) -> Room:
    return replace(room, wait=waiting.new_wait(room, stage, world))


def _any_legal(view: SeatView) -> Cards:
    return view.legal & -view.legal


def _played_out(game: Game) -> Game:
    round_ = game.round
    while not round_.tricks.finished:
        seat = round_.tricks.turn
        round_ = round_.move(seat, _any_legal(round_.view(seat)))
    return replace(game, round=round_)


def _score(room: Room, game: Game, world: World) -> Room:
    game = game.scored()
    for seat, chair in enumerate(room.chairs):
        if chair.owner:
            honours = _honoured(room.owner(seat).honours, seat, game.results[-1])
            room = room.with_person(chair.owner, honours=honours)
        else:
            honours = _honoured(chair.bot_honours, seat, game.results[-1])
            room = room.with_chair(seat, bot_honours=honours)
    return _begin(replace(room, game=game, finishing=()), Stage.SHOWING_SCORES, world)


def _honoured(before: Honours, seat: Seat, result: RoundResult) -> Honours:
    return Honours(
        gold=before.gold + (seat in result.medallists),
        green=before.green + (seat in result.winners),
        moons=before.moons + (seat == result.moon),
    )
