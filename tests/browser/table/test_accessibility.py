import pytest
from playwright.sync_api import expect

from hearts.rooms.views import Phase
from tests.support.pages import (
    HAND,
    LEGAL,
    accessibility_faults,
    button,
    card,
    codes,
    commentary,
    device,
    expect_connected,
    expect_phase,
)
from tests.support.relay import Relay
from tests.support.rooms import Table
from tests.support.scenes import FOUR, Scene, at_turn, dealt, moon

LOOKS = [("small-phone", "light"), ("desktop", "dark")]
MOMENTS = {
    "lobby": lambda: Table("Ann", "Bob"),
    "pass": lambda: Table(*FOUR, timer=120).started(),
    "play": lambda: at_turn(Table(*FOUR).started(), after_cards=12, on_table=2),
    "score": lambda: moon(*FOUR),
    "over": lambda: Table(*FOUR, target=50).started().play_until(Phase.OVER),
}


@pytest.mark.parametrize("phase", MOMENTS)
@pytest.mark.parametrize(("size", "scheme"), LOOKS)
def test_axe_finds_nothing_in_any_phase(site, new_page, size, scheme, phase):
    ann = Scene(site, MOMENTS[phase]()).open(new_page(**device(size, color_scheme=scheme)))
    expect_phase(ann, phase)
    if phase == "pass":
        for code in codes(ann)[:3]:
            card(ann, code).click()
    assert accessibility_faults(ann) == []


@pytest.mark.parametrize(("size", "scheme"), LOOKS)
def test_axe_finds_nothing_in_the_dialogs_or_the_other_pages(site, new_page, size, scheme):
    ann = new_page(**device(size, color_scheme=scheme, reduced_motion="reduce"))
    Scene(site, MOMENTS["play"]()).open(ann)
    for dialog in ("menu", "settings", "keys", "how-to-play"):
        ann.locator(f'[data-opens="{dialog}"]').dispatch_event("click")
        expect(ann.get_by_role("dialog")).not_to_contain_text("Loading")
        assert accessibility_faults(ann) == []
    for path in ("/find?code=A", "/rules", "/t/nothing"):
        ann.goto(site.url + path)
        assert accessibility_faults(ann) == []


def tab_to(page, target):
    for _ in range(40):
        page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return
    raise AssertionError("Tab never reaches it")


def test_a_whole_round_by_keyboard_alone(site, new_page):
    ann = new_page()
    keys = ann.keyboard
    ann.goto(site.url)
    tab_to(ann, ann.get_by_label("Your name"))
    keys.type("Ann\n")
    expect_connected(ann)
    tab_to(ann, button(ann, "Start game"))
    keys.press("Enter")
    expect(ann.locator(HAND).first).to_be_focused()
    for key in ("End", "Space", "ArrowLeft", "Space", "ArrowLeft", "Enter", "Tab"):
        keys.press(key)
    expect(button(ann, "Pass")).to_be_focused()
    keys.press("Enter")
    expect_phase(ann, "play")

    for left in range(12, -1, -1):
        expect(ann.locator(LEGAL).first).to_be_visible()
        expect(ann.locator(f"{HAND}:focus")).to_have_count(1)
        keys.press("ArrowDown")
        keys.press("Enter")
        expect(ann.locator(HAND)).to_have_count(left)

    expect(ann.get_by_role("group", name="Score sheet")).to_be_focused()
    keys.press("n")
    expect_phase(ann, "pass")
    expect(ann.locator(f"{HAND}:focus")).to_have_count(1)


def test_focus_goes_back_to_the_hand_however_long_a_pass_takes_to_arrive(site, new_page):
    relay = Relay(ann := new_page())
    Scene(site, Table(*FOUR).started()).open(ann)
    for code in codes(ann)[:3]:
        card(ann, code).press("Space")
    relay.hold()
    button(ann, "Pass").press("Enter")
    expect(ann.locator(":focus")).to_have_count(0)

    relay.release()

    expect(ann.locator(f"{HAND}:focus")).to_have_count(1)


@pytest.fixture
def scene(site):
    hands = ("2C 9C 2D 3D 4D 5D 6D 7D 8D 9D TD JD QD", "3C", "AC 2S", "4C")
    return Scene(site, dealt(Table(*FOUR).started(), *hands))


def test_three_quick_plays_are_each_announced_once_in_order_and_focus_stays(scene, new_page):
    ann = scene.open(new_page())
    card(ann, "2C").press("Enter")
    expect(card(ann, "9C")).to_be_focused()
    for name, code in (("Bob", "3C"), ("Cy", "AC"), ("Di", "4C"), ("Cy", "2S")):
        scene.move(name, code)

    expect(ann.locator("#turn")).to_have_text("Di’s turn")
    assert commentary(ann) == [
        "Your turn to lead",
        "You play 2 of clubs",
        "Bob plays 3 of clubs",
        "Cy plays ace of clubs",
        "Di plays 4 of clubs",
        "Cy takes the trick",
        "Cy plays 2 of spades",
    ]
    expect(card(ann, "9C")).to_be_focused()


def test_keys_read_out_the_hand_the_trick_and_the_scores(scene, new_page):
    scene.move("Ann", "2C")
    ann = scene.open(new_page())
    for key in "hts":
        ann.keyboard.press(key)
    hand, trick, standing = commentary(ann)
    assert hand.startswith("Your hand: 9 of clubs, 2 of diamonds, 3 of diamonds")
    assert trick == "You: 2 of clubs. Bob’s turn. Hearts unbroken."
    assert standing.startswith("Ann: 0 this round, 0 in total. Bob: 0")

    ann.keyboard.press("?")
    ann.get_by_label("Letter keys").uncheck()
    ann.keyboard.press("Escape")
    ann.keyboard.press("h")
    assert len(commentary(ann)) == 3
