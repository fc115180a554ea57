"""Lets a crowd of new sockets in a few at a time, as after a restart.

The newest go first. Served in order, each would be reached just as its page gave up waiting, and
the server would be fully busy letting nobody in.
"""

from socket import MSG_PEEK, socket
from typing import NoReturn

import gevent
from gevent.event import Event
from gevent.queue import LifoQueue

AT_A_TIME = 8
PATIENCE_SECONDS = 8


class Turnstile:
    def __init__(self) -> None:
        self._waiting = LifoQueue()
        gevent.spawn(self._turn)

    def admits(self, client: socket) -> bool:
        """Waits for the client's turn. False if that takes too long, or the client has left."""
        self._waiting.put((client, turn := Event()))
        admitted = turn.wait(PATIENCE_SECONDS) and not _has_hung_up(client)
        turn.set()
        return bool(admitted)

    def _turn(self) -> NoReturn:
        while True:
            admitted = 0
            while admitted < AT_A_TIME:
                client, turn = self._waiting.get()
                admitted += not turn.is_set() and not _has_hung_up(client)
                turn.set()
            gevent.sleep(0.001)  # Games in progress are served in between.


def _has_hung_up(client: socket) -> bool:
    client.setblocking(False)
    try:
        return not client.recv(1, MSG_PEEK)
    except OSError as error:
        return not isinstance(error, BlockingIOError)
