"""The coach's figures, in positions whose answer is known."""

from random import Random

import numpy as np
import pytest

from hearts.bots import search
from hearts.coach import advice, judge
from hearts.coach.judge import Judgement
from hearts.coach.rating import Rating, Verdict, matters
from hearts.coach.review import Finding
from hearts.game.round import Round, shuffled_hands
from hearts.rules.cards import members, parse_cards
from hearts.rules.house import HouseRules, Moon, Passing
from hearts.rules.passing import Direction
from hearts.view import Decision
from tests.support.cards import random_round
from tests.support.coach import position

pytestmark = pytest.mark.usefixtures("compiled")

QUEEN_ON_THE_TABLE = "2C 3C 4C AC  5C KC 6C 2H  TD QS 3D"


def test_taking_the_queen_needlessly_is_a_blunder_of_about_thirteen_points():
    view = position(QUEEN_ON_THE_TABLE, "QD 4D")
    rating = Judgement(view, parse_cards("QD")).settle()
    assert rating.verdict is Verdict.BLUNDER
    assert rating.choices == (parse_cards("4D"), parse_cards("QD"))
    assert 110 < rating.loss < 150
    assert Judgement(view, parse_cards("4D")).settle().verdict is Verdict.BEST
    assert advice.advise(view, lambda: True).cards == parse_cards("4D")


def test_a_card_is_as_good_as_its_equals_and_is_listed_with_them():
    view, four = position(QUEEN_ON_THE_TABLE, "KD QD 5D 4D"), parse_cards("4D")
    finding = Finding(Decision(11, view, four, False), Judgement(view, four).settle(), "ABCD")
    assert (finding.rating.verdict, finding.best) == (Verdict.BEST, four)
    assert [row.cards for row in finding.rows] == [parse_cards("4D 5D"), parse_cards("QD KD")]


@pytest.mark.parametrize(
    ("worth_of_taking", "played", "verdict", "given_away"),
    [
        (6, "QD", Verdict.BEST, 0),
        (6, "4D", Verdict.GOOD, 0),
        (0.2, "QD", Verdict.FOR_THE_GAME, 0),
        (-2, "QD", Verdict.BLUNDER, 130),
    ],
)
def test_points_spent_on_winning_the_game_are_not_given_away(
    monkeypatch, worth_of_taking, played, verdict, given_away
):
    def outcomes(view, seed, number, choices=None):
        lead, worth = np.full((2, 2, number), [[[0], [-13]], [[0], [worth_of_taking]]])
        return search.Outcomes([parse_cards("4D"), parse_cards("QD")], lead, worth)

    monkeypatch.setattr(search, "outcomes", outcomes)
    rating = Judgement(position(QUEEN_ON_THE_TABLE, "QD 4D"), parse_cards(played)).settle()
    assert (rating.verdict, rating.given_away) == (verdict, given_away)


@pytest.mark.parametrize(
    ("loss", "noise", "verdict"),
    [
        (9, 5, Verdict.GOOD),
        (10, 9, Verdict.INACCURACY),
        (20, 19, Verdict.MISTAKE),
        (50, 9, Verdict.BLUNDER),
        (20, 20, Verdict.UNCLEAR),
        (60, 70, Verdict.UNCLEAR),
    ],
)
def test_only_a_gap_that_is_clear_of_the_noise_is_a_fault(loss, noise, verdict):
    assert Rating(b"\0\1", (0, loss), 1, noise).verdict is verdict


@pytest.mark.parametrize(
    "rules",
    [
        HouseRules(jack_of_diamonds=True, sun=True, moon=Moon.SUBTRACT),
        HouseRules(queen_breaks_hearts=True, points_on_first_trick=True, passing=Passing.NEVER),
        HouseRules(moon=Moon.PROTECTED, exact_hit=True, play_off_ties=True, target=50),
    ],
)
def test_even_random_play_is_rated_and_advised_under_every_house_rule(rules, monkeypatch):
    monkeypatch.setattr(judge, "ROLLOUTS_A_SLICE", 16)
    monkeypatch.setattr(judge, "MOST_SLICES", judge.FEWEST_SLICES)
    random = Random(3)
    way = Direction.NONE if rules.passing is Passing.NEVER else Direction.RIGHT
    played = random_round(random, way, rules, shuffled_hands(random))
    round_ = Round.deal(played.dealt, way, rules, (40, 10, 37, 24))
    for _, seat, cards in played.history():
        view, round_ = round_.view(seat), round_.move(seat, cards)
        hint = advice.advise(view, lambda seat=seat, view=view: seat == 0 and not view.must_pass)
        assert (hint.cards & view.legal).bit_count() == cards.bit_count()
        if matters(view):
            rows = Finding(
                Decision(0, view, cards, False), Judgement(view, cards).settle(), ""
            ).rows
            assert [row.cards & cards == cards for row in rows] == [row.was_chosen for row in rows]
            listed = sorted(card for row in rows for card in members(row.cards))
            assert view.must_pass or listed == members(view.legal)
