"""Chat, reactions, watchers and the scorebook."""

import csv

from playwright.sync_api import expect

from hearts.rooms import commands as c
from tests.support.night import choose, gather, log, say
from tests.support.pages import (
    HAND,
    PICKED,
    TRICK,
    autoplay,
    button,
    commentary,
    expect_connected,
    expect_phase,
    scores,
)
from tests.support.rooms import Table
from tests.support.scenes import ALL_CLUBS, at_turn, dealt


def test_chat_stays_text_in_any_script_and_survives_a_rejoin(site, new_page):
    _, ann, bob = gather(site, new_page, Table("Ann", "Bob").started(), "Ann", "Bob")
    button(ann, "Chat").click()
    lines = ["<img src=x onerror=alert(1)> & {{ 7 * 7 }}", "שלום, مرحبا, 你好 👨‍👩‍👧"]
    for line in lines:
        say(ann, line)
        expect(ann.get_by_label("Message")).to_have_value("")
    button(ann, "Well played").click()
    expect(button(bob, "Chat")).to_have_accessible_name("Chat 3 unread")
    said = [line for line in commentary(bob) if line.startswith("Ann says")]
    assert said == [f"Ann says: {line}" for line in (*lines, "👏")]

    bob.reload()
    expect_connected(bob)
    button(bob, "Chat").click()
    expect(log(bob).locator("q")).to_have_text([*lines, "👏"])
    assert not any("says" in line for line in commentary(bob))


def test_a_refused_message_says_why_and_is_not_lost(site, new_page):
    _, ann = gather(site, new_page, Table("Ann"), "Ann")
    button(ann, "Chat").click()
    field = ann.get_by_label("Message")
    field.evaluate("field => field.removeAttribute('maxlength')")
    say(ann, "x" * 201)
    expect(ann.get_by_role("alert")).to_contain_text("at most 200 characters")
    expect(field).to_have_value("x" * 201)

    ann.evaluate(
        """() => {
          const field = document.getElementById('message');
          for (let n = 1; n <= 9; n++) field.value = `Line ${n}`, field.form.requestSubmit();
        }"""
    )
    expect(ann.get_by_role("alert")).to_contain_text("Wait a few seconds")
    expect(log(ann).locator("q")).to_have_count(8)
    expect(field).to_have_value("Line 9")


def test_anothers_pass_and_chat_keep_my_picked_cards_and_half_typed_line(site, new_page):
    scene, ann = gather(site, new_page, Table("Ann", "Bob").started(), "Ann")
    for index in (0, 1):
        ann.locator(HAND).nth(index).click()
    button(ann, "Chat").click()
    ann.keyboard.type("Half a th")
    scene.move("Bob")
    scene.send("Bob", c.Say("Done"))
    expect(log(ann)).to_contain_text("Done")
    ann.keyboard.type("ought")
    expect(ann.get_by_label("Message")).to_have_value("Half a thought")
    expect(ann.locator(PICKED)).to_have_count(2)
    ann.keyboard.press("Escape")
    expect(button(ann, "Chat")).to_be_focused()


def test_muting_hides_one_player_from_one_browser_until_unmuted(site, new_page):
    scene, ann, bob = gather(site, new_page, Table("Ann", "Bob", "Cy").started(), "Ann", "Bob")
    choose(ann, "Players and watchers")
    button(ann, "Mute Cy").click()
    ann.reload()
    expect_connected(ann)
    scene.send("Cy", c.Say("Boo"))
    scene.send("Bob", c.Say("Hello"))
    expect(log(ann)).to_contain_text("Hello")
    expect(button(ann, "Chat")).to_have_accessible_name("Chat 1 unread")
    expect(button(bob, "Chat")).to_have_accessible_name("Chat 1 unread")
    assert "Cy says: Boo" in commentary(bob)
    assert "Cy says: Boo" not in commentary(ann)
    button(ann, "Chat").click()
    expect(log(ann).get_by_role("listitem")).to_have_text(["Bob Hello"])

    button(ann, "Mute").click()
    button(ann, "Unmute Cy").click()
    ann.keyboard.press("Escape")
    expect(log(ann).get_by_role("listitem")).to_have_text(["Cy Boo", "Bob Hello"])


def test_watchers_are_listed_see_only_the_public_game_and_can_be_refused(site, new_page):
    table = at_turn(Table("Ann").started(), on_table=2)
    scene, ann = gather(site, new_page, table, "Ann")
    watcher = scene.open(new_page(), "a watcher")
    expect(watcher.locator(TRICK)).to_have_count(2)
    expect(watcher.locator(HAND)).to_have_count(0)
    choose(ann, "Players and watchers")
    expect(ann.get_by_role("dialog")).to_contain_text("Watching: 1 guest")
    ann.keyboard.press("Escape")

    choose(ann, "Rules and settings")
    ann.get_by_label("Allow watchers").click()
    expect(watcher.get_by_text("does not allow watchers")).to_be_visible()
    expect(watcher.locator("[data-card]")).to_have_count(0)
    expect(ann.locator("#people")).to_contain_text("Nobody is watching")
    for page in ("scorebook", "scorebook.csv"):
        assert watcher.request.get(f"{scene.url}/{page}").status == 403


def test_the_scorebook_has_each_game_and_a_download_that_runs_no_formula(site, new_page):
    name = "=1+1;@SUM(A1)"
    table = dealt(Table(name).started(), ALL_CLUBS, totals=(0, 90, 0, 0))
    _, page = gather(site, new_page, at_turn(table, name, after_cards=48), name)
    choose(page, "Scorebook")
    expect(page.get_by_role("dialog")).to_contain_text("Nothing here yet")
    page.keyboard.press("Escape")
    autoplay(page)
    expect_phase(page, "over")

    button(page, "More options").click()
    button(page, "Open the scorebook").click()
    book = page.get_by_role("dialog")
    expect(book.locator(".records tbody tr").first.locator("> *")).to_have_text(
        [name, "1", "1", "1", "1"]
    )
    book.get_by_text(f"Game 1: {name} won").click()
    expect(book.locator(".totals td")).to_have_text(["0", "116", "26", "26"])
    with page.expect_download() as download:
        book.get_by_role("link", name="Download as CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(int(row["Points"]), int(row["Total"])) for row in rows] == scores(page)
    assert [rows[0][column] for column in ("Player", "Moon", "Won the game")] == [
        "'=1+1;'@SUM(A1)",
        "1",
        "1",
    ]
