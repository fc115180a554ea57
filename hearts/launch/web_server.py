"""`hearts web`: gunicorn, with one gevent process."""

import gc
import os
import resource
from collections.abc import Callable
from functools import partial
from itertools import count
from socket import socket
from typing import TYPE_CHECKING

import click
import gevent
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.app.base import BaseApplication
from gunicorn.http.message import Request
from gunicorn.workers.ggevent import GeventWorker

from hearts.launch.listener import Listening
from hearts.launch.redis_check import require_redis_apart
from hearts.launch.turnstile import AT_A_TIME, Turnstile
from hearts.launch.waiting import comes_true
from hearts.settings import Settings

if TYPE_CHECKING:
    from flask import Flask

OPEN_FILES = 24_576  # macOS grants no more than this by default.
FILES_IN_RESERVE = 256  # For Redis, templates and logs.
LAST_REQUESTS_SECONDS = 0.2
STALL_SECONDS = 10
BEATS_A_FULL_COLLECTION = 3000  # Five minutes.


class PromptWorker(GeventWorker):  # type: ignore[misc]
    """Gunicorn's own loop takes up to a second to see a signal, then waits out the grace period
    for sockets that never end. This one says goodbye to them and leaves."""

    def run(self) -> None:
        gc.freeze()
        gc.disable()
        self._turnstile, self._open_sockets = Turnstile(), 0
        [listener] = self.sockets
        listener.setblocking(True)
        connections = Pool(self.worker_connections)
        server = StreamServer(listener, handle=partial(self.handle, listener), spawn=connections)
        server.max_accept = AT_A_TIME  # The rest wait in the kernel, where they cost nothing.
        server.start()
        beats = count(1)
        while self.alive and os.getppid() == self.ppid:
            self.tmp.notify()
            # Python collects when objects grow in number. Moves only replace them, so the young
            # would pile up into pauses of a third of a second.
            gc.collect(1 if next(beats) % BEATS_A_FULL_COLLECTION else 2)
            gevent.sleep(0.1)
        server.stop_accepting()
        comes_true(lambda: len(connections) == self._open_sockets, LAST_REQUESTS_SECONDS)
        self.app.close_sockets(self.wsgi)
        os._exit(0)  # Letting each socket's request unwind would take seconds.

    def handle_request(self, name: str, request: Request, client: socket, peer: object) -> None:
        is_socket = ("UPGRADE", "websocket") in request.headers
        if is_socket and not self._turnstile.admits(client):
            raise StopIteration  # Gunicorn's word for "close the connection".
        client.settimeout(STALL_SECONDS)
        self._open_sockets += is_socket
        try:
            gevent.sleep(0)  # Pipelined requests would otherwise never give way to other clients.
            super().handle_request(name, request, client, peer)
        finally:
            self._open_sockets -= is_socket

    def handle_quit(self, *_: object) -> None:
        self.alive = False


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(
        self, fd: int, load: Callable[[], Flask], close_sockets: Callable[[Flask], None]
    ) -> None:
        self.fd = fd
        self.load = load
        self.close_sockets = close_sockets
        super().__init__()

    def load_config(self) -> None:
        configuration = {
            "bind": f"fd://{self.fd}",
            "workers": 1,
            "worker_class": PromptWorker,
            "worker_connections": raise_open_file_limit() - FILES_IN_RESERVE,
            "graceful_timeout": 5,
            "keepalive": 5,  # Also the time that a client has to send its headers.
            "forwarded_allow_ips": "",  # The app decides which proxies to trust.
            "control_socket_disable": True,
            "loglevel": "error",  # Its warnings quote whatever a stranger sends.
        }
        for name, value in configuration.items():
            self.cfg.set(name, value)


def raise_open_file_limit() -> int:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    return wanted


def run(
    settings: Settings,
    listening: Listening,
    create_app: Callable[[Settings], Flask],
    close_sockets: Callable[[Flask], None],
) -> None:
    supervised = listening.inherited_fd is not None
    if not supervised:
        require_redis_apart(settings.redis_url)
    listener = listening.open()
    if not supervised:
        click.echo(f"Hearts is at {settings.public_url or listening.local_url()}")
    Server(listener.detach(), partial(create_app, settings), close_sockets).run()
