"""The pure room: (room, command, world) -> room. A command that cannot be taken raises Refused."""

from msgspec.structs import replace

from hearts.rooms import commands as c
from hearts.rooms import flow, log, motions, people, presence, seating, turns
from hearts.rooms.errors import Refused
from hearts.rooms.room import Room, World
from hearts.rooms.views import Phase
from hearts.rules.cards import Seat


def apply(room: Room, command: c.Command, world: World) -> Room:
    match command:
        case c.FromBrowser(browser, request):
            room = _from_browser(room, browser, request, world)
        case c.BotMove():
            room = turns.bot_moves(room, command)
        case c.Tick():
            room = flow.tick(room, command, world)
        case c.Attend():
            room = presence.reconcile(presence.attend(room, command), world.now)
    # A motion can free the game to move on, and a deal can change who must vote.
    room = flow.advance(motions.resolve(room, world.now), world)
    return motions.resolve(room, world.now)


def _from_browser(room: Room, browser: c.BrowserId, request: c.Request, world: World) -> Room:
    person = room.person_at(browser)
    seat = room.seat_of(person)
    match request:
        case c.Move() if seat is not None:
            return turns.person_moves(room, seat, request, world)
        case _ if room.practice and not isinstance(request, c.Finish):
            raise Refused("A practice table is only for playing out its round")
        case c.Join(name):
            room = seating.join(room, browser, name, world)
        case c.Ask(wanted, name):
            room = motions.ask(room, browser, wanted, name, world)
        case c.Claim(key):
            room = people.claim(room, browser, key)
        case c.Vote(motion, agree):
            room = motions.vote(room, person, motion, agree, world.now)
        case c.Unseat(target):
            room = seating.unseat(room, seat, target, world.now)
        case _ if seat is None:
            raise Refused("You have no seat at this table")
        case c.ResetLink():
            room = people.reset_link(room, seat, browser, world)
        case c.Leave():
            room = seating.leave(room, seat, world.now)
        case _ if room.chairs[seat].vacating:
            raise Refused("The players removed you from this game")
        case _:
            room = _from_player(room, seat, request, world)
    return presence.reconcile(room, world.now)


def _from_player(room: Room, seat: Seat, request: c.Request, world: World) -> Room:
    now = world.now
    match request:
        case c.Start():
            if room.game:
                raise Refused("The game has already started")
            return flow.deal(room, world)
        case c.Ready(deal):
            return turns.go_on(room, seat, deal)
        case c.Finish(deal):
            return turns.finish(room, seat, deal)
        case c.Say(text):
            return log.say(room, seat, text, now)
        case c.Nudge(target):
            return turns.nudge(room, seat, target, now)
        case c.Cover(target):
            return turns.cover(room, seat, target, now)
        case c.TakeBack():
            return turns.take_back(room, seat, now)
        case c.Remove(target):
            return motions.propose_removal(room, seat, target, now)
        case c.ToLobby():
            return motions.propose_end(room, seat, now)
        case c.Rename(name):
            return seating.rename(room, seat, name)
        case c.Sit(wanted):
            return seating.sit(room, seat, wanted)
        case c.SetLevel(target, level):
            _require_no_game(room)
            return room.with_chair(target, level=level)
        case c.SetOption(option, value):
            if option != "watchers":  # Unwelcome company cannot wait for the end of the game.
                _require_no_game(room)
            return replace(room, options=room.options.changed(option, value))
    raise Refused("That request could not be understood")


def _require_no_game(room: Room) -> None:
    if room.phase not in (Phase.LOBBY, Phase.OVER):
        raise Refused("Settings are fixed during a game")
