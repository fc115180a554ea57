"""No table waits for ever against its players' will."""

import pytest
from playwright.sync_api import expect

from hearts.rooms.views import Phase
from tests.support.night import answer, banner, choose, confirm, gather, log
from tests.support.pages import (
    HAND,
    LEGAL,
    autoplay,
    button,
    expect_phase,
    join,
    pass_cards,
    play_card,
    start_game,
)
from tests.support.rooms import Table, age, rewrite
from tests.support.scenes import at_turn


def test_after_a_minute_a_player_can_be_nudged_or_covered_and_takes_back_in_a_tap(site, new_page):
    table = at_turn(Table("Ann", "Bob").started(), "Bob")
    scene, ann, bob = gather(site, new_page, table, "Ann", "Bob")
    expect(banner(ann)).to_be_hidden()
    age(site.redis.client, scene.code, 61)
    expect(banner(ann)).to_contain_text("Still waiting for Bob")
    expect(banner(bob)).to_be_hidden()

    answer(ann, "Nudge")
    expect(bob).to_have_title("● The table is waiting for you · Hearts")
    answer(ann, "Let a bot play")
    expect(bob.locator(HAND)).not_to_have_count(13)
    answer(bob, "Take back")
    expect(log(ann)).to_contain_text("Bob is playing again")
    autoplay(ann)
    play_card(bob)


@pytest.mark.parametrize(("phase", "then"), [(Phase.PASS, "play"), (Phase.SCORE, "pass")])
def test_a_bot_can_also_pass_or_go_on_for_somebody_idle(site, new_page, phase, then):
    table = Table("Ann", "Bob").started().play_until(phase)
    scene, ann = gather(site, new_page, table, "Ann")
    pass_cards(ann) if phase is Phase.PASS else button(ann, "Next round").click()
    expect(ann.locator("#table")).to_contain_text("Waiting for Bob")
    age(site.redis.client, scene.code, 61)
    answer(ann, "Let a bot play")
    expect_phase(ann, then)


def test_a_player_can_hand_over_for_a_while_or_leave_for_good(site, new_page):
    _, ann, bob = gather(site, new_page, Table("Ann", "Bob").started(), "Ann", "Bob")
    choose(bob, "Let a bot play for me")
    expect(banner(bob)).to_contain_text("A bot is playing for you")
    pass_cards(ann)
    expect_phase(bob, "play")
    expect(bob.locator(LEGAL)).to_have_count(0)

    choose(bob, "Leave the table")
    confirm(bob, "Leave")
    expect(bob.locator(HAND)).to_have_count(0)
    expect(log(ann)).to_contain_text("Bob has left the table")
    choose(ann, "Leave the table")
    confirm(ann, "Leave")
    expect_phase(bob, "lobby")


def test_next_weeks_players_end_last_weeks_game_and_free_a_seat(site, new_page):
    table = at_turn(Table("Ann", "Bob", "Cy", "Di").started(), "Di")
    table.disconnect("Cy")
    table.disconnect("Di")
    scene, ann, bob = gather(site, new_page, table, "Ann", "Bob")
    choose(ann, "End this game")
    confirm(ann, "End the game")
    answer(ann, "Withdraw")
    expect(log(bob)).to_contain_text("Ann withdrew the request")
    expect(banner(bob)).to_be_hidden()

    choose(ann, "End this game")
    confirm(ann, "End the game")
    answer(bob, "Yes")
    for name in ("Cy", "Di"):
        button(bob, f"Free seat of {name}").click()
        confirm(bob, "Free the seat")
        expect(button(bob, f"Free seat of {name}")).to_have_count(0)
    eve = new_page()
    join(eve, scene.url, "Eve")
    start_game(eve)
    expect(ann.locator(HAND)).to_have_count(13)


def test_the_turn_timer_counts_down_and_a_bot_makes_that_one_move(site, new_page):
    scene, ann = gather(site, new_page, Table("Ann"), "Ann")
    button(ann, "Rules and settings").click()
    ann.get_by_label("Turn timer").select_option("15")
    expect(ann.locator("#lobby-options")).to_contain_text("After 15 seconds")
    ann.keyboard.press("Escape")
    start_game(ann)
    expect(ann.get_by_role("timer")).to_be_visible()
    rewrite(
        site.redis.client,
        scene.code,
        lambda room: room.with_wait(timer_started=room.wait.timer_started - 14_000),
    )
    expect_phase(ann, "play", timeout=60_000)
    expect(ann.locator(LEGAL).first).to_be_visible()
    expect(banner(ann)).to_be_hidden()
    assert not scene.view().table.chairs[0].covered


def test_the_front_page_lists_this_browsers_tables_and_where_it_is_your_turn(site, new_page):
    scene, ann = gather(site, new_page, Table("Bob"), "Ann")
    join(ann, scene.url, "Ann")
    start_game(ann)
    ann.goto(site.url)
    button(ann, "Start a table").click()
    expect_phase(ann, "lobby")
    ann.goto(site.url)
    tables = ann.get_by_role("region", name="Your tables").get_by_role("link")
    expect(tables).to_contain_text(["Your turn", "In the lobby"])
    tables.first.click()
    expect(ann.locator(HAND)).to_have_count(13)
