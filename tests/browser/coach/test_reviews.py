import re

import pytest
from playwright.sync_api import expect

from hearts.rooms import commands as c
from hearts.rooms.views import Phase
from tests.support.coach import RecordedTable, scene_of
from tests.support.pages import (
    HAND,
    LEGAL,
    PATIENCE_MS,
    SIZES,
    accessibility_faults,
    autoplay,
    button,
    codes,
    device,
    expect_connected,
    expect_phase,
    scores,
)

FIGURE = re.compile(r"\d+\.\d points")
NOTE = "#review .note:visible"
SCENE = "#review .scene:not([hidden])"


@pytest.fixture(scope="module")
def solo(site):
    """A scored round, which the tests share so that it is rated only once."""
    return scene_of(site, RecordedTable("Ann", seed=3).started().play_until(Phase.SCORE))


def link(page, name):
    return page.get_by_role("link", name=re.compile(f"^{name}"))


def open_review(page):
    link(page, "Review").click()
    expect_rated(page)
    return page


def expect_rated(page):
    # The first review of a run may wait for the search to compile.
    rated = page.locator("#review-page > :not([data-unfinished])")
    expect(rated).to_be_visible(timeout=4 * PATIENCE_MS)


def expect_step(page, title):
    expect(page.get_by_role("slider", name="Step")).to_have_attribute("aria-valuetext", title)


def swipe(page, across):
    touch = page.context.new_cdp_session(page).send
    for kind, x in (("Start", 180), ("Move", 180 + across / 2), ("Move", 180 + across)):
        touch(
            "Input.dispatchTouchEvent",
            {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": 400}]},
        )
    touch("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_review_leads_with_the_costliest_decisions_and_prices_each_choice(solo, new_page):
    page = open_review(solo.open(new_page(**device("small-phone"))))
    expect(page.locator(".headline")).to_contain_text(FIGURE)
    costs = page.locator("#costliest small").all_inner_texts()
    figures = [float(re.search(r"\d+\.\d", cost)[0]) for cost in costs]
    assert len(figures) in (2, 3)
    assert figures == sorted(figures, reverse=True)
    expect(page.locator("#finest")).to_contain_text("better than")
    page.locator("#costliest a").first.tap()
    expect(page.locator(NOTE)).to_contain_text(f"About {figures[0]} points worse than")
    expect(page.locator(f"{NOTE} .choices li").first).to_contain_text("Best")
    expect(page.locator(f"{NOTE} .chosen")).to_contain_text(f"{figures[0]} points worse")
    assert page.locator("#review [data-card]").count() == 0
    assert len(page.context.pages) == 1


def test_buttons_swipes_and_keys_all_step_through_the_round(solo, new_page):
    page = open_review(solo.open(new_page(**device("small-phone"))))
    button(page, "Next step").tap()
    expect_step(page, "The pass")
    expect(page.locator(".held:visible [data-face]:visible")).to_have_count(13)
    swipe(page, -120)
    expect_step(page, "Trick 1")
    page.keyboard.press("ArrowRight")
    expect_step(page, "Trick 2")
    expect(page.locator(".held:visible [data-face]:visible")).to_have_count(12)
    expect(page.locator("#review-say")).to_contain_text(re.compile(r"Trick 2.*You played \w+ of "))
    swipe(page, 120)
    expect_step(page, "Trick 1")
    page.keyboard.press("End")
    page.reload()
    expect_step(page, "Trick 13")
    page.keyboard.press("Escape")
    expect(page.locator("#review")).to_be_hidden()
    assert page.url == solo.url


def test_back_leads_to_the_table_however_far_you_have_stepped(solo, new_page):
    page = solo.open(new_page())
    page.keyboard.press("r")
    expect_rated(page)
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect_step(page, "Trick 2")
    page.go_back()
    expect(page.locator("#review")).to_be_hidden()
    open_review(page)
    button(page, "Back").click()
    expect(link(page, "Review")).to_be_focused()
    expect(page).to_have_url(solo.url)


def test_a_bots_play_is_rated_when_you_choose_it(solo, new_page):
    page = open_review(solo.open(new_page(**device("small-phone"))))
    step = page.locator(".note[data-unrated]").nth(4).get_attribute("data-step")
    page.get_by_role("slider", name="Step").fill(str(int(step) // 4 + 2))
    page.locator(f"#play-{step}").tap()
    expect(page.locator(NOTE)).to_contain_text("Rated from the bot’s own cards")
    expect(page.locator(f"{NOTE} .chosen")).to_be_visible()
    expect(page.locator(f"#play-{step}")).to_have_attribute("aria-pressed", "true")


def test_trying_again_compares_the_result_and_leaves_the_real_game_alone(solo, new_page):
    page = open_review(solo.open(new_page(**device("small-phone"))))
    real = solo.view().table.game
    page.get_by_role("slider", name="Step").fill("8")
    shown = page.locator(".held:visible [data-face]:visible")
    held = shown.evaluate_all("cards => cards.map(card => card.dataset.face)")
    button(page, "Try again from here").tap()
    expect(page.locator(LEGAL).first).to_be_visible()
    assert codes(page, HAND) == held
    assert solo.code not in page.url
    autoplay(page)
    expect_phase(page, "score")
    took, really = scores(page)[0][0], real.results[0].settlement.points[0]
    expect(page.locator(".comparison")).to_contain_text(
        f"{took} this time, and {really} in the real"
    )
    expect(button(page, "Next round")).to_have_count(0)
    assert accessibility_faults(page) == []
    link(page, "Back to the review").tap()
    expect_step(page, "Trick 7")
    assert solo.view().table.game == real
    page.goto(solo.site.url)
    assert page.locator("a[href*='/t/']").count() == 1


def test_a_reviewer_is_waited_for_and_called_back(site, new_page):
    scene = scene_of(site, RecordedTable("Ann", "Bob", seed=3).started().play_until(Phase.SCORE))
    page = scene.open(new_page(**device("phone")))
    link(page, "Review").tap()
    expect(page.locator(".round-review")).to_be_visible()
    scene.send("Bob", c.Ready(1))
    expect(button(page, "Back")).to_contain_text("Others wait")
    assert scene.view().table.phase is Phase.SCORE
    scene.send("Ann", c.Ready(1))
    expect(button(page, "Back")).to_contain_text("Your turn")
    expect(page).to_have_title(re.compile("Your turn"))

    page.get_by_role("slider", name="Step").fill("5")
    with page.expect_popup() as opening:
        button(page, "Try again from here").tap()
    expect_connected(opening.value)
    with opening.value.expect_event("close"):
        opening.value.locator("#practice a").evaluate("link => setTimeout(() => link.click())")
    button(page, "Back").tap()
    expect(page.locator(LEGAL)).to_have_count(13)


def test_the_scorebook_leads_to_a_review_in_the_middle_of_a_later_round(site, new_page):
    scene = scene_of(site, RecordedTable("Ann", seed=3).started().play_to_next_deal())
    page = scene.open(new_page(**device("phone")))
    button(page, "Menu").tap()
    link(page, "Scorebook").tap()
    page.locator("#scorebook summary").tap()
    link(page, "Review").tap()
    expect(page.locator(".headline")).to_contain_text(FIGURE, timeout=4 * PATIENCE_MS)
    expect(page.locator("#scorebook")).to_be_hidden()
    page.goto(f"{scene.url}#review-2")
    expect(page.locator("#review-trouble")).to_have_text("Only a finished round can be reviewed.")


def test_how_you_played_averages_the_rounds_of_a_game(site, new_page):
    table = RecordedTable("Ann", seed=1, target=50).started().play_until(Phase.OVER)
    page = scene_of(site, table).open(new_page(**device("small-phone")))
    link(page, "How you played").tap()
    expect_rated(page)
    rounds = [float(cell) for cell in page.locator(".by-round td:nth-of-type(2)").all_inner_texts()]
    average = float(re.search(r"(\d+\.\d) points a round", page.inner_text(".headline"))[1])
    assert len(rounds) == len(table.records)
    assert average == pytest.approx(sum(rounds) / len(rounds), abs=0.051)
    assert accessibility_faults(page) == []
    page.locator("#costliest a").first.tap()
    expect(page.locator(NOTE)).to_contain_text("points worse than")


@pytest.mark.parametrize(
    ("size", "scheme"), [("small-phone", "light"), ("sideways-phone", "dark"), ("desktop", "dark")]
)
def test_a_review_fits_the_screen_and_axe_finds_nothing(solo, new_page, size, scheme):
    page = open_review(solo.open(new_page(**device(size, color_scheme=scheme))))
    assert accessibility_faults(page) == []
    page.locator("#costliest a").first.click()
    assert accessibility_faults(page) == []
    page.get_by_role("slider", name="Step").fill("2")
    width, height = SIZES[size]
    for part in page.locator("#review :is(button, [data-face], .panel):visible").all():
        box = part.bounding_box()
        assert 0 <= box["x"] <= width - box["width"]
        assert (
            0 <= box["y"] <= height - box["height"] or part.get_attribute("class") == "button small"
        )
