import pytest
from playwright.sync_api import expect

from tests.support.night import answer, banner, choose, confirm, go_away, lobby
from tests.support.pages import HAND, button, expect_connected, expect_phase, join, start_game
from tests.support.rooms import Table
from tests.support.scenes import FOUR, Scene


def seated(page):
    return page.locator("#lobby-players li bdi")


def test_players_change_seats_and_names_and_namesakes_are_told_apart(site, new_page):
    ann, other = lobby(site, new_page, "Ann", "ann")
    expect(seated(ann)).to_have_text(["Ann", "ann 2", "Gizmo", "Pixel"])

    button(other, "Rename").click()
    expect(other.get_by_label("New name")).to_have_value("ann 2")
    other.get_by_label("New name").fill("<b>Nan</b>")
    other.keyboard.press("Enter")
    expect(seated(ann)).to_have_text(["Ann", "<b>Nan</b>", "Gizmo", "Pixel"])

    button(ann, "Change seats").click()
    button(ann, "Swap seats with Pixel").click()
    expect(ann.locator("#table")).to_have_attribute("data-seat", "3")
    expect(seated(other)).to_have_text(["Sprocket", "<b>Nan</b>", "Gizmo", "Ann"])

    start_game(other)
    expect(ann.locator(HAND)).to_have_count(13)
    expect(ann.get_by_role("dialog")).to_have_count(0)


def test_only_an_earlier_player_can_free_a_seat_and_only_after_confirming(site, new_page):
    ann, bob = lobby(site, new_page, "Ann", "Bob")
    expect(bob.locator("#lobby-seat-0")).to_contain_text("Here")
    expect(button(bob, "Free seat")).to_have_count(0)

    button(ann, "Free seat of Bob").click()
    confirm(ann, "Cancel")
    ann.get_by_label("Gizmo’s level").select_option("easy")
    expect(bob.get_by_label("Gizmo’s level")).to_have_value("easy")
    expect(bob.locator("#table")).to_have_attribute("data-seat", "1")

    button(ann, "Free seat of Bob").click()
    confirm(ann, "Free the seat")
    expect(bob.locator("#table:not([data-seat])")).to_be_attached()
    expect(bob.get_by_label("Your name")).to_have_value("Bob")


def test_a_half_typed_name_survives_an_arrival_and_a_long_one_is_kept(site, new_page):
    (ann,) = lobby(site, new_page, "Ann")
    slow = new_page()
    slow.goto(ann.url)
    slow.get_by_label("Your name").fill("Grand")
    join(new_page(), ann.url, "Bob")
    expect(seated(slow).nth(1)).to_have_text("Bob")
    slow.keyboard.type("mother Josephine the Third")
    slow.keyboard.press("Enter")
    expect(slow.get_by_role("alert")).to_contain_text("at most 24 characters")
    expect_connected(slow)
    expect(slow.get_by_label("Your name")).to_have_value("Grandmother Josephine the Third")


@pytest.mark.parametrize("plain_http", [False, True])
def test_the_invitation_can_be_copied_shared_and_scanned(site, new_page, plain_http):
    (ann,) = lobby(site, new_page, "Ann")
    ann.add_init_script("navigator.share = async (data) => { window.shared = data.url }")
    if plain_http:
        ann.add_init_script("delete Navigator.prototype.clipboard")
    ann.reload()
    expect(ann.locator(".invitation")).to_contain_text("works only on this computer")
    button(ann, "Copy link").click()
    expect(button(ann, "Copied")).to_be_visible()
    button(ann, "Share").click()
    assert ann.evaluate("window.shared") == ann.url

    button(ann, "Chat").click()
    ann.get_by_label("Message").press("ControlOrMeta+v")
    expect(ann.get_by_label("Message")).to_have_value(ann.url)

    button(ann, "QR code").click()
    ann.get_by_role("img", name="QR code").evaluate("image => image.decode()")


def test_a_player_with_no_cookie_gets_their_lobby_seat_back_by_asking(site, new_page):
    ann, in_chat_app = lobby(site, new_page, "Ann", "Bob")
    go_away(in_chat_app, 1, ann)
    bob = new_page()
    bob.goto(ann.url)
    button(bob, "I’m Bob").click()
    expect(banner(bob)).to_contain_text("Waiting for Ann to agree")
    expect(ann).to_have_title("● The table has a question · Hearts")
    answer(ann, "Yes")
    expect(bob.locator("#table")).to_have_attribute("data-seat", "1")
    expect(seated(ann)).to_have_text(["Ann", "Bob", "Gizmo", "Pixel"])
    expect(ann).not_to_have_title("● The table has a question · Hearts")


def test_a_lobby_full_of_people_who_never_came_back_can_be_entered(site, new_page):
    table = Table(*FOUR)
    for name in FOUR:
        table.disconnect(name)
    scene = Scene(site, table)
    newcomer = scene.open(new_page(), "Eve")
    expect(newcomer.get_by_role("heading", name="The table is full")).to_be_visible()
    button(newcomer, "Free seat of Cy").click()
    confirm(newcomer, "Free the seat")
    button(newcomer, "Join").click()
    expect(newcomer.locator("#table")).to_have_attribute("data-seat", "2")

    choose(newcomer, "Leave the table")
    confirm(newcomer, "Leave")
    expect(button(newcomer, "Join")).to_be_visible()
    expect_phase(newcomer, "lobby")
