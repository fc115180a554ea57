import numpy as np
import pytest

from hearts.bots import deals, network, search
from hearts.bots import state as st
from hearts.bots.features import slot_of
from hearts.bots.position import equal_option, opinion_of, state_of
from hearts.bots.worth import lead
from hearts.game.game import result_of
from hearts.game.round import Round
from hearts.rules.cards import DECK, SEATS, members
from hearts.rules.passing import giver


def sampled(view, number, holders=None):
    state = state_of(view)
    holders = opinion_of(state).holders if holders is None else holders
    return deals.sample(state, holders, number, np.random.default_rng(0))


def test_every_sampled_deal_could_have_been_played_to_give_the_same_view(positions):
    for round_, seat in positions[::3]:
        view = round_.view(seat)
        for world in sampled(view, 2).tolist():
            passes = st.per_seat(world, st.PASSED)
            held = [world[st.HAND + s] | world[st.PLAYED + s] for s in SEATS]
            dealt = tuple(held[s] & ~passes[giver(s, round_.direction)] | passes[s] for s in SEATS)
            assert sum(dealt) == DECK
            assert [hand.bit_count() for hand in dealt] == [13] * 4
            if not view.must_pass:
                replayed = Round.deal(dealt, round_.direction, round_.rules, round_.totals)
                for passer in replayed.yet_to_pass:
                    replayed = replayed.move(passer, passes[passer])
                for play in round_.tricks.plays:
                    replayed = replayed.play(*play)
                assert replayed.view(seat) == view


def test_deals_follow_what_the_network_believes(positions):
    round_, seat = next((r, s) for r, s in positions if not r.direction and r.to_move)
    view = round_.view(seat)
    card, holders = members(DECK & ~view.hand)[0], np.zeros((3, 52), np.float32)
    holders[:, slot_of(card, 0)] = np.log([0.8, 0.15, 0.05])
    worlds = sampled(view, 4000, holders)
    shares = [(worlds[:, st.HAND + (seat + other) % 4] >> card & 1).mean() for other in (1, 2, 3)]
    assert shares == pytest.approx([0.75, 0.17, 0.08], abs=0.03)


def test_the_last_card_of_a_round_is_rated_exactly(positions):
    last = [(r, seat) for r, seat in positions if len(r.tricks.record) == 51]
    for round_, seat in last:
        view = round_.view(seat)
        points = result_of(round_.move(seat, view.hand)).settlement.points
        assert (search.outcomes(view, 0, 4).lead == lead(points, seat)).all()
    assert last


def test_a_choice_is_rated_on_the_same_deals_whatever_it_is_compared_with(positions):
    for round_, seat in positions[:60:7]:
        view = round_.view(seat)
        together = search.outcomes(view, 7, 12)
        alone = search.outcomes(view, 7, 12, together.choices[-1:])
        assert alone.lead[0] == pytest.approx(together.lead[-1], abs=0.01)


def test_the_option_that_stands_for_a_card_is_its_equal(positions):
    merged = 0
    for round_, seat in positions:
        view = round_.view(seat)
        for card in members(view.legal):
            option = equal_option(state_of(view), card)
            between = (2 << option) - (1 << card)
            assert option // 13 == card // 13
            assert not between & ~view.legal & ~round_.tricks.gone
            merged += option != card
    assert merged


def test_stored_weights_come_back_within_their_rounding(tmp_path):
    random = np.random.default_rng(0)
    shapes = {"inputs": (64, 8), "blocks": (2, 8, 8), "head": (8, 4)}
    made = {part: random.standard_normal(shape, np.float32) for part, shape in shapes.items()}
    path = tmp_path / "weights.npz"
    network.save(path, {f"made.{part}": matrix for part, matrix in made.items()})
    for part, matrix in zip(made, network.read(path, "made"), strict=True):
        assert matrix.dtype == np.float32
        assert matrix == pytest.approx(made[part], abs=0.03)


@pytest.mark.parametrize("name", ["policy", "critic", "rollout"])
def test_a_network_gives_its_stored_weights_plain_result_for_one_position_or_many(name):
    inputs, blocks, head = network.read(network.WEIGHTS, name)
    summed = (np.random.default_rng(0).random((3, len(inputs))) < 0.1) @ inputs
    stream = summed.clip(0)
    for first, second in zip(blocks[::2], blocks[1::2], strict=True):
        stream += (stream @ first).clip(0) @ second
    expected, net = stream @ head, network.load(name)
    assert net.finish(summed[0].copy()) == pytest.approx(expected[0], rel=1e-3, abs=1e-3)
    assert net.finish(summed) == pytest.approx(expected, rel=1e-3, abs=1e-3)


@pytest.mark.parametrize("effort", [0.02, 0.1])
def test_the_search_never_does_more_than_its_effort_allows(effort, positions, monkeypatch):
    play_on, rollouts = search.rollouts.play_on, []

    def counted(worlds, choices):
        rollouts[-1] += len(worlds) * len(choices)
        return play_on(worlds, choices)

    monkeypatch.setattr(search.rollouts, "play_on", counted)
    for round_, seat in positions[:40]:
        rollouts.append(0)
        search.choose(state_of(round_.view(seat)), 0, effort)
    assert 0.9 < max(rollouts) / (effort * search._MOST_ROLLOUTS) <= 1
