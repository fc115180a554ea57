import pytest

from hearts.rooms import commands as c
from hearts.rooms.errors import Refused
from hearts.rooms.people import PEOPLE_KEPT
from hearts.rooms.views import Phase
from tests.support.rooms import Table


def names(table):
    return [chair.name for chair in table.view().table.chairs if not chair.is_bot]


def asking_for_bobs_seat():
    table = Table("Ann", "Bob", "Cat").started()
    table.disconnect("Bob")
    table.connect("Eve")
    table.send("Eve", c.Ask(1, "Eve"))
    return table


def test_connecting_takes_no_seat_and_a_full_table_can_be_watched():
    table = Table("Ann", "Bob", "Cat", "Dan")
    table.connect("Eve")
    with pytest.raises(Refused, match="full"):
        table.send("Eve", c.Join("Eve"))
    assert table.view().table.watchers == ("Eve",)


def test_players_with_the_same_name_are_told_apart():
    table = Table()
    for browser, name in enumerate(["Sam", " sam ", "Ｓam\u200b", ""]):
        table.send(str(browser), c.Join(name))
    assert names(table) == ["Sam", "sam 2", "Ｓam\u200b 3", "Player"]


def test_a_player_can_free_only_later_or_absent_players_seats():
    table = Table("Ann", "Bob", "Cat")
    table.send("Cat", c.Sit(0))
    with pytest.raises(Refused):
        table.send("Cat", c.Unseat(1))
    table.disconnect("Bob")
    table.send("Cat", c.Unseat(1))
    table.send("Ann", c.Unseat(0))
    assert names(table) == ["Ann"]


def test_a_visitor_can_get_into_a_full_lobby_that_has_been_deserted():
    table = Table("Ann", "Bob", "Cat", "Dan")
    for name in table.connected:
        table.disconnect(name)
    with pytest.raises(Refused):
        table.send("Eve", c.Unseat(0))
    table.wait(3600)
    table.send("Eve", c.Unseat(0))
    table.send("Eve", c.Join("Eve"))
    assert table.you("Eve").seat == 0


def test_a_private_link_shares_one_seat_until_it_is_reset():
    table = Table("Ann", "Bob").started()
    key = table.room.owner(0).key
    table.send("tablet", c.Claim(key))
    assert table.you("tablet") == table.you("Ann")
    with pytest.raises(Refused, match="another seat"):
        table.send("Bob", c.Claim(key))
    table.send("Ann", c.ResetLink())
    assert table.you("tablet").cards is None
    with pytest.raises(Refused, match="no longer"):
        table.send("tablet", c.Claim(key))


def test_a_seat_changes_owner_only_at_the_next_deal_and_with_everybodys_consent():
    table = asking_for_bobs_seat()
    table.agree("Ann")
    assert table.you("Eve").next_seat is None
    table.agree("Cat")
    table.play_until(Phase.SCORE)
    assert (table.you("Eve").next_seat, table.you("Eve").cards) == (1, None)
    table.play_to_next_deal()
    assert (table.you("Eve").seat, table.you("Bob").cards) == (1, None)


def test_one_no_ends_a_request():
    table = asking_for_bobs_seat()
    table.send("Cat", c.Vote(table.room.motions[0].number, False))
    assert (table.room.motions, table.you("Eve").next_seat) == ((), None)


def test_a_request_is_never_granted_by_an_empty_table():
    table = asking_for_bobs_seat()
    table.disconnect("Ann")
    table.disconnect("Cat")
    table.wait(600)
    table.connect("Eve")
    assert table.you("Eve").next_seat is None


def test_a_voter_who_reloads_has_not_agreed():
    table = asking_for_bobs_seat()
    table.agree("Ann")
    table.wait(1)
    table.disconnect("Cat")
    table.wait(5)
    assert table.you("Eve").next_seat is None
    table.wait(5)
    assert table.you("Eve").next_seat == 1


@pytest.mark.parametrize("voters", [(), ("Ann", "Cat")])
def test_a_request_lapses_if_the_owner_returns_before_the_deal(voters):
    table = asking_for_bobs_seat()
    table.agree(*voters)
    table.connect("Bob")
    assert table.room.motions == ()
    assert table.you("Bob").decision
    assert table.play_to_next_deal().you("Bob").seat == 1


def test_an_owner_who_returns_later_gets_the_seat_back_at_the_next_deal():
    table = asking_for_bobs_seat()
    table.agree("Ann", "Cat")
    table.play_to_next_deal().connect("Bob")
    assert "Bob is back" in table.room.log[-1].text
    assert (table.you("Bob").next_seat, table.you("Bob").cards) == (1, None)
    table.play_to_next_deal()
    assert (table.you("Bob").seat, table.you("Eve").seat) == (1, None)


def test_a_latecomer_can_have_a_bots_seat_but_not_a_connected_players():
    table = Table("Ann").started()
    with pytest.raises(Refused, match="who is away"):
        table.send("Eve", c.Ask(0, "Eve"))
    table.send("Eve", c.Ask(2, "Eve"))
    table.agree("Ann")
    assert table.play_to_next_deal().you("Eve").seat == 2


def test_a_removed_player_cannot_hold_up_the_round_or_come_back():
    table = Table("Ann", "Bob", "Cat").started()
    table.send("Ann", c.Remove(1))
    with pytest.raises(Refused):
        table.send("Bob", c.Vote(table.room.motions[0].number, False))
    table.agree("Cat")
    for request in (c.TakeBack(), c.Say("boo")):
        with pytest.raises(Refused, match="removed"):
            table.send("Bob", request)
    assert names(table.play_to_next_deal()) == ["Ann", "Cat"]
    with pytest.raises(Refused, match="removed"):
        table.send("Bob", c.Ask(1, "Bob"))


def test_those_connected_can_end_last_weeks_game():
    table = Table("Ann", "Bob", "Cat").started()
    table.disconnect("Cat")
    table.send("Ann", c.ToLobby())
    assert table.room.phase is Phase.PASS
    table.agree("Bob")
    assert table.room.phase is Phase.LOBBY
    assert table.you("Bob").can_unseat == (2,)


def test_a_table_that_everybody_has_left_returns_to_its_lobby():
    table = Table("Ann", "Bob").started()
    table.send("Ann", c.Leave())
    assert (table.room.phase, table.you("Ann").cards) == (Phase.PASS, None)
    table.send("Bob", c.Leave())
    assert table.you("Eve").can_join


def test_a_table_can_shut_watchers_out_during_a_game():
    table = Table("Ann").started()
    table.send("Ann", c.Say("just us"))
    table.send("Ann", c.SetOption("watchers"))
    view = table.view("Eve")
    assert (view.you.shut_out, view.table.game, view.table.log) == (True, None, ())


def test_passers_by_do_not_grow_a_room_or_push_out_its_players():
    table = Table("Ann", "Bob").started()
    table.send("Bob", c.Leave())
    for stranger in map(str, range(100)):
        table.send(stranger, c.Ask(1, stranger))
        table.send(stranger, c.Vote(table.room.motions[0].number, False))
    assert len(table.room.people) == PEOPLE_KEPT
    assert table.you("Bob").person
