"""What an arena's results come to, with 95% intervals."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from hearts.lab.arena import Duplicate, Match, Tally


class Estimate(NamedTuple):
    value: float
    errors: list[float]  # Each duplicate's part in the error. Duplicates are independent.

    @property
    def margin(self) -> float:
        number = len(self.errors)
        if number < 2:
            return math.inf
        # Student's t, to within 2% from six results up.
        quantile = 1.96 + 2.4 / (number - 1) + 3 / (number - 1) ** 2
        return quantile * math.sqrt(sum(e * e for e in self.errors) * number / (number - 1))

    def less(self, other: Estimate) -> Estimate:
        errors = [mine - theirs for mine, theirs in zip(self.errors, other.errors, strict=True)]
        return Estimate(self.value - other.value, errors)

    def __str__(self) -> str:
        return f"{self.value:.2f} ±{self.margin:.2f}"


def ratio(pairs: Sequence[tuple[float, float]]) -> Estimate:
    """The sum of the first of each pair over the sum of the second."""
    below = sum(under for _, under in pairs)
    value = sum(over for over, _ in pairs) / below
    return Estimate(value, [(over - value * under) / below for over, under in pairs])


_MEASURES: dict[str, Callable[[Tally], tuple[float, float]]] = {
    "points a round": lambda tally: (tally.points, tally.rounds),
    "wins in 100": lambda tally: (100 * tally.wins, 1),
    "moons in 100 rounds": lambda tally: (100 * tally.moons, tally.rounds),
    "ms a move": lambda tally: (1000 * tally.seconds, tally.moves),
}


def report(match: Match, results: Sequence[Duplicate]) -> str:
    unit = "games" if match.games else "deals"
    lines = [f"A: {match.names[0]}", f"B: {match.names[1]}"]
    lines += [f"{len(results):,} duplicate {unit}, {match.seating}, with 95% intervals", ""]
    lines.append(f"{'':20}{'A':>16}{'B':>16}")
    figures = {}
    for name, measure in _MEASURES.items():
        a, b = figures[name] = [ratio([measure(r[side]) for r in results]) for side in (0, 1)]
        lines.append(f"{name:20}{a!s:>16}{b!s:>16}")
    a, b = figures["points a round"]
    return "\n".join([*lines, "", f"A's lead: {b.less(a)} points per player per round"])
