"""Behind a proxy: who the client is, and under which path the site lives."""

from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from hearts.settings import Settings


def install(app: Flask, settings: Settings) -> None:
    app.wsgi_app = _Proxied(app.wsgi_app, settings)  # type: ignore[method-assign, assignment]


def read_address(text: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        address = ip_address(text.strip())
        return getattr(address, "ipv4_mapped", None) or address
    return None


class _Proxied:
    def __init__(self, app: WSGIApplication, settings: Settings) -> None:
        self._app = app
        self._proxies = settings.trusted_proxies
        self._sub_path = urlsplit(settings.public_url or "").path
        self._forwarded = ProxyFix(self._mounted, x_for=0, x_proto=1, x_host=1, x_prefix=1)

    def __call__(self, environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        if not self._is_proxy(environ["REMOTE_ADDR"]):
            return self._mounted(environ, respond)
        # Each proxy appends its peer. Whatever stands left of the first stranger, they wrote.
        hops = environ.get("HTTP_X_FORWARDED_FOR", "").split(",")
        while hops and self._is_proxy(environ["REMOTE_ADDR"]) and (hop := read_address(hops.pop())):
            environ["REMOTE_ADDR"] = str(hop)
        return self._forwarded(environ, respond)

    def _is_proxy(self, peer: str) -> bool:
        address = read_address(peer) if self._proxies else None
        return address is not None and any(address in network for network in self._proxies)

    def _mounted(self, environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        """Some proxies strip the sub-path and some pass it on. Either works."""
        root = environ["SCRIPT_NAME"] = self._sub_path or environ.get("SCRIPT_NAME", "")
        if f"{environ['PATH_INFO']}/".startswith(f"{root}/"):
            environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(root) or "/"
        return self._app(environ, respond)
