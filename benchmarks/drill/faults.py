"""Everything that the drill does to the site. Each fault returns once it is over."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from random import Random

from benchmarks.drill.players import Player
from benchmarks.drill.relay import Relay, Replies
from benchmarks.processes import Process, Site, wait_until
from hearts.rooms.servers import LEASE_SECONDS

type Fault = Callable[[], Awaitable[None]]


@dataclass
class Faults:
    site: Site
    relay: Relay
    players: Sequence[Player]
    random: Random
    long_ones: bool  # Whether some faults outlast a web process's lease.

    def by_target(self) -> dict[str, dict[str, Fault]]:
        """Faults with different targets can be suffered at the same time."""
        site = self.site
        return {
            "web": self._of_process("web", site.webs),
            "worker": self._of_process("worker", site.workers),
            "redis": self._of_process("redis", [site.redis])
            | {"fill redis": self._fill_redis, "drop pub/sub": self._drop_pubsub},
            "network": {
                "cut replies": partial(self._lose_replies, Replies.CUT),
                "swallow replies": partial(self._lose_replies, Replies.SWALLOWED),
                "drop sockets": self._drop_sockets,
            },
        }

    def _of_process(self, name: str, among: Sequence[Process]) -> dict[str, Fault]:
        async def suffer(begin: Callable[[Process], None], end: Callable[[Process], None]) -> None:
            process = self.random.choice(among)
            await asyncio.to_thread(begin, process)
            await self._a_while()
            await asyncio.to_thread(end, process)

        return {
            f"kill {name}": partial(suffer, Process.kill, _start),
            f"restart {name}": partial(suffer, Process.stop, _start),
            f"freeze {name}": partial(suffer, Process.freeze, Process.thaw),
        }

    async def _a_while(self) -> None:
        long = self.long_ones and self.random.random() < 0.05
        await asyncio.sleep(LEASE_SECONDS + 2 if long else self.random.uniform(0.1, 2.5))

    async def _fill_redis(self) -> None:
        self.site.redis.client.config_set("maxmemory", 1)
        await self._a_while()
        self.site.redis.client.config_set("maxmemory", 0)

    async def _drop_pubsub(self) -> None:
        self.site.redis.client.client_kill_filter(_type="pubsub")

    async def _lose_replies(self, how: Replies) -> None:
        self.relay.replies.value = how
        await asyncio.sleep(self.random.uniform(0.05, 0.6))
        self.relay.replies.value = Replies.PASSED

    async def _drop_sockets(self) -> None:
        for player in self.random.sample(self.players, len(self.players) // 2):
            if player.socket:
                player.socket.transport.abort()


def _start(process: Process) -> None:
    """A server refuses to start while Redis is away, so try again, as systemd would."""

    def started() -> bool:
        with suppress(RuntimeError):
            process.start()
        return process.running

    wait_until(started, process.log.stem)
