"""The port that the web server listens on, and the addresses that reach it."""

import errno
import socket
from collections.abc import Iterable
from typing import NamedTuple

from hearts.launch.errors import CannotStart
from hearts.launch.waiting import comes_true

BACKLOG = 4096  # Past this a crowd's packets are dropped, and come again only after seconds.
HANDOVER_SECONDS = 2  # A server that was just stopped may hold its port a moment longer.


class Listening(NamedTuple):
    port: int
    lan: bool = False
    host: str | None = None
    inherited_fd: int | None = None

    @property
    def address(self) -> str:
        return self.host or ("0.0.0.0" if self.lan else "127.0.0.1")

    def local_url(self) -> str:
        return self._url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.address, self.address))

    def network_url(self) -> str | None:
        """The address for other devices, if they were asked in."""
        return self._url(self.host or lan_address()) if self.lan else None

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"

    def open(self) -> socket.socket:
        if self.inherited_fd is not None:
            return socket.socket(fileno=self.inherited_fd)
        listener = socket.socket(socket.AF_INET6 if ":" in self.address else socket.AF_INET)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if not comes_true(lambda: self._bind(listener), HANDOVER_SECONDS):
            raise CannotStart(
                f"Port {self.port} is taken. Stop the program that has it, or pick another "
                "with --port."
            )
        listener.listen(BACKLOG)
        return listener

    def _bind(self, listener: socket.socket) -> bool:
        try:
            listener.bind((self.address, self.port))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                return False
            raise CannotStart(
                f"Cannot listen on {self.address}, port {self.port} ({error.strerror}). "
                "Check --host and --port."
            ) from None
        return True


def lan_address() -> str:
    import psutil

    up = {name for name, interface in psutil.net_if_stats().items() if interface.isup}
    return likeliest_lan_address(
        address.address
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if name in up and address.family == socket.AF_INET
    )


def likeliest_lan_address(addresses: Iterable[str]) -> str:
    """Home routers mostly hand out 192.168 addresses; VPNs and containers take the other ranges."""
    usable = [one for one in addresses if not one.startswith(("127.", "169.254."))]
    if not usable:
        raise CannotStart("This computer is on no network. Connect it, or leave out --lan.")
    return min(usable, key=lambda one: [not one.startswith(p) for p in ("192.168.", "10.", "172.")])
