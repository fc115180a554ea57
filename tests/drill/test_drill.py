"""The short form of the crash drill, and proof that its audit can fail."""

import json
import subprocess
import sys
from random import Random

import pytest

from benchmarks.drill import players
from benchmarks.drill.audit import FINDINGS, audit_player
from benchmarks.visitor import Visitor
from hearts.rooms.views import Phase
from hearts.rules.cards import CODES, card_name, members, parse_cards
from hearts.web.screen import Place, Screen
from tests.support.apps import web_app
from tests.support.rooms import Table


def test_games_survive_every_kind_of_fault(pytestconfig):
    command = [sys.executable, "-m", "benchmarks.drill", "--quick", "--tables=4", "--faults=14"]
    drill = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert drill.returncode == 0, drill.stdout + drill.stderr
    result = json.loads(drill.stdout)
    assert len(result["faults_by_kind"]) == 14
    assert result["games"] >= 4
    assert result["moves_acknowledged"] > 500


@pytest.fixture
def played(redis_url):
    """The messages that Ann was sent during a round, her moves, and the round."""
    with web_app(redis_url) as app, app.test_request_context("/t/CDFHJK"):
        screen = Screen(Place.of_request())
    table, messages, moves = Table("Ann").started(), [], set()
    while table.room.phase is not Phase.SCORE:
        messages.append(screen.update(table.view("Ann")))
        if table.you("Ann").decision:
            move = table.choice("Ann")
            moves.add((move.decision, parse_cards(" ".join(move.card))))
        table.step()
    return messages, moves, table.room.game.round


def findings(messages, sent, acknowledged, round_):
    ann = players.Player(Visitor(), [], players.Table(""), Random(), 0)
    for html in messages:
        ann.received(html)
    ann.sent, ann.acknowledged = sent, acknowledged
    found = audit_player(ann, 0, {1: round_})
    return [finding for finding in FINDINGS if found[finding]]


def test_the_audit_notices_each_broken_promise(played):
    messages, moves, round_ = played
    assert findings(messages, moves, moves, round_) == []
    assert findings(messages, moves, moves | {("1.0", 0)}, round_) == ["moves_lost"]
    assert findings(messages, moves - {max(moves)}, set(), round_) == ["moves_applied_twice"]

    incoming = members(round_.view(0).received)[0]
    for leak in (f'<i data-card="{CODES[incoming]}">', f"<p>The {card_name(incoming)}</p>"):
        assert findings([messages[0] + leak], moves, moves, round_) == ["leaks"]
    lost_card = messages[0].replace(f'data-card="{CODES[members(round_.dealt[0])[0]]}"', "")
    assert findings([lost_card], moves, moves, round_) == ["pages_wrong"]
