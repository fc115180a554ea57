"""Who a browser is, and the name that it last used.

The cookie is a random token, and rooms know only its hash. So there is no signing key to configure,
share or lose, and a copy of Redis lets nobody forge a cookie.
"""

import re
import secrets
from base64 import urlsafe_b64encode
from contextlib import suppress
from datetime import timedelta
from hashlib import blake2s
from urllib.parse import quote, unquote

from flask import Flask, Response, g, request

from hearts.rooms.commands import BrowserId
from hearts.rooms.errors import Refused
from hearts.rooms.text import clean_name
from hearts.web import addresses

TOKEN_COOKIE, NAME_COOKIE = "hearts_player", "hearts_name"
_LIFETIME = timedelta(days=365)
_TOKEN = re.compile(r"[\w-]{32}", re.ASCII)


def install(app: Flask) -> None:
    app.after_request(_renew_cookies)


def browser() -> BrowserId:
    if "token" not in g:
        sent = request.cookies.get(TOKEN_COOKIE, "")
        g.token = sent if _TOKEN.fullmatch(sent) else secrets.token_urlsafe(24)
    return browser_id(g.token)


def browser_id(token: str) -> BrowserId:
    return urlsafe_b64encode(blake2s(token.encode(), digest_size=12).digest()).decode()


def name() -> str:
    """The name that this browser last gave, or nothing."""
    typed = g.get("name") or unquote(request.cookies.get(NAME_COOKIE, ""))
    with suppress(Refused):
        return clean_name(typed) if typed else ""
    return ""


def remember_name(typed: str) -> None:
    g.name = typed.strip()


def _renew_cookies(response: Response) -> Response:
    """Each page that depends on who asks for it extends the cookies' year."""
    if "token" not in g:
        return response
    response.cache_control.no_store = True
    for key, value in ((TOKEN_COOKIE, g.token), (NAME_COOKIE, quote(name()))):
        if value:
            response.set_cookie(
                key,
                value,
                max_age=_LIFETIME,
                path=request.script_root or "/",
                secure=addresses.is_https(),
                httponly=True,
                samesite="Lax",  # Strict would lose the seat of anybody who follows a link here.
            )
    return response
