"""python -m benchmarks.aging: what a table costs as its games add up."""

import asyncio
import json
from typing import cast

from benchmarks.crowd import Crowd, gathered
from benchmarks.served import Served, serving

GAMES, COMPARED = 50, 5  # One game is too short for the system's CPU clock.


async def play_games(server: Served, crowd: Crowd, games: int) -> int:
    """Gives the microseconds of CPU that a move took."""
    before = sum(server.cpu_seconds().values())
    crowd.take_tally()
    for _ in range(games):
        await crowd.play_a_game()
    return round(1e6 * (sum(server.cpu_seconds().values()) - before) / crowd.tally.cards)


def stored_bytes(server: Served, code: str) -> int:
    """The table's own keys, and its players' lists of tables."""
    keys = [
        *server.redis.scan_iter(f"hearts:*:{code}*"),
        *server.redis.scan_iter("hearts:tables:*"),
    ]
    return sum(cast(int, server.redis.memory_usage(key, samples=0)) for key in keys)


async def measure(server: Served) -> dict[str, int]:
    async with gathered(server.url, tables=1, people=4, think=0) as crowd:
        code = crowd.players[0].code
        await play_games(server, crowd, 1)
        one_game = stored_bytes(server, code)
        early = await play_games(server, crowd, COMPARED)
        await play_games(server, crowd, GAMES - 2 * COMPARED - 1)
        late = await play_games(server, crowd, COMPARED)
        sent = round(crowd.tally.bytes / crowd.tally.cards)
    return {
        "bytes_after_one_game": one_game,
        "bytes_for_each_further_game": (stored_bytes(server, code) - one_game) // (GAMES - 1),
        "cpu_us_per_move_in_games_2_to_6": early,
        "cpu_us_per_move_in_games_46_to_50": late,
        "bytes_sent_per_move_in_those_games": sent,
    }


if __name__ == "__main__":
    with serving("--pause-scale=0") as served:
        served.wait_for_compiler()
        print(json.dumps(asyncio.run(measure(served))))
