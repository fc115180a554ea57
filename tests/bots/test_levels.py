import subprocess
import sys
from random import Random

import pytest
from msgspec.structs import replace

from hearts.bots import levels, network
from hearts.game.round import Round, shuffled_hands
from hearts.level import Level
from hearts.rules.passing import Direction
from tests.support.redeal import redeal


@pytest.mark.parametrize("level", Level)
def test_every_choice_is_legal_however_oddly_the_round_has_gone(level, positions):
    step, effort = (3, 0.03) if level is Level.EXPERT else (1, 1)
    for round_, seat in positions[::step]:
        round_.move(seat, levels.choose(round_.view(seat), level, seed=1, effort=effort))


@pytest.mark.parametrize("level", Level)
def test_redealing_the_unseen_cards_never_changes_a_choice(level, positions):
    random, changed, effort = Random(0), 0, 0.1 if level is Level.EXPERT else 1
    for seed, (round_, seat) in enumerate(positions[::9]):
        other, _ = redeal(round_, seat, random)
        changed += other.hands != round_.hands
        first, second = (levels.choose(r.view(seat), level, seed, effort) for r in (round_, other))
        assert first == second
    assert changed > 100


def test_the_expert_is_the_network_alone_at_no_effort_and_overrules_it_with_some(positions):
    views = [round_.view(seat) for round_, seat in positions[:170]]
    hard = [levels.choose(view, Level.HARD, 0) for view in views]
    assert [levels.choose(view, Level.EXPERT, 0, effort=0) for view in views] == hard
    assert [levels.choose(view, Level.EXPERT, 0, effort=0.2) for view in views] != hard


def test_a_bot_plays_the_same_from_any_chair():
    hands = shuffled_hands(Random(3))
    rounds = [
        Round.deal(hands[-shift:] + hands[:-shift], Direction.LEFT, totals=totals)
        for shift, totals in ((0, (80, 10, 40, 55)), (1, (55, 80, 10, 40)))
    ]
    while rounds[0].to_move:
        seat = rounds[0].to_move[0]
        cards = levels.choose(rounds[0].view(seat), Level.HARD, 0)
        assert levels.choose(rounds[1].view((seat + 1) % 4), Level.HARD, 0) == cards
        rounds = [r.move((seat + shift) % 4, cards) for shift, r in enumerate(rounds)]


@pytest.mark.parametrize("totals", [(0, 0, 0, 0), (-9000, 9000, 0, 99), (140, 140, 150, 150)])
def test_any_totals_are_playable(totals, positions):
    for round_, seat in positions[:56:5]:
        round_ = replace(round_, totals=totals, playing_off=max(totals) > 100)
        round_.move(seat, levels.choose(round_.view(seat), Level.EXPERT, -1, effort=0.05))


def test_warming_up_makes_the_search_ready():
    levels.warm_up()
    assert levels.search_ready()


def test_the_network_alone_needs_no_compiler():
    script = """
import random, sys
from hearts.bots import levels
from hearts.game.round import Direction, Round, shuffled_hands
for level in levels.Level:
    round_ = Round.deal(shuffled_hands(random.Random(0)), Direction.LEFT)
    while round_.to_move:
        seat = round_.to_move[0]
        round_ = round_.move(seat, levels.choose(round_.view(seat), level, 0, effort=0))
sys.exit("numba" in sys.modules or levels.search_ready())
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_weights_fit_in_eight_megabytes():
    assert network.WEIGHTS.stat().st_size <= 8_000_000
