"""Plays that any decent player finds."""

import pytest

from hearts.bots import levels
from hearts.level import Level
from hearts.rules.house import STANDARD, HouseRules
from tests.support.cards import view_after, written

pytestmark = pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD, Level.EXPERT])
ANY_TOTALS = pytest.mark.parametrize("totals", [None, (0, 0, 0, 0), (41, 55, 38, 48)])
MOON_NEARLY_SHOT = """2C 3C 4C 5C / 6C AC 7C 8C / KC 9C TC JC / AS 2S QS 3S / KS 4S 5S 6S /
    AD 2D 3D 4D / KD 5D 6D 7D / QC 7S 6H 8S / AH 7H 8H TH / 5H 2H 3H"""


def choice(level, tricks, hand, totals=None, rules=STANDARD):
    view = view_after(tricks, hand, totals, rules)
    assert view.legal.bit_count() > 1
    return written(levels.choose(view, level, seed=0))


@ANY_TOTALS
def test_it_ducks_the_queen_when_no_moon_is_possible(level, totals):
    # Seats 1 and 0 have each taken a heart.
    tricks = "2C AC 9C KC / QC 5H 4C 3C / 6C 7H 5C JC / TD QS 3D"
    assert choice(level, tricks, "QD 4D 8C 2S 5S 8S 3H 8H TH KH", totals) == "4D"


@ANY_TOTALS
def test_it_takes_a_trick_to_stop_a_moon(level, totals):
    assert choice(level, MOON_NEARLY_SHOT, "4H 9H 8D 9S", totals) == "9H"


def test_it_shoots_a_moon_that_is_there(level):
    # Seat 0 has every point so far, and three winners to cash before its losing diamond.
    tricks = """2C 3C 4C 5C / 6C AC 7C 8C / KC 9C TC JC / AS 2S QS 3S / KS 4S 5S 6S /
        AD 3D 4D 5D / QC 2H 3H 4H / AH 5H 6H 7H / KH 8H 9H 7S"""
    assert choice(level, tricks, "QH JH TH 2D") in {"QH", "JH", "TH"}


def test_it_takes_the_jack_of_diamonds_when_it_is_worth_ten(level):
    tricks = "2C AC 9C KC / QC 5H 4C 3C / 6C 7H 5C JC / TD JD 3D"
    hand = "QD 4D 8C 2S 5S 8S 3H 8H TH KH"
    assert choice(level, tricks, hand, rules=HouseRules(jack_of_diamonds=True)) == "QD"


def test_it_does_not_end_a_game_that_it_would_lose(level):
    # Seat 1 is taking the trick, and seat 0 can give it the queen.
    tricks = "2C AC 9C KC / QC 5H 4C 3C / 6C 7H 5C JC / 3D AD 4D 5D / KD 6D 7D"
    hand = "QS 2S 3S 5S 8S 9S 2H 3H 8H"
    assert choice(level, tricks, hand, totals=(42, 90, 60, 60)) == "QS"
    assert choice(level, tricks, hand, totals=(60, 90, 45, 75)) != "QS"


def test_it_lets_a_moon_through_that_wins_it_the_game(level):
    assert choice(level, MOON_NEARLY_SHOT, "4H 9H 8D 9S", totals=(68, 90, 42, 40)) == "4H"
