"""python -m benchmarks.coach.accuracy: is the coach right? The same seed gives the same figures."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from math import sqrt
from random import Random

import click
from msgspec.structs import replace
from tqdm import tqdm

from hearts.bots import levels, search
from hearts.bots.worth import lead
from hearts.coach.judge import Judgement
from hearts.coach.rating import Rating, Verdict, matters
from hearts.game.game import Game, result_of
from hearts.game.round import Round, shuffled_hands
from hearts.lab.report import ratio
from hearts.level import Level
from hearts.rules.cards import Cards, Seat, mask, members
from hearts.rules.house import STANDARD
from hearts.view import SeatView

MIXED = (Level.EASY, Level.EXPERT, Level.MEDIUM, Level.EXPERT)
EXPERTS = (Level.EXPERT,) * 4
MISTAKES = (Verdict.MISTAKE, Verdict.BLUNDER)

BLUNDER_POINTS = 3
# A short search weeds out harmless choices. Neither search uses any of the coach's seeds.
SHORT_DEALS, SHORT_POINTS, LONG_DEALS = 100, 2, 4000
SHORT_SEED, LONG_SEED = 1000, 2000


def play_out(round_: Round, table: Sequence[Level], random: Random) -> Round:
    while round_.to_move:
        seat = round_.to_move[0]
        cards = levels.choose(round_.view(seat), table[seat], random.getrandbits(31))
        round_ = round_.move(seat, cards)
    return round_


def rounds(table: Sequence[Level], random: Random) -> Iterator[tuple[Round, Sequence[Level]]]:
    """Of whole games, so that the totals count as they do at a table. Each game has new seats."""
    while True:
        seated, game = random.sample(table, 4), Game.start(shuffled_hands(random), STANDARD)
        while True:
            game = replace(game, round=play_out(game.round, seated, random)).scored()
            yield game.round, seated
            if game.over:
                break
            game = game.next_round(shuffled_hands(random))


def choices_in(round_: Round) -> Iterator[tuple[Round, Seat, Cards]]:
    return (move for move in round_.history() if matters(move[0].view(move[1])))


def skill(number: int, random: Random) -> dict[str, object]:
    """Review every seat of a table of easy, medium and two expert bots."""
    given_away: dict[Level, list[float]] = defaultdict(list)
    experts: list[Rating] = []
    for round_, seated in tqdm(islice(rounds(MIXED, random), number), "skill", number):
        rated: dict[Seat, list[Rating]] = defaultdict(list)
        for before, seat, cards in choices_in(round_):
            rated[seat].append(Judgement(before.view(seat), cards).settle())
        for seat, ratings in rated.items():
            given_away[seated[seat]].append(sum(rating.given_away for rating in ratings) / 10)
            if seated[seat] is Level.EXPERT:
                experts += [rating for rating in ratings if len(rating.losses) > 1]
    return {
        "given_away_a_round": {level: mean(given_away[level]) for level in dict.fromkeys(MIXED)},
        "expert_called_mistake": share([rating.verdict in MISTAKES for rating in experts]),
        "expert_called_inaccuracy_or_worse": share([rating.is_fault for rating in experts]),
    }


def blunders(number: int, random: Random) -> dict[str, object]:
    """In rounds between experts, try one random other choice in place of each decision."""
    found: list[tuple[Rating, float, float]] = []
    for round_, _ in tqdm(islice(rounds(EXPERTS, random), number), "blunders", number):
        for before, seat, cards in choices_in(round_):
            view = before.view(seat)
            planted = another_choice(view, cards, random)
            if cost(view, cards, planted, SHORT_SEED, SHORT_DEALS) < SHORT_POINTS:
                continue
            if (points := cost(view, cards, planted, LONG_SEED, LONG_DEALS)) >= BLUNDER_POINTS:
                really = really_cost(before, seat, cards, planted, random)
                found.append((Judgement(view, planted).settle(), points, really))
    ratings, searched, real = zip(*found, strict=True)
    return {
        "blunders_called_mistake": share([rating.verdict in MISTAKES for rating in ratings]),
        "their_cost_by_the_coach": mean([rating.loss / 10 for rating in ratings]),
        "their_cost_by_the_long_search": mean(searched),
        "their_cost_played_out_on_the_real_deal": mean(real),
    }


def another_choice(view: SeatView, cards: Cards, random: Random) -> Cards:
    while (other := mask(random.sample(members(view.legal), cards.bit_count()))) == cards:
        pass
    return other


def cost(view: SeatView, right: Cards, wrong: Cards, seed: int, deals: int) -> float:
    results = search.outcomes(view, seed, deals, [right, wrong]).lead
    return float((results[0] - results[1]).mean())


def really_cost(before: Round, seat: Seat, right: Cards, wrong: Cards, random: Random) -> float:
    """A check that owes nothing to sampled deals or to the rollout network."""
    ends = (play_out(before.move(seat, c), [Level.HARD] * 4, random) for c in (right, wrong))
    after_right, after_wrong = (lead(result_of(end).settlement.points, seat) for end in ends)
    return after_right - after_wrong


def mean(values: Sequence[float]) -> str:
    return f"{ratio([(value, 1) for value in values])} (n={len(values)})"


def share(hits: Sequence[bool]) -> str:
    """With Wilson's 95% interval."""
    found, total, z = sum(hits), len(hits), 1.96
    middle = (found + z**2 / 2) / (total + z**2)
    reach = z * sqrt(found * (total - found) / total + z**2 / 4) / (total + z**2)
    return f"{found} of {total}: {found / total:.1%} ({middle - reach:.1%} to {middle + reach:.1%})"


@click.command()
@click.option("--skill-rounds", default=30, help="0 skips this part.")
@click.option("--blunder-rounds", default=20, help="0 skips this part.")
@click.option("--seed", default=1)
def main(skill_rounds: int, blunder_rounds: int, seed: int) -> None:
    for part, number in ((skill, skill_rounds), (blunders, blunder_rounds)):
        if number > 0:
            click.echo(json.dumps(part(number, Random(seed)), indent=2, ensure_ascii=False))


if __name__ == "__main__":
    main()
