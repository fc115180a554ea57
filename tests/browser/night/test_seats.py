"""A seat survives a flat battery, and changes owner only with consent and at a deal."""

from playwright.sync_api import expect

from tests.support.night import answer, banner, choose, confirm, gather, go_away, log, private_link
from tests.support.pages import (
    HAND,
    autoplay,
    button,
    codes,
    expect_connected,
    expect_phase,
    play_card,
)
from tests.support.rooms import Table
from tests.support.scenes import at_turn


def record_frames(page):
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    return frames


def next_deal(*pages):
    """Play the round out, and go on from its scores."""
    for page in pages:
        autoplay(page)
    for page in pages:
        expect_phase(page, "score", timeout=180_000)
        page.evaluate("autoplay.disconnect()")
    for page in pages:
        button(page, "Next round").click()


def last_trick(*names):
    return at_turn(Table(*names).started(), after_cards=48)


def test_a_private_link_puts_one_seat_on_two_devices_only_when_confirmed(site, new_page):
    scene, ann = gather(site, new_page, at_turn(Table("Ann", "Bob").started()), "Ann")
    link = private_link(ann)
    expect(ann.get_by_role("img", name="QR code of your private link")).to_be_visible()
    ann.keyboard.press("Escape")
    key = link.partition("#")[2]
    expect(ann.locator("body")).not_to_contain_text(key)

    tablet, addresses = new_page(), []
    tablet.on("request", lambda request: addresses.append(request.url))
    tablet.goto(link)
    tablet.get_by_role("link", name="It isn’t mine").click()
    expect(tablet.locator("#onlooker")).to_contain_text("You are watching")
    expect(tablet.locator(HAND)).to_have_count(0)

    tablet.goto(f"{link}.")  # As it comes out of a sentence.
    button(tablet, "Take my seat").click()
    expect_connected(tablet)
    assert tablet.url == scene.url
    assert codes(tablet) == codes(ann)
    assert play_card(tablet)
    expect(ann.locator(HAND)).to_have_count(12)
    assert key not in "".join(addresses) + site.output()


def test_a_private_link_works_again_until_its_owner_resets_it(site, new_page):
    _, ann = gather(site, new_page, Table("Ann").started(), "Ann")
    link = private_link(ann)
    tablet, phone = new_page(), new_page()
    for device in (tablet, phone):
        device.goto(link)
        button(device, "Take my seat").click()
        expect(device.locator(HAND)).to_have_count(13)

    button(ann, "Reset this link").click()
    confirm(ann, "Reset")
    expect(ann.locator("#other-device")).to_contain_text("This is your new link")
    new_link = ann.locator("#other-device .address").inner_text()
    expect(phone.locator(HAND)).to_have_count(0)
    expect(ann.locator(HAND)).to_have_count(13)

    tablet.goto(link)
    button(tablet, "Take my seat").click()
    expect(tablet.get_by_role("alert")).to_contain_text("no longer holds a seat")
    tablet.goto(new_link[:-4])
    expect(tablet.get_by_text("The end of this link is missing")).to_be_visible()
    tablet.goto(new_link)
    button(tablet, "Take my seat").click()
    expect(tablet.locator(HAND)).to_have_count(13)


def test_a_latecomer_needs_every_yes_and_sits_down_at_the_next_deal(site, new_page):
    scene, ann, bob = gather(site, new_page, last_trick("Ann", "Bob"), "Ann", "Bob")
    cousin = scene.open(new_page(), "Jo")
    for bob_says in ("No", "Yes"):
        button(cousin, "Ask for a seat").click()
        cousin.get_by_label("Your name").fill("Jo")
        button(cousin, "Take over from Gizmo").click()
        expect(banner(ann)).to_contain_text("Jo asks for a bot’s seat")
        answer(ann, "Yes")
        expect(banner(cousin)).to_contain_text("Waiting for Bob to agree")
        answer(bob, bob_says)
    expect(log(cousin)).to_contain_text("Bob said no")
    expect(cousin.locator("#onlooker")).to_contain_text("You take Gizmo’s seat at the next deal")
    expect(cousin.locator(HAND)).to_have_count(0)

    next_deal(ann, bob)
    expect(cousin.locator("#table")).to_have_attribute("data-seat", "2")
    expect(cousin.locator(HAND)).to_have_count(13)


def test_a_latecomer_can_go_on_typing_while_the_seats_change(site, new_page):
    scene, ann, bob = gather(site, new_page, Table("Ann", "Bob").started(), "Ann", "Bob")
    cousin = scene.open(new_page(), "Jo")
    button(cousin, "Ask for a seat").click()
    cousin.get_by_label("Your name").fill("Jose")
    bob.close()
    expect(button(cousin, "I’m Bob")).to_be_visible()
    cousin.keyboard.type("phine\n")
    expect(banner(ann)).to_contain_text("Josephine asks for a bot’s seat")


def ask_as_bob(scene, page):
    scene.open(page, "a browser with no cookie")
    button(page, "Ask for a seat").click()
    button(page, "I’m Bob").click()
    expect(banner(page)).to_contain_text("Waiting for Ann to agree")


def test_a_request_for_a_seat_lapses_if_its_owner_returns_first(site, new_page):
    scene, ann, bob = gather(site, new_page, Table("Ann", "Bob").started(), "Ann", "Bob")
    hand = codes(bob)
    go_away(bob, 1, ann)
    stranger = new_page()
    ask_as_bob(scene, stranger)
    expect(banner(ann)).to_contain_text("Somebody says they are Bob")

    assert codes(scene.open(new_page(), "Bob")) == hand
    expect(banner(ann)).to_be_hidden()
    expect(banner(stranger)).to_be_hidden()


def test_a_given_seat_shows_no_old_hand_and_goes_back_to_its_returning_owner(site, new_page):
    table = at_turn(Table("Ann", "Bob").started(), after_cards=40)
    table.disconnect("Bob")
    scene, ann = gather(site, new_page, table, "Ann")
    stranger = new_page()
    frames = record_frames(stranger)
    ask_as_bob(scene, stranger)
    answer(ann, "Yes")
    autoplay(ann)
    expect_phase(stranger, "score")
    assert any('id="hand"' in frame for frame in frames)
    assert not any(
        "<button" in frame.partition('id="hand"')[2].split("</div>")[0] for frame in frames
    )
    next_deal(ann)
    expect(stranger.locator(HAND)).to_have_count(13)

    bob = scene.open(new_page(), "Bob")
    expect(log(ann)).to_contain_text("Bob is back, and gets their seat again at the next deal")
    expect(bob.locator("#onlooker")).to_contain_text("at the next deal")
    expect(bob.locator(HAND)).to_have_count(0)
    next_deal(ann, stranger)
    expect(bob.locator(HAND)).to_have_count(13)
    expect(stranger.locator(HAND)).to_have_count(0)


def test_the_others_can_agree_to_remove_a_player(site, new_page):
    names = ("Ann", "Bob", "Cy")
    _, ann, bob, cy = gather(site, new_page, last_trick(*names), *names)
    choose(ann, "Players and watchers")
    button(ann, "Remove Cy").click()
    confirm(ann, "Propose removal")
    expect(banner(bob)).to_contain_text("Ann wants to remove Cy")
    expect(banner(cy)).to_be_hidden()
    answer(bob, "Yes")
    expect(banner(cy)).to_contain_text("The others have removed you")

    next_deal(ann, bob)
    expect(cy.locator("#onlooker")).to_contain_text("You are watching")
    expect(cy.locator(HAND)).to_have_count(0)
    expect(button(cy, "Ask for a seat")).to_have_count(0)
