import pytest
from playwright.sync_api import expect

from hearts.rooms.commands import Cover, Finish
from tests.support.pages import (
    HAND,
    LEGAL,
    PICKED,
    TRICK,
    button,
    card,
    codes,
    device,
    expect_connected,
    expect_phase,
    scores,
    settle,
    start_game,
    start_table,
)
from tests.support.relay import Relay
from tests.support.rooms import Table
from tests.support.scenes import FOUR, Scene, at_turn, dealt

LAST_TO_PLAY = ("AC 3C 4D 5D 6D 7D 8D 9S TS JS 2H 3H 4H", "2C", "4C", "5C")


@pytest.fixture
def scene(site):
    """Ann is last to the first trick, and her ace would take it."""
    scene = Scene(site, dealt(Table(*FOUR).started(), *LAST_TO_PLAY))
    for name, code in (("Bob", "2C"), ("Cy", "4C"), ("Di", "5C")):
        scene.move(name, code)
    return scene


def test_an_illegal_card_is_dimmed_and_says_why(scene, new_page):
    ann = scene.open(new_page())
    assert codes(ann, LEGAL) == ["3C", "AC"]
    settle(ann)
    dimming = "card => getComputedStyle(card, '::before').filter"
    assert card(ann, "4D").evaluate(dimming) != card(ann, "3C").evaluate(dimming) == "none"

    card(ann, "4D").click(force=True)
    expect(ann.get_by_role("alert")).to_have_text("You must follow clubs")
    card(ann, "AC").click()
    expect(ann.locator("#turn")).to_have_text("Your turn to lead")
    card(ann, "2H").click(force=True)
    expect(ann.get_by_role("alert")).to_have_text("Hearts haven't been broken yet")
    assert scene.played() == 4


def test_a_first_tap_lifts_a_card_and_a_second_plays_it(scene, new_page):
    ann = scene.open(new_page(**device("phone")))
    card(ann, "3C").tap()
    card(ann, "AC").tap()
    assert (codes(ann, PICKED), scene.played()) == (["AC"], 3)
    card(ann, "AC").tap()
    expect(ann.locator(HAND)).to_have_count(12)


def test_the_rest_of_a_double_click_leads_nothing_however_quick_the_server(scene, new_page):
    ann = scene.open(new_page())
    card(ann, "AC").click()
    expect(ann.locator("#turn")).to_have_text("Your turn to lead")
    card(ann, "4D").hover()
    ann.mouse.down(click_count=2)
    ann.mouse.up(click_count=2)

    card(ann, "5D").click()
    expect(ann.locator(TRICK)).to_have_attribute("data-card", "5D")


def test_a_click_shows_before_the_server_answers_and_is_sent_once(scene, new_page):
    relay = Relay(ann := new_page())
    scene.open(ann)
    relay.hold()
    card(ann, "AC").click()
    card(ann, "3C").click(force=True)

    expect(ann.locator('#motion [data-card="AC"]')).to_be_visible()
    assert [move["card"] for move in relay.held_moves] == [["AC"]]
    relay.release()
    expect(ann.locator(HAND)).to_have_count(12)
    expect(ann.locator("#motion > *")).to_have_count(0)


def test_a_refused_card_comes_back_to_the_hand(scene, new_page):
    relay = Relay(ann := new_page())
    scene.open(ann)
    relay.hold()
    card(ann, "AC").click()
    relay.tell_page('<p id="refusal">The table is very busy</p>')

    expect(ann.get_by_role("alert")).to_have_text("The table is very busy")
    assert codes(ann, LEGAL) == ["3C", "AC"]
    expect(ann.locator("#motion > *")).to_have_count(0)


def test_the_next_player_is_on_your_left_and_the_best_card_is_ringed(scene, new_page):
    cy = scene.open(new_page(), "Cy")
    settle(cy)
    where = {n: cy.locator(".seat").get_by_text(n, exact=True).bounding_box() for n in FOUR}
    assert min(FOUR, key=lambda name: where[name]["x"]) == "Di"
    assert sorted(FOUR, key=lambda name: where[name]["y"])[::3] == ["Ann", "Cy"]
    ringed = cy.locator(TRICK).evaluate_all(
        "cards => cards.filter(card => getComputedStyle(card).getPropertyValue('--card-ring'))"
        ".map(card => card.dataset.card)"
    )
    assert ringed == ["5C"]


def test_the_last_trick_can_be_looked_at_again(scene, new_page):
    ann = scene.open(new_page())
    card(ann, "AC").click()
    button(ann, "Last trick").click()
    shown = ann.get_by_role("group", name="Last trick").get_by_role("img")
    expect(shown).to_have_count(4)
    expect(shown.first).to_have_accessible_name("Bob: 2 of clubs")
    expect(shown.last).to_have_accessible_name("You: ace of clubs")
    card(ann, "4D").click()
    expect(ann.get_by_role("group", name="Last trick")).to_be_hidden()


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_cards_fly_and_are_swept_unless_motion_is_unwanted(scene, new_page, motion, moves):
    bob = scene.open(new_page(reduced_motion=motion), "Bob")
    bob.evaluate("""() => {
      const animate = Element.prototype.animate;
      window.flown = [];
      Element.prototype.animate = function (keyframes, options) {
        if (options.duration && !options.pseudoElement) flown.push(this.dataset.card);
        return animate.call(this, keyframes, options);
      };
    }""")
    scene.move("Ann", "AC")
    scene.move("Ann", "4D")
    expect(bob.locator(TRICK).first).to_have_attribute("data-card", "4D")
    assert (set(bob.evaluate("flown")) >= {"2C", "4C", "5C", "4D"}) is moves


def test_finish_round_appears_when_the_score_is_settled_and_leads_to_the_scores(site, new_page):
    table = Table("Ann", "Bob", seed=1).started()
    table.play_until(lambda: table.you("Ann").can_finish and table.you("Ann").decision)
    scene = Scene(site, table)
    ann = scene.open(new_page(**device("phone")))
    box = button(ann, "Finish round").bounding_box()
    assert box["x"] > 0.75 * 390
    assert box["y"] > 0.6 * 844
    running = ann.locator("#points-0 > b").inner_text()

    button(ann, "Finish round").tap()
    expect(button(ann, "Finish round")).to_be_hidden()
    scene.send("Bob", Finish(table.room.deals))

    expect_phase(ann, "score")
    assert scores(ann)[0][0] == int(running)


def test_a_whole_round_by_touch(site, new_page):
    ann = new_page(**device("small-phone", is_mobile=True))
    start_table(ann, site.url)
    start_game(ann)
    for code in codes(ann)[-3:]:
        card(ann, code).tap()
    button(ann, "Pass").tap()
    expect_phase(ann, "play")
    for left in range(12, -1, -1):
        code = ann.locator(LEGAL).last.get_attribute("data-card")
        card(ann, code).tap()
        card(ann, code).tap()
        expect(ann.locator(HAND)).to_have_count(left)
    expect_phase(ann, "score")
    assert sum(points for points, _ in scores(ann)) in (26, 78)
    button(ann, "Next round").tap()
    expect(ann.locator("#turn")).to_contain_text("pass right")


def test_settings_are_kept_on_the_device(scene, new_page):
    ann = scene.open(new_page(**device("desktop")))
    picture = "card => { const s = getComputedStyle(card, '::before');"
    picture += " return [s.width, s.backgroundImage.split(',')[0], s.backgroundPositionY] }"
    before = card(ann, "AC").evaluate(picture)
    button(ann, "Menu").click()
    button(ann, "Sound and cards").click()
    for name in ("Larger cards", "Four-colour deck", "Confirm before playing", "Sound Soft"):
        ann.get_by_role("checkbox", name=name).click()

    ann.reload()

    expect_connected(ann)
    after = card(ann, "AC").evaluate(picture)
    assert all(old != new for old, new in zip(before, after, strict=True))
    expect(ann.locator('[data-setting="sound"]')).not_to_be_checked()
    card(ann, "AC").click()
    assert (codes(ann, PICKED), scene.played()) == (["AC"], 3)


def test_your_turn_calls_you_back_to_a_hidden_tab(scene, new_page):
    bob = new_page()
    bob.add_init_script("""
      window.calls = [];
      navigator.vibrate = () => calls.push("vibration");
      OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => calls.push("sound");
      navigator.wakeLock.request = async () => void calls.push("awake");
    """)
    scene.open(bob, "Bob").locator("#turn").click()
    bob.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    assert "Your turn" not in bob.title()

    scene.move("Ann", "AC")
    scene.move("Ann", "4D")

    expect(bob).to_have_title("● Your turn · Hearts")
    assert set(bob.evaluate("calls")) == {"awake", "sound", "vibration"}


def test_the_countdown_follows_the_servers_clock_and_covered_seats_are_marked(site, new_page):
    scene = Scene(site, at_turn(Table(*FOUR, timer=120).started()))
    ann = new_page()
    ann.add_init_script("const now = Date.now; Date.now = () => now() + 3_600_000")
    scene.open(ann)
    assert 60 < int(ann.locator("#countdown b").inner_text()) <= 121
    scene.send("Cy", Cover(2))
    expect(ann.locator("#who-2")).to_contain_text("Bot playing")


def test_a_browser_without_storage_can_still_play(scene, new_page):
    ann = new_page()
    ann.add_init_script(
        "for (const store of ['localStorage', 'sessionStorage'])"
        " Object.defineProperty(window, store, { value: null })"
    )
    card(scene.open(ann), "AC").click()
    expect(ann.locator(HAND)).to_have_count(12)
