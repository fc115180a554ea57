import pytest

from hearts.rooms import commands as c
from hearts.rooms import waiting
from hearts.rooms.errors import Refused
from hearts.rooms.room import Stage
from hearts.rooms.views import Phase
from hearts.rules.cards import DECK, count
from tests.support.cards import written
from tests.support.rooms import Table

FOUR = ("Ann", "Bob", "Cat", "Dan")


def on_turn(table):
    return next(name for name in table.connected if table.you(name).decision)


def test_any_seated_player_starts_the_game_and_bots_fill_the_rest():
    table = Table("Ann", "Bob")
    table.disconnect("Ann")
    with pytest.raises(Refused, match="no seat"):
        table.send("Eve", c.Start())
    table.send("Bob", c.Start())
    assert [chair.is_bot for chair in table.view().table.chairs] == [False, False, True, True]
    assert count(table.you("Ann").cards.hand) == 13


def test_passes_come_in_any_order_and_between_chat():
    table = Table(*FOUR).started()
    passes = {name: table.choice(name) for name in FOUR}
    for name in reversed(FOUR):
        table.send(name, c.Say("one moment"))
        table.send(name, passes[name])
    assert table.room.phase is Phase.PLAY


def test_the_last_to_pass_sees_only_the_cards_dealt():
    table = Table(*FOUR).started()
    dealt = table.you("Dan").cards.hand
    for name in FOUR[:3]:
        table.send(name, table.choice(name))
    table.disconnect("Dan")
    table.connect("Dan")
    you = table.you("Dan")
    assert (you.cards.hand, you.cards.received, bool(you.decision)) == (dealt, 0, True)


def test_bad_passes_are_refused_with_their_reasons():
    table = Table(*FOUR).started()
    you = table.you("Ann")
    one, two, *_ = written(you.cards.hand).split()
    absent = written(DECK & ~you.cards.hand).split()[0]
    for cards, reason in [
        ((one, one, one), "twice"),
        ((one, two), "three"),
        (one, "three"),
        ((one, two, absent), "that you hold"),
        ((one, two, "??"), "rank then suit"),
    ]:
        with pytest.raises(Refused, match=reason):
            table.send("Ann", c.Move(you.decision, cards))


def test_a_double_tap_on_a_winning_card_leads_nothing():
    table = Table(*FOUR).started().play_until(Phase.PLAY)
    while True:
        name = on_turn(table)
        move = table.choice(name)
        table.send(name, move)
        if on_turn(table) == name:
            break
    with pytest.raises(Refused, match="moved on"):
        table.send(name, c.Move(move.decision, table.choice(name).card))


def test_a_finished_trick_stays_on_the_table_for_a_pause():
    table = Table(*FOUR, pause_scale=1).started()
    table.play_until(lambda: table.room.wait.stage is Stage.SHOWING_TRICK)
    assert len(table.view().table.game.trick) == 4
    assert not any(table.you(name).decision for name in FOUR)
    table.wait(2)
    assert table.view().table.game.trick == ()
    assert on_turn(table)


def test_a_bots_card_appears_when_its_pause_ends_whatever_it_holds():
    table = Table("Ann", pause_scale=1).started().play_until(Phase.PLAY)
    pauses = set()
    while table.room.phase is Phase.PLAY:
        if waiting.bot_turn(table.room) and table.room.game.round.tricks.record:
            tricks, wait = table.room.game.round.tricks, table.room.wait
            pauses.add(wait.pause_ends - wait.opened)
            table.wait((wait.pause_ends - table.now - 1) / 1000)
            assert table.room.game.round.tricks == tricks
            table.wait(0.001)
            assert table.room.game.round.tricks != tricks
        else:
            table.step()
    assert len(pauses) == 1


def test_a_table_with_no_seated_person_connected_stands_still():
    table = Table("Ann", timer=15).started()
    turn = waiting.bot_turn(table.room)
    table.connect("Eve")
    table.disconnect("Ann")
    game = table.room.game
    assert waiting.deadline(table.room) is None
    table.now += 3_600_000
    table.apply(c.Tick())
    with pytest.raises(Refused):
        table.apply(c.BotMove(turn.view.seat, turn.decision, 7))
    assert table.room.game == game


def test_the_scores_wait_for_each_connected_person():
    table = Table("Ann", "Bob", "Cat").started().play_until(Phase.SCORE)
    table.send("Ann", c.Ready(1))
    table.disconnect("Cat")
    assert table.view().table.game.waiting_for == (1,)
    table.send("Bob", c.Ready(1))
    assert table.room.phase is Phase.PASS
    with pytest.raises(Refused, match="moved on"):
        table.send("Bob", c.Ready(1))


def test_playing_again_keeps_the_seats_and_the_medals():
    table = Table("Ann", "Bob", target=50).started().play_until(Phase.OVER)
    results = table.view().table.game.results
    view = table.play_to_next_deal().view("Bob")
    assert (view.you.seat, view.table.game.round.totals) == (1, (0, 0, 0, 0))
    for chair in view.table.chairs:
        assert chair.honours.gold == sum(chair.seat in result.medallists for result in results)
        assert chair.honours.green == (chair.seat in results[-1].winners)


def decided_early():
    table = Table("Ann", "Bob", pause_scale=1).started()
    return table.play_until(
        lambda: table.you("Ann").can_finish and count(table.you("Ann").cards.hand) > 1
    )


def test_finishing_is_refused_while_the_score_can_change():
    table = Table("Ann").started().play_until(Phase.PLAY)
    with pytest.raises(Refused, match="can still change"):
        table.send("Ann", c.Finish(1))


def test_finishing_early_gives_the_same_score_and_a_full_record():
    played, finished = decided_early().play_until(Phase.SCORE), decided_early()
    finished.send("Ann", c.Finish(finished.room.deals))
    assert finished.room.phase is Phase.PLAY
    finished.send("Bob", c.Finish(finished.room.deals))
    assert finished.room.phase is Phase.SCORE
    assert finished.room.game.results[-1].settlement == played.room.game.results[-1].settlement
    assert finished.view().table.chairs == played.view().table.chairs
    assert len(finished.room.game.round.tricks.plays) == 52


def test_one_persons_finish_plays_only_their_cards():
    table = decided_early()
    table.send("Ann", c.Finish(table.room.deals))
    table.wait(30)
    assert table.view().table.game.waiting_for == (1,)
    table.play_until(Phase.SCORE)


def test_others_may_nudge_or_cover_only_after_a_minute():
    table = Table("Ann", "Bob").started()
    table.send("Ann", table.choice("Ann"))
    table.wait(59)
    for request in (c.Nudge(1), c.Cover(1)):
        with pytest.raises(Refused, match="a minute"):
            table.send("Ann", request)
    table.wait(1)
    table.send("Ann", c.Nudge(1))
    table.wait(86_400)
    assert table.view().table.game.overdue == (1,)
    table.send("Ann", c.Cover(1))
    table.wait(0)
    assert table.room.phase is Phase.PLAY


def test_taking_a_seat_back_discards_the_move_that_its_bot_had_ready():
    table = Table("Ann", pause_scale=1).started()
    table.send("Ann", c.Cover(0))
    table.wait(0.1)
    table.send("Ann", c.TakeBack())
    table.wait(30)
    assert table.you("Ann").cards.must_pass


def test_the_timer_makes_one_move_and_also_goes_on_from_the_scores():
    table = Table("Ann", timer=15).started()
    table.wait(14.9)
    assert table.room.phase is Phase.PASS
    table.wait(0.1)
    assert table.you("Ann").decision
    assert count(table.you("Ann").cards.hand) == 13
    table.play_until(Phase.SCORE).wait(15)
    assert table.room.deals == 2


def test_an_outage_or_a_standstill_restarts_the_timer():
    table = Table("Ann", timer=15).started()
    table.wait(1)
    table.now += 60_000
    table.apply(c.Tick(steady_since=table.now))
    assert table.view().table.game.timer_ends == table.now + 15_000
    table.disconnect("Ann")
    table.wait(600)
    table.connect("Ann")
    assert table.view().table.game.timer_ends == table.now + 15_000


def test_settings_are_fixed_during_a_game_and_checked_between_games():
    table = Table("Ann", target=50).started()
    with pytest.raises(Refused, match="fixed"):
        table.send("Ann", c.SetOption("target", "75"))
    table.play_until(Phase.OVER)
    for option, value in [
        ("target", "60"),
        ("moon", "9"),
        ("rules", "1"),
        ("timer", "x"),
        ("", ""),
    ]:
        with pytest.raises(Refused, match="no such"):
            table.send("Ann", c.SetOption(option, value))
    table.send("Ann", c.SetOption("jack_of_diamonds", "true"))
    assert table.play_to_next_deal().room.game.round.rules.jack_of_diamonds
