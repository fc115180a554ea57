"""What a visitor sees when a page cannot be shown."""

import logging

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue
from redis import RedisError
from werkzeug.exceptions import HTTPException

from hearts.rooms.errors import NoSuchTable, Refused, UnreadableTable
from hearts.rooms.store import KEPT_DAYS, KEPT_DAYS_UNSTARTED
from hearts.web import limits

logger = logging.getLogger(__name__)


def install(app: Flask) -> None:
    app.register_error_handler(NoSuchTable, _no_such_table)
    app.register_error_handler(UnreadableTable, _unreadable_table)
    app.register_error_handler(Refused, _refused)
    app.register_error_handler(RedisError, _store_is_away)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(Exception, _bug)


def _page(title: str, message: str, status: int) -> tuple[str, int]:
    return render_template("problem.html", title=title, message=message), status


def _no_such_table(_: NoSuchTable) -> ResponseReturnValue:
    limits.count_wrong_code()
    message = (
        "Check the code with whoever invited you, or start a new table. A table is kept for"
        f" {KEPT_DAYS} days after its last visit, or {KEPT_DAYS_UNSTARTED} if it never started."
    )
    return _page("No table has that code", message, 404)


def _unreadable_table(error: UnreadableTable) -> ResponseReturnValue:
    message = f"{error}. It has been left as it is. Tell whoever runs this site."
    return _page("This table cannot be opened", message, 503)


def _refused(error: Refused) -> ResponseReturnValue:
    return _page("That can't be done", f"{error}.", 403)


def _store_is_away(_: RedisError) -> ResponseReturnValue:
    message = "The server cannot reach its tables just now. This page will try again by itself."
    return *_page("Reconnecting", message, 503), {"Refresh": "2", "Retry-After": "2"}


def _http_error(error: HTTPException) -> ResponseReturnValue:
    headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
    return *_page(error.name, error.description or "", error.code or 500), headers


def _bug(error: Exception) -> ResponseReturnValue:
    # Flask would log the address, which can hold a seat's private key.
    logger.error("%s failed", request.endpoint, exc_info=error)
    return _page("Something went wrong", "The fault is ours. Your table is safe: try again.", 500)
