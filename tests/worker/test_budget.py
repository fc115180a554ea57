"""A worker's bots think as hard as it has time for."""

import pytest

from worker.budget import SHARE, Budget


def think(turns_a_second, full_seconds):
    """The efforts given over many turns, and the share of the time that they took."""
    now, busy, efforts = 0.0, 0.0, []
    budget = Budget(lambda: now)
    for turn in range(5000):
        now = max(now, turn / turns_a_second)
        with budget.spending() as effort:
            efforts.append(effort)
            now, busy = now + effort * full_seconds, busy + effort * full_seconds
    return efforts, busy / now


def test_the_bots_of_a_few_tables_always_search_in_full():
    assert set(think(turns_a_second=4, full_seconds=0.08)[0]) == {1}


def test_the_bots_of_a_crowd_share_what_time_there_is():
    efforts, share = think(turns_a_second=200, full_seconds=0.02)
    assert share == pytest.approx(SHARE, abs=0.02)
    assert efforts[-1] == pytest.approx(0.1, abs=0.01)
