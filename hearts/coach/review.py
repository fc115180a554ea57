"""Rated decisions put in order for a reader: one at a time, a round's, and a game's."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hearts.coach import reasons
from hearts.coach.rating import Rating, Verdict, matters
from hearts.rules.cards import Cards
from hearts.view import Decision

COSTLIEST_SHOWN = 3


class Row(NamedTuple):
    cards: Cards  # A pass, or cards that are equally good to play.
    loss: int
    was_chosen: bool


@dataclass(frozen=True, repr=False)
class Finding:
    decision: Decision
    rating: Rating
    names: Sequence[str]

    @property
    def best(self) -> Cards:
        return self.rating.choices[0] if self.rating.played else self.decision.cards

    @property
    def runner_up(self) -> Cards:
        return next(iter(self.rating.choices[1:]), 0)

    @property
    def merit(self) -> str:
        """Of the coach's choice, against the one that was made."""
        rival = self.decision.cards if self.rating.played else self.runner_up
        return reasons.merit(self.decision.view, self.names, self.best, rival) if rival else ""

    @property
    def drawback(self) -> str:
        """Of the choice that was made, against the coach's."""
        return reasons.drawback(self.decision.view, self.names, self.decision.cards, self.best)

    @property
    def rows(self) -> list[Row]:
        rating = self.rating
        return [
            Row(self._with_equals(choice), loss, index == rating.played)
            for index, (choice, loss) in enumerate(zip(rating.choices, rating.losses, strict=True))
        ]

    def _with_equals(self, choice: Cards) -> Cards:
        view = self.decision.view
        if view.must_pass:
            return choice
        next_rated_down = sum(self.rating.choices) & choice - 1
        return view.legal & 2 * choice - 1 & -(1 << next_rated_down.bit_length())


@dataclass(frozen=True, repr=False)
class FirstSight:
    decision: Decision
    best: Cards
    names: Sequence[str]

    @property
    def merit(self) -> str:
        return reasons.merit(self.decision.view, self.names, self.best)


@dataclass(frozen=True, repr=False)
class RoundReview:
    """`ratings` may hold other seats' too: only those of `decisions` are ever read."""

    decisions: Sequence[Decision]
    ratings: Mapping[int, Rating]
    names: Sequence[str]

    @cached_property
    def findings(self) -> dict[int, Finding]:
        rated = (decision for decision in self.decisions if decision.step in self.ratings)
        return {d.step: Finding(d, self.ratings[d.step], self.names) for d in rated}

    @cached_property
    def own(self) -> list[Finding]:
        return [finding for finding in self.findings.values() if not finding.decision.by_bot]

    @cached_property
    def unrated(self) -> dict[int, Decision]:
        worth_rating = (decision for decision in self.decisions if matters(decision.view))
        return {d.step: d for d in worth_rating if d.step not in self.ratings}

    @property
    def own_unrated(self) -> list[int]:
        return [step for step, decision in self.unrated.items() if not decision.by_bot]

    def first_sights(self, choices: Mapping[int, Cards]) -> dict[int, FirstSight]:
        """The coach's unsearched `choices`, for those of these decisions that await a rating."""
        return {
            step: FirstSight(decision, choices[step], self.names)
            for step, decision in self.unrated.items()
            if step in choices
        }

    @property
    def own_count(self) -> int:
        return len(self.own) + len(self.own_unrated)

    @property
    def given_away(self) -> int:
        return sum(finding.rating.given_away for finding in self.own)

    @property
    def costliest(self) -> list[Finding]:
        return costliest(self.own)

    @property
    def finest(self) -> Finding | None:
        """The right choice that was furthest ahead of the next best."""
        right = [f for f in self.own if not f.rating.played and f.rating.lead > 0]
        return max(right, key=lambda finding: finding.rating.lead, default=None)

    @property
    def verdicts(self) -> Counter[Verdict]:
        return tally(self.own)


def costliest(findings: Iterable[Finding]) -> list[Finding]:
    costly = [finding for finding in findings if finding.rating.given_away]
    return sorted(costly, key=lambda finding: -finding.rating.given_away)[:COSTLIEST_SHOWN]


def tally(findings: Iterable[Finding]) -> Counter[Verdict]:
    """Decisions whose choices all came to the same earn nothing."""
    return Counter(finding.rating.verdict for finding in findings if finding.runner_up)


def given_away_a_round(reviews: Iterable[RoundReview]) -> float | None:
    """Over the rounds that are fully rated, in tenths. Luck has no part in it."""
    done = [review.given_away for review in reviews if review.own and not review.own_unrated]
    return sum(done) / len(done) if done else None
