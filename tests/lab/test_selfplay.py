"""Training sees the same game, through the same features, as a bot at a real table."""

from random import Random

import numpy as np
import pytest

from hearts.bots import state as st
from hearts.bots.features import ALL_WORDS, SEAT_WORDS, slot_of
from hearts.bots.position import equal_option, state_of, with_picked, words_of
from hearts.bots.worth import worth
from hearts.game.game import result_of
from hearts.game.round import Round
from hearts.lab.selfplay import REPORT_SIZE, ROUND_ENDED
from hearts.lab.tables import fresh_tables, step_all
from hearts.rules.cards import SEATS, members
from hearts.rules.passing import Direction
from hearts.rules.scoring import score_is_decided


def dealt_round(row):
    hands = tuple(row[st.HAND + seat] | row[st.PLAYED + seat] for seat in SEATS)
    totals = st.per_seat(row, st.TOTAL) if row[st.HAS_TOTALS] else None
    direction = Direction(row[st.DIRECTION])
    return Round.deal(hands, direction, st.rules_of(row), totals, bool(row[st.PLAYING_OFF]))


def past_forced_moves(real):
    while not real.yet_to_pass and not score_is_decided(real.tricks.taken, real.rules):
        options = members(st.options(state_of(real.view(real.tricks.turn))))
        if len(options) > 1:
            break
        real = real.play(real.tricks.turn, options[0])
    return real


@pytest.mark.parametrize("seed", range(8))
def test_compiled_self_play_matches_the_real_game_move_for_move(seed):
    random, tables = Random(seed), fresh_tables(1, 0, seed)
    words, report = np.zeros((1, ALL_WORDS), np.int64), np.zeros((1, REPORT_SIZE), np.float32)
    step_all(tables, np.array([-1]), words, report)
    for _ in range(30):
        tables[0, st.STYLE : st.STYLE + 4] = st.SOUND
        start = tables[0].tolist()
        real, picked, first = past_forced_moves(dealt_round(start)), 0, True
        while first or not report[0, ROUND_ENDED]:
            seat = real.to_move[0]
            state = state_of(real.view(seat))
            state = with_picked(state, picked) if picked else state
            assert first or words_of(state) == words[0, :SEAT_WORDS].tolist()
            assert not any(real.hands[s] & state[st.LACKS + s] for s in SEATS)
            card = random.choice(members(real.view(seat).legal & ~picked))
            card, first = equal_option(state, card), False
            step_all(tables, np.array([slot_of(card, real.tricks.gone)]), words, report)
            picked |= 1 << card
            if not real.yet_to_pass or picked.bit_count() == 3:
                real, picked = past_forced_moves(real.move(seat, picked)), 0
        assert score_is_decided(real.tricks.taken, real.rules)
        rewards = [worth(start, result_of(real).settlement, seat) for seat in SEATS]
        assert report[0, :4] == pytest.approx(rewards, abs=1e-4)
