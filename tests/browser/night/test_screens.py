"""Game night's screens fit a small phone, and anybody can use them."""

import pytest
from playwright.sync_api import expect

from hearts.rooms import commands as c
from tests.support.night import answer, banner, choose, gather, log, private_link
from tests.support.pages import (
    HAND,
    TRICK,
    accessibility_faults,
    autoplay,
    button,
    device,
    expect_phase,
    settle,
)
from tests.support.rooms import Table, age
from tests.support.scenes import at_turn

LONG_NAMES = ("Ann", "Grandmother Josephine II", "Bartholomew Cumberbatch")
CARDS = f"{HAND}, {TRICK}"
COMPANY = "#chat, #banner, #chat-peek, .bubble"


def boxes(page, selector):
    settle(page)
    return page.locator(selector).evaluate_all(
        "all => all.map(one => one.getBoundingClientRect().toJSON()).filter(box => box.height)"
    )


def covers_a_card(page):
    return any(
        min(a["right"], b["right"]) > max(a["left"], b["left"])
        and min(a["bottom"], b["bottom"]) > max(a["top"], b["top"])
        for a in boxes(page, COMPANY)
        for b in boxes(page, CARDS)
    )


@pytest.mark.parametrize("size", ["small-phone", "sideways-phone", "desktop"])
def test_questions_and_chat_neither_cover_the_cards_nor_move_them(site, new_page, size):
    ann, gran, bart = LONG_NAMES
    table = at_turn(Table(*LONG_NAMES).started(), on_table=3)
    scene, page = gather(site, new_page, table, ann, **device(size))
    before = boxes(page, CARDS)
    for name, text in ((ann, "Well now"), (gran, "😂"), (bart, "Oh dear " * 25)):
        scene.send(name, c.Say(text))
    expect(log(page)).to_contain_text("Oh dear")
    assert not covers_a_card(page)

    scene.send(gran, c.Remove(2))
    sentence = banner(page).locator("p")
    expect(sentence).to_contain_text("Agree?")
    assert sentence.evaluate("p => p.scrollHeight - p.clientHeight") < 5
    assert not covers_a_card(page)
    assert boxes(page, CARDS) == before

    button(page, "Chat").click()
    assert not covers_a_card(page)
    for card in page.locator(CARDS).all():
        expect(card).to_be_in_viewport(ratio=0.4)


def test_a_vote_and_leaving_work_by_keyboard_alone(site, new_page):
    scene, ann = gather(site, new_page, Table("Ann", "Bob").started(), "Ann")

    def tab_to_and_press(name):
        for _ in range(30):
            if button(ann, name).evaluate("button => button === document.activeElement"):
                return ann.keyboard.press("Enter")
            ann.keyboard.press("Tab")
        return pytest.fail(f"Tab never reached {name}")

    scene.send("Bob", c.ToLobby())
    expect(ann.locator("#say")).to_contain_text("Bob wants to end this game. Agree?")
    tab_to_and_press("Yes")
    expect_phase(ann, "lobby")
    tab_to_and_press("Menu")
    tab_to_and_press("Leave the table")
    expect(button(ann, "Cancel")).to_be_focused()
    tab_to_and_press("Leave$")
    expect(button(ann, "Join")).to_be_visible()


@pytest.mark.parametrize(("size", "scheme"), [("small-phone", "light"), ("desktop", "dark")])
def test_axe_finds_nothing_in_the_lobby(site, new_page, size, scheme):
    how = device(size, color_scheme=scheme)
    table = Table("Ann", "Bob", "Cy")
    table.send("Bob", c.Say("Hello"))
    table.disconnect("Cy")
    scene, ann = gather(site, new_page, table, "Ann", **how)
    visitor = scene.open(new_page(**how), "a visitor")
    assert accessibility_faults(visitor) == []
    button(visitor, "I’m Cy").click()
    expect(banner(ann)).to_be_visible()
    button(ann, "Chat").click()
    assert accessibility_faults(ann) == []
    for opener in ("Rules and settings", "Change seats", "QR code", "Rename", "Free seat of Cy"):
        button(ann, opener).click()
        assert accessibility_faults(ann) == [], opener
        ann.keyboard.press("Escape")


@pytest.mark.parametrize(("size", "scheme"), [("small-phone", "dark"), ("desktop", "light")])
def test_axe_finds_nothing_around_a_game(site, new_page, size, scheme):
    how = device(size, color_scheme=scheme)
    table = at_turn(Table("Ann", "Bob", exact_hit=True).started(), "Bob", after_cards=48)
    table.send("Bob", c.Say("Back in a minute"))
    table.disconnect("Bob")
    scene, ann = gather(site, new_page, table, "Ann", **how)
    watcher = scene.open(new_page(**how), "a watcher")
    assert accessibility_faults(watcher) == []
    button(watcher, "Ask for a seat").click()
    assert accessibility_faults(watcher) == []

    age(site.redis.client, scene.code, 61)
    expect(banner(ann)).to_contain_text("Bob is away")
    button(ann, "Chat").click()
    assert accessibility_faults(ann) == []
    button(ann, "Close chat").click()
    answer(ann, "Let a bot play")
    autoplay(ann)
    expect_phase(ann, "score")

    watcher.goto(private_link(ann))
    assert accessibility_faults(ann) == []
    assert accessibility_faults(watcher) == []
    ann.keyboard.press("Escape")
    choose(ann, "Scorebook")
    ann.get_by_text("Game 1: not finished").click()
    assert accessibility_faults(ann) == []
    watcher.goto(f"{scene.url}/scorebook")
    assert accessibility_faults(watcher) == []
