from playwright.sync_api import expect

from hearts.rooms.commands import Ready
from tests.support.pages import HAND, button, codes, commentary, device, expect_phase, scores
from tests.support.rooms import Table
from tests.support.scenes import ALL_CLUBS, FOUR, Scene, at_turn, dealt, moon


def test_a_moon_is_explained_and_leaves_its_marks(site, new_page):
    bob = Scene(site, moon(*FOUR)).open(new_page(**device("small-phone")), "Bob")
    expect(bob.locator("#scores header")).to_contain_text("so everybody else gets 26")
    assert scores(bob) == [(0, 0), (26, 26), (26, 26), (26, 26)]
    shooter = bob.locator('#scores [data-seat="0"]')
    for mark in ("1 gold medal", "1 moon"):
        expect(shooter.get_by_role("img", name=mark)).to_be_visible()
    assert len(codes(bob, '#scores [data-seat="0"] [data-card]')) == 14
    expect(bob.locator(".race polyline")).to_have_count(4)


def test_a_win_is_celebrated_and_announced_once_after_the_last_trick(site, new_page):
    table = dealt(Table(*FOUR).started(), ALL_CLUBS, totals=(70, 80, 30, 54))
    scene = Scene(site, at_turn(table, after_cards=48))
    cy = scene.open(new_page(), "Cy")
    cy.evaluate(
        "new MutationObserver(() => (window.thrown = true)).observe(confetti, {childList: true})"
    )
    for name in FOUR:
        scene.move(name)

    expect_phase(cy, "over")
    heard = commentary(cy)
    assert heard.count("You win the game!") == 1
    assert heard[heard.index("You win the game!") - 1].startswith("Ann takes the trick")
    assert cy.evaluate("window.thrown")
    expect(cy.locator('#scores [data-seat="2"]').get_by_role("img", name="1 green")).to_be_visible()


def test_the_scores_wait_for_everybodys_next_round(site, new_page):
    scene = Scene(site, moon("Ann", "Bob"))
    ann = scene.open(new_page())
    button(ann, "Next round").click()
    expect(ann.locator("#onward")).to_have_text("Waiting for Bob")
    scene.send("Bob", Ready(1))
    expect(ann.locator(HAND)).to_have_count(13)
    expect(ann.locator("#points-1")).to_have_text("Total 26 +0")
