"""The pictures that scripts/screenshots draws: real pages, at seeded moments of a game."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.chromium import launch
from benchmarks.processes import Site
from hearts.rooms.views import Phase
from hearts.rules.cards import QUEEN_OF_SPADES
from tests.support.pages import card, codes, device, settle
from tests.support.rooms import Table
from tests.support.scenes import Scene, at_turn

DOCS, STATIC = Path("docs/images"), Path("static/img")


def third_round(seed=9):
    table = Table("Ann", "Margaret", "Bob", seed=seed).started()
    return table.play_to_next_deal().play_to_next_deal()


def last_to_play():
    """Ann has a hand worth looking at, and the queen is among three cards on the table."""
    for seed in range(1000):
        table = at_turn(third_round(seed), after_cards=4, on_table=3)
        view = table.view("Ann")
        trick, mine = [play.card for play in view.table.game.trick], view.you.cards
        if QUEEN_OF_SPADES in trick and mine.hand.bit_count() > 8 and mine.legal.bit_count() > 3:
            return table
    raise AssertionError("no such moment")


def shoot(page, path):
    page.wait_for_function("document.documentElement.classList.contains('courts')")
    page.wait_for_load_state("networkidle")
    settle(page)
    page.screenshot(path=path, quality=80)
    page.context.close()


def draw_docs(site, browser):
    def at(table, size, scale, **more):
        page = browser.new_page(**device(size, device_scale_factor=scale, **more))
        return Scene(site, table).open(page)

    shoot(at(last_to_play(), "desktop", 1), DOCS / "table.jpg")
    shoot(at(last_to_play(), "phone", 1.5, color_scheme="dark"), DOCS / "phone-play.jpg")
    shoot(at(third_round().play_until(Phase.SCORE), "phone", 1.5), DOCS / "phone-scores.jpg")
    page = at(third_round(), "phone", 1.5)
    for code in codes(page)[4::4]:
        card(page, code).tap()
    shoot(page, DOCS / "phone-pass.jpg")


def draw_preview(site, browser):
    page = browser.new_page(viewport={"width": 800, "height": 420}, device_scale_factor=1.5)
    page.goto(site.url)
    page.evaluate("""() => {
      document.querySelector(".front > .stack").remove();
      document.querySelector(".front").style.display = "block";
      document.querySelector(".hero .cards").style.setProperty("--card", "7.5rem");
      document.querySelector("h1").style.fontSize = "4.5rem";
    }""")
    shoot(page, STATIC / "preview.jpg")


def draw_icons(browser):
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        # A home screen may crop the corners, so the drawing keeps clear of them.
        drawing = (STATIC / "icon.svg").read_text()
        page.set_content(f'<body style="margin:10%;background:#176947;line-height:0">{drawing}')
        page.screenshot(path=STATIC / f"icon-{size}.png")


if __name__ == "__main__":
    with (
        TemporaryDirectory() as folder,
        Site(Path(folder), webs=1, workers=0) as site,
        sync_playwright() as playwright,
    ):
        chromium = launch(playwright)
        draw_docs(site, chromium)
        draw_preview(site, chromium)
        draw_icons(chromium)
