"""OpenSpiel is an independent referee: it must agree on every legal set and every score."""

import re
from itertools import product
from pathlib import Path
from random import Random

import pytest

from hearts.game.game import result_of
from hearts.game.round import IllegalMove, Round, shuffled_hands
from hearts.rules.cards import CODES, PENALTY_CARDS, SEATS, mask, members, parse_card
from hearts.rules.house import STANDARD, HouseRules
from hearts.rules.passing import Direction
from tests.support.cards import random_round, stacked_hands

pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel has no build for Python 3.15")

CARD_OF_ACTION = [parse_card(rank + suit) for rank in "23456789TJQKA" for suit in "CDHS"]
HIGH_CARDS = mask(card for card, code in enumerate(CODES) if code[0] in "JQKA")
RECORDS = Path(__file__).parents[3] / "shared" / "records"


def referee(round_):
    """Replay a round in OpenSpiel, comparing as it goes."""
    rules = round_.rules
    parameters = {
        "qs_breaks_hearts": rules.queen_breaks_hearts,
        "jd_bonus": rules.jack_of_diamonds,
        "no_pts_on_first_trick": not rules.points_on_first_trick,
    }
    state = pyspiel.load_game("hearts", parameters).new_initial_state()
    state.apply_action(round_.direction)
    for cards in zip(*map(members, round_.dealt), strict=True):
        for card in cards:
            state.apply_action(CARD_OF_ACTION.index(card))
    for before, seat, cards in round_.history():
        assert state.current_player() == seat
        assert mask(CARD_OF_ACTION[a] for a in state.legal_actions()) == before.view(seat).legal
        for card in members(cards):
            state.apply_action(CARD_OF_ACTION.index(card))
    return tuple(26 - round(returned) for returned in state.returns())


def agree(rounds, rules):
    random = Random(rounds)
    results = []
    for number in range(rounds):
        favourites = (None, None, HIGH_CARDS, PENALTY_CARDS)[number % 4]
        hands = stacked_hands(random, favourites) if favourites else shuffled_hands(random)
        round_ = random_round(random, Direction(random.randrange(4)), rules, hands)
        results.append(result_of(round_))
        assert results[-1].settlement.points == referee(round_)
    return results


def test_the_standard_game_agrees():
    results = agree(3000, STANDARD)
    assert sum(result.moon is not None for result in results) > 100


@pytest.mark.parametrize("switches", list(product([False, True], repeat=3))[1:])
def test_the_house_rules_that_it_has_agree(switches):
    assert any(result.moon is not None for result in agree(200, HouseRules(*switches)))


def replay(line, rules):
    """A recorded round's points, or the first play that is refused."""
    direction, *actions = map(int, line.split())
    cards = [CARD_OF_ACTION[action] for action in actions]
    round_ = Round.deal(tuple(mask(cards[s:52:4]) for s in SEATS), Direction(direction), rules)
    for seat in round_.yet_to_pass:
        round_ = round_.pass_cards(seat, mask(cards[52 + 3 * seat : 55 + 3 * seat]))
    for number, card in enumerate(cards[-52:], 1):
        try:
            round_ = round_.play(round_.tricks.turn, card)
        except IllegalMove:
            return f"play {number} ({CODES[card]}) is refused"
    return " ".join(map(str, result_of(round_).settlement.points))


@pytest.mark.skipif(not RECORDS.is_dir(), reason="the recorded rounds are not beside the project")
def test_recorded_rounds_give_their_listed_results():
    listed = re.findall(r"^\| \d+ \| (.+) \| (.+) \|$", (RECORDS / "README.md").read_text(), re.M)
    lines = (RECORDS / "openspiel-train.txt").read_text().strip().splitlines()
    assert len(lines) == 20
    for line, (points, standard) in zip(lines, listed, strict=True):
        assert replay(line, HouseRules(queen_breaks_hearts=True)) == points
        assert replay(line, STANDARD) == (points if standard == "the same" else standard)
