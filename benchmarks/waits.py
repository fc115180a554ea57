"""python -m benchmarks.waits: what else a person waits for, at a new table and an old one.

The old table has a full scorebook, a full chat and nearly all the watchers that it may have, and
its player has thirty tables on the front page. It prints the median and the worst, in ms.
"""

import json
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from statistics import median

from msgspec.structs import replace
from websockets.sync.client import ClientConnection, connect

from benchmarks.page import Form, Page
from benchmarks.processes import PATIENCE_SECONDS
from benchmarks.served import Served, serving
from benchmarks.visitor import Visitor, socket_url
from hearts.rooms import formats, log
from hearts.rooms.presence import SOCKETS_WATCHING
from hearts.rooms.store import ROUNDS_KEPT, TABLES_LISTED, Store, rounds_key
from hearts.rooms.text import CHAT_LIMIT

REPEATS = 7
REVIEW_POLL_SECONDS = 0.35  # As on the page.


class Sitting:
    """One person's evening with three bots."""

    def __init__(self, server: Served, tabs: ExitStack) -> None:
        self.server, self.tabs, self.visitor = server, tabs, Visitor("Ann")
        self.times: dict[str, list[float]] = defaultdict(list)
        self.code = self.visitor.start_table(server.url)
        self.url, self.page = f"{server.url}/t/{self.code}", Page()
        self.socket = tabs.enter_context(self.open_socket(self.visitor))

    def open_socket(self, visitor: Visitor) -> AbstractContextManager[ClientConnection]:
        url, headers = socket_url(self.server.url, self.code), visitor.headers(self.server.url)
        return connect(url, additional_headers=headers, proxy=None, max_queue=None)

    @contextmanager
    def timing(self, wait: str) -> Iterator[None]:
        began = time.perf_counter()
        yield
        self.times[wait].append(1000 * (time.perf_counter() - began))

    def fetch(self, url: str, form: Form | None = None) -> str:
        reply = self.visitor.request(url, form)
        if reply.status != 200:
            raise RuntimeError(f"{url} answered {reply.status}.")
        return reply.text

    def read(self) -> str:
        self.page.swap(html := str(self.socket.recv(PATIENCE_SECONDS)))
        return html

    def say(self, text: str) -> None:
        self.socket.send(json.dumps({"do": "say", "text": text}))
        while text not in self.read():
            pass

    def grow_old(self) -> None:
        for _ in range(TABLES_LISTED):
            self.visitor.start_table(self.server.url)
        for number in range(log.LINES_KEPT):
            self.say(f"{number} ".ljust(CHAT_LIMIT, "x"))
            time.sleep(log.BURST_MS / 1000 / (log.BURST_LINES - 1))
        time.sleep(log.BURST_MS / 1000)
        for _ in range(SOCKETS_WATCHING - 1):
            self.tabs.enter_context(self.open_socket(Visitor()))

    def play_a_game(self) -> int:
        """Gives its last deal."""
        self.visitor.start_game(self.server.url, self.code)
        deal = 1
        while self.page.phase != "over":
            if not (form := self.page.form()):
                self.read()
                continue
            if self.page.decision and deal == 1:
                with self.timing("a hint"):
                    self.fetch(f"{self.url}/hint", {"decision": self.page.decision})
            deal += form["do"] == "ready"
            wait = "the next deal" if form["do"] == "ready" else "a card or a pass"
            with self.timing(wait):
                self.socket.send(json.dumps(form))
                while self.page.form() == form:
                    self.read()
        return deal

    def review(self, wait: str, path: str) -> None:
        with self.timing(f"{wait}, complete"):
            with self.timing(f"{wait}, first shown"):
                html = self.fetch(f"{self.url}/{path}", {})
            while "data-unfinished" in html:
                time.sleep(REVIEW_POLL_SECONDS)
                html = self.fetch(f"{self.url}/{path}", {})

    def fill_scorebook(self) -> None:
        """With copies of the one game played."""
        game, key = Store(self.server.redis).records(self.code), rounds_key(self.code)
        for number in range(len(game), ROUNDS_KEPT):
            record = game[number % len(game)]
            public = replace(record.public, game=1 + number // len(game), deal=1 + number)
            self.server.redis.rpush(key, formats.encode(replace(record, public=public)))

    def look_around(self, number: int) -> None:
        site = self.server.url
        pages = {"the front page": f"{site}/", "a table's page": self.url}
        pages |= {"the scorebook": f"{self.url}/scorebook", "its CSV": f"{self.url}/scorebook.csv"}
        for wait, url in pages.items():
            with self.timing(wait):
                self.fetch(url)
        with ExitStack() as tab, self.timing("rejoining"):
            tab.enter_context(self.open_socket(self.visitor)).recv(PATIENCE_SECONDS)
        with self.timing("a line of chat"):
            self.say(f"Line {number}")
        host, guest = Visitor("Bob"), Visitor("Cat")
        with self.timing("starting a table"):
            host.request(f"{site}/t/{(code := host.start_table(site))}")
        with self.timing("joining one"):
            guest.join(site, code)
            guest.request(f"{site}/t/{code}")


def measure(server: Served, old: bool) -> dict[str, list[float]]:
    with ExitStack() as tabs:
        sitting = Sitting(server, tabs)
        if old:
            sitting.grow_old()
        last_deal = sitting.play_a_game()
        if old:
            sitting.fill_scorebook()
        for deal in (1, 2, 3):
            sitting.review("a round's review", f"review/{deal}")
        sitting.review("a game's review", f"played/{last_deal}")
        for number in range(REPEATS):
            sitting.look_around(number)
    return sitting.times


def main() -> None:
    with serving("--pause-scale=0") as server:
        server.wait_for_compiler()
        new, old = measure(server, old=False), measure(server, old=True)
    print(f"{'':30}{'new table':>16}{'old table':>16}")
    for wait in new:
        figures = (f"{median(times[wait]):8.0f}{max(times[wait]):8.0f}" for times in (new, old))
        print(f"{wait:30}{''.join(figures)}")


if __name__ == "__main__":
    main()
