"""Builds the views of a room, field by field: nothing is copied wholesale and then hidden."""

from msgspec.structs import replace

from hearts.game.game import Game
from hearts.rooms import motions, seating, turns, waiting
from hearts.rooms.commands import BrowserId, Millis
from hearts.rooms.room import Motion, Person, Room, Stage
from hearts.rooms.views import ChairView, GameView, MotionView, TableView, View, Viewer
from hearts.rules.cards import SEATS, Seat, mask
from hearts.rules.play import hearts_broken
from hearts.rules.tricks import winning_play


def table_view(room: Room) -> TableView:
    return TableView(
        code=room.code,
        phase=room.phase,
        options=room.options,
        chairs=tuple([_chair_view(room, seat) for seat in SEATS]),
        watchers=_watchers(room),
        game=_game_view(room, room.game) if room.game else None,
        motions=tuple([_motion_view(room, motion) for motion in room.motions]),
        log=room.log,
        practice=room.practice,
    )


def next_table_view(room: Room, before: Room, shown: TableView) -> TableView:
    """`table_view(room)`, made cheaply from `table_view(before)` when only the game has moved."""
    if room.game and replace(room, game=before.game, wait=before.wait) == before:
        return replace(shown, phase=room.phase, game=_game_view(room, room.game))
    return table_view(room)


def view(room: Room, table: TableView, browser: BrowserId, now: Millis) -> View:
    """One browser's view. `table` is `table_view(room)`, which all browsers can share."""
    person = room.person_at(browser)
    seat = room.seat_of(person)
    if seat is not None:
        return View(table, player(room, seat, now))
    you = _visitor(room, person, now)
    return View(replace(table, game=None, log=(), watchers=()) if you.shut_out else table, you)


def shut_out(room: Room, person: Person | None) -> bool:
    return not room.options.watchers and not room.has_place_for(person)


def player(room: Room, seat: Seat, now: Millis) -> Viewer:
    person = room.chairs[seat].owner
    if room.game is None:
        return Viewer(person, seat, can_unseat=seating.may_unseat(room, seat, now))
    cards = room.game.round.view(seat)
    obstacle = turns.obstacle(room, seat)
    return Viewer(
        person=person,
        seat=seat,
        cards=cards,
        decision=waiting.decision(room) if not obstacle and cards.legal else None,
        reason=obstacle or cards.reason,
        can_finish=turns.can_finish(room, seat),
        can_go_on=turns.can_go_on(room, seat) and not room.chairs[seat].vacating,
        hints=room.options.hints or [chair.owner for chair in room.chairs].count(0) == 3,
    )


def _visitor(room: Room, person: Person | None, now: Millis) -> Viewer:
    return Viewer(
        person=person.number if person else 0,
        can_join=room.game is None and not all(chair.owner for chair in room.chairs),
        can_ask_for=motions.may_ask_for(room, person),
        can_unseat=seating.may_unseat(room, None, now),
        next_seat=room.next_seat_of(person),
        shut_out=shut_out(room, person),
    )


def _chair_view(room: Room, seat: Seat) -> ChairView:
    chair = room.chairs[seat]
    return ChairView(
        seat=seat,
        name=room.name_at(seat),
        person=chair.owner,
        level=chair.level,
        away=chair.away_since is not None,
        covered=chair.covered,
        heir=room.person(chair.heir).name if chair.heir else None,
        vacating=chair.vacating,
        honours=room.owner(seat).honours if chair.owner else chair.bot_honours,
    )


def _watchers(room: Room) -> tuple[str, ...]:
    names = {}
    for visitor in room.visitors:
        person = room.person_at(visitor.browser)
        if room.seat_of(person) is None and not shut_out(room, person):
            names[visitor.browser] = person.name if person else visitor.name
    return tuple(sorted(names.values()))


def _game_view(room: Room, game: Game) -> GameView:
    stage, tricks = room.wait.stage, game.round.tricks
    trick = tricks.last if stage is Stage.SHOWING_TRICK else tricks.current
    played = tricks.gone | mask([play.card for play in trick])
    return GameView(
        deal=room.deals,
        round_number=len(game.results) + (stage is not Stage.SHOWING_SCORES),
        round=game.round.public_view(),
        trick=trick,
        winning=winning_play(trick).seat if trick else None,
        hearts_broken=hearts_broken(played, game.round.rules),
        results=game.results,
        waiting_for=waiting.awaited(room),
        overdue=waiting.overdue(room),
        timer_ends=waiting.timer_ends(room),
        finishing=room.finishing,
    )


def _motion_view(room: Room, motion: Motion) -> MotionView:
    name = room.person(motion.proposer).name
    return MotionView(
        motion.number, motion.kind, motion.proposer, name, motion.seat, motion.waiting_for
    )
