import re

from playwright.sync_api import expect

from tests.support.pages import (
    HAND,
    LEGAL,
    PICKED,
    accessibility_faults,
    button,
    card,
    codes,
    device,
    pass_cards,
)
from tests.support.rooms import Table
from tests.support.scenes import Scene, at_turn

HINTED = f"{HAND}.hinted"


def test_a_hint_marks_a_pass_without_picking_it_and_goes_when_the_pass_has(site, new_page):
    page = Scene(site, Table("Ann").started()).open(new_page(**device("small-phone")))
    button(page, "Hint").tap()
    expect(page.locator(HINTED)).to_have_count(3)
    expect(page.locator("#hint")).to_contain_text(re.compile(r"^Pass .+: .+\.$"))
    expect(page.locator(PICKED)).to_have_count(0)
    assert accessibility_faults(page) == []
    pass_cards(page)
    expect(page.locator("#hint")).to_be_empty()
    expect(page.locator(HINTED)).to_have_count(0)


def test_a_hint_by_key_marks_a_legal_card_for_the_asker_alone(site, new_page):
    scene = Scene(site, at_turn(Table("Ann", "Bob", hints=True).started(), after_cards=8))
    ann, bob = scene.open(new_page()), scene.open(new_page(**device("phone")), "Bob")
    expect(button(bob, "Hint")).to_be_disabled()
    played = scene.played()
    ann.keyboard.press("i")
    expect(ann.locator(HINTED)).to_have_count(1)
    (advised,) = codes(ann, HINTED)
    assert advised in codes(ann, LEGAL)
    assert scene.played() == played
    card(ann, advised).click()
    expect(
        bob.locator(f'#trick [data-card="{advised}"], #last [data-card="{advised}"]')
    ).to_be_attached()
    expect(bob.locator("#hint")).to_be_empty()
    expect(ann.locator("#hint")).to_be_empty()


def test_a_hint_that_arrives_after_its_decision_is_dropped(site, new_page):
    scene = Scene(site, Table("Ann", "Bob", hints=True).started())
    page, held = scene.open(new_page(**device("phone"))), []
    page.route("**/hint", lambda route: held.append(route))
    with page.expect_request("**/hint"):
        button(page, "Hint").tap()
    expect(page.locator("#hinting .busy")).to_be_visible()
    answer = held[0].fetch()
    assert answer.ok
    pass_cards(page)
    with page.expect_event("requestfinished"):
        held[0].fulfill(response=answer)
    expect(page.locator("#hinting .busy")).to_have_count(0)
    assert page.locator(f"{HINTED}, #hint p").count() == 0


def test_with_company_there_is_no_hint_unless_the_table_chose_them(site, new_page):
    page = Scene(site, Table("Ann", "Bob").started()).open(new_page(**device("phone")))
    expect(page.locator(LEGAL)).to_have_count(13)
    expect(button(page, "Hint")).to_have_count(0)
