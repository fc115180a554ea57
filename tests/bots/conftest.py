from random import Random

import pytest

from hearts.game.round import Round, shuffled_hands
from hearts.rules.cards import ALL_HEARTS, PENALTY_CARDS
from hearts.rules.house import TARGETS, HouseRules, Moon
from hearts.rules.passing import Direction
from tests.support.cards import random_choice, stacked_hands


@pytest.fixture(scope="session")
def positions():
    """(round, seat) at each decision of some randomly played rounds, under all sorts of rules."""
    random, found = Random(5), []
    for number in range(24):
        jack, queen, first, sun, exact = (random.random() < 0.4 for _ in range(5))
        target = random.choice(TARGETS)
        rules = HouseRules(jack, queen, first, random.choice(list(Moon)), sun, exact, target)
        totals = tuple(random.randrange(-30, target) for _ in range(4)) if number % 3 else None
        hands = shuffled_hands(random)
        if number % 4 == 0:
            hands = stacked_hands(random, random.choice([ALL_HEARTS, PENALTY_CARDS]))
        round_ = Round.deal(hands, Direction(number // 2 % 4), rules, totals)
        while round_.to_move:
            seat = random.choice(round_.to_move)
            found.append((round_, seat))
            round_ = round_.move(seat, random_choice(round_.view(seat), random))
    return found
