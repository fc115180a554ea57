"""The site's own address: as this browser reached it, and as friends should."""

from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import request

from hearts.web import wiring


def public_root() -> str:
    return wiring.settings().public_url or own_origin() + request.script_root


def invitation(code: str) -> str:
    return f"{public_root()}/t/{code}"


def is_local_only() -> bool:
    """Whether an invitation would work only on the computer that runs the server."""
    return _is_loopback(public_root())


def is_https() -> bool:
    """Whether the browser's side is encrypted. A proxy may hide both the scheme and the host."""
    behind_tls = (public_origin() or "").startswith("https:") and _is_loopback(own_origin())
    return behind_tls or own_origin().startswith("https:")


def public_origin() -> str | None:
    url = urlsplit(wiring.settings().public_url or "")
    return f"{url.scheme}://{url.netloc}" if url.netloc else None


def own_origin() -> str:
    public = public_origin()
    if public and urlsplit(public).netloc == request.host:
        return public  # A proxy that ends TLS hides the scheme from us.
    return f"{'https' if request.is_secure else 'http'}://{request.host}"


@lru_cache(16)
def _is_loopback(url: str) -> bool:
    with suppress(ValueError):
        host = urlsplit(url).hostname or ""
        return host == "localhost" or host.endswith(".localhost") or ip_address(host).is_loopback
    return False
