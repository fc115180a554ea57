import pytest
from playwright.sync_api import expect

from hearts.rooms.commands import Say
from tests.support.pages import (
    HAND,
    LEGAL,
    PICKED,
    button,
    card,
    codes,
    commentary,
    expect_connected,
    expect_phase,
    pass_cards,
    play_card,
)
from tests.support.rooms import Table
from tests.support.scenes import FOUR, Scene


@pytest.fixture
def scene(site):
    return Scene(site, Table(*FOUR).started())


def test_the_pass_button_is_there_just_while_three_cards_are_picked(scene, new_page):
    ann = scene.open(new_page())
    a, b, c, d, *_ = codes(ann)
    for code in (a, b):
        card(ann, code).click()
    expect(button(ann, "Pass")).to_be_hidden()
    card(ann, c).click()
    expect(button(ann, "Pass")).to_be_visible()

    card(ann, d).click()
    expect(ann.get_by_role("alert")).to_contain_text("Put one back")
    card(ann, a).click()
    expect(button(ann, "Pass")).to_be_hidden()
    card(ann, d).click()
    button(ann, "Pass").click()

    expect(ann.locator("#turn")).to_have_text("Waiting for Bob, Cy and Di to pass")
    assert {a, b, c, d} & set(codes(ann)) == {a}


@pytest.mark.parametrize(
    ("rounds", "name", "rotation"),
    [
        (0, "Pass left to Bob", "-90deg"),
        (1, "Pass right to Di", "90deg"),
        (2, "Pass across to Cy", "none"),
    ],
)
def test_the_arrow_points_to_whoever_gets_the_cards(site, new_page, rounds, name, rotation):
    table = Table(*FOUR).started()
    for _ in range(rounds):
        table.play_to_next_deal()
    ann = Scene(site, table).open(new_page())
    for code in codes(ann)[:3]:
        card(ann, code).click()
    expect(button(ann, name).locator("svg")).to_have_css("rotate", rotation)


def test_picks_and_half_a_chat_line_survive_other_peoples_moves(scene, new_page):
    ann = scene.open(new_page())
    picks = codes(ann)[3:5]
    for code in picks:
        card(ann, code).click()
    button(ann, "Chat").click()
    message = ann.get_by_label("Message", exact=True)
    message.fill("Good lu")

    scene.move("Bob")
    scene.send("Cy", Say("Hello"))

    expect(ann.locator("#chat")).to_contain_text("Hello")
    assert codes(ann, PICKED) == picks
    expect(message).to_have_value("Good lu")
    expect(message).to_be_focused()


def test_the_last_to_pass_reloads_to_the_same_cards_and_picks(scene, new_page):
    ann = scene.open(new_page())
    dealt = codes(ann)
    card(ann, dealt[0]).click()
    *_, incoming = [scene.move(name) for name in ("Bob", "Cy", "Di")]

    ann.reload()

    expect_connected(ann)
    assert codes(ann, LEGAL) == dealt
    assert codes(ann, PICKED) == dealt[:1]
    assert not any(f'"{code}"' in ann.content() for code in incoming.split())


def test_received_cards_are_announced_and_stay_marked_until_you_play(scene, new_page):
    ann = scene.open(new_page())
    *_, incoming = [scene.move(name) for name in ("Bob", "Cy", "Di")]
    pass_cards(ann)
    expect_phase(ann, "play")
    while not scene.view().you.decision:
        scene.move(FOUR[scene.view().table.game.waiting_for[0]])

    expect(ann.locator(LEGAL).first).to_be_visible()
    assert codes(ann, f'{HAND}[aria-label$="passed to you"]') == incoming.split()
    assert sum(line.startswith("Di passed you the") for line in commentary(ann)) == 1
    play_card(ann)
    expect(ann.locator("#hand .received")).to_have_count(0)
