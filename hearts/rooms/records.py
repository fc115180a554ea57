"""Scored rounds, kept apart from the room so that a move costs the same in every game."""

import msgspec

from hearts.game.round import Round
from hearts.rooms.commands import Millis
from hearts.rooms.room import Room, Stage
from hearts.rooms.views import PastRound


class RoundRecord(msgspec.Struct, frozen=True, gc=False, array_like=True):
    public: PastRound
    round: Round
    stood_in: int = 0


def newly_scored(before: Room, after: Room, now: Millis) -> RoundRecord | None:
    was_scored = before.wait.stage is Stage.SHOWING_SCORES
    if after.game is None or was_scored or after.wait.stage is not Stage.SHOWING_SCORES:
        return None
    if after.practice:
        return None
    round_, result = after.game.round, after.game.results[-1]
    public = PastRound(after.games, after.deals, now, round_.rules, after.players, result)
    return RoundRecord(public, round_, after.stood_in)
