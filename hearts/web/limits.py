"""What one address may ask of the site. The counts live in Redis, so they hold across processes."""

from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_network
from typing import NamedTuple

from flask import Flask, request
from redis import RedisError
from werkzeug.exceptions import TooManyRequests

from hearts.rooms.codes import LENGTH, read_code
from hearts.rooms.connections import run
from hearts.web import identity, wiring
from hearts.web.proxies import read_address


class Limit(NamedTuple):
    name: str
    most: int
    seconds: int
    refusal: str

    def key(self) -> str:
        return f"hearts:limit:{self.name}:{client()}"

    def refused(self) -> TooManyRequests:
        return TooManyRequests(self.refusal, retry_after=self.seconds)


REQUESTS = Limit("requests", 6000, 60, "Your network is asking too fast. Try again in a minute.")
NEW_TABLES = Limit(
    "tables", 600, 86_400, "Your network has started too many tables. Try again tomorrow."
)
WRONG_CODES = Limit(
    "codes", 200, 3600, "Your network has tried too many wrong codes. Try again in an hour."
)
PRACTICE_TABLES = Limit(
    "practice", 600, 86_400, "Your network has opened too many practice tables. Try again tomorrow."
)
REVIEWS = Limit(
    "reviews", 4000, 3600, "Your network has asked for too many reviews. Try again in an hour."
)

# A window opens with its first event.
_OPEN_WINDOW = "if redis.call('TTL', KEYS[1]) < 0 then redis.call('EXPIRE', KEYS[1], ARGV[1]) end"
_COUNT = f"""
local count = redis.call('INCR', KEYS[1])
{_OPEN_WINDOW}
return {{count, redis.call('SCARD', KEYS[2])}}
"""
_NOTE = f"redis.call('SADD', KEYS[1], ARGV[2]) {_OPEN_WINDOW}"

_FRONT_DOOR = ("pages.front", "pages.create", "pages.find")


def install(app: Flask) -> None:
    app.before_request(_admit)


def client() -> str:
    """The client's address, or for IPv6 its /64, which is what one household is given."""
    return _household(request.remote_addr or "")


@lru_cache(64)  # One request asks several times.
def _household(peer: str) -> str:
    address = read_address(peer)
    if address and address.version == 6:
        return str(ip_network((int(address) >> 64 << 64, 64)))
    return str(address)


def count_new_table() -> None:
    _count(NEW_TABLES)


def count_practice_table() -> None:
    _count(PRACTICE_TABLES)


def count_review() -> None:
    _count(REVIEWS)


def count_wrong_code() -> None:
    """Each code counts once, so a tab left open on an expired table costs nothing."""
    with suppress(RedisError):
        redis = wiring.service().store.redis
        run(redis, _NOTE, [WRONG_CODES.key()], [WRONG_CODES.seconds, _code() or ""])


def _admit() -> None:
    code = _code()
    if code is None and request.endpoint not in _FRONT_DOOR:
        return
    # Right codes are refused too, or the refusal would tell them from wrong ones. But nobody is
    # kept from their own seat by a neighbour's guessing.
    guessing = _count(REQUESTS) >= WRONG_CODES.most and code is not None
    if guessing and code not in wiring.service().store.remembered_tables(identity.browser()):
        raise WRONG_CODES.refused()


def _count(limit: Limit) -> int:
    """Count one event, and say in the same round trip how many wrong codes the client has tried."""
    redis = wiring.service().store.redis
    count, wrong_codes = run(redis, _COUNT, [limit.key(), WRONG_CODES.key()], [limit.seconds])
    if count > limit.most:
        raise limit.refused()
    return int(wrong_codes)


def _code() -> str | None:
    typed = (request.view_args or {}).get("code", request.args.get("code"))
    return None if typed is None else read_code(typed)[: 2 * LENGTH]
