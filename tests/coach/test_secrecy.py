"""The redeal test for the coach: change what somebody may not know, and they get the same bytes."""

from copy import copy
from random import Random

import pytest
from msgspec.structs import replace

from hearts.coach.rating import matters
from hearts.rooms import errands, practice, replays
from hearts.rooms.store import Store
from hearts.rooms.views import Phase
from tests.support.coach import RecordedTable
from tests.support.redeal import redeal


def lookalike(table, name, random):
    """The table with other unseen cards, and in its finished rounds other passes."""
    twin, room, seat = copy(table), table.room, table.you(name).seat
    round_, shuffle = redeal(room.game.round, seat, random)
    held = tuple((bot, shuffle(cards)) for bot, cards in room.wait.held)
    twin.room = replace(room, game=replace(room.game, round=round_)).with_wait(held=held)
    twin.records = [replace(r, round=redeal(r.round, seat, random)[0]) for r in table.records]
    return twin


def compare_hints(study):
    table, random, compared = RecordedTable("Ann", seed=2).started(), Random(1), set()
    while len(compared) < 5:
        if table.you("Ann").decision and matters(table.you("Ann").cards):
            twin = lookalike(table, "Ann", random)
            assert twin.room.game != table.room.game
            hint = study(table).hint("Ann")
            assert hint.text == study(twin).hint("Ann").text, "leak"
            compared.add(hint.text)
        table.step()


def all_that_is_shown(desk, table, name):
    """With Bob's own review done first, since the notebook is shared."""
    desk.finished("Bob", "review/1")
    for step in range(4, 12):
        desk.finished(name, "review/1", step=step)
    shown = [desk.finished(name, "review/1"), desk.finished(name, "played/1")]
    for step, play in enumerate(table.records[0].round.tricks.plays):
        if play.seat == table.you(name).seat:
            code = desk.post(name, f"practice/1/{step}").location.rpartition("/")[2]
            shown.append(Store(desk.redis).load(code).room.game)
    return shown


def compare_reviews(study, name="Ann"):
    table = RecordedTable("Ann", "Bob", seed=2).started().play_until(Phase.SCORE)
    table.play_to_next_deal()
    twin = lookalike(table, name, Random(1))
    assert twin.records[0].round.passes != table.records[0].round.passes
    shown = all_that_is_shown(study(table), table, name)
    assert shown[0].count("Rated from the bot’s own cards") >= 2
    assert shown == all_that_is_shown(study(twin), twin, name), "leak"


def test_a_hint_depends_on_its_askers_view_alone(study):
    compare_hints(study)


@pytest.mark.parametrize("name", ["Ann", "a watcher"])
def test_no_review_or_practice_table_depends_on_other_players_passes(study, name):
    compare_reviews(study, name)


def peek(store, code, seat, _):
    round_ = store.load(code).room.game.round
    return replace(round_.view(seat), hand=round_.hands[(seat + 1) % 4])


def real_position(finished, seat, step):
    return next(r for r, *_ in list(finished.history())[4:] if len(r.tricks.record) == step)


@pytest.mark.parametrize(
    ("module", "function", "leaky", "compare"),
    [
        (errands, "view_to_advise", peek, compare_hints),
        (replays, "_as_if_unpassed", lambda view: view, compare_reviews),
        (practice, "_position", real_position, compare_reviews),
    ],
)
def test_a_coach_that_knows_too_much_is_caught(
    study, monkeypatch, module, function, leaky, compare
):
    monkeypatch.setattr(module, function, leaky)
    with pytest.raises(AssertionError, match=r"^leak"):
        compare(study)
