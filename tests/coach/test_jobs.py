"""Requests, jobs and what they store, on a real Redis."""

import re

import pytest

from hearts.bots import levels
from hearts.rooms import errands
from hearts.rooms.errands import HINTS
from hearts.rooms.store import DAY, room_key
from hearts.rooms.views import Phase
from hearts.web import limits
from hearts.web.coach import hints
from tests.support.coach import RecordedTable
from tests.support.scenes import at_turn
from worker import bot_turns

UNFINISHED = "data-unfinished"


def scored(*names, **options):
    return RecordedTable(*names or ["Ann"], seed=3, **options).started().play_until(Phase.SCORE)


def rated(page):
    return int(re.search(r'<progress value="(\d+)"', page)[1])


def lapse(desk):
    (lease,) = desk.redis.keys("hearts:errand:*")
    assert 0 < desk.redis.pttl(lease) <= 5000
    desk.redis.delete(lease)


def test_a_review_shows_its_progress_and_is_worked_out_once(study):
    desk = study(scored())
    assert rated(desk.post("Ann", "review/1").text) == 0
    desk.post("Ann", "review/1")
    assert desk.jobs().count == 1
    desk.work(most=2)
    assert rated(desk.post("Ann", "review/1").text) == 2
    assert UNFINISHED not in desk.finished("Ann", "review/1")
    assert UNFINISHED not in desk.post("Ann", "played/1").text
    assert desk.jobs().count == 0
    assert not desk.redis.keys("hearts:errand:*")


def test_a_lost_job_is_replaced_and_a_late_one_does_not_double_the_work(study):
    whole = study(scored()).finished("Ann", "review/1")
    desk = study(scored())
    desk.post("Ann", "review/1")
    desk.jobs().empty()
    lapse(desk)
    desk.post("Ann", "review/1")
    lapse(desk)
    desk.post("Ann", "review/1")
    desk.work(most=2)
    assert desk.jobs().count == 1
    assert desk.finished("Ann", "review/1") == whole


def test_a_review_gives_way_to_a_waiting_bot_and_comes_to_the_same_figures(study):
    whole = study(scored()).finished("Ann", "review/1")
    desk = study(scored())
    decisions = int(re.search(r'max="(\d+)"></progress', desk.post("Ann", "review/1").text)[1])
    desk.jobs(bot_turns.QUEUE).enqueue(print)
    desk.work(most=decisions)
    assert rated(desk.post("Ann", "review/1").text) < decisions
    assert desk.finished("Ann", "review/1") == whole


def test_while_the_search_compiles_the_network_advises(study, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(levels, "search_ready", lambda: False)
        patch.setattr("hearts.bots.search.outcomes", None)
        assert study(RecordedTable("Ann").started()).hint("Ann").text.count('class="pip') == 3
        desk = study(scored())
        desk.post("Ann", "review/1")
        desk.work(most=1)
        assert desk.jobs().count == 0
        assert "At first sight" in desk.post("Ann", "review/1").text
    desk.redis.delete(*desk.redis.keys("hearts:errand:*"))
    page = desk.finished("Ann", "review/1")
    assert "At first sight" not in page
    assert UNFINISHED not in page


def test_a_reviewed_game_is_small_and_does_not_outlast_its_table(study):
    table = RecordedTable("Ann", seed=1, target=50).started().play_until(Phase.OVER)
    desk = study(table)
    desk.redis.expire(room_key(desk.code), 500)
    assert UNFINISHED not in desk.finished("Ann", "played/1")
    (key,) = desk.redis.keys("hearts:reviews:*")
    assert desk.redis.memory_usage(key, samples=0) < 300 * len(table.records)
    assert 0 < desk.redis.ttl(key) <= 500


def test_only_a_finished_round_is_shown_and_only_to_those_who_may_watch(study):
    desk = study(scored(watchers=False).play_to_next_deal())
    for path in ("review/2", "played/2", "review/0", "review/" + "9" * 30):
        assert desk.post("Ann", path).text == "Only a finished round can be reviewed."
    assert desk.post("Ann", "practice/2/0").status_code == 403
    assert desk.post("Eve", "review/1").text == "This table does not allow watchers."
    assert desk.jobs().count == 0


def test_asking_about_another_persons_move_rates_nothing(study):
    desk = study(scored("Ann", "Bob"))
    bobs = [
        step
        for step, play in enumerate(scored("Ann", "Bob").records[0].round.tricks.plays)
        if play.seat == 1
    ]
    for step in (*bobs, 53, 54, "QS"):
        assert desk.post("Eve", "review/1", step=step).status_code == 200
    assert desk.jobs().count == 0


def test_past_a_limit_what_is_rated_still_shows_and_the_rest_says_why_it_waits(study, monkeypatch):
    desk = study(scored())
    desk.redis.set("hearts:limit:reviews:127.0.0.1", limits.REVIEWS.most)
    assert limits.REVIEWS.refusal in desk.post("Ann", "review/1").text
    desk.redis.delete("hearts:limit:reviews:127.0.0.1")
    monkeypatch.setattr(errands, "MOST_WAITING", 0)
    assert "The coach is very busy" in desk.post("Ann", "review/1").text
    assert desk.jobs().count == 0


def test_practice_tables_are_counted_and_kept_for_a_day(study):
    table = scored()
    desk, step = study(table), [play.seat for play in table.records[0].round.tricks.plays].index(0)
    code = desk.post("Ann", f"practice/1/{step}").location.rpartition("/")[2]
    assert 0 < desk.redis.ttl(room_key(code)) <= DAY
    desk.redis.incrby("hearts:limit:practice:127.0.0.1", limits.PRACTICE_TABLES.most - 1)
    assert desk.post("Ann", f"practice/1/{step}").status_code == 429


@pytest.mark.parametrize(
    ("hints_on", "name", "decision", "refusal"),
    [
        (False, "Ann", None, "Hints are off at this table."),
        (True, "Eve", None, "You hold no cards at this table."),
        (True, "Bob", None, "That choice has already been made."),
        (True, "Ann", "1.p", "That choice has already been made."),
    ],
)
def test_a_hint_is_only_for_your_own_decision_in_hand(study, hints_on, name, decision, refusal):
    table = at_turn(RecordedTable("Ann", "Bob", hints=hints_on).started(), after_cards=4)
    desk = study(table)
    desk.hint("Ann")
    assert desk.post(name, "hint", decision=decision or table.you("Ann").decision).text == refusal


def test_a_hint_whose_decision_has_passed_is_not_worked_out(study, monkeypatch):
    desk = study(RecordedTable("Ann").started())
    monkeypatch.setattr(hints, "PATIENCE_SECONDS", 1)
    assert desk.post("Ann", "hint", decision="1.p").text == "The coach did not answer. Try again."
    assert desk.jobs(HINTS).count > 0
    desk.scene.move("Ann")
    desk.work(HINTS)
    assert not desk.redis.keys("hearts:hint:*")
