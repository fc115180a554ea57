"""Counts a level's choices that a long search prices far below the best, and prints each.

python -m benchmarks.blunders hard --rounds 500
"""

from collections import Counter
from random import Random

import click
from tqdm import tqdm

from hearts.bots import levels
from hearts.bots.blunders import far_better
from hearts.bots.position import equal_option, likely_passes, opinion_of, state_of
from hearts.bots.state import lowest, options
from hearts.game.round import Round, shuffled_hands
from hearts.lab.protocol import codes
from hearts.level import Level
from hearts.rules.cards import CODES, PENALTY_CARDS, SEATS, Cards, members
from hearts.rules.house import STANDARD
from hearts.rules.passing import direction_for
from hearts.view import SeatView

BLUNDER_POINTS = 5
LOOKS = ((8, 2), (64, 3), (1024, BLUNDER_POINTS))


def cost_of(view: SeatView, chosen: Cards, seed: int) -> tuple[float, Cards] | None:
    """The points that a blunder gave away, and the better choice."""
    state = state_of(view)
    if view.must_pass:
        rivals = [cards for cards in likely_passes(state, 3) if cards != chosen]
    else:
        same = equal_option(state, lowest(chosen))
        rivals = [1 << card for card in members(options(state)) if card != same]
    costs = far_better(state, opinion_of(state).holders, chosen, rivals, LOOKS, seed)
    return max(((cost, rival) for rival, cost in costs.items()), default=None)


def situation(view: SeatView) -> str:
    takers = [seat for seat in SEATS if view.public.tricks.taken[seat] & PENALTY_CARDS]
    if not takers:
        return "no points taken"
    if len(takers) > 1:
        return "no moon possible"
    return "own moon possible" if takers == [view.seat] else "another's moon possible"


def described(view: SeatView) -> str:
    plays = [f"{seat}:{CODES[card]}" for seat, card in view.public.tricks.plays]
    tricks = " / ".join(" ".join(plays[start : start + 4]) for start in range(0, len(plays), 4))
    return f"seat {view.seat} holding {' '.join(codes(view.hand))} after {tricks or 'the deal'}"


@click.command(help=__doc__)
@click.argument("level", type=click.Choice(Level, case_sensitive=False))
@click.option("--rounds", type=click.IntRange(min=1), default=500, help="It plays all four seats.")
@click.option("--seed", default=0)
def main(level: Level, rounds: int, seed: int) -> None:
    random, moves, blunders = Random(seed), 0, Counter[str]()
    for number in tqdm(range(rounds), disable=None):
        played = Round.deal(shuffled_hands(random), direction_for(number, STANDARD))
        while played.to_move:
            view = played.view(played.to_move[0])
            chosen = levels.choose(view, level, random.getrandbits(32))
            played, moves = played.move(view.seat, chosen), moves + 1
            if found := cost_of(view, chosen, random.getrandbits(32)):
                blunders[situation(view)] += 1
                made, better = (" ".join(codes(cards)) for cards in (chosen, found[1]))
                tqdm.write(f"{found[0]:.1f} points: {made} for {better}, {described(view)}")
    click.echo(
        f"{level}: {blunders.total()} of {moves:,} moves cost {BLUNDER_POINTS} points or more"
    )
    for name, number in blunders.most_common():
        click.echo(f"{number:6} with {name}")


if __name__ == "__main__":
    main()
