"""Whose finished decisions somebody is given, and the practice tables made from them."""

from random import Random

import pytest

from hearts.rooms import commands as c
from hearts.rooms import practice, replays
from hearts.rooms.errors import Refused
from hearts.rooms.room import World
from hearts.rooms.views import Phase
from hearts.rules.cards import SEATS
from tests.support.coach import RecordedTable


def replay_for(table, name, record=0):
    return replays.replay(table.records[record], table.you(name).person)


def own(replay):
    return [decision for decision in replay.decisions if not decision.by_bot]


def practice_at(table, step, name="Ann"):
    trial = RecordedTable()
    world = World(trial.now, Random(0))
    trial.room = practice.lay_table("PRACTC", table.room, table.records, step, name, world)
    trial.connect(name)
    return trial


@pytest.fixture(scope="module")
def scored():
    return RecordedTable("Ann", "Bob", seed=4).started().play_until(Phase.SCORE)


def test_you_get_your_decisions_just_as_you_saw_them():
    table, seen = RecordedTable("Ann").started(), []
    while table.room.phase is not Phase.SCORE:
        if table.you("Ann").decision:
            seen.append(table.you("Ann").cards)
        table.step()
    assert [decision.view for decision in own(replay_for(table, "Ann"))] == seen
    assert len(seen) == 14


def test_bots_plays_come_without_their_passes_and_other_peoples_not_at_all(scored):
    others = [d for d in replay_for(scored, "Ann").decisions if d.view.seat != 0]
    assert {decision.view.seat for decision in others} == {2, 3}
    assert len(others) == 26
    assert not any(d.view.passed or d.view.received or d.view.must_pass for d in others)


def test_whoever_takes_over_a_seat_gets_only_the_public_view_of_its_past():
    table = RecordedTable("Ann", "Bob").started().play_until(Phase.SCORE)
    table.disconnect("Bob")
    table.connect("Eve")
    table.send("Eve", c.Ask(1, "Bob"))
    table.agree("Ann")
    table.play_to_next_deal().play_until(Phase.SCORE)
    assert table.you("Eve").seat == 1
    assert replay_for(table, "Eve") == replay_for(table, "a watcher")
    assert (len(own(replay_for(table, "Eve"))), len(own(replay_for(table, "Eve", 1)))) == (0, 14)
    assert (len(own(replay_for(table, "Bob"))), len(own(replay_for(table, "Bob", 1)))) == (14, 0)


def test_what_a_bot_played_for_you_is_not_your_decision():
    table = RecordedTable("Ann", "Bob").started()
    table.send("Ann", c.Cover(0))
    table.play_until(lambda: len(table.room.game.round.tricks.record) >= 20)
    table.send("Ann", c.TakeBack())
    table.play_until(Phase.SCORE)
    assert [decision.step // 4 for decision in own(replay_for(table, "Ann"))] == list(range(5, 13))
    table.play_to_next_deal().play_until(Phase.SCORE)
    assert len(own(replay_for(table, "Ann", 1))) == 14


def test_practice_starts_from_the_very_view_that_you_had(scored):
    real = scored.records[0].round.tricks.plays
    for decision in own(replay_for(scored, "Bob"))[1:]:
        trial = practice_at(scored, decision.step, "Bob")
        assert trial.you("Bob").cards == decision.view
        assert trial.you("Bob").decision
        assert trial.you("Bob").hints
        for seat in SEATS:
            later = [card for player, card in real[decision.step :] if player == seat]
            assert trial.room.game.round.hands[seat] == sum(1 << card for card in later)


def test_practice_is_one_private_round_that_leaves_no_record(scored):
    trial = practice_at(scored, own(replay_for(scored, "Ann"))[3].step).play_until(Phase.SCORE)
    assert trial.view("Ann").table.practice.points == scored.room.game.results[0].settlement[0][0]
    assert not trial.records
    assert not trial.you("Ann").can_go_on
    assert trial.you("Eve").shut_out
    assert not trial.you("Eve").can_ask_for
    for name, request in (("Ann", c.Ready(1)), ("Ann", c.ToLobby()), ("Eve", c.Ask(1))):
        with pytest.raises(Refused, match="practice table"):
            trial.send(name, request)


def test_only_your_own_plays_can_be_tried_again(scored):
    bobs = own(replay_for(scored, "Bob"))[2].step
    for name, step in (("Ann", bobs), ("Eve", bobs), ("Ann", 52), ("Ann", -1)):
        with pytest.raises(Refused, match="your own plays"):
            practice_at(scored, step, name)
