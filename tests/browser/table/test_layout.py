import pytest
from playwright.sync_api import expect

from hearts.rooms.views import Phase
from tests.support.pages import HAND, SIZES, TRICK, button, codes, device, settle
from tests.support.rooms import Table
from tests.support.scenes import Scene, at_turn, dealt

NAMES = ("Ann", "Wolfeschlegelsteinhausen", "محمد عبد الله بن سعيد", "W" * 24)

# What is wrong with the tap areas of the hand, and what lies off the screen or on a card.
FAULTS = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.offsetParent);
  const box = (element) => element.getBoundingClientRect();
  const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1
    && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const faults = [];
  const page = document.scrollingElement;
  if (page.scrollHeight > innerHeight || page.scrollWidth > innerWidth) faults.push("scrolls");
  for (const card of all("#hand [data-card]")) {
    const { x, y, width, height } = box(card);
    if (width < 44 || height < 44) faults.push(`${card.id} is ${width} by ${height}`);
    for (const [across, down] of [[0.5, 0.5], [0.25, 0.3], [0.75, 0.3], [0.3, 0.7], [0.7, 0.7]]) {
      const hit = document.elementFromPoint(x + across * width, y + down * height);
      if (hit !== card) faults.push(`${card.id} is under ${hit?.id || hit?.className}`);
    }
  }
  const parts = all(".bar > :not(.gap), .plate, #turn, .actions button, [data-card]");
  for (const [n, part] of parts.entries()) {
    const { left, top, right, bottom } = box(part);
    const name = (element) => element.id || element.parentNode.outerHTML.slice(0, 32);
    if (left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5) {
      faults.push(`${name(part)} is off the screen`);
    }
    for (const other of parts.slice(n + 1)) {
      const inTrick = part.closest(".middle") && other.closest(".middle");
      if (!inTrick && meet(box(part), box(other))) faults.push(`${name(part)} on ${name(other)}`);
    }
  }
  return faults;
}"""
FRAME = """() =>
  [".bar", ".arena", ".middle", ".holder", ...[0, 1, 2, 3].map(n => `#who-${n} .avatar`)]
  .map((selector) => document.querySelector(selector).getBoundingClientRect())
  .map(({ x, y, width, height }) => [x, y, width, height].map(Math.round))"""


def faults(page):
    settle(page)
    return page.evaluate(FAULTS)


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("size", [*SIZES, "small-sideways-phone", "laptop"])
def test_everything_fits_and_every_card_can_be_tapped(site, new_page, size, large):
    table = at_turn(dealt(Table(*NAMES, timer=120).started(), "AC", "2C"))
    ann = new_page(**device(size, reduced_motion="reduce"))
    ann.add_init_script(f"localStorage['large-cards'] = {int(large)} > 0")
    Scene(site, table).open(ann)
    ann.locator("#round span").evaluate("longest => longest.append(' across')")
    ann.locator("#round b").evaluate("number => number.append('0')")
    assert (len(codes(ann)), len(codes(ann, TRICK))) == (13, 3)
    assert faults(ann) == []


@pytest.mark.parametrize("size", SIZES)
def test_nothing_shifts_from_the_pass_to_the_last_trick(site, new_page, size):
    scene = Scene(site, Table(*NAMES, seed=1).started())
    ann = scene.open(new_page(**device(size, reduced_motion="reduce")))
    assert faults(ann) == []
    frame = ann.evaluate(FRAME)
    for name in NAMES:
        scene.move(name)
    while scene.view().table.phase is Phase.PLAY:
        name = NAMES[scene.view().table.game.waiting_for[0]]
        if name == "Ann":
            expect(ann.locator("#turn")).to_contain_text("Your turn")
            assert (ann.evaluate(FRAME), ann.evaluate(FAULTS)) == (frame, [])
        scene.move(name)
        if name == "Ann":
            expect(ann.locator(HAND)).to_have_count(scene.view().you.cards.hand.bit_count())
    expect(button(ann, "Next round")).to_be_in_viewport(ratio=1)
