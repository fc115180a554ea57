"""The worker's two halves, driven step by step on a real Redis."""

import pytest
from rq.serializers import JSONSerializer

from hearts.bots import easy, levels
from hearts.rooms import commands as c
from hearts.rooms import transition
from hearts.rooms.connections import connect
from hearts.rooms.servers import Servers
from hearts.rooms.service import Service
from hearts.rooms.store import DEADLINES, OutOfTouch, Store
from hearts.rules.cards import DECK
from tests.support.rooms import rewrite
from worker import bot_turns
from worker.clock import Clock
from worker.jobs import Worker


@pytest.fixture
def service(redis_url):
    service = Service(Store(connect(redis_url)), pause_scale=0)
    bot_turns.use(service)
    return service


def ann_is_at(server):
    return c.Attend(server, (c.Visitor(server, "ann", "", 1),))


def started(service, *requests):
    code = service.create("ann", "Ann")
    Servers(service.store.redis).renew("web", first=True)
    service.change(code, ann_is_at("web"), server="web")
    for request in (*requests, c.Start()):
        service.submit(code, c.FromBrowser("ann", request))
    return code


def raises(view, *_):
    raise ValueError(f"QS and {view.hand}")


def never_ends(*_):
    while True:
        pass


@pytest.mark.parametrize("bot", [raises, never_ends, lambda view, *_: DECK & ~view.hand])
def test_a_bot_that_fails_is_replaced_for_that_move_by_the_simple_one(
    service, monkeypatch, caplog, bot
):
    monkeypatch.setattr(levels, "choose", bot)
    monkeypatch.setattr(bot_turns, "THINKING_SECONDS", 1 if bot is never_ends else 60)
    code, redis = started(service), service.store.redis
    view = service.bot_turn(code).view
    Clock(service).poll()
    Worker([bot_turns.QUEUE], connection=redis, serializer=JSONSerializer).work(burst=True)
    assert service.store.load(code).room.game.round.passes[view.seat] == easy.choose(view)
    assert "bot failed" in caplog.text
    assert "QS" not in caplog.text


def run_out_timer(service, code):
    rewrite(service.store.redis, code, lambda room: room.with_wait(timer_started=1000))
    service.store.redis.zadd(DEADLINES, {code: 0})


def test_an_outage_does_not_run_out_a_turn_timer(service):
    code = started(service, c.SetOption("timer", "15"))
    run_out_timer(service, code)
    Clock(service).poll()  # A clock's first poll follows an outage of unknown length.
    wait = service.store.load(code).room.wait
    assert not wait.timed_out
    assert wait.timer_started >= wait.opened

    run_out_timer(service, code)
    service.tick(code, steady_since=0)
    assert service.store.load(code).room.wait.timed_out


def test_a_process_that_has_been_swept_cannot_bring_its_people_back(service):
    code, servers = started(service), Servers(service.store.redis)
    servers.retire("web")
    servers.sweep(service, 9)
    with pytest.raises(OutOfTouch):
        service.change(code, ann_is_at("web"), server="web")
    assert service.view(code, "").table.chairs[0].away


def test_a_room_that_trips_a_bug_holds_up_neither_the_sweep_nor_the_clock(service, monkeypatch):
    cursed, code = started(service), started(service)
    apply = transition.apply
    monkeypatch.setattr(
        transition,
        "apply",
        lambda room, *rest: 1 / 0 if room.code == cursed else apply(room, *rest),
    )
    clock = Clock(service)
    clock.poll()
    [job] = bot_turns.queue(service.store.redis).jobs
    assert [turn[0] for turn in job.args[0]] == [code]
    servers = Servers(service.store.redis)
    servers.retire("web")
    assert [servers.sweep(service, 9) for _ in range(2)] == [True, False]
    assert service.view(code, "").table.chairs[0].away
