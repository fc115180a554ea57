"""The TCP socket as simple-websocket gets to see it: paced, watched, and safe to write to.

Left alone, the library reads without bound or pause, waits for ever on a stalled peer, and sends
its pings in the middle of other writes.
"""

import socket
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Lock

import gevent

QUIET_SECONDS = 6.0  # After this much silence we ping. It also bounds each send.
PONG_SECONDS = 3.5
GIVE_WAY_SECONDS = 0.05
MESSAGES_AT_ONCE, MESSAGES_A_SECOND = 100, 10
BYTES_AT_ONCE, BYTES_A_SECOND = 65_536, 4096

_PING_FRAME = b"\x89\x00"


class Allowance:
    """A token bucket."""

    __slots__ = ("_at", "_burst", "_left", "_rate")

    def __init__(self, burst: int, rate: int) -> None:
        self._burst, self._rate = burst, rate
        self._left, self._at = float(burst), time.monotonic()

    def spend(self, amount: int) -> float:
        """How many seconds it will take to pay off what is now owed."""
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._at) * self._rate) - amount
        self._at = now
        return max(0.0, -self._left / self._rate)

    def earn(self, seconds: float) -> None:
        self._at -= seconds


class Wire:
    def __init__(self, tcp: socket.socket) -> None:
        self._tcp = tcp
        self._sending = Lock()
        self._bytes = Allowance(BYTES_AT_ONCE, BYTES_A_SECOND)
        self._messages = Allowance(MESSAGES_AT_ONCE, MESSAGES_A_SECOND)
        self.on_close: Callable[[], None] = lambda: None
        tcp.settimeout(QUIET_SECONDS)

    def allows_message(self) -> bool:
        return not self._messages.spend(1)

    def reward(self) -> None:
        """For a move that the game took: the game sets their pace, so they are never a flood."""
        self._bytes.earn(0.5)
        self._messages.earn(0.5)

    def recv(self, size: int) -> bytes:
        try:
            data = self._tcp.recv(size)
        except TimeoutError:
            self.sendall(_PING_FRAME)
            with gevent.Timeout(PONG_SECONDS, TimeoutError):
                data = self._tcp.recv(size)
        # gevent switches only when a read must wait, and a flooder's never do.
        if (owed := self._bytes.spend(len(data))) or len(data) == size:
            gevent.sleep(max(owed, GIVE_WAY_SECONDS))
        return data

    def sendall(self, data: bytes) -> None:
        with self._sending:
            try:
                self._tcp.sendall(data)
            except OSError:
                self.close()  # Half a frame may have gone, so nothing can follow it.
                raise

    def close(self) -> None:
        """Wakes whoever is waiting on the socket. Gunicorn releases it."""
        with suppress(OSError):
            self._tcp.shutdown(socket.SHUT_RDWR)
        self.on_close()
