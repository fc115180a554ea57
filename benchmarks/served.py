"""`hearts serve` as it ships, with its default settings, and what each of its parts costs."""

import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
from redis import Redis

from benchmarks.processes import Process, answers, free_port
from hearts.launch import private_redis
from hearts.launch.serve import HEARTS

_IDLE_SHARE = 0.1


class Served(Process):
    def __init__(self, folder: Path, *options: str) -> None:
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.redis = Redis(unix_socket_path=str(folder / private_redis.SOCKET))
        command = [*HEARTS, "serve", "--port", str(port), "--data", ".", *options]
        super().__init__(command, folder / "serve.log")

    def is_ready(self) -> bool:
        return answers(f"{self.url}/healthz")

    def wait_for_compiler(self) -> None:
        """A new worker spends some seconds compiling the search, or loading it."""
        [worker] = self._parts()["worker"]
        while worker.cpu_percent(interval=0.5) > 100 * _IDLE_SHARE:
            pass

    def cpu_seconds(self) -> dict[str, float]:
        return {
            name: sum(sum(process.cpu_times()[:2]) for process in processes)
            for name, processes in self._parts().items()
        }

    def memory_bytes(self) -> int:
        return sum(p.memory_info().rss for part in self._parts().values() for p in part)

    def _parts(self) -> dict[str, list[psutil.Process]]:
        """Every process, so that nothing goes uncounted. The supervisor counts as web."""
        supervisor = psutil.Process(self.popen.pid)
        parts = {"web": [supervisor], "redis": [], "worker": []}
        for child in supervisor.children(recursive=True):
            other = "worker" if "worker" in child.cmdline() else "web"
            parts["redis" if "redis" in child.name() else other].append(child)
        return parts


@contextmanager
def serving(*options: str) -> Iterator[Served]:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the server goes with us.
    with tempfile.TemporaryDirectory() as scratch:
        server = Served(Path(scratch), *options)
        try:
            yield server.wait_ready()
        finally:
            server.stop()
