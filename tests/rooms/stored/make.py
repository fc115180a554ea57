"""python -m tests.rooms.stored.make: stores a sample of the present format, when it is new.

A released format's sample is never made again: it stands for the rooms on people's servers.
"""

from pathlib import Path

from hearts.rooms import commands, formats
from hearts.rooms.records import newly_scored
from hearts.rooms.views import Phase
from tests.support.rooms import Table

table = Table("Ann", "Bob", jack_of_diamonds="true", target=50).started()
before = table.room
record = newly_scored(before, table.play_until(Phase.SCORE).room, table.now)
table.play_to_next_deal().play_until(lambda: len(table.room.game.round.tricks.record) >= 6)
table.send("Ann", commands.Say("See you after the upgrade"))
for kind, value in (("room", table.room), ("record", record)):
    Path(__file__).with_name(f"{kind}-{formats.FORMAT}.bin").write_bytes(formats.encode(value))
