"""Past a limit comes a clear refusal, on every process, and for nobody else."""

import contextlib
import time

import pytest

from benchmarks.visitor import Visitor
from hearts.rooms import store
from hearts.rooms.presence import SOCKETS_PER_BROWSER
from hearts.web import limits, socket, wire
from tests.support.apps import start_table
from tests.support.sockets import Tab

ELSEWHERE = {"environ_base": {"REMOTE_ADDR": "203.0.113.9"}}


@pytest.fixture
def two(new_app):
    return [new_app().test_client() for _ in range(2)]


def test_an_address_may_start_only_so_many_tables(two):
    for number in range(limits.NEW_TABLES.most):
        assert two[number % 2].post("/").status_code == 303
    refused = two[0].post("/")
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "86400")
    assert "too many tables" in refused.text
    assert two[0].post("/", **ELSEWHERE).status_code == 303


def test_a_guesser_learns_nothing_more_but_players_beside_them_keep_their_seats(new_app, two):
    ann = new_app().test_client()
    code = start_table(ann)
    ways = ["/t/{}", "/find?code={}", "/t/{}/scorebook", "/t/{}/seat"]
    for number in range(limits.WRONG_CODES.most):
        guess = "".join("CDFHJKMNPR"[int(digit)] for digit in f"{number:06}")
        assert two[number % 2].get(ways[number % 4].format(guess)).status_code == 404
    for way in ways:
        assert two[0].get(way.format(code)).status_code == 429
        assert two[0].get(way.format("XXXXXX")).status_code == 429
    assert ann.get(f"/t/{code}").status_code == 200
    assert two[0].get(f"/t/{code}", **ELSEWHERE).status_code == 200


def test_the_same_wrong_code_counts_once(two):
    answers = {two[0].get("/t/XXXXXX").status_code for _ in range(limits.WRONG_CODES.most + 1)}
    assert answers == {404}


def test_a_flood_of_requests_is_refused_until_its_window_ends(two, redis_server):
    two[0].get("/")
    [key] = redis_server.client.keys("hearts:limit:*")
    assert 0 < redis_server.client.ttl(key) <= limits.REQUESTS.seconds
    redis_server.client.incrby(key, limits.REQUESTS.most - 2)
    assert [client.get("/").status_code for client in two] == [200, 429]


def test_a_full_site_refuses_new_tables_until_old_ones_expire(two, redis_server):
    code = start_table(two[0])
    others = dict.fromkeys(map(str, range(store.MOST_TABLES - 1)), time.time() + 3600)
    redis_server.client.zadd(store.TABLES, others)
    refused = two[1].post("/")
    assert refused.status_code == 503
    assert "all the tables that it can keep" in refused.text
    assert two[0].post(f"/t/{code}", data={"do": "start"}).status_code == 303
    redis_server.client.zadd(store.TABLES, {"0": 1})
    assert two[1].post("/").status_code == 303
    assert redis_server.client.zcard(store.TABLES) == store.MOST_TABLES


def test_a_club_of_forty_behind_one_address_meets_no_limit(new_app):
    app = new_app()
    for member in range(40):
        client = app.test_client()
        for slip in "CDF":
            assert client.get(f"/find?code={slip}{member}").status_code == 422
        for _ in range(3):
            assert client.post("/", follow_redirects=True).status_code == 200


def test_an_oversized_form_is_refused(two):
    assert two[0].post("/", data={"name": "x" * 9000}).status_code == 413


@pytest.fixture
def ann(site):
    """A visitor and her table's code."""
    visitor = Visitor("Ann")
    return visitor, visitor.start_table(site.url)


def test_tabs_are_counted_across_processes(site, ann):
    visitor, code = ann
    with contextlib.ExitStack() as tabs:
        for number in range(SOCKETS_PER_BROWSER):
            tabs.enter_context(Tab(visitor, site.urls[number % 2], code)).read()
        one_more = tabs.enter_context(Tab(visitor, site.url, code))
        assert one_more.closing_code() == socket.PAST_A_LIMIT
        assert "Close one" in one_more.page.refusal


def test_an_oversized_message_ends_its_socket_however_well_it_compresses(site, ann):
    with Tab(ann[0], site.url, ann[1]) as tab:
        tab.read()
        tab.send("x" * 500_000)
        assert tab.closing_code() == 1009


def test_a_flooding_socket_is_told_and_closed_while_its_neighbour_plays_on(site, ann):
    visitor, code = ann
    with Tab(visitor, site.url, code) as calm, Tab(visitor, site.url, code) as flood:
        flood.read()
        # One read takes it all: unread bytes would reset the connection, and lose the refusal.
        flood.socket.socket.sendall(b"\x81\x82\0\0\0\0{}" * (wire.MESSAGES_AT_ONCE + 27))
        assert flood.closing_code() == socket.PAST_A_LIMIT
        assert "too many requests" in flood.page.refusal
        assert calm.refusal_of({"do": "start"}) == ""


def test_one_address_cannot_take_every_socket(new_app, monkeypatch):
    monkeypatch.setattr(socket, "SOCKETS_PER_ADDRESS", 2)
    with new_app().test_request_context(**ELSEWHERE):
        with socket.place(), socket.place(), pytest.raises(Exception, match="Close some"):
            socket.place().__enter__()
        with socket.place(), socket.place():
            pass
