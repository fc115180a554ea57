"""`hearts serve`: the whole site from one command."""

import os
import signal
import sys
import time
from pathlib import Path

import click

from hearts.launch import private_redis
from hearts.launch.errors import CannotStart
from hearts.launch.listener import Listening
from hearts.launch.options import as_variables
from hearts.launch.redis_check import require_redis
from hearts.launch.supervisor import Supervisor
from hearts.launch.waiting import comes_true
from hearts.settings import Settings

HEARTS = [sys.executable, "-P", "-m", "app"]  # -P: not an app.py that lies in the current folder.
REDIS_LOAD_SECONDS = 120


def run(settings: Settings, listening: Listening, data: Path) -> None:
    private = settings.redis_url == private_redis.URL
    if private:
        redis_command = private_redis.command()
        redis_lock = private_redis.claim(data)
    else:
        require_redis(settings.redis_url)

    # We hold the port, so while the web server starts or restarts, browsers wait and do not fail.
    with listening.open() as listener, Supervisor(os.environ | as_variables(settings)) as children:
        stops = _catch_stop_signals()
        if private:
            children.start("Redis server", redis_command, redis_lock)
            comes_true(
                lambda: stops or children.dead() or private_redis.is_ready(), REDIS_LOAD_SECONDS
            )
            if stops:
                return
            if not private_redis.is_ready():
                raise CannotStart(f"Redis did not start. {data / private_redis.LOG} says why.")
        fd = listener.fileno()
        children.start("worker", [*HEARTS, "worker"])
        children.start("web server", [*HEARTS, "web", f"--inherited-fd={fd}"], fd)
        _announce(settings, listening, data if private else None)
        while not stops:
            children.restart_dead()
            time.sleep(0.05)


def _catch_stop_signals() -> list[int]:
    caught: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # Obey nohup.
            signal.signal(number, lambda number, _: caught.append(number))
    return caught


def _announce(settings: Settings, listening: Listening, data: Path | None) -> None:
    url = settings.public_url or listening.local_url()
    click.echo(f"Hearts is at {click.style(url, bold=True)}")
    if not settings.public_url and not listening.host:
        click.echo("Only this computer can open it. Add --lan to let in others on your network.")
    if settings.public_url and not listening.lan:
        click.echo(f"Point your tunnel or proxy at {listening.local_url()}")
    if listening.lan:
        import segno

        segno.make_qr(url).terminal(compact=True, border=2)
    if data:
        click.echo(f"Tables are kept in {data}")
    click.echo("Press Ctrl-C to stop.")
