"""The TCP socket as simple-websocket gets to see it: paced, watched, and safe to write to.

Left alone, the library reads without bound or pause, and waits for ever on a stalled peer.
"""

import socket
import time
from contextlib import suppress
from struct import Struct

import gevent
from gevent import socket as green

BEAT_SECONDS = 3.0
BEATS_TO_PING, BEATS_TO_GIVE_UP = 2, 3  # Of silence.
STALL_SECONDS = 6.0
GIVE_WAY_SECONDS = 0.05
MESSAGES_AT_ONCE, MESSAGES_A_SECOND = 100, 10
BYTES_AT_ONCE, BYTES_A_SECOND = 65_536, 4096
BACKLOG_BYTES = 65_536

_PING_FRAME = b"\x89\x00"
_TEXT, _LONGER_TEXT = Struct("BB").pack, Struct("!BBH").pack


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
    def __init__(self, tcp: green.socket) -> None:
        self._tcp = tcp
        self._backlog = b""  # What the kernel had no room for.
        self._bytes = Allowance(BYTES_AT_ONCE, BYTES_A_SECOND)
        self._messages = Allowance(MESSAGES_AT_ONCE, MESSAGES_A_SECOND)
        # One timer for the socket's life costs less than a timeout on each read.
        self._timer = gevent.get_hub().loop.timer(0, BEAT_SECONDS)
        self._silent_beats = 0
        tcp.settimeout(STALL_SECONDS)  # For the reply to a handshake that is refused.

    def allows_message(self) -> bool:
        return not self._messages.spend(1)

    def reward(self) -> None:
        """For a move that the game took: the game sets their pace, so they are never a flood."""
        self._bytes.earn(0.5)
        self._messages.earn(0.5)

    def recv(self, size: int) -> bytes:
        self._silent_beats = 0
        self._timer.again(self._beat)
        self._tcp.settimeout(None)
        try:
            data: bytes = self._tcp.recv(size)
        finally:
            self._timer.stop()
        # gevent switches only when a read must wait, and a flooder's never do.
        if (owed := self._bytes.spend(len(data))) or len(data) == size:
            gevent.sleep(max(owed, GIVE_WAY_SECONDS))
        return data

    def _beat(self) -> None:
        self._silent_beats += 1
        if self._silent_beats == BEATS_TO_PING:
            self._timer.again(self._beat)  # After a stall, overdue beats would come all at once.
            self.sendall(_PING_FRAME)
        elif self._silent_beats == BEATS_TO_GIVE_UP:
            self.close()

    def send_short(self, text: bytes) -> None:
        """One uncompressed text frame. Having agreed to compress, wsproto would do so always."""
        size = len(text)
        self.sendall((_TEXT(0x81, size) if size < 126 else _LONGER_TEXT(0x81, 126, size)) + text)

    def sendall(self, data: bytes) -> None:
        """Never waits, so one table's sockets can be written to in turn. It may close the wire."""
        if len(self._backlog) > BACKLOG_BYTES:
            self.close()
        elif self._backlog:
            self._backlog += data
        else:
            try:
                self._backlog = data[self._tcp.send(data, 0, 0.0) :]
            except BlockingIOError:
                self._backlog = data
            except OSError:
                self.close()
            if self._backlog:
                gevent.spawn(self._drain)

    def _drain(self) -> None:
        try:
            while self._backlog:
                with gevent.Timeout(STALL_SECONDS, TimeoutError):
                    sent = self._tcp.send(self._backlog)
                self._backlog = self._backlog[sent:]
        except OSError:
            self.close()

    def close(self) -> None:
        """Wakes the reader. Gunicorn releases the socket."""
        with suppress(OSError):
            self._tcp.shutdown(socket.SHUT_RDWR)
