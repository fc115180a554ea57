"""Positions from self-play in which the network is wrong by several points."""

import pytest

from hearts.bots import levels
from hearts.bots.blunders import second_look
from hearts.bots.position import opinion_of, state_of
from hearts.level import Level
from hearts.rules.cards import parse_cards
from tests.support.cards import view_after, written

# The low club gives up the lead, and keeps the low spades for later.
MUST_GET_OFF_LEAD = view_after(
    """2C QC TC KD / AD 9D JD 2D / 8S TS 7S 5S / 8D 5D 9H 6D / 4H 5H 7H AH / 4C AS QH AC /
    6H TH 8H TD""",
    "3C 7C QD 2S 3S KH",
)
# The last club is a winner, and the network gives it one chance in millions.
MOON_WITH_A_CLUB_TO_CASH = view_after(
    """2C KC JC 7C / TS AS 4S 8S / TC 9C AC 8C / JS 7S 5S 9S / 6S 2S KS 3S / KD 8D JD TD /
    QD 7D 5D 6D / 2D 4D QC AD / 9D QS 3D 4C / 6C JH 3C 8H""",
    "5C QH KH",
)


@pytest.mark.parametrize("seed", range(3))
def test_medium_takes_back_a_costly_card_unless_the_worker_is_busy(seed):
    assert written(levels.choose(MUST_GET_OFF_LEAD, Level.MEDIUM, seed)) == "3C"
    assert written(levels.choose(MUST_GET_OFF_LEAD, Level.MEDIUM, seed, effort=0.9)) == "2S"


def test_the_expert_finds_a_card_that_the_network_dismisses():
    assert written(levels.choose(MOON_WITH_A_CLUB_TO_CASH, Level.EXPERT, 0)) == "5C"
    assert written(levels.choose(MOON_WITH_A_CLUB_TO_CASH, Level.EXPERT, 0, effort=0.9)) == "KH"


def test_a_second_look_keeps_a_card_that_is_as_good_as_its_rival():
    state, chosen = state_of(MOON_WITH_A_CLUB_TO_CASH), parse_cards("QH")
    assert second_look(state, opinion_of(state).holders, chosen, [parse_cards("KH")], 0) == chosen
