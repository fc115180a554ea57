from random import Random

import pytest

from hearts.game.game import Game
from hearts.game.round import IllegalMove, Round, shuffled_hands
from hearts.rules.cards import (
    ALL_HEARTS,
    CLUBS,
    DIAMONDS,
    UnreadableCard,
    parse_card,
    parse_cards,
    whole_suit,
)
from hearts.rules.house import STANDARD, HouseRules, Passing
from hearts.rules.passing import Direction, direction_for
from hearts.rules.play import NOTHING_LED, Limit, choices
from tests.support.cards import random_round, written

FIRST_TRICK = "2C 3C 4C 5C"
TWELVE_HEARTS = "2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH"
SUIT_EACH = tuple(whole_suit(suit) for suit in range(4))


def legal(hand, gone="", led=NOTHING_LED, rules=STANDARD):
    cards, limit = choices(parse_cards(hand), parse_cards(gone), led, rules)
    return written(cards), limit


def test_the_two_of_clubs_opens():
    assert legal("2C 9C AH") == ("2C", Limit.LEAD_TWO_OF_CLUBS)


def test_the_led_suit_must_be_followed():
    assert legal("9C 3D KD QS", FIRST_TRICK, DIAMONDS) == ("3D KD", Limit.FOLLOW_SUIT)


def test_no_points_fall_on_the_first_trick():
    assert legal("3D QS 5H 9H", led=CLUBS) == ("3D", Limit.NO_POINTS_ON_FIRST_TRICK)


def test_a_hand_of_nothing_but_points_may_play_any_on_the_first_trick():
    assert legal(f"QS {TWELVE_HEARTS}", led=CLUBS)[0] == f"QS {TWELVE_HEARTS}"


def test_a_house_rule_allows_points_on_the_first_trick():
    assert (
        legal("3D QS 5H", led=CLUBS, rules=HouseRules(points_on_first_trick=True))[0] == "3D QS 5H"
    )


def test_with_hearts_unbroken_the_queen_must_be_led_before_a_heart():
    assert legal("QS 5H 9H", FIRST_TRICK) == ("QS", Limit.HEARTS_NOT_BROKEN)
    assert legal("5H 9H", FIRST_TRICK)[0] == "5H 9H"


def test_the_queen_breaks_hearts_only_by_house_rule():
    gone = f"{FIRST_TRICK} QS 2S 3S 4S"
    assert legal("3D 5H", gone)[0] == "3D"
    assert legal("3D 5H", gone, rules=HouseRules(queen_breaks_hearts=True))[0] == "3D 5H"


def test_hearts_broken_last_round_are_unbroken_in_this_one():
    random = Random(1)
    round_ = Game(random_round(random)).scored().next_round(shuffled_hands(random)).round
    while len(round_.tricks.record) < 4:
        view = round_.view(round_.to_move[0])
        chosen = written(view.legal).split()[: 3 if view.must_pass else 1]
        round_ = round_.move(view.seat, parse_cards(" ".join(chosen)))
    leader = round_.view(round_.tricks.turn)
    assert leader.hand & ALL_HEARTS
    assert not leader.legal & ALL_HEARTS
    assert leader.reason == "Hearts haven't been broken yet"


@pytest.mark.parametrize(
    ("passing", "expected"),
    [
        (Passing.STANDARD, "LEFT RIGHT ACROSS NONE LEFT"),
        (Passing.ALWAYS, "LEFT RIGHT ACROSS LEFT RIGHT"),
        (Passing.NEVER, "NONE NONE NONE NONE NONE"),
    ],
)
def test_the_passing_cycle(passing, expected):
    rules = HouseRules(passing=passing)
    assert [direction_for(played, rules).name for played in range(5)] == expected.split()


def test_without_a_pass_the_two_of_clubs_leads_at_once():
    assert Round.deal(SUIT_EACH[::-1], Direction.NONE).to_move == (3,)


def test_a_passed_two_of_clubs_is_led_by_its_receiver():
    round_ = Round.deal(SUIT_EACH, Direction.RIGHT)
    for seat, cards in enumerate(["2C 3C 4C", "2D 3D 4D", "2S 3S 4S", "2H 3H 4H"]):
        assert not any(round_.view(other).received for other in range(4))
        round_ = round_.move(seat, parse_cards(cards))
    assert round_.to_move == (3,)
    assert written(round_.view(3).received) == "2C 3C 4C"


@pytest.mark.parametrize(
    ("cards", "reason"), [("AC", "three"), ("AC KC", "three"), ("AC KC AH", "that you hold")]
)
def test_a_bad_pass_is_refused_with_its_reason(cards, reason):
    with pytest.raises(IllegalMove, match=reason):
        Round.deal(SUIT_EACH, Direction.LEFT).move(0, parse_cards(cards))


def test_a_card_not_held_is_refused_alike_wherever_it_is():
    round_ = Round.deal(SUIT_EACH, Direction.NONE)
    with pytest.raises(IllegalMove, match=r"^You don't hold that card$"):
        round_.play(0, parse_card("QS"))


def test_cards_are_read_in_any_case_and_bad_ones_are_not_echoed():
    assert parse_card(" 10h ") == parse_card("TH")
    with pytest.raises(UnreadableCard) as error:
        parse_card("QX")
    assert "QX" not in str(error.value)


def test_a_rounds_history_reproduces_it():
    round_ = random_round(Random(2))
    *earlier, (before, seat, cards) = round_.history()
    assert len(earlier) == 4 + 51
    assert before.move(seat, cards) == round_
