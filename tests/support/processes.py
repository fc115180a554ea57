"""The `hearts` command, run as a person would run it."""

import subprocess

import psutil

from benchmarks.processes import PATIENCE_SECONDS, Process, answers, free_port, wait_until
from hearts.launch.serve import HEARTS


def run_hearts(*arguments, **how):
    command = [*HEARTS, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS, **how)


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Serve(Process):
    """`hearts serve`, with its data in `folder`/data."""

    def __init__(self, folder, *arguments, env=None):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.data = folder / "data"
        command = [*HEARTS, "serve", "--port", str(self.port), "--data", "data", *arguments]
        super().__init__(command, folder / "serve.log", {"HEARTS_PAUSE_SCALE": "0", **(env or {})})

    def is_ready(self):
        return answers(f"{self.url}/healthz")

    def descendants(self):
        return psutil.Process(self.popen.pid).children(recursive=True)

    def __enter__(self):
        return self.wait_ready()

    def __exit__(self, *_):
        family = self.descendants() if self.running else []
        self.kill()
        wait_until(lambda: not any(map(is_alive, family)), "the children to end")
