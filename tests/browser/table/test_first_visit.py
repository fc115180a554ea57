import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import (
    HAND,
    button,
    device,
    expect_connected,
    expect_phase,
    start_game,
    start_table,
)
from tests.support.rooms import Table
from tests.support.scenes import FOUR, Scene, at_turn

COURT_PICTURE = re.compile(r"/cards/[JQK][CDSH]\.svg")


def test_a_lone_visitor_has_a_hand_in_two_taps(site, new_page):
    page = new_page(**device("small-phone"))
    page.goto(site.url)
    for name in ("Start a table", "Start game"):
        expect(button(page, name)).to_be_in_viewport(ratio=1)
        button(page, name).tap()
    expect(page.locator(HAND)).to_have_count(13)


def test_the_front_page_remembers_your_name_and_says_where_it_is_your_turn(site, new_page):
    ann = new_page()
    playing = start_table(ann, site.url, "Ann <b>")
    start_game(ann)
    start_table(ann, site.url, "Ann <b>")
    ann.goto(site.url)

    expect(ann.get_by_label("Your name")).to_have_value("Ann <b>")
    tables = ann.get_by_role("region", name="Your tables").get_by_role("link")
    expect(tables).to_contain_text(["Your turn", "In the lobby"])
    tables.first.click()
    expect(ann).to_have_url(playing)
    expect(ann.locator("#who-0")).to_contain_text("Ann <b>")


def test_a_code_opens_its_table_however_it_is_typed(site, new_page):
    scene, page = Scene(site, Table("Ann")), new_page()
    start, end = scene.code[:3].lower(), scene.code[3:]
    for typed in (f" {start} {end}", f"{start}-{end}.", f"Join me at {scene.url}"):
        page.goto(site.url)
        page.get_by_label("Room code").fill(typed)
        page.keyboard.press("Enter")
        expect(page).to_have_url(scene.url)
        expect_phase(page, "lobby")
    expect(page.locator("#table[data-seat]")).to_have_count(0)


def test_the_rules_open_over_the_table_and_show_none_of_its_cards(site, new_page):
    ann = Scene(site, Table(*FOUR).started()).open(new_page())
    button(ann, "Menu").click()
    ann.get_by_role("link", name="How to play").click()
    rules = ann.get_by_role("dialog", name="How to play")
    expect(rules.get_by_role("heading", name="Why did I get 26?")).to_be_attached()
    expect(rules.locator("[data-card]")).to_have_count(0)
    expect_connected(ann)


@pytest.mark.parametrize("moment", ["lobby", "play"])
def test_a_first_visit_is_under_100_kb_from_this_site_and_a_second_is_cached(
    site, new_page, moment
):
    table = Table("Ann", "Bob")
    scene = Scene(site, at_turn(table.started()) if moment == "play" else table)
    ann, requests = new_page(), []
    ann.set_extra_http_headers({"Accept-Encoding": "gzip"})  # As over plain HTTP.
    ann.on("requestfinished", lambda request: requests.append(request))
    scene.open(ann).wait_for_load_state("networkidle")

    assert all(request.url.startswith(site.url) for request in requests)
    sizes = [r.sizes() for r in requests if not COURT_PICTURE.search(r.url)]
    assert sum(s["responseHeadersSize"] + s["responseBodySize"] for s in sizes) <= 100_000

    ann.goto(site.url + "/rules")
    scene.open(ann)
    fetched = """performance.getEntriesByType("resource")
        .filter((entry) => entry.transferSize).map((entry) => entry.name)"""
    assert [url for url in ann.evaluate(fetched) if not COURT_PICTURE.search(url)] == []


def test_a_link_has_a_preview_and_the_site_can_go_on_a_home_screen(site, new_page):
    page = new_page()
    page.goto(Scene(site, Table("Ann")).url)
    image = page.locator('[property="og:image"]').get_attribute("content")
    assert page.request.get(image).headers["content-type"] == "image/jpeg"

    chromium = page.context.new_cdp_session(page)
    manifest = chromium.send("Page.getAppManifest")["manifest"]
    assert manifest["startUrl"] == site.url + "/"
    assert [page.request.get(icon["url"]).ok for icon in manifest["icons"]] == [True, True]
