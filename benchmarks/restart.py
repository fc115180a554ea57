"""python -m benchmarks.restart: what starting, and restarting, `hearts serve` costs a player."""

import asyncio
import json
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.client import Client, seat_people
from benchmarks.processes import Process, answers, free_port, wait_until
from hearts.launch.serve import HEARTS

RUNS = 7


class Waiting(Client):
    """Notes when its page is brought up to date, and plays nothing."""

    updated = 0.0

    def choose(self) -> None:
        self.updated = time.monotonic()


async def measure(folder: Path) -> dict[str, float]:
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    server = Process([*HEARTS, "serve", "--port", str(port), "--data", "."], folder / "serve.log")
    try:
        wait_until(lambda: answers(f"{url}/healthz"))
        code, [visitor] = seat_people([url], 1)
        client = Waiting(visitor, [url], code, Random(0))
        playing = asyncio.create_task(client.run())
        first_pages, gaps = [], []
        for _ in range(RUNS):
            await asyncio.sleep(2)
            stopping = time.monotonic()
            await asyncio.to_thread(server.stop)
            starting = time.monotonic()
            server.start()
            await asyncio.to_thread(wait_until, lambda: answers(url))
            first_pages.append(time.monotonic() - starting)
            while client.updated < starting:
                await asyncio.sleep(0.005)
            gaps.append(client.updated - stopping)
        playing.cancel()
    finally:
        server.stop()
    return {
        "first_page_s": round(median(first_pages), 2),
        "restart_gap_s": round(median(gaps), 2),
        "worst_restart_gap_s": round(max(gaps), 2),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(asyncio.run(measure(Path(scratch)))))
