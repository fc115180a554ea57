"""python -m benchmarks.flood: what one flooding client costs another table on its web server."""

import json
import socket
import tempfile
import time
from contextlib import suppress
from multiprocessing import get_context
from pathlib import Path
from statistics import quantiles

import psutil
from websockets.sync.client import connect

from benchmarks.processes import Site, WebServer
from benchmarks.visitor import Visitor, socket_url

SECONDS = 8
_MASK = bytes(4)
FLOODS = {
    "nothing": b"",
    "messages": b"\x81\x82" + _MASK + b"{}",
    "pings": b"\x89\x80" + _MASK,
    "empty fragments": b"\x00\x80" + _MASK,
}


def flood(web: WebServer, frame: bytes) -> None:
    """Write frames as fast as they are taken, never read, and come back when thrown out."""
    visitor = Visitor("Flo")
    code = visitor.start_table(web.url)
    headers = visitor.headers(web.url) | {
        "Host": f"127.0.0.1:{web.port}",
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "==",
    }
    lines = [f"GET /t/{code}/socket HTTP/1.1", *(f"{k}: {v}" for k, v in headers.items()), "", ""]
    while frame:
        with suppress(OSError), socket.create_connection(("127.0.0.1", web.port)) as tcp:
            tcp.sendall("\r\n".join(lines).encode())
            tcp.recv(12)
            tcp.sendall(b"\x01\x80" + _MASK)  # Opens a message for the fragments to continue.
            tcp.sendall(b"" if frame[0] == 0 else b"\x80\x80" + _MASK)
            while True:
                tcp.sendall(frame * 1000)


def round_trips(web: WebServer) -> list[float]:
    """Milliseconds from a request to the page that shows it, through Redis as a move goes."""
    visitor, times = Visitor("Ann"), []
    url = socket_url(web.url, visitor.start_table(web.url))
    with connect(url, additional_headers=visitor.headers(web.url), proxy=None) as tab:
        tab.recv()
        for number in range(8 * SECONDS):
            time.sleep(1 / 8)
            began = time.perf_counter()
            tab.send(json.dumps({"do": "rename", "name": f"Ann {number}"}))
            tab.recv()
            times.append(1000 * (time.perf_counter() - began))
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, Site(Path(scratch), webs=1, workers=0) as site:
        [web] = site.webs
        [server] = psutil.Process(web.popen.pid).children()
        for name, frame in FLOODS.items():
            flooder = get_context("fork").Process(target=flood, args=(web, frame), daemon=True)
            flooder.start()
            cuts = quantiles(round_trips(web), n=20)
            megabytes = round(server.memory_info().rss / 1e6)
            flooder.kill()
            figures = {"p50_ms": round(cuts[9], 1), "p95_ms": round(cuts[18], 1), "mb": megabytes}
            print(json.dumps({"flood": name, **figures}), flush=True)


if __name__ == "__main__":
    main()
