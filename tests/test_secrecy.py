"""Secrecy by construction: change all that somebody may not know, and they get the same bytes."""

import re
from copy import copy
from random import Random

import pytest
from flask import render_template
from msgspec.structs import replace

from hearts.bots import easy
from hearts.game.round import Round
from hearts.rooms import commands as c
from hearts.rooms import waiting
from hearts.rooms.errors import Refused
from hearts.rooms.views import Phase
from hearts.rules.cards import CODES
from hearts.rules.passing import giver
from hearts.settings import Settings
from hearts.web import close_sockets, create_app
from hearts.web.screen import Screen
from tests.support.redeal import redeal
from tests.support.rooms import Table

VIEWERS = ("Ann", "Bob", "Eve")  # Eve watches.


@pytest.fixture
def in_a_request(redis_url):
    app = create_app(Settings(redis_url))
    with app.test_request_context("/t/CDFHJK"):
        yield
    close_sockets(app)


def lookalike(table, seat, random):
    """The table with other hidden cards, and other secrets in the other people's links."""
    room, twin = table.room, copy(table)
    round_, shuffle = redeal(room.game.round, seat, random)
    held = tuple((bot, shuffle(cards)) for bot, cards in room.wait.held)
    people = tuple(replace(person, key=random.randbytes(16).hex()) for person in room.people)
    room = replace(room, game=replace(room.game, round=round_), people=people)
    twin.room = room.with_wait(held=held)
    return twin


def page(table, name):
    html = render_template("table.html", view=table.view(name), name=name, error="")
    return re.sub(r'data-now="\d+"', "", html)


def refusals(table, name):
    """The answer to trying each card of the deck, whoever's turn it is."""
    answers = []
    for code in CODES:
        try:
            copy(table).send(name, c.Move(waiting.decision(table.room), code))
        except Refused as refusal:
            answers.append(str(refusal))
    return answers


def play_a_game_beside_its_lookalikes():
    random, phases, changed = Random(7), set(), 0
    table = Table("Ann", "Bob", pause_scale=1, target=50)
    table.connect("Eve")
    table.started()
    screens = {name: (Screen(), Screen()) for name in VIEWERS}
    while Phase.OVER not in phases:
        in_full = table.room.phase not in phases or random.random() < 0.05
        phases.add(table.room.phase)
        for name, (screen, twin_screen) in screens.items():
            twin = lookalike(table, table.you(name).seat, random)
            changed += twin.room.game != table.room.game
            assert screen.update(table.view(name)) == twin_screen.update(twin.view(name)), "leak"
            assert table.view(name) == twin.view(name), "leak"
            if in_full:
                assert page(table, name) == page(twin, name), "leak"
                assert refusals(table, name) == refusals(twin, name), "leak"
        if turn := waiting.bot_turn(table.room):
            twin_turn = waiting.bot_turn(lookalike(table, turn.view.seat, random).room)
            assert twin_turn == turn, "leak"
            assert easy.choose(twin_turn.view) == easy.choose(turn.view), "leak"
        table.step()
    return phases, changed


def test_nothing_sent_depends_on_what_its_receiver_may_not_know(in_a_request):
    phases, changed = play_a_game_beside_its_lookalikes()
    assert phases == set(Phase) - {Phase.LOBBY}
    assert changed > 500


def incoming_cards_too_soon(round_, view):
    return replace(view, received=round_.passes[giver(view.seat, round_.direction)])


def another_hand_once_scored(round_, view):
    return replace(view, hand=round_.dealt[(view.seat + 2) % 4]) if round_.tricks.finished else view


def a_neighbours_pass(round_, view):
    return replace(view, passed=round_.passes[(view.seat + 1) % 4])


@pytest.mark.parametrize(
    "leak", [incoming_cards_too_soon, another_hand_once_scored, a_neighbours_pass]
)
def test_a_leaking_view_is_caught(in_a_request, monkeypatch, leak):
    honest = Round.view
    monkeypatch.setattr(Round, "view", lambda round_, seat: leak(round_, honest(round_, seat)))
    with pytest.raises(AssertionError, match=r"^leak"):
        play_a_game_beside_its_lookalikes()


def test_a_room_shows_no_card_or_key_when_printed():
    room = Table("Ann").started().room
    printed = repr([room, room.game, room.people, room.wait, c.Claim("key"), c.Move("1.p", "QS")])
    for secret in (str(room.game.round.hands[0]), room.owner(0).key, "key", "QS"):
        assert secret not in printed
