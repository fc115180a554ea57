import shlex
import statistics
import sys

import pytest
from click.testing import CliRunner

from benchmarks.processes import HEARTS
from hearts.lab import commands
from hearts.lab.arena import Match, play_duplicate
from hearts.lab.players import PlayerFailed
from hearts.lab.report import ratio
from hearts.rules.house import HouseRules


def played(deals, *names, **how):
    return [play_duplicate(Match(names, **how), number) for number in range(deals)]


def lead(results):
    a, b = (ratio([(r[side].points, r[side].rounds) for r in results]) for side in (0, 1))
    return b.less(a)


def arena(*arguments):
    return CliRunner().invoke(commands.arena, [*map(str, arguments), "--jobs", "1"])


@pytest.mark.parametrize("seating", ["2v2", "1v3"])
@pytest.mark.parametrize("games", [False, True])
def test_duplicate_play_leaves_a_bot_exactly_level_with_itself(seating, games):
    for a, b in played(3, "easy", "easy", seating=seating, games=games):
        assert a.points / a.rounds == b.points / b.rounds
        assert a.wins == pytest.approx(1 / 2 if seating == "2v2" else 1 / 4)
        assert a.wins + b.wins == pytest.approx(1)


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_the_networks_beat_easy_clear_of_the_interval(level):
    estimate = lead(played(24, level, "easy"))
    assert estimate.value > estimate.margin


def test_hiding_the_totals_changes_how_a_bot_plays():
    [(a, b)] = played(1, "hard", "hard", games=True, hide_totals=True, rules=HouseRules(target=50))
    assert a.points != b.points


def test_an_engine_plays_just_as_its_level_does():
    engine = shlex.join([*HEARTS, "engine", "--level", "hard"])
    how = {"games": True, "rules": HouseRules(jack_of_diamonds=True, target=50)}
    [(a, b)] = played(1, "hard", engine, **how)
    assert (a.points, a.moves) == (b.points, b.moves)


@pytest.mark.parametrize(
    ("script", "why"),
    [
        ("pass", "ended without replying"),
        ("input(); print('hello')", "replied b'hello"),
        ("""input(); print('{"cards": []}')""", "illegal move"),
    ],
)
def test_a_faulty_engine_is_named_with_its_fault(script, why):
    with pytest.raises(PlayerFailed, match=why):
        played(1, shlex.join([sys.executable, "-c", script]), "easy")


def test_an_interval_is_students():
    values = [3, -1, 4, 1, -5, 9, 2, -6, 5, 3]
    estimate = ratio([(value, 1) for value in values])
    assert estimate.value == statistics.mean(values)
    assert estimate.margin == pytest.approx(2.262 * statistics.stdev(values) / 10**0.5, rel=0.01)


def test_a_match_resumed_from_its_log_ends_as_if_never_stopped(tmp_path):
    log = tmp_path / "log"
    arena("medium", "easy", "--deals", 2, "--log", log)
    resumed = arena("medium", "easy", "--deals", 5, "--log", log)
    assert f"A's lead: {lead(played(5, 'medium', 'easy'))} points" in resumed.stdout
    kept = log.read_bytes()
    assert "not the log of this match" in arena("hard", "easy", "--log", log).stderr
    assert log.read_bytes() == kept


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["hrad", "easy"], "neither a level (easy, medium, hard, expert)"),
        (["easy", "easy", "--rule", "target=7"], "50, 75, 100, 150"),
        (["easy", "easy", "--hide-totals"], "needs --games"),
    ],
)
def test_a_mistyped_command_is_told_why(arguments, why):
    result = arena(*arguments)
    assert result.exit_code
    assert why in result.stderr
