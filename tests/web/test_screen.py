"""What a socket is sent as a game goes on."""

import html
import re
from contextlib import suppress
from random import Random

import pytest
from flask import url_for

from hearts.rooms.commands import Cover, Finish, Move, Nudge, Say, TakeBack
from hearts.rooms.errors import Refused
from hearts.rooms.views import Phase
from hearts.rules.cards import card_name
from hearts.web.screen import Place, Screen
from hearts.web.screen.regions import REGIONS
from tests.support.rooms import Table
from tests.support.scenes import FOUR, at_turn, dealt


@pytest.fixture
def place(new_app):
    with new_app().test_request_context("/t/CDFHJK"):
        return Place.of_request()


def spoken(message):
    said = message.partition('<div id="say">')[2]
    return [html.unescape(line) for line in re.findall("<p>([^<]*)", said)]


def test_a_socket_gets_every_region_first_and_then_only_what_changed(place):
    table, screen = Table(*FOUR).started(), Screen(place)
    first = screen.update(table.view("Ann"))
    assert [name for name in REGIONS if first.count(f' id="{name}"') != 1] == []
    assert screen.update(table.view("Ann")) == ""
    table.send("Bob", Say("Hello"))
    assert "data-card" not in screen.update(table.view("Ann"))


def test_a_move_costs_the_four_seats_under_1800_bytes_over_a_whole_game(place):
    table, screens = Table(*FOUR, pause_scale=1).started(), {name: Screen(place) for name in FOUR}
    for name, screen in screens.items():
        screen.update(table.view(name))
    sent = 0
    while table.room.phase is not Phase.OVER:
        table.step()
        sent += sum(len(screen.update(table.view(n)).encode()) for n, screen in screens.items())
    assert sent / (52 * table.room.deals) < 1800


@pytest.mark.parametrize("every", [1, 2, 3])
def test_each_card_is_announced_once_and_in_order_even_when_views_are_skipped(place, every):
    table, screen = Table(*FOUR).started(), Screen(place)
    heard = spoken(screen.update(table.view("Ann")))
    while table.room.phase is not Phase.SCORE:
        for _ in range(every):
            if table.room.phase is not Phase.SCORE:
                table.step()
        heard += spoken(screen.update(table.view("Ann")))

    plays = table.room.game.round.tricks.plays
    told = [match[1] for line in heard if (match := re.search(" plays? (.*)", line))]
    assert told == [card_name(play.card) for play in plays]
    assert sum(" the trick" in line for line in heard) == 13
    assert heard.count("Hearts are broken") == heard.count("Round 1 scores") == 1


@pytest.mark.parametrize(("house_rule", "shown"), [(False, "unbroken"), (True, "broken")])
def test_the_queen_breaks_hearts_only_under_the_house_rule(place, house_rule, shown):
    table = Table(*FOUR, queen_breaks_hearts=house_rule).started()
    dealt(table, "AC QS 2D 3D 4D 5D 6D 7D 8D 9D TD JD QD", "2C")
    at_turn(table, after_cards=4)
    table.send("Ann", Move(table.you("Ann").decision, "QS"))
    assert f"<b>{shown}</b>" in Screen(place).update(table.view("Bob"))


@pytest.mark.parametrize("seed", range(3))
def test_no_region_is_left_stale_by_checking_only_those_that_a_move_can_change(place, seed):
    table = Table("Ann", "Bob", "Cat", seed=seed, pause_scale=1, target=50, timer=15 * (seed % 2))
    screens, random = {name: Screen(place) for name in ("Ann", "Bob", "Eve")}, Random(seed)
    shown = {}
    table.started()
    while table.room.phase is not Phase.OVER:
        with suppress(Refused):
            others = [Say("Hi"), Cover(1), TakeBack(), Finish(table.room.deals), Nudge(0)]
            table.send("Bob", random.choice(others)) if random.random() < 0.2 else table.step()
        if random.random() < 0.01:
            table.wait(61)
        for name, screen in screens.items():
            sent = screen.update(view := table.view(name))
            for element_id, region in REGIONS.items():
                key = region.key_of(view, place)
                if shown.get((name, element_id)) != key and not region.amend:
                    assert f' id="{element_id}"' in sent
                shown[name, element_id] = key


def test_names_stay_text_in_every_phase(place):
    name = "<i>'\"&{{7*7}}"
    table, screen = Table("Ann", name, target=50).started(), Screen(place)
    while table.room.phase is not Phase.OVER:
        table.step()
        assert "<i>'" not in screen.update(table.view("Ann"))
    assert "&lt;i&gt;" in Screen(place).update(table.view("Ann"))


def test_a_places_addresses_stay_under_the_sites_sub_path(new_app):
    with new_app().test_request_context("/t/CDFHJK", base_url="http://example.org/cards"):
        place, expected = Place.of_request(), url_for("pages.rules")
    assert place.url("pages.rules") == expected == "/cards/rules"
