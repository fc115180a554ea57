"""One person's browser, as far as plain requests go."""

from http.client import HTTPConnection, HTTPMessage
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from benchmarks.page import Form
from benchmarks.processes import PATIENCE_SECONDS


class Reply(NamedTuple):
    status: int
    headers: HTTPMessage
    text: str


class Visitor:
    """`address` is the one that it comes from. Only Linux has loopback addresses to spare."""

    def __init__(self, name: str = "", address: str = "127.0.0.1") -> None:
        self.name, self.address = name, address
        self.cookies = SimpleCookie()

    def headers(self, url: str) -> dict[str, str]:
        cookie = "; ".join(f"{name}={morsel.value}" for name, morsel in self.cookies.items())
        return {"Origin": f"http://{urlsplit(url).netloc}", "Cookie": cookie}

    def request(self, url: str, form: Form | bytes | None = None, **headers: str) -> Reply:
        """A GET, or with a form a POST. Redirects are not followed."""
        host = urlsplit(url).netloc
        sent = self.headers(url) | {"Content-Type": "application/x-www-form-urlencoded"}
        sent |= {name.replace("_", "-"): value for name, value in headers.items()}
        body = urlencode(form, doseq=True) if isinstance(form, dict) else form
        connection = HTTPConnection(host, None, PATIENCE_SECONDS, (self.address, 0))
        try:
            connection.request("GET" if form is None else "POST", url.split(host, 1)[1], body, sent)
            response = connection.getresponse()
            for cookie in response.headers.get_all("Set-Cookie", []):
                self.cookies.load(cookie)
            return Reply(response.status, response.headers, response.read().decode())
        finally:
            connection.close()

    def start_table(self, site: str) -> str:
        return self._submit(f"{site}/", {"name": self.name})

    def join(self, site: str, code: str) -> None:
        self._submit(f"{site}/t/{code}", {"do": "join", "name": self.name})

    def set_level(self, site: str, code: str, seat: int, level: str) -> None:
        self._submit(f"{site}/t/{code}", {"do": "setlevel", "seat": str(seat), "level": level})

    def start_game(self, site: str, code: str) -> None:
        self._submit(f"{site}/t/{code}", {"do": "start"})

    def _submit(self, url: str, form: Form) -> str:
        """Gives the code of the table that the form leads to."""
        reply = self.request(url, form)
        if reply.status != 303:
            raise RuntimeError(f"{url} answered {reply.status}.")
        return reply.headers["Location"].rpartition("/")[2]


def socket_url(site: str, code: str) -> str:
    return f"{site.replace('http', 'ws', 1)}/t/{code}/socket"
