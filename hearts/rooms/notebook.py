"""The coach's results in Redis. They are derived from views, and can always be worked out again."""

from collections.abc import Sequence
from typing import cast

import msgspec
from redis import Redis

from hearts.rooms.store import room_key
from hearts.rooms.views import PastRound
from hearts.rules.cards import Cards, Seat

HINT_SECONDS = 120


# One field a round keeps a reviewed game to a few kilobytes. Each entry is a byte for its step, a
# byte for its length, and the rating. The first rating of a step stands.
_ADD = """
local left = redis.call('PTTL', KEYS[2])
if left <= 0 then return end
local entries, at = redis.call('HGET', KEYS[1], ARGV[1]) or '', 1
while at < #entries do
    if entries:byte(at) == ARGV[2]:byte(1) then return end
    at = at + 2 + entries:byte(at + 1)
end
redis.call('HSET', KEYS[1], ARGV[1], entries .. ARGV[2])
redis.call('PEXPIRE', KEYS[1], left)
"""


def _reviews_key(code: str, game: int) -> str:
    return f"hearts:reviews:{code}:{game}"


def _hint_key(code: str, seat: Seat, decision: str) -> str:
    return f"hearts:hint:{code}:{seat}:{decision}"


def _sights_key(code: str, deal: int) -> str:
    return f"hearts:sights:{code}:{deal}"


class Notebook[Rating, Hint]:
    """It is told the coach's types, since neither package imports the other."""

    def __init__(self, redis: Redis, rating: type[Rating], hint: type[Hint]) -> None:
        self._redis = redis
        self._rating, self._hint = msgspec.msgpack.Decoder(rating), msgspec.msgpack.Decoder(hint)

    def ratings(self, code: str, rounds: Sequence[PastRound]) -> list[dict[int, Rating]]:
        """For some rounds of one game, the ratings by step. They are of every seat's decisions."""
        stored = self._redis.hmget(_reviews_key(code, rounds[0].game), [r.deal for r in rounds])
        return [self._entries(data or b"") for data in cast(list[bytes | None], stored)]

    def add_rating(self, code: str, past: PastRound, step: int, rating: Rating) -> None:
        """It is kept for as long as the table has left."""
        data = msgspec.msgpack.encode(rating)
        entry = bytes([step, len(data)]) + data
        self._redis.eval(_ADD, 2, _reviews_key(code, past.game), room_key(code), past.deal, entry)

    def hint(self, code: str, seat: Seat, decision: str) -> Hint | None:
        data = cast(bytes | None, self._redis.get(_hint_key(code, seat, decision)))
        return self._hint.decode(data) if data else None

    def add_hint(self, code: str, seat: Seat, decision: str, hint: Hint) -> None:
        data = msgspec.msgpack.encode(hint)
        self._redis.set(_hint_key(code, seat, decision), data, ex=HINT_SECONDS, nx=True)

    def first_sights(self, code: str, deal: int) -> dict[int, Cards]:
        """By step, the coach's choices in a finished round that it could not yet search."""
        stored = cast(dict[bytes, bytes], self._redis.hgetall(_sights_key(code, deal)))
        return {int(step): int(cards) for step, cards in stored.items()}

    def add_first_sight(self, code: str, deal: int, step: int, cards: Cards) -> None:
        key = _sights_key(code, deal)
        with self._redis.pipeline() as pipeline:
            pipeline.hset(key, str(step), str(cards))
            pipeline.expire(key, HINT_SECONDS)
            pipeline.execute()

    def _entries(self, data: bytes) -> dict[int, Rating]:
        found, at = {}, 0
        while at < len(data):
            end = at + 2 + data[at + 1]
            found[data[at]] = self._rating.decode(data[at + 2 : end])
            at = end
        return found
