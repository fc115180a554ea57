"""Games to 100 in real browsers, through two web processes, Redis and a worker."""

from playwright.sync_api import expect

from tests.support.pages import (
    HAND,
    LEGAL,
    TRICK,
    autoplay,
    button,
    codes,
    device,
    expect_phase,
    join,
    pass_cards,
    play_card,
    scores,
    start_game,
    start_table,
)

WHOLE_GAME_MS = 400_000
QUICK = device("small-phone", reduced_motion="reduce")


def seat_friends(site, new_page, names):
    """The friends take turns between the web processes."""
    pages = [new_page(**QUICK) for _ in names]
    path = start_table(pages[0], site.url, names[0]).removeprefix(site.url)
    for n in range(1, len(names)):
        join(pages[n], site.urls[n % 2] + path, names[n])
    start_game(pages[-1])
    return pages, path


def play_to_the_end(pages):
    for page in pages:
        autoplay(page, go_on=True)
    for page in pages:
        expect_phase(page, "over", WHOLE_GAME_MS)
    totals = [total for _, total in scores(pages[0])]
    assert max(totals) >= 100
    assert sum(totals) % 26 == 0
    for seat, page in enumerate(pages):
        assert scores(page) == scores(pages[0])
        headline = page.locator("#scores h2").inner_text()
        assert headline.startswith("You") == (totals[seat] == min(totals))


def test_four_people_play_to_100_and_then_again(site, new_page):
    pages, _ = seat_friends(site, new_page, ("Ann", "Bob", "Cy", "Di"))
    for page in pages:
        expect(page.locator(HAND)).to_have_count(13)
    assert len({code for page in pages for code in codes(page)}) == 52

    play_to_the_end(pages)

    for page in pages:
        page.evaluate("autoplay.disconnect()")
        button(page, "Play again").click()
    for page in pages:
        expect(page.locator(LEGAL)).to_have_count(13)
        expect(page.locator("#round")).to_contain_text("Round 1")


def test_two_people_and_two_bots_play_on_after_a_tab_is_closed_mid_trick(site, new_page):
    (ann, bob), path = seat_friends(site, new_page, ("Ann", "Bob"))
    pass_cards(bob)
    pass_cards(ann)
    autoplay(ann)
    expect(bob.locator(LEGAL).first).to_be_visible()
    while not codes(bob, TRICK):
        play_card(bob)
        expect(bob.locator(LEGAL).first).to_be_visible()
    hand, trick = codes(bob), codes(bob, TRICK)

    context = bob.context
    bob.close()
    expect(ann.locator("#turn")).to_have_text("Waiting for Bob, who is away")
    bob = context.new_page()
    bob.goto(site.urls[0] + path)

    expect(bob.locator("#table")).to_have_attribute("data-seat", "1")
    assert (codes(bob), codes(bob, TRICK)) == (hand, trick)
    expect(ann.locator("#turn")).to_have_text("Bob’s turn")
    play_to_the_end([ann, bob])
