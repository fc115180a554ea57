"""A finished round, trick by trick."""

from typing import NamedTuple

from hearts.rooms.replays import Replay
from hearts.rules.cards import SEATS, Cards, Seat, mask
from hearts.rules.scoring import card_points
from hearts.rules.tricks import Play, winning_play
from hearts.view import PublicView


class Trick(NamedTuple):
    first: int  # The step of its lead.
    plays: dict[int, Play]  # By step.
    winner: Seat
    points: int
    points_before: tuple[int, ...]


def tricks_of(public: PublicView) -> list[Trick]:
    plays, tricks, so_far = public.tricks.plays, [], [0 for _ in SEATS]
    for first in range(0, len(plays), 4):
        trick = plays[first : first + 4]
        winner = winning_play(trick).seat
        points = card_points(mask(play.card for play in trick), public.rules)
        tricks.append(Trick(first, dict(enumerate(trick, first)), winner, points, tuple(so_far)))
        so_far[winner] += points
    return tricks


def steps_of(public: PublicView, seat: Seat) -> list[int]:
    return [step for step, play in enumerate(public.tricks.plays) if play.seat == seat]


def dealt_to(replay: Replay) -> Cards:
    """The viewer's own hand before the pass."""
    held = mask(play.card for play in replay.public.tricks.plays if play.seat == replay.seat)
    return held & ~replay.received | replay.passed
