"""python -m benchmarks.coach.speed: how long a player waits for the coach, on a real site."""

import json
import re
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from typing import cast

from websockets.sync.client import ClientConnection, connect

from benchmarks.page import Page
from benchmarks.processes import Site, answers, wait_until
from benchmarks.visitor import Visitor, socket_url

POLL_SECONDS = 0.35  # As the page does.

type Waits = dict[str, list[float]]


def play_a_game(player: Visitor, table: str, waits: Waits) -> int:
    """Follow a hint at every turn of the first two rounds. Gives the number of rounds."""
    deals = 0
    while True:
        page = Page()
        page.swap(player.request(table).text)
        if page.phase == "over":
            return deals + 1
        if not (form := page.form()):
            time.sleep(0.02)
            continue
        if page.decision and deals < 2:
            began = time.monotonic()
            hint = player.request(f"{table}/hint", {"decision": page.decision}).text
            waits["hint"].append(time.monotonic() - began)
            form["card"] = re.findall(r'data-cards="(.*?)"', hint)[0].split()
        deals += not page.decision
        player.request(table, form)


def review(player: Visitor, address: str, waits: Waits, case: str = "") -> None:
    began, first = time.monotonic(), 0.0
    while True:
        html = player.request(address, {}).text
        if not first and re.search(r"gave away about|At first sight", html):
            first = time.monotonic() - began
        if "data-unfinished" not in html:
            break
        time.sleep(POLL_SECONDS)
    waits[f"review_first_result{case}"].append(first)
    waits[f"review_complete{case}"].append(time.monotonic() - began)


def measure(site: Site) -> dict[str, object]:
    player, waits = Visitor("Ann"), cast(Waits, defaultdict(list))
    code = player.start_table(site.url)
    table = f"{site.url}/t/{code}"
    with presence(player, site, code):
        player.start_game(site.url, code)
        rounds = play_a_game(player, table, waits)
    for deal in range(2, rounds + 1):
        review(player, f"{table}/review/{deal}", waits)
    site.workers[0].kill()
    site.redis.client.delete("hearts:pulse")
    site.workers[0].start()
    wait_until(lambda: answers(f"{site.url}/healthz"))
    review(player, f"{table}/review/1", waits, "_as_a_worker_starts")
    seconds = {
        name: {
            "median_s": round(median(times), 2),
            "worst_s": round(max(times), 2),
            "n": len(times),
        }
        for name, times in waits.items()
    }
    kept = site.redis.client.memory_usage(f"hearts:reviews:{code}:1", samples=0)
    return seconds | {"rounds": rounds, "reviews_bytes": kept}


def presence(player: Visitor, site: Site, code: str) -> ClientConnection:
    """A table stands still unless one of its people has a socket open."""
    headers = player.headers(site.url)
    return connect(
        socket_url(site.url, code), additional_headers=headers, max_queue=None, proxy=None
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, Site(Path(scratch), webs=1) as running:
        print(json.dumps(measure(running), indent=2))
