"""What people do around a game, in a browser: the menu, votes and chat."""

from playwright.sync_api import expect

from tests.support.pages import button, expect_connected, join, start_table
from tests.support.scenes import Scene


def lobby(site, new_page, *names):
    """A new table with these people seated in order, each in a browser of their own."""
    pages = [new_page() for _ in names]
    url = start_table(pages[0], site.url, names[0])
    expect_connected(pages[0])
    for page, name in zip(pages[1:], names[1:], strict=True):
        join(page, url, name)
        expect_connected(page)
    return pages


def gather(site, new_page, table, *names, **how):
    """Put a pure table on the site, with browsers for these people. Gives (scene, *pages)."""
    for name in names:
        table.disconnect(name)
    scene = Scene(site, table)
    return scene, *(scene.open(new_page(**how), name) for name in names)


def go_away(page, seat, witness):
    page.close()
    expect(witness.locator(f"#person-{seat}")).to_contain_text("Away")


def choose(page, item):
    """Choose from the table's menu."""
    button(page, "Menu").click()
    page.locator("#menu").get_by_text(item).click()


def confirm(page, answer):
    page.get_by_role("alertdialog").get_by_role("button", name=answer).click()


def banner(page):
    return page.locator("#banner")


def answer(page, label):
    banner(page).get_by_role("button", name=label).click()


def say(page, text):
    page.get_by_label("Message").fill(text)
    page.get_by_label("Message").press("Enter")


def log(page):
    return page.locator("#chat-log")


def private_link(page):
    choose(page, "Continue on another device")
    return page.locator("#other-device .address").inner_text()
