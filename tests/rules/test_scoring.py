import pytest

from hearts.rules.cards import ALL_HEARTS, DECK, parse_cards
from hearts.rules.house import HouseRules, Moon
from hearts.rules.scoring import score_is_decided, settle
from hearts.view import RoundResult
from tests.support.cards import piles, written

HEARTS = written(ALL_HEARTS)
MOON = piles(f"QS {HEARTS}", "", "")  # Seat 3 has the jack of diamonds.
MOON_WITH_JACK = piles(f"JD QS {HEARTS}", "", "")
SUN = (DECK, 0, 0, 0)
SPLIT = piles("", "2H 3H 4H 5H 6H 7H 8H 9H TH", "QS JH QH KH")  # 0, 9, 16, 1


def result(taken, totals=(0, 0, 0, 0), playing_off=False, **rules):
    return RoundResult(taken, settle(taken, totals, playing_off, HouseRules(**rules)))


def test_split_points_are_no_moon():
    scored = result(SPLIT)
    assert (scored.settlement.points, scored.moon, scored.medallists) == ((0, 9, 16, 1), None, (0,))


@pytest.mark.parametrize(
    ("taken", "rules", "points"),
    [
        (MOON, {}, (0, 26, 26, 26)),
        (SUN, {}, (0, 26, 26, 26)),
        (MOON, {"moon": Moon.SUBTRACT}, (-26, 0, 0, 0)),
        (MOON, {"moon": Moon.PROTECTED}, (0, 26, 26, 26)),
        (MOON, {"sun": True}, (0, 26, 26, 26)),
        (SUN, {"sun": True}, (0, 52, 52, 52)),
        (SUN, {"sun": True, "moon": Moon.SUBTRACT, "jack_of_diamonds": True}, (-62, 0, 0, 0)),
        (SPLIT, {"jack_of_diamonds": True}, (0, 9, 16, -9)),
        (MOON, {"jack_of_diamonds": True}, (0, 26, 26, 16)),
        (MOON_WITH_JACK, {"jack_of_diamonds": True}, (-10, 26, 26, 26)),
    ],
)
def test_points_follow_the_rules_in_force(taken, rules, points):
    assert result(taken, **rules).settlement.points == points


def test_equal_lowest_totals_share_the_win():
    scored = result(SPLIT, (100, 91, 27, 42))
    assert (scored.settlement.totals, scored.winners) == ((100, 100, 43, 43), (2, 3))


def test_the_lowest_total_wins_alone():
    scored = result(SPLIT, (106, 36, 29, 11))
    assert (scored.settlement.totals, scored.winners) == ((106, 45, 45, 12), (3,))


def test_nobody_wins_before_the_target():
    assert result(SPLIT, (99, 90, 0, 0)).winners == ()
    assert result(SPLIT, (50, 9, 0, 0), target=50).winners == (3,)


def test_a_moon_can_lose_its_shooter_the_game_unless_protected():
    scored = result(MOON, (70, 80, 30, 54))
    assert (scored.settlement.totals, scored.winners) == ((70, 106, 56, 80), (2,))
    protected = result(MOON, (70, 80, 30, 54), moon=Moon.PROTECTED).settlement
    assert (protected.totals, protected.over) == ((44, 80, 30, 54), False)


def test_a_protected_moon_that_shares_the_win_is_standard():
    assert result(MOON, (56, 80, 30, 54), moon=Moon.PROTECTED).winners == (0, 2)


def test_a_protected_moon_is_standard_when_an_exact_hit_keeps_the_game_going():
    scored = result(MOON, (70, 74, 30, 54), moon=Moon.PROTECTED, exact_hit=True).settlement
    assert (scored.totals, scored.over) == ((70, 50, 56, 80), False)


def test_an_exact_hit_rounds_down():
    assert result(SPLIT, (0, 66, 0, 0), exact_hit=True, target=75).settlement.totals[1] == 37


def test_a_tie_is_played_off_until_one_player_is_lowest():
    tied = result(SPLIT, (100, 91, 27, 42), play_off_ties=True).settlement
    assert (tied.over, tied.playing_off) == (False, True)
    # Even if every total has fallen below the target again.
    assert result(SPLIT, (90, 80, 43, 43), True, play_off_ties=True).winners == (3,)


@pytest.mark.parametrize(
    ("taken", "rules", "decided"),
    [
        ((HEARTS, "", "", ""), {}, False),
        ((HEARTS, "QS", "", ""), {}, True),
        ((HEARTS, "QS", "", ""), {"jack_of_diamonds": True}, False),
        ((HEARTS, "QS", "JD", ""), {"jack_of_diamonds": True}, True),
        ((f"QS {HEARTS}", "", "", ""), {}, True),
        ((f"QS {HEARTS}", "", "", ""), {"sun": True}, False),
        ((f"QS {HEARTS}", "2C", "", ""), {"sun": True}, True),
    ],
)
def test_the_score_is_decided_once_nothing_can_change_it(taken, rules, decided):
    assert score_is_decided(tuple(map(parse_cards, taken)), HouseRules(**rules)) is decided
