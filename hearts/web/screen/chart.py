"""The geometry of the chart of the race to the target."""

from collections.abc import Sequence
from typing import NamedTuple

from hearts.rules.cards import SEATS
from hearts.view import RoundResult

LEFT, RIGHT, TOP, BOTTOM = 30, 296, 12, 132
_BADGE = 17  # The height that each line's end label needs.


class Point(NamedTuple):
    x: int
    y: int


class Chart(NamedTuple):
    lines: tuple[tuple[Point, ...], ...]  # By seat, from the start of the game.
    badges: tuple[int, ...]  # The heights of the lines' labels, moved apart where they would meet.
    levels: tuple[tuple[int, int], ...]  # (total, height) of each rule across; the target is last.


def race(results: Sequence[RoundResult], target: int) -> Chart:
    history = [(0, 0, 0, 0), *(result.settlement.totals for result in results)]
    low, high = min(map(min, history)), max(target, *map(max, history))

    def height(total: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (total - low) / (high - low))

    step = (RIGHT - LEFT) / len(results)
    lines = tuple(
        tuple(Point(round(LEFT + n * step), height(row[seat])) for n, row in enumerate(history))
        for seat in SEATS
    )
    levels = tuple((total, height(total)) for total in (0, target // 2, target))
    return Chart(lines, _spread([line[-1].y for line in lines]), levels)


def _spread(heights: list[int]) -> tuple[int, ...]:
    floor = TOP
    for rank, seat in enumerate(sorted(SEATS, key=heights.__getitem__)):
        heights[seat] = min(max(heights[seat], floor), BOTTOM - (3 - rank) * _BADGE)
        floor = heights[seat] + _BADGE
    return tuple(heights)
