"""The score screen's words and chart are true under every house rule."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hearts.rules.cards import DECK
from hearts.rules.house import HouseRules, Moon
from hearts.rules.scoring import Settlement, settle
from hearts.view import RoundResult
from hearts.web.screen import chart
from hearts.web.screen.outcome import Outcome
from tests.support.cards import piles

NAMES = ("Ann", "Bob", "Cy", "Di")
MOON = piles("QS 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH", "JD", "")
SUN = (DECK, 0, 0, 0)
SPLIT = piles("QS", "2H 3H 4H", "5H 6H 7H")  # 13, 3, 3 and 7.
TOOK_ALL = "Ann took every heart and the queen of spades. That is shooting the moon"


def outcome(taken, totals=(0, 0, 0, 0), you=None, **rules):
    house = HouseRules(**rules)
    earlier = RoundResult(SPLIT, Settlement(totals, totals, False, False, False))
    latest = RoundResult(taken, settle(taken, totals, False, house))
    return Outcome((earlier, latest), house, NAMES, you)


@pytest.mark.parametrize(
    ("told", "headline", "notes"),
    [
        (outcome(SPLIT), "Round 2 scores", []),
        (outcome(MOON), "Ann shot the moon!", [f"{TOOK_ALL}, so everybody else gets 26."]),
        (outcome(SUN), "Ann shot the moon!", [f"{TOOK_ALL}, so everybody else gets 26."]),
        (
            outcome(SUN, you=0, sun=True, moon=Moon.SUBTRACT),
            "You shot the sun!",
            [
                "You took all 13 tricks. That is shooting the sun,"
                " which takes 52 off the shooter’s score."
            ],
        ),
        (
            outcome(MOON, jack_of_diamonds=True),
            "Ann shot the moon!",
            [
                f"{TOOK_ALL}, so everybody else gets 26.",
                "Bob took the jack of diamonds, worth −10.",
            ],
        ),
        (
            outcome(MOON, (70, 80, 30, 54)),
            "Cy wins the game!",
            [
                f"{TOOK_ALL}, so everybody else gets 26.",
                "The lowest total wins: 56 points after 2 rounds.",
            ],
        ),
        (
            outcome(MOON, (70, 80, 30, 54), moon=Moon.PROTECTED),
            "Ann shot the moon!",
            [
                f"{TOOK_ALL}, which takes 26 off the shooter’s score.",
                "Giving the others 26 would have lost the shooter the game.",
            ],
        ),
        (
            outcome(SPLIT, (62, 0, 0, 0), exact_hit=True, target=75),
            "Round 2 scores",
            ["Ann landed exactly on 75 and fell to 37."],
        ),
        (
            outcome(SPLIT, (90, 40, 40, 50), you=2),
            "You and Bob share the win!",
            ["The lowest total wins: 43 points after 2 rounds."],
        ),
        (
            outcome(SPLIT, (90, 40, 40, 50), play_off_ties=True),
            "Round 2 scores",
            ["Bob and Cy are tied on 43: another round will settle it."],
        ),
    ],
)
def test_the_score_screen_says_what_happened(told, headline, notes):
    assert (told.headline, list(told.notes)) == (headline, notes)


@given(st.lists(st.tuples(*[st.integers(-80, 220)] * 4), min_size=1, max_size=40))
def test_the_chart_stays_in_its_frame_and_its_labels_never_meet(history):
    results = [RoundResult(SPLIT, Settlement(t, t, False, False, False)) for t in history]
    race = chart.race(results, 100)
    heights = [*(point.y for line in race.lines for point in line), *race.badges]
    assert chart.TOP <= min(heights) <= max(heights) <= chart.BOTTOM
    badges = sorted(race.badges)
    assert all(below - above > 16 for above, below in pairwise(badges))
