import json
from random import Random

import pytest

from hearts.game.round import Round, shuffled_hands
from hearts.lab.engine import replies
from hearts.lab.protocol import read_request, write_request
from hearts.level import Level
from hearts.rules.house import STANDARD, HouseRules, Moon
from hearts.rules.passing import Direction
from tests.support.cards import random_round
from tests.support.processes import run_hearts

REQUEST = {
    "ask": "play",
    "seat": 2,
    "direction": "left",
    "hand": ["3C", "QS", "4H", "TC", "2D", "3D", "4D", "5D", "2S", "3S", "4S", "2H", "3H"],
    "passed": ["AH", "KS", "9D"],
    "received": ["QS", "4H", "TC"],
    "plays": [[1, "2C"]],
    "totals": [12, 40, 3, 23],
}


def reply_to(line):
    return json.loads(next(replies([line], Level.HARD, 0)))


def changed(**fields):
    return json.dumps(REQUEST | fields).encode()


@pytest.mark.parametrize("direction", Direction)
@pytest.mark.parametrize(
    "rules", [STANDARD, HouseRules(True, True, True, Moon.SUBTRACT, target=50)]
)
def test_every_view_survives_being_written_and_read(direction, rules):
    for before, seat, _ in random_round(Random(1), direction, rules).history():
        view = before.view(seat)
        read = read_request(write_request(view))
        assert write_request(read) == write_request(view)
        assert (read.legal, read.public.rules) == (view.legal, rules)


def test_a_standard_request_has_only_the_fields_that_every_engine_knows():
    view = Round.deal(shuffled_hands(Random(0)), Direction.LEFT).view(0)
    assert set(json.loads(write_request(view))) == set(REQUEST) - {"totals"}


def test_cards_are_read_as_people_write_them():
    hand = [code.lower().replace("t", "10") for code in REQUEST["hand"]]
    assert reply_to(changed(hand=hand, unknown_field=1)) == reply_to(changed())


@pytest.mark.parametrize(
    ("line", "why"),
    [
        (b"\n", "truncated"),
        (b"\xff\xfe", "malformed"),
        (b"[]", "Expected `object`"),
        (changed(ask="bid"), "ask"),
        (changed(seat=4), "seat"),
        (changed(seat=3), "turn of seat 2"),
        (changed(totals=[1, 2, 3]), "totals"),
        (changed(hand=["3C", "QS"]), "thirteen"),
        (changed(hand=[*REQUEST["hand"][1:], "QS"]), "twice"),
        (changed(hand=[*REQUEST["hand"][1:], "2C"]), "has been played"),
        (changed(hand=["ZZ"]), "rank then suit"),
        (changed(plays=[[1, "4C"]]), "two of clubs"),
        (changed(plays=[]), "two of clubs"),
        (changed(plays=[[3, "2C"], [1, "4C"]]), "out of turn"),
        (changed(plays=[[0, "2C"], [1, "2C"]]), "played twice"),
        (changed(plays=[[0, "2C"], [1, "9D"]]), "seat it went to"),
        (changed(plays=[[0, "2C"], [1, "KH"]]), "No deal"),
        (changed(passed=["AH"]), "three cards"),
        (changed(direction="none"), "three cards"),
        (changed(received=["QS", "4H", "AC"]), "received"),
        (changed(ask="pass"), "before any other"),
        (changed(ask="pass", direction="none"), "no pass"),
        (changed(rules={"moon": "blue"}), "standard, subtract, protected"),
        (changed(rules={"jokers": True}), "jack_of_diamonds"),
    ],
)
def test_a_senseless_request_is_told_why(line, why):
    assert why in reply_to(line)["error"]


def test_a_revoke_is_noticed():
    plays = [[2, "2C"], [3, "KD"], [0, "AC"], [1, "4C"], [0, "5C"], [1, "6C"], [2, "3C"], [3, "KC"]]
    plays += [[3, "6D"], [0, "7D"], [1, "8D"]]
    line = changed(plays=plays, hand=[code for code in REQUEST["hand"] if code not in ("3C", "3H")])
    assert "broke the rules" in reply_to(line)["error"]


def test_the_command_answers_each_line_and_reads_on_after_an_error():
    lines = f"nonsense\n{json.dumps(REQUEST)}\n"
    refusal, answer = run_hearts("engine", "--level", "hard", input=lines).stdout.splitlines()
    assert "error" in json.loads(refusal)
    assert json.loads(answer) == reply_to(changed())
    assert json.loads(answer)["legal"] == ["3C", "TC"]
