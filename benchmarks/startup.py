"""python -m benchmarks.startup: from a first `hearts serve` to a page, and to a bot's card."""

import asyncio
import json
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.crowd import gathered
from benchmarks.processes import answers, wait_until
from benchmarks.served import Served
from hearts.level import Level

RUNS = 7


async def until_a_bot_plays(site: str) -> None:
    async with gathered(site, tables=1, people=1, think=0, level=Level.EXPERT) as crowd:
        crowd.play()
        while not crowd.tally.lateness:
            await asyncio.sleep(0.005)


def start_once(folder: Path) -> tuple[float, float]:
    began = time.monotonic()
    server = Served(folder, "--pause-scale=0")  # A bot's own pause is not the server's delay.
    try:
        wait_until(lambda: answers(server.url))
        first_page = time.monotonic() - began
        asyncio.run(until_a_bot_plays(server.url))
        return first_page, time.monotonic() - began
    finally:
        server.stop()


def main() -> None:
    runs = []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as scratch:
            runs.append(start_once(Path(scratch)))
    first_page, first_card = (round(median(times), 2) for times in zip(*runs, strict=True))
    print(json.dumps({"first_page_s": first_page, "first_bot_card_s": first_card}))


if __name__ == "__main__":
    main()
