"""python -m benchmarks.drill: prints one line of JSON, and fails if a promise was broken."""

import asyncio
import gc
import json
import sys
import tempfile
import time
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path
from random import Random

import click

from benchmarks.client import seat_people
from benchmarks.drill.audit import FINDINGS, audit
from benchmarks.drill.faults import Fault, Faults
from benchmarks.drill.players import Player, Table
from benchmarks.drill.relay import Relay
from benchmarks.processes import RedisServer, Site
from hearts.rooms.store import Store

GIVE_UP_SECONDS = 60


class Drill:
    def __init__(self, site: Site, relay: Relay, random: Random) -> None:
        self.site, self.relay, self.random = site, relay, random
        self.tables: list[Table] = []
        self.players: list[Player] = []
        self.waves: list[tuple[float, float, str]] = []  # Start, end and names.
        self.suffered: Counter[str] = Counter()

    def seat(self, count: int, think: float) -> None:
        """Tables of one to four people, who are spread over both web servers."""
        urls = self.site.urls
        for number in range(count):
            code, visitors = seat_people(urls, 4 - number % 4)
            table = Table(code)
            for visitor in visitors:
                sites, random = self.random.sample(urls, 2), Random(self.random.random())
                table.players.append(Player(visitor, sites, table, random, think))
            self.tables.append(table)
            self.players += table.players

    async def suffer(self, count: int, long_faults: bool) -> None:
        faults = Faults(self.site, self.relay, self.players, self.random, long_faults)
        waves = _waves(faults.by_target(), self.random)
        await self._until(lambda table: bool(table.moved_at))
        while self.suffered.total() < count:
            wave, began = next(waves), time.monotonic()
            await asyncio.gather(*(fault() for fault in wave.values()))
            ended = time.monotonic()
            self.suffered.update(list(wave))
            self.waves.append((began, ended, " + ".join(wave)))
            click.echo(f"{self.suffered.total()}: {self.waves[-1][2]}", err=True)
            await self._until(lambda table: table.moved_at[-3:][0] > self.waves[-1][1])

    async def finish_games(self) -> None:
        for player in self.players:
            player.play_again, player.think = False, 0
        for _ in range(2):  # A "Play again" may still have been on its way.
            await self._until(lambda table: all(p.page.phase == "over" for p in table.players))
            await asyncio.sleep(1)

    async def _until(self, done: Callable[[Table], bool]) -> None:
        began = time.monotonic()
        while waiting := [table for table in self.tables if not done(table)]:
            for worker in self.site.workers:
                worker.start()  # One that began while Redis was away has refused to run.
            for table in waiting:
                if time.monotonic() - max([began, *table.moved_at[-1:]]) > GIVE_UP_SECONDS:
                    raise click.ClickException(f"Table {table.code} is stuck.")
            await asyncio.sleep(0.05)

    def longest_stall(self) -> tuple[float, str]:
        """The longest that any table then stood still once a fault had ended, and which fault."""
        starts = [began for began, _, _ in self.waves]
        stalls = []
        for table in self.tables:
            for before, after in pairwise(table.moved_at):
                if wave := bisect(starts, after):
                    _, ended, names = self.waves[wave - 1]
                    stalls.append((round(after - max(before, ended), 2), names))
        return max(stalls)


def _waves(by_target: dict[str, dict[str, Fault]], random: Random) -> Iterator[dict[str, Fault]]:
    """Up to one fault for each target at a time. Every kind is suffered before any is repeated."""
    while True:
        size = max(map(len, by_target.values()))
        waves: list[dict[str, Fault]] = [{} for _ in range(size)]
        for faults in by_target.values():
            for wave, name in zip(random.sample(waves, len(faults)), faults, strict=True):
                wave[name] = faults[name]
        yield from waves


async def run(folder: Path, tables: int, faults: int, seed: int, quick: bool) -> dict[str, object]:
    with ExitStack() as cleanup:
        redis = RedisServer(folder)
        cleanup.callback(redis.kill)
        relay = Relay(redis.port)
        env = {"HEARTS_REDIS": relay.start()}
        site = Site(folder, workers=2, pause_scale=0 if quick else 0.2, env=env, redis_server=redis)
        drill = Drill(await asyncio.to_thread(cleanup.enter_context, site), relay, Random(seed))
        await asyncio.to_thread(drill.seat, tables, 0.02 if quick else 0.4)
        playing = [asyncio.create_task(player.run()) for player in drill.players]
        gc.disable()  # Scanning the evidence would pause the clients, and count as a stall.
        await drill.suffer(faults, long_faults=not quick)
        await drill.finish_games()
        found: Counter[str] = Counter()
        for table in drill.tables:
            found.update(audit(table, Store(redis.client)))
        for task in playing:
            task.cancel()
        stall, cause = drill.longest_stall()
        return {
            "tables": tables,
            "faults": drill.suffered.total(),
            **found,
            **{finding: found[finding] for finding in FINDINGS},
            "tracebacks": site.output().count("Traceback"),
            "longest_stall_s": stall,
            "longest_stall_after": cause,
            "faults_by_kind": dict(sorted(drill.suffered.items())),
        }


@click.command()
@click.option("--tables", type=click.IntRange(1, 500), default=100, show_default=True)
@click.option("--faults", type=click.IntRange(1, 2000), default=200, show_default=True)
@click.option("--seed", default=1, show_default=True, help="Chooses the faults, not the deals.")
@click.option("--quick", is_flag=True, help="No pauses, no long faults and no limit on stalls.")
@click.option("--logs", type=click.Path(path_type=Path), help="A new folder to keep the logs in.")
def main(tables: int, faults: int, seed: int, quick: bool, logs: Path | None) -> None:
    """Play whole games on loopback while the servers are killed, frozen and cut off."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = (logs or Path(scratch) / "site").absolute()
        folder.mkdir(parents=True)
        result = asyncio.run(run(folder, tables, faults, seed, quick))
    click.echo(json.dumps(result))
    stuck = not quick and float(str(result["longest_stall_s"])) > 5
    sys.exit(stuck or any(result[finding] for finding in FINDINGS))


if __name__ == "__main__":
    main()
