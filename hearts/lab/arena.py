"""Duplicate play: each deal, or each game's run of deals, is replayed with the seats swapped."""

import signal
from collections.abc import Iterator
from functools import cache, partial
from multiprocessing import get_context
from random import Random

import msgspec
from msgspec.structs import replace

from hearts.game.game import Game
from hearts.game.round import IllegalMove, Round, shuffled_hands
from hearts.lab.players import Player, PlayerFailed, player_for
from hearts.rules.cards import SEATS
from hearts.rules.house import STANDARD, HouseRules
from hearts.rules.passing import direction_for

# For each replay, the side (0 for A, 1 for B) in each seat.
SEATINGS = {
    "2v2": ((0, 1, 0, 1), (1, 0, 1, 0)),
    "1v3": ((0, 1, 1, 1), (1, 0, 1, 1), (1, 1, 0, 1), (1, 1, 1, 0)),
}


class Match(msgspec.Struct, frozen=True):
    names: tuple[str, str]
    seating: str = "2v2"
    games: bool = False
    hide_totals: bool = False  # From side B.
    rules: HouseRules = STANDARD
    seed: int = 0


class Tally(msgspec.Struct, array_like=True):
    """One side's sums over the replays of one deal."""

    rounds: int = 0  # Counted once for each of its players.
    points: int = 0
    moons: int = 0
    wins: float = 0  # Its share of the replays' wins.
    moves: int = 0
    seconds: float = 0


type Duplicate = tuple[Tally, Tally]


def play(match: Match, numbers: range, jobs: int) -> Iterator[Duplicate]:
    """The results in order, whatever the number of processes."""
    ignore_interrupts = (signal.SIGINT, signal.SIG_IGN)
    with get_context("spawn").Pool(jobs, signal.signal, ignore_interrupts) as pool:
        yield from pool.imap(partial(play_duplicate, match), numbers)


@cache
def _player(name: str, side: int) -> Player:
    return player_for(name)


def play_duplicate(match: Match, number: int) -> Duplicate:
    tallies, seatings = (Tally(), Tally()), SEATINGS[match.seating]
    for sides in seatings:
        random = Random(f"{match.seed} {number}")
        if match.games:
            game = Game.start(shuffled_hands(random), match.rules)
        else:
            direction = direction_for(number, match.rules)
            game = Game(Round.deal(shuffled_hands(random), direction, match.rules))
        while True:
            finished = _play_round(game.round, match, sides, tallies, random.getrandbits(32))
            game = replace(game, round=finished).scored()
            result = game.results[-1]
            for seat in SEATS:
                tallies[sides[seat]].rounds += 1
                tallies[sides[seat]].points += result.settlement.points[seat]
                tallies[sides[seat]].moons += result.moon == seat
            if game.over or not match.games:
                break
            game = game.next_round(shuffled_hands(random))
        winners = result.winners if match.games else result.medallists
        for seat in winners:
            tallies[sides[seat]].wins += 1 / len(winners) / len(seatings)
    return tallies


def _play_round(
    played: Round, match: Match, sides: tuple[int, ...], tallies: Duplicate, seed: int
) -> Round:
    while played.to_move:
        seat = played.to_move[0]
        side, view = sides[seat], played.view(seat)
        if side and match.hide_totals:
            view = replace(view, public=replace(view.public, totals=None, playing_off=False))
        move_seed = seed + len(played.tricks.record)
        cards, seconds = _player(match.names[side], side).choose(view, move_seed)
        tallies[side].moves += 1
        tallies[side].seconds += seconds
        try:
            played = played.move(seat, cards)
        except IllegalMove as error:
            raise PlayerFailed(f"{match.names[side]!r} made an illegal move: {error}") from None
    return played
