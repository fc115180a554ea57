"""A table's socket, without a browser."""

import json

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from benchmarks.page import Page
from benchmarks.processes import PATIENCE_SECONDS
from benchmarks.visitor import socket_url


class Tab:
    """One visitor's socket, and the `page` that its messages add up to."""

    def __init__(self, visitor, site, code, **headers):
        self.page = Page()
        self.socket = connect(
            socket_url(site, code),
            additional_headers={k: v for k, v in (visitor.headers(site) | headers).items() if v},
            proxy=None,
            ping_interval=None,
            open_timeout=PATIENCE_SECONDS,
            close_timeout=0.1,
        ).__enter__()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def read(self):
        html = self.socket.recv(PATIENCE_SECONDS)
        self.page.swap(html)
        return html

    def until(self, reached):
        while not reached(self.page):
            self.read()
        return self.page

    def send(self, message):
        self.socket.send(json.dumps(message) if isinstance(message, dict) else message)

    def refusal_of(self, message):
        """Why a message was refused, or "" if it was taken. Replies come in order."""
        self.page.refusal = ""
        self.send(message)
        self.send({"do": "ping"})
        while self.read():
            pass
        return self.page.refusal

    def closing_code(self):
        try:
            while True:
                self.read()
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code
