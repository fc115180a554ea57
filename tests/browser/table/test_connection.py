import pytest
from playwright.sync_api import expect

from hearts.rooms.commands import Start
from hearts.rooms.store import room_key
from tests.support.pages import (
    HAND,
    LEGAL,
    button,
    card,
    codes,
    expect_connected,
    expect_phase,
    play_card,
    start_game,
    start_table,
)
from tests.support.relay import Relay
from tests.support.rooms import Table
from tests.support.scenes import FOUR, Scene, at_turn


@pytest.fixture
def scene(site):
    return Scene(site, at_turn(Table(*FOUR).started(), after_cards=4, on_table=1))


def offline_notice(page):
    return page.locator("#offline")


def test_a_phone_locked_in_the_lobby_wakes_to_its_hand(site, new_page):
    scene = Scene(site, Table("Ann", "Bob"))
    ann = scene.open(new_page())
    ann.evaluate("window.sameVisit = true")
    ann.context.set_offline(True)
    expect(offline_notice(ann)).to_contain_text("offline")
    scene.send("Bob", Start())

    ann.context.set_offline(False)

    expect(ann.locator(LEGAL)).to_have_count(13)
    expect(offline_notice(ann)).to_be_empty()
    assert ann.evaluate("window.sameVisit")


def test_a_card_clicked_while_offline_is_refused_and_not_played_later(scene, new_page):
    ann = scene.open(new_page())
    legal, played = codes(ann, LEGAL), scene.played()
    ann.context.set_offline(True)
    expect(ann.locator(LEGAL)).to_have_count(0)
    card(ann, legal[0]).click(force=True)
    expect(ann.get_by_role("alert")).to_contain_text("offline")

    ann.context.set_offline(False)

    expect(ann.locator(LEGAL)).to_have_count(len(legal))
    assert scene.played() == played


def test_a_dead_line_is_noticed_and_the_card_lost_on_it_is_played_once(scene, new_page):
    relay = Relay(ann := new_page())
    ann.clock.install()
    scene.open(ann)
    held, played = len(codes(ann)), scene.played()
    relay.hold()
    ann.locator(LEGAL).first.click()

    ann.clock.run_for(9000)
    expect(offline_notice(ann)).to_contain_text("offline")
    relay.lose()
    ann.clock.run_for(12_000)

    expect(ann.locator(HAND)).to_have_count(held - 1)
    assert scene.played() == played + 1


def test_clicks_made_before_the_socket_has_opened_are_not_lost(site, scene, new_page):
    relay = Relay(ann := new_page())
    relay.hold()
    start_table(ann, site.url)
    button(ann, "Start game").click()
    relay.release()
    expect_phase(ann, "pass")

    ann.context.add_cookies([scene.cookie("Ann")])
    relay.hold()
    ann.goto(scene.url)
    held = len(codes(ann))
    ann.locator(LEGAL).first.click()
    relay.release()
    expect(ann.locator(HAND)).to_have_count(held - 1)


@pytest.mark.parametrize("code", [1000, 1008, 1012])
def test_the_page_reconnects_however_its_socket_was_closed(scene, new_page, code):
    relay = Relay(ann := new_page())
    scene.open(ann)
    relay.hold()
    relay.close(code)
    expect(offline_notice(ann)).to_contain_text("offline")
    relay.release()
    play_card(ann)


def test_a_page_reloads_once_when_it_comes_back_to_an_upgraded_server(scene, new_page):
    relay = Relay(ann := new_page())
    scene.open(ann)
    loads = []
    ann.on("load", lambda _: loads.append(ann.url))
    relay.rewrite = lambda html: html.replace('<p id="edition">', '<p id="edition">newer')

    with ann.expect_event("load"):
        relay.close(1012)

    expect_connected(ann)
    play_card(ann)
    assert loads == [scene.url]


def test_a_table_that_has_expired_gives_way_to_a_helpful_page(site, scene, new_page):
    relay = Relay(ann := new_page())
    scene.open(ann)
    site.redis.client.delete(room_key(scene.code))
    relay.close(4404)
    expect(ann.get_by_role("heading")).to_have_text("No table has that code")


def test_two_tabs_are_one_seat_and_both_are_live(site, new_page):
    first = new_page()
    url = start_table(first, site.url)
    second = first.context.new_page()
    second.goto(url.replace(*site.urls))
    expect_connected(second)
    start_game(second)
    expect(first.locator(HAND)).to_have_count(13)
    assert codes(first) == codes(second)

    second.close()

    for code in codes(first)[:3]:
        card(first, code).click()
    button(first, "Pass").click()
    expect_phase(first, "play")
    expect(first.locator(".who.absent")).to_have_count(0)
