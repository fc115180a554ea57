"""python -m benchmarks.load: real sockets play real games against `hearts serve`, on loopback.

A move is one card played. CPU and memory are those of the web server, Redis and the worker
together. Bytes are all that the seats read from their sockets, compressed, with frames and pings.
"""

import asyncio
import gc
import json
import time

import click

from benchmarks.crowd import Crowd, gathered, percentile_ms
from benchmarks.served import Served, serving
from hearts.launch.web_server import raise_open_file_limit
from hearts.level import Level

type Figures = dict[str, float]


async def measure(server: Served, crowd: Crowd, seconds: float, think: float) -> Figures:
    await crowd.play_in_turn(3 * think)
    await asyncio.sleep(1 + 1.5 * think)  # Until the last table has passed.
    before, began = server.cpu_seconds(), time.monotonic()
    crowd.take_tally()
    await asyncio.sleep(seconds)
    tally, seconds = crowd.take_tally(), time.monotonic() - began
    spent = {part: cpu - before[part] for part, cpu in server.cpu_seconds().items()}
    if not tally.latencies:
        raise click.ClickException("No card was played. Give more --seconds or less --think-ms.")
    figures: Figures = {
        "sockets": len(crowd.players),
        "moves_per_s": round(tally.cards / seconds),
        "cpu_us_per_move": round(1e6 * sum(spent.values()) / tally.cards),
        "bytes_per_move": round(tally.bytes / tally.cards),
        "p50_ms": percentile_ms(tally.latencies, 0.5),
        "p99_ms": percentile_ms(tally.latencies, 0.99),
        **{f"{part}_us_per_move": round(1e6 * cpu / tally.cards) for part, cpu in spent.items()},
        "dropped": tally.connections + sum(player.socket is None for player in crowd.players),
        "refused": tally.refusals,
    }
    if tally.lateness:
        figures["bots_late_p50_ms"] = percentile_ms(tally.lateness, 0.5)
        figures["bots_late_p99_ms"] = percentile_ms(tally.lateness, 0.99)
    return figures


async def reconnect(server: Served, crowd: Crowd) -> float:
    """Seconds from telling the server to stop until every page is up to date again."""
    stopping = time.monotonic()
    await asyncio.to_thread(server.stop)
    starting = time.monotonic()
    await asyncio.to_thread(server.start)
    await crowd.until_all_connected(since=starting)
    return round(time.monotonic() - stopping, 1)


async def run(
    server: Served, tables: int, seconds: float, think: float, bots: str | None, restart: bool
) -> Figures:
    empty = server.memory_bytes()
    people, level = (1, Level(bots)) if bots else (4, None)
    async with gathered(server.url, tables, people, think, level) as crowd:
        gc.disable()  # This process's own pauses would count as the server's.
        figures = await measure(server, crowd, seconds, think)
        grown = server.memory_bytes() - empty
        figures["kb_per_socket"] = round(grown / 1024 / len(crowd.players))
        if restart:
            figures["all_back_s"] = await reconnect(server, crowd)
    return figures


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--tables", type=click.IntRange(1, 5000), default=500)
@click.option("--seconds", type=click.FloatRange(1, 600), default=10)
@click.option("--think-ms", type=click.IntRange(0, 30_000), default=1000, help="A person's mean.")
@click.option("--bots", type=click.Choice(list(map(str, Level))), help="Three at each table.")
@click.option("--restart", is_flag=True, help="Then restart the server, and time the way back.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
def main(
    tables: int, seconds: float, think_ms: int, bots: str | None, restart: bool, as_json: bool
) -> None:
    raise_open_file_limit()
    with serving() as server:
        server.wait_for_compiler()
        figures = asyncio.run(run(server, tables, seconds, think_ms / 1000, bots, restart))
    lines = (f"{name:20}{value:>8}" for name, value in figures.items())
    click.echo(json.dumps(figures) if as_json else "\n".join(lines))


if __name__ == "__main__":
    main()
