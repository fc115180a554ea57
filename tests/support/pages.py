"""What a person does in a browser, through the names that the page promises to keep."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)

SIZES = {
    "small-phone": (360, 640),
    "phone": (390, 844),
    "sideways-phone": (844, 390),
    "tablet": (820, 1180),
    "desktop": (1440, 900),
}
_MORE_SIZES = {"small-sideways-phone": (667, 330), "laptop": (1280, 620)}
HAND = "#hand [data-card]"
LEGAL = f'{HAND}:not([aria-disabled="true"])'
ILLEGAL = f'{HAND}[aria-disabled="true"]'
PICKED = f'{HAND}[aria-pressed="true"]'
TRICK = "#trick [data-card]"

# Clicks whatever is due each time the page changes, so that a whole game takes seconds.
_AUTOPLAY = """(goOn) => {
  const pressed = new WeakSet();
  const act = () => {
    const legal = [...document.querySelectorAll('#hand [data-card]:not([aria-disabled])')];
    const next = document.querySelector('[data-phase="score"] #onward button');
    if (legal.length && document.querySelector('[data-phase="pass"]')) {
      for (const card of legal.slice(-3)) card.click();
      document.querySelector('#pass button').click();
    } else if (legal.length) legal.at(-1).click();
    else if (goOn && next && !pressed.has(next)) pressed.add(next), next.click();
  };
  window.autoplay?.disconnect();
  window.autoplay = new MutationObserver(act);
  autoplay.observe(document.body, { subtree: true, childList: true, attributes: true });
  act();
}"""


def device(size, **more):
    """Arguments for `new_page`. Everything but the desktop has a touch screen."""
    width, height = (SIZES | _MORE_SIZES)[size]
    return {"viewport": {"width": width, "height": height}, "has_touch": size != "desktop", **more}


def button(page, name):
    """The visible button whose name starts with `name`."""
    return page.get_by_role("button", name=re.compile(f"^{name}"))


def card(page, code):
    return page.locator(f'#hand [data-card="{code}"]')


def codes(page, selector=HAND):
    return page.locator(selector).evaluate_all("cards => cards.map(card => card.dataset.card)")


def expect_phase(page, phase, timeout=PATIENCE_MS):
    expect(page.locator("#table")).to_have_attribute("data-phase", phase, timeout=timeout)


def expect_connected(page):
    expect(page.locator("#link")).to_have_attribute("data-live", "true")


def start_table(page, url, name="Ann"):
    """Start a table from the front page, and give its address."""
    page.goto(url)
    page.get_by_label("Your name").fill(name)
    button(page, "Start a table").click()
    expect_phase(page, "lobby")
    return page.url


def join(page, table_url, name):
    page.goto(table_url)
    page.get_by_label("Your name").fill(name)
    button(page, "Join").click()
    expect(page.locator("#table[data-seat]")).to_be_attached()


def start_game(page):
    button(page, "Start game").click()
    expect(page.locator(HAND)).to_have_count(13)


def pass_cards(page):
    """Pass the three last cards with the mouse, and give their codes."""
    expect(page.locator(LEGAL)).to_have_count(13)
    chosen = codes(page)[-3:]
    for code in chosen:
        card(page, code).click()
    button(page, "Pass").click()
    expect(card(page, chosen[0])).to_have_count(0)
    return chosen


def play_card(page):
    """Wait for this player's turn, click their first legal card, and give its code."""
    code = page.locator(LEGAL).first.get_attribute("data-card")
    card(page, code).click()
    expect(card(page, code)).to_have_count(0)
    return code


def autoplay(page, go_on=False):
    """Have the page play for itself until it is reloaded; with `go_on`, round after round."""
    page.evaluate(_AUTOPLAY, go_on)


def scores(page):
    """Each seat's (points, total) on the score screen."""
    rows = page.locator("#scores [data-seat]").evaluate_all(
        "rows => rows.map(({dataset: d}) => [+d.seat, +d.points, +d.total])"
    )
    return [(points, total) for _, points, total in sorted(rows)]


def commentary(page):
    """What a screen reader has been told lately."""
    return page.locator("#say p").all_text_contents()


def settle(page):
    """Wait for fonts, and for everything that moves to come to rest."""
    page.evaluate(
        "Promise.allSettled([document.fonts.ready, ...document.getAnimations()"
        ".filter(a => a.effect.getComputedTiming().endTime < Infinity).map(a => a.finished)])"
        ".then(() => {})"
    )


def accessibility_faults(page):
    settle(page)
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
    found = Axe().run(page, options={"runOnly": tags, "resultTypes": ["violations"]}).response
    return [
        (rule["id"], node["html"][:160]) for rule in found["violations"] for node in rule["nodes"]
    ]
