"""A site made of real processes on loopback, for the tests and the benchmarks."""

import contextlib
import os
import random
import signal
import socket
import subprocess
import urllib.request
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Self

import redis

from hearts.launch.serve import HEARTS
from hearts.launch.waiting import comes_true

PATIENCE_SECONDS = 90  # Only a failure waits this long, so it can allow for a loaded machine.

# Loopback is never reached through the environment's proxy.
open_url = urllib.request.build_opener(urllib.request.ProxyHandler({})).open


def wait_until(condition: Callable[[], object], what: str = "the condition") -> None:
    if not comes_true(condition, PATIENCE_SECONDS):
        raise TimeoutError(f"Gave up waiting for {what}.")


def free_port() -> int:
    """From below the ephemeral range, so no outgoing connection takes it during a restart."""
    while True:
        port = random.SystemRandom().randrange(10_000, 32_000)
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def answers(url: str) -> bool:
    with contextlib.suppress(OSError), open_url(url, timeout=5):
        return True
    return False


class Process:
    """A command and its children, which can be stopped, killed, frozen and started again."""

    def __init__(self, command: Sequence[str], log: Path, env: Mapping[str, str] = {}) -> None:
        self.command = command
        self.log = log
        self.env = {k: v for k, v in os.environ.items() if not k.startswith("HEARTS_")} | dict(env)
        self.popen = self._spawn()

    def _spawn(self) -> subprocess.Popen[bytes]:
        with self.log.open("ab") as log:
            return subprocess.Popen(
                self.command,
                cwd=self.log.parent,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                process_group=0,
            )

    @property
    def running(self) -> bool:
        return self.popen.poll() is None

    def output(self) -> str:
        return self.log.read_text()

    def is_ready(self) -> bool:
        return True

    def wait_ready(self) -> Self:
        wait_until(lambda: not self.running or self.is_ready(), self.log.stem)
        if not self.running:
            raise RuntimeError(f"{self.log.stem} ended:\n{self.output()}")
        return self

    def start(self) -> None:
        if not self.running:
            self.popen = self._spawn()
        self.wait_ready()

    def stop(self) -> None:
        """Gracefully, as systemd would."""
        self.thaw()
        self.popen.terminate()
        self.popen.wait(PATIENCE_SECONDS)

    def kill(self) -> None:
        self._signal_group(signal.SIGKILL)
        self.popen.wait()

    def freeze(self) -> None:
        self._signal_group(signal.SIGSTOP)

    def thaw(self) -> None:
        self._signal_group(signal.SIGCONT)

    def _signal_group(self, number: signal.Signals) -> None:
        if self.running:
            os.killpg(self.popen.pid, number)


class RedisServer(Process):
    def __init__(self, folder: Path) -> None:
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis.from_url(self.url)
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--appendonly", "yes"]
        super().__init__(["redis-server", *options, "--save", ""], folder / "redis.log")

    def is_ready(self) -> bool:
        with contextlib.suppress(redis.ConnectionError):
            return bool(self.client.ping())
        return False


class WebServer(Process):
    def __init__(self, log: Path, env: Mapping[str, str]) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        super().__init__([*HEARTS, "web", "--port", str(self.port)], log, env)

    def is_ready(self) -> bool:
        return answers(f"{self.url}/")


class Site:
    """Web servers and workers on one Redis. `env` holds further HEARTS_ variables."""

    def __init__(
        self,
        folder: Path,
        *,
        webs: int = 2,
        workers: int = 1,
        pause_scale: float = 0,
        env: Mapping[str, str] = {},
        redis_server: RedisServer | None = None,
    ) -> None:
        self.redis = (redis_server or RedisServer(folder)).wait_ready()
        env = {"HEARTS_REDIS": self.redis.url, "HEARTS_PAUSE_SCALE": str(pause_scale), **env}
        self.webs = [WebServer(folder / f"web-{n}.log", env) for n in range(webs)]
        self.workers = [
            Process([*HEARTS, "worker"], folder / f"worker-{n}.log", env) for n in range(workers)
        ]
        self.parts: list[Process] = [*self.webs, *self.workers, self.redis]
        self.urls = [web.url for web in self.webs]

    @property
    def url(self) -> str:
        return self.urls[0]

    def output(self) -> str:
        """Everything that the web servers and workers have logged."""
        return "".join(part.output() for part in (*self.webs, *self.workers))

    def __enter__(self) -> Self:
        try:
            for part in self.parts:
                part.wait_ready()
            if self.webs and self.workers:
                wait_until(lambda: answers(f"{self.url}/healthz"), "a worker")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        for part in self.parts:
            part.kill()
