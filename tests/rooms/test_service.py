"""The store, the service and the feed, on a real Redis."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.processes import wait_until
from hearts.bots import easy
from hearts.rooms import commands as c
from hearts.rooms import formats
from hearts.rooms.connections import connect
from hearts.rooms.errors import NoSuchTable, Refused, UnreadableTable
from hearts.rooms.feed import Feed
from hearts.rooms.servers import Servers
from hearts.rooms.service import Service, now
from hearts.rooms.store import DAY, DEADLINES, Store, room_key
from hearts.rooms.views import Phase
from tests.support.cards import written


@pytest.fixture
def service(redis_url):
    return Service(Store(connect(redis_url)), pause_scale=0)


@pytest.fixture
def new_feed(service):
    feeds = []

    def start():
        feeds.append(Feed(service))
        wait_until(lambda: feeds[-1].is_live, "the feed")
        return feeds[-1]

    yield start
    for feed in feeds:
        feed.stop()


def started(service):
    code = service.create("ann", "Ann")
    service.submit(code, c.Attend("web", (c.Visitor("web", "ann", "", 1),)))
    service.submit(code, c.FromBrowser("ann", c.Start()))
    return code


def bot_move(turn):
    return c.BotMove(turn.view.seat, turn.decision, easy.choose(turn.view))


def test_of_five_who_join_at_once_one_gets_the_last_seat(service):
    code = service.create("ann", "Ann")
    for browser in ("bob", "cat"):
        service.submit(code, c.FromBrowser(browser, c.Join(browser)))
    with ThreadPoolExecutor(5) as pool:
        joins = [pool.submit(service.submit, code, c.FromBrowser(b, c.Join(b))) for b in "vwxyz"]
    answers = sorted(str(join.exception()) for join in joins)
    assert answers == ["None"] + ["The table is full. You can watch"] * 4


def test_a_table_is_kept_90_days_or_14_if_it_never_started(service):
    days = [
        round(service.store.redis.ttl(room_key(code)) / DAY)
        for code in (service.create("ann", "Ann"), started(service))
    ]
    assert days == [14, 90]


def test_a_visit_renews_a_tables_lifetime(service, new_feed):
    code = started(service)
    service.store.redis.expire(room_key(code), 60)
    with new_feed().subscribe(code, "eve", ""):
        assert service.store.redis.ttl(room_key(code)) > 89 * DAY


def test_a_room_of_a_later_format_is_refused_and_left_alone(service):
    code = started(service)
    later = bytes([formats.FORMAT + 1]) + service.store.redis.hget(room_key(code), "room")[1:]
    service.store.redis.hset(room_key(code), "room", later)
    with pytest.raises(UnreadableTable):
        service.submit(code, c.FromBrowser("ann", c.Say("hello")))
    assert service.store.redis.hget(room_key(code), "room") == later


def test_a_lost_bot_job_comes_due_again_and_a_repeated_one_does_nothing(service):
    code, store = started(service), service.store
    assert store.lease_due(now(), now() + 60_000, 9) == {code: store.load(code)}
    turn = service.tick(code, 0)
    service.submit(code, c.FromBrowser("ann", c.Say("chat leaves the lease alone")))
    assert store.lease_due(now(), now(), 9) == {}
    assert list(store.lease_due(now() + 61_000, now() + 120_000, 9)) == [code]
    service.submit(code, bot_move(turn))
    with pytest.raises(Refused):
        service.submit(code, bot_move(turn))


def test_a_table_that_nobody_attends_or_that_has_expired_leaves_the_clock(service):
    left, expired = started(service), started(service)
    service.submit(left, c.Attend("web", ()))
    service.store.redis.delete(room_key(expired))
    assert service.store.lease_due(now(), now(), 9) == {expired: None}
    assert service.tick(expired, 0) is None
    assert service.store.redis.zcard(DEADLINES) == 0


def test_each_scored_round_is_recorded_once(service):
    code = started(service)
    while (view := service.view(code, "ann")).table.phase is not Phase.SCORE:
        if turn := service.bot_turn(code):
            service.submit(code, bot_move(turn))
        else:
            cards = tuple(written(easy.choose(view.you.cards)).split())
            service.submit(code, c.FromBrowser("ann", c.Move(view.you.decision, cards)))
    service.submit(code, c.FromBrowser("ann", c.Say("well played")))
    (past,) = service.past_rounds(code, "a watcher")
    assert (past.result, past.players[0].name) == (view.table.game.results[0], "Ann")


def test_a_browser_is_shown_only_the_tables_where_it_sits(service):
    kept, left = service.create("ann", "Ann"), service.create("ann", "Ann")
    service.submit(left, c.FromBrowser("ann", c.Leave()))
    assert [view.table.code for view in service.tables_of("ann")] == [kept]


def test_a_change_through_one_process_reaches_another(service, new_feed):
    code = service.create("ann", "Ann")
    with new_feed().subscribe(code, "ann", "") as ann, new_feed().subscribe(code, "bob", "") as bob:
        bob.submit(c.Join("Bob"))
        ann.submit(c.Start())
        wait_until(lambda: bob.view().you.cards, "Bob's hand")


def test_closing_one_of_two_tabs_does_not_mark_a_player_away(service, new_feed):
    code, feed = service.create("ann", "Ann"), new_feed()
    with feed.subscribe(code, "ann", ""):
        for other in (feed, new_feed()):
            with other.subscribe(code, "ann", ""):
                pass
            assert not service.view(code, "").table.chairs[0].away
    assert service.view(code, "").table.chairs[0].away


def test_the_people_of_a_stopped_process_are_marked_away(service, new_feed):
    code, feed = service.create("ann", "Ann"), new_feed()
    with feed.subscribe(code, "ann", "") as ann:
        feed.stop()
        assert ann.ended
    Servers(service.store.redis).sweep(service, 9)
    assert service.view(code, "").table.chairs[0].away


def test_a_feed_that_may_have_missed_a_change_makes_its_sockets_start_again(service, new_feed):
    code = service.create("ann", "Ann")
    with new_feed().subscribe(code, "ann", "") as ann:
        service.store.redis.client_kill_filter(_type="pubsub")
        wait_until(lambda: ann.ended, "the subscription's end")


def test_asking_after_an_unknown_table_leaves_nothing_behind(service, new_feed):
    with pytest.raises(NoSuchTable), new_feed().subscribe("CDFHJK", "ann", ""):
        pass
    assert service.store.redis.keys("hearts:server:*") == []
