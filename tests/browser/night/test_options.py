from playwright.sync_api import expect

from hearts.rooms.options import Options, Pace
from hearts.rules.house import HouseRules, Moon, Passing
from hearts.web.screen.options import departures
from tests.support.night import choose, confirm, gather
from tests.support.pages import HAND, accessibility_faults, button, expect_phase, start_game
from tests.support.rooms import Table
from tests.support.scenes import moon

BOXES = (
    "Jack of diamonds",
    "Queen breaks hearts",
    "Points on the first trick",
    "Shooting the sun",
    "Exact hit",
    "Play off ties",
    "Allow hints",
    "Allow watchers",
)
LISTS = {
    "Play to": "75 points",
    "Passing": "Never",
    "Shooting the moon": "Protected",
    "Pace": "Quick",
    "Turn timer": "120 seconds",
}
CHOSEN = Options(
    HouseRules(True, True, True, Moon.PROTECTED, True, True, 75, Passing.NEVER, True),
    Pace.QUICK,
    timer=120,
    hints=True,
    watchers=False,
)


def test_every_setting_is_chosen_in_the_lobby_shown_to_all_and_then_fixed(site, new_page):
    scene, ann, bob = gather(site, new_page, Table("Ann", "Bob"), "Ann", "Bob")
    summary = bob.locator("#lobby-options small")
    expect(summary).to_have_text("The standard game, to 100 points.")
    button(ann, "Rules and settings").click()
    for label in BOXES:
        ann.get_by_role("checkbox", name=label).click()
    for label, choice in LISTS.items():
        ann.get_by_role("combobox", name=label).select_option(label=choice)
    expect(summary).to_have_text(" ".join(departures(CHOSEN)))
    assert scene.view().table.options == CHOSEN

    start_game(bob)
    expect_phase(ann, "play")
    choose(ann, "Rules and settings")
    settings = ann.get_by_role("dialog")
    expect(settings.get_by_role("listitem")).to_have_count(len(BOXES) + len(LISTS))
    expect(settings).to_contain_text("The jack of diamonds scores −10.")
    expect(settings.locator("select, [type=checkbox]")).to_have_accessible_name(
        "Allow watchers Anybody with the link may watch."
    )


def test_a_control_that_one_player_set_follows_anothers_change(site, new_page):
    _, ann, bob = gather(site, new_page, Table("Ann", "Bob"), "Ann", "Bob")
    for page in (ann, bob):
        button(page, "Rules and settings").click()
    for chooser, other, ticked, pace in ((ann, bob, True, "quick"), (bob, ann, False, "relaxed")):
        chooser.get_by_label("Exact hit").click()
        chooser.get_by_label("Pace").select_option(pace)
        expect(other.get_by_label("Pace")).to_have_value(pace)
        expect(other.get_by_label("Exact hit")).to_be_checked(checked=ticked)


def test_rules_and_levels_can_change_between_games_and_everybody_is_told(site, new_page):
    table = moon("Ann", "Bob", totals=(0, 90, 0, 0))
    scene, ann, bob = gather(site, new_page, table, "Ann", "Bob")
    button(ann, "More options").click()
    button(ann, "Change the rules").click()
    ann.get_by_label("Passing").select_option(label="Never")
    expect(bob.get_by_text("New rules: Cards are never passed.")).to_be_visible()
    ann.keyboard.press("Escape")
    button(bob, "More options").click()
    button(bob, "Change the bots").click()
    bob.get_by_label("Pixel’s level").select_option("easy")
    bob.keyboard.press("Escape")
    for page in (ann, bob):
        button(page, "Play again").click()
    expect_phase(ann, "play")
    expect(ann.locator(HAND)).to_have_count(13)
    assert scene.view().table.chairs[3].level == "easy"


def test_after_a_game_anybody_can_take_the_table_back_to_its_lobby(site, new_page):
    _, ann, bob = gather(site, new_page, moon("Ann", "Bob", totals=(0, 90, 0, 0)), "Ann", "Bob")
    button(bob, "More options").click()
    assert accessibility_faults(bob) == []
    button(bob, "Back to the lobby").click()
    confirm(bob, "Go to the lobby")
    expect(button(ann, "Start game")).to_be_visible()
