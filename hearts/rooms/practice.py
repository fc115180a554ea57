"""A private table that takes up a finished round again from one of a person's plays."""

from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from hearts.game.game import Game
from hearts.game.round import Round
from hearts.level import Level
from hearts.rooms.commands import BrowserId
from hearts.rooms.errors import Refused
from hearts.rooms.options import Options, Pace
from hearts.rooms.people import introduce
from hearts.rooms.records import RoundRecord
from hearts.rooms.replays import seat_in
from hearts.rooms.room import Chair, Room, World
from hearts.rooms.seating import seat_person
from hearts.rooms.views import Player, Practice
from hearts.rules.cards import SEATS, Cards, PerSeat, Seat, mask, members, rank_of
from hearts.rules.passing import PASS_SIZE, Direction, giver, receiver


def lay_table(
    code: str,
    origin: Room,
    records: Sequence[RoundRecord],
    step: int,
    browser: BrowserId,
    world: World,
) -> Room:
    """`records` are a game's rounds, up to the one to try again."""
    past, finished = records[-1].public, records[-1].round
    person = origin.person_at(browser)
    seat, plays = seat_in(past, person.number if person else 0), finished.tricks.plays
    if seat is None or step not in range(len(plays)) or plays[step].seat != seat:
        raise Refused("You can only try again from one of your own plays")
    levels = [Level.EXPERT if player.person else player.level for player in past.players]
    room = Room(
        code, _options(finished, origin.options.pace), tuple(Chair(level=x) for x in levels)
    )
    room, pupil = introduce(room, browser, past.players[seat].name, world)
    room = seat_person(room, seat, pupil.number, world.now)
    return replace(
        room,
        games=1,
        deals=1,
        game=Game(_position(finished, seat, step), tuple(r.public.result for r in records[:-1])),
        players=tuple(Player(room.chairs[s].owner, room.name_at(s), levels[s]) for s in SEATS),
        practice=Practice(origin.code, past.deal, step, past.result.settlement.points[seat]),
    ).with_wait(opened=world.now)


def _options(finished: Round, pace: Pace) -> Options:
    return Options(finished.rules, pace, hints=True, watchers=False)


def _position(finished: Round, seat: Seat, step: int) -> Round:
    """Built from the public play and the seat's own view, so it holds nobody else's secret.

    What the others passed each other is made up: bots that knew it could show it by their play.
    """
    own = finished.view(seat)
    public, way, plays = own.public, own.public.direction, own.public.tricks.plays
    held = [mask(play.card for play in plays if play.seat == s) for s in SEATS]
    passes = [0, 0, 0, 0]
    if way is not Direction.NONE:
        passes = [_highest(held[receiver(s, way)]) for s in SEATS]
        passes[seat], passes[giver(seat, way)] = own.passed, own.received
    dealt = cast(PerSeat, tuple(held[s] & ~passes[giver(s, way)] | passes[s] for s in SEATS))
    position = Round.deal(dealt, way, public.rules, public.totals, public.playing_off)
    for passer in position.yet_to_pass:
        position = position.pass_cards(passer, passes[passer])
    for play in plays[:step]:
        position = position.play(*play)
    return position


def _highest(cards: Cards) -> Cards:
    return mask(sorted(members(cards), key=rank_of)[-PASS_SIZE:])
