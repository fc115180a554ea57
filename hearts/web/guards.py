"""Keeps other sites from acting in a player's name, or running anything in our pages."""

import gevent
from flask import Flask, Response, request
from werkzeug.exceptions import Forbidden, RequestTimeout

from hearts.web import addresses

FORM_BYTES = 8192
FORM_SECONDS = 10

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none';"
        " object-src 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def install(app: Flask) -> None:
    app.config["MAX_CONTENT_LENGTH"] = FORM_BYTES
    app.before_request(_refuse_other_sites)
    app.before_request(_read_form_promptly)
    app.after_request(_add_headers)


def _refuse_other_sites() -> None:
    is_socket = request.url_rule is not None and request.url_rule.websocket
    if request.method in ("GET", "HEAD", "OPTIONS") and not is_socket:
        return
    if request.origin in (addresses.own_origin(), addresses.public_origin() or False):
        return
    # Browsers name the origin of every form and socket. A form without one comes from a program,
    # which holds nobody else's cookie.
    if request.origin is None and not is_socket and "Sec-Fetch-Site" not in request.headers:
        return
    raise Forbidden(
        "That request came from another site. If this server is behind a proxy or tunnel,"
        " start it with --public-url and the address that players use."
    )


def _read_form_promptly() -> None:
    if request.method == "POST":
        with gevent.Timeout(FORM_SECONDS, RequestTimeout()):
            request.get_data()


def _add_headers(response: Response) -> Response:
    if request.endpoint == "asset" and response.status_code == 200:
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response  # The rest concern pages, and would add 6 KB to a first visit.
    response.headers.update(_HEADERS)
    if addresses.is_https() and not request.script_root:  # Under a sub-path the host is not ours.
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    return response
