"""What players and the person who runs the server see when its parts fail."""

import json
import re

import pytest
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.client import seat_people
from benchmarks.drill.players import cards_named
from benchmarks.processes import Site, wait_until
from benchmarks.visitor import Visitor
from hearts.rooms.service import Service
from hearts.rooms.store import Store, room_key
from hearts.web import socket
from tests.support.apps import start_table
from tests.support.sockets import Tab


@pytest.fixture(scope="module")
def own_site(tmp_path_factory):
    env = {"HEARTS_METRICS_TOKEN": "sesame"}
    with Site(tmp_path_factory.mktemp("operating"), webs=1, env=env) as site:
        yield site


@pytest.fixture
def site(own_site):
    for part in reversed(own_site.parts):
        part.start()
    wait_until(lambda: health(own_site)[0] == 200)
    return own_site


def health(site):
    reply = Visitor().request(f"{site.url}/healthz")
    return reply.status, json.loads(reply.text)


def play_round(tab):
    while (form := tab.until(lambda page: page.form()).form())["do"] == "move":
        assert tab.refusal_of(form) == ""


def test_metrics_are_for_the_tokens_bearer_and_count_real_play(site, new_app):
    code, [ann] = seat_people(site.urls, 1)
    url = f"{site.url}/metrics"
    assert ann.request(url).status == ann.request(url, Authorization="Bearer no").status == 404
    unset = new_app().test_client()
    assert unset.get("/metrics", headers={"Authorization": "Bearer None"}).status_code == 404

    def read():
        families = text_string_to_metric_families(
            ann.request(url, Authorization="Bearer sesame").text
        )
        return {sample.name: sample.value for family in families for sample in family.samples}

    before = read()
    with Tab(ann, site.url, code) as tab:
        play_round(tab)
        assert read()["hearts_move_seconds_count"] == before["hearts_move_seconds_count"] + 14
        wait_until(lambda: read()["hearts_sockets"] == 1)
        wait_until(lambda: read()["hearts_bot_lateness_seconds_count"] >= 42)
    wait_until(lambda: read()["hearts_sockets"] == 0)
    ann.start_table(site.url)
    assert read()["hearts_tables"] == before["hearts_tables"] + 1


def test_healthz_reports_a_missing_worker(site):
    site.workers[0].stop()
    assert site.workers[0].popen.returncode == 0
    site.redis.client.delete("hearts:pulse")  # As it would by itself, a few seconds later.
    assert health(site) == (503, {"redis": True, "worker": False})


@pytest.mark.parametrize("trouble", ["down", "full"])
def test_without_redis_players_see_reconnecting_and_then_play_on(site, trouble):
    code, [ann] = seat_people(site.urls, 1)
    with Tab(ann, site.url, code) as tab:
        hand = tab.until(lambda page: page.hand).hand
        site.redis.kill() if trouble == "down" else site.redis.client.config_set("maxmemory", 1)
        assert tab.closing_code() == socket.RESTARTING
    page = ann.request(f"{site.url}/t/{code}")
    assert (page.status, page.headers["Refresh"]) == (503, "2")
    assert "Reconnecting" in page.text
    assert health(site)[0] == 503
    assert ann.request(f"{site.url}/rules").status == 200

    site.redis.start()
    site.redis.client.config_set("maxmemory", 0)
    wait_until(lambda: health(site)[0] == 200)
    with Tab(ann, site.url, code) as tab:
        assert tab.until(lambda page: page.hand).hand == hand
        play_round(tab)
    assert "Traceback" not in site.output()


def test_a_graceful_stop_tells_sockets_to_come_back_and_marks_people_away(site):
    code, [ann] = seat_people(site.urls, 1)
    with Tab(ann, site.url, code) as tab:
        tab.read()
        site.webs[0].stop()
        assert tab.closing_code() == socket.RESTARTING
    wait_until(lambda: Service(Store(site.redis.client)).view(code, "").table.chairs[0].away)


@pytest.mark.parametrize("damage", ["bytes", "type"])
def test_an_unreadable_room_is_left_as_it_is_and_stops_no_other(site, damage):
    redis = site.redis.client
    (broken, [bob]), (code, [ann]) = seat_people(site.urls, 1), seat_people(site.urls, 1)
    if damage == "bytes":
        redis.hset(room_key(broken), "room", b"\x01\xc1")
    else:
        redis.set(room_key(broken), "not a hash")
    redis.zadd("hearts:deadlines", {broken: 0})
    stored = redis.dump(room_key(broken))
    assert "cannot be opened" in bob.request(f"{site.url}/t/{broken}", {"do": "leave"}).text
    assert bob.request(f"{site.url}/").status == 200
    with Tab(bob, site.url, broken) as tab:
        assert tab.closing_code() == socket.NO_SUCH_TABLE
    with Tab(ann, site.url, code) as tab:
        play_round(tab)
    assert redis.dump(room_key(broken)) == stored
    assert site.output().count(f"Table {broken} cannot be read") == 1


def test_a_bug_is_logged_without_the_cards_chat_or_cookie_around_it(new_app, monkeypatch, caplog):
    client = new_app().test_client()
    code = start_table(client)
    client.post(f"/t/{code}", data={"do": "start"})

    def fail(room, command, _):
        raise KeyError(room, command)

    monkeypatch.setattr("hearts.rooms.transition.apply", fail)
    for form in ({"do": "say", "text": "my secret"}, {"do": "move", "decision": "1", "card": "QS"}):
        response = client.post(f"/t/{code}?key=private", data=form)
        assert response.status_code == 500
        assert "KeyError" not in response.text
    assert caplog.text.count("pages.act failed") == 2
    assert not cards_named(caplog.text)
    assert not re.search("my secret|private", caplog.text.replace("/private/", ""))
    assert client.get_cookie("hearts_player").value not in caplog.text
