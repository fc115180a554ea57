"""python -m benchmarks.neighbours: a web server's cost while the rest of the site is busy."""

import asyncio
import json
import tempfile
from pathlib import Path

import psutil

from benchmarks.crowd import Crowd, gathered
from benchmarks.processes import Site, WebServer
from hearts.launch.web_server import raise_open_file_limit

OWN_TABLES, OTHER_TABLES, SECONDS = 100, 400, 20


async def cost(web: WebServer, crowd: Crowd) -> int:
    [server] = psutil.Process(web.popen.pid).children()
    crowd.play()
    await asyncio.sleep(4)
    before = sum(server.cpu_times()[:2])
    crowd.take_tally()
    await asyncio.sleep(SECONDS)
    spent_us = 1e6 * (sum(server.cpu_times()[:2]) - before)
    return round(spent_us / crowd.tally.cards)


async def measure(site: Site) -> dict[str, int]:
    ours, other = site.webs
    async with gathered(ours.url, OWN_TABLES, people=4, think=1) as crowd:
        alone = await cost(ours, crowd)
        async with gathered(other.url, OTHER_TABLES, people=4, think=1) as others:
            others.play()
            return {"web_us_per_move_alone": alone, "with_neighbours": await cost(ours, crowd)}


if __name__ == "__main__":
    raise_open_file_limit()
    with tempfile.TemporaryDirectory() as scratch, Site(Path(scratch), pause_scale=1) as two_webs:
        print(json.dumps(asyncio.run(measure(two_webs))))
