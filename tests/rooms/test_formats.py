"""A room stored by any version of the server opens, and plays on."""

from pathlib import Path

import pytest

from hearts.rooms import formats
from hearts.rooms.views import Phase
from tests.support.rooms import Table

STORED = Path(__file__).with_name("stored")
pytestmark = pytest.mark.parametrize("version", range(1, formats.FORMAT + 1))


def test_a_stored_room_plays_on_to_the_end(version):
    table = Table()
    table.room = formats.decode_room((STORED / f"room-{version}.bin").read_bytes())
    view = table.view("Bob")
    assert (view.you.seat, view.table.game.round_number) == (1, 2)
    assert view.table.options.rules.jack_of_diamonds
    assert view.table.log[-1].text == "See you after the upgrade"
    assert table.play_until(Phase.OVER).room.game.results[-1].winners


def test_a_stored_round_can_be_read(version):
    record = formats.decode_record((STORED / f"record-{version}.bin").read_bytes())
    assert [player.name for player in record.public.players[:2]] == ["Ann", "Bob"]
    assert len(record.round.tricks.plays) == 52
