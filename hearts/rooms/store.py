"""Rooms in Redis. A change is stored, scheduled and announced by one script, or not at all."""

from collections.abc import Iterable
from typing import NamedTuple, cast

from redis import BlockingConnectionPool, Redis

from hearts.rooms import formats
from hearts.rooms.commands import BrowserId, Millis, ServerId
from hearts.rooms.errors import NoSuchTable, UnreadableTable
from hearts.rooms.records import RoundRecord
from hearts.rooms.room import Room

DAY = 86_400
KEPT_DAYS, KEPT_DAYS_UNSTARTED = 90, 14
ROUNDS_KEPT = 5_000
TABLES_LISTED = 30
DEADLINES = "hearts:deadlines"

_COMMIT = f"""
local room, rounds, deadlines = KEYS[1], KEYS[2], KEYS[3]
local code, version, data, seconds, deadline, record = unpack(ARGV, 1, 6)
if (redis.call('HGET', room, 'version') or '0') + 1 ~= tonumber(version) then return 0 end
redis.call('HSET', room, 'version', version, 'room', data)
redis.call('EXPIRE', room, seconds)
if record ~= '' then
    redis.call('RPUSH', rounds, record)
    redis.call('LTRIM', rounds, -{ROUNDS_KEPT}, -1)
end
redis.call('EXPIRE', rounds, seconds)
if deadline == 'none' then
    redis.call('ZREM', deadlines, code)
elseif deadline ~= 'same' then
    redis.call('ZADD', deadlines, deadline, code)
end
for channel = 7, #ARGV do
    redis.call('PUBLISH', ARGV[channel], version .. ' ' .. data)
end
return 1
"""

# A due room is never popped, only put off: if whoever leased it dies, it comes due again.
_LEASE = """
local due = redis.call('ZRANGE', KEYS[1], '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, ARGV[3])
for _, code in ipairs(due) do redis.call('ZADD', KEYS[1], ARGV[2], code) end
return due
"""


class Stored(NamedTuple):
    version: int
    room: Room


def connect(url: str) -> Redis:
    # `from_url` never retries, where `Redis(host=...)` would repeat a write whose reply was lost.
    pool = BlockingConnectionPool.from_url(
        url, max_connections=32, timeout=5, socket_timeout=4, socket_connect_timeout=2
    )
    return Redis(connection_pool=pool)


def channel(server: ServerId) -> str:
    return f"hearts:feed:{server}"


def read_announcement(message: bytes) -> Stored:
    version, _, data = message.partition(b" ")
    return Stored(int(version), formats.decode_room(data))


def room_key(code: str) -> str:
    return f"hearts:room:{code}"


def _rounds_key(code: str) -> str:
    return f"hearts:rounds:{code}"


def _tables_key(browser: BrowserId) -> str:
    return f"hearts:tables:{browser}"


class Store:
    def __init__(self, redis: Redis) -> None:
        self.redis = redis
        self._commit = redis.register_script(_COMMIT)
        self._lease = redis.register_script(_LEASE)

    def load(self, code: str) -> Stored:
        version, data = cast(list[bytes], self.redis.hmget(room_key(code), ["version", "room"]))
        if version is None and data is None:
            raise NoSuchTable
        if not (version and version.isdigit() and data):
            raise UnreadableTable
        return Stored(int(version), formats.decode_room(data))

    def commit(
        self,
        stored: Stored,
        deadline: Millis | None,
        reschedule: bool,
        record: RoundRecord | None,
        tell: Iterable[ServerId],
    ) -> bool:
        """Store a room's next version. False means that somebody else wrote it first."""
        room = stored.room
        args: list[str | int | bytes] = [
            room.code,
            stored.version,
            formats.encode(room),
            DAY * (KEPT_DAYS if room.games else KEPT_DAYS_UNSTARTED),
            "same" if not reschedule else "none" if deadline is None else deadline,
            formats.encode(record) if record else b"",
            *map(channel, tell),
        ]
        return bool(self._commit([room_key(room.code), _rounds_key(room.code), DEADLINES], args))

    def records(self, code: str) -> list[RoundRecord]:
        stored = cast(list[bytes], self.redis.lrange(_rounds_key(code), 0, -1))
        return [formats.decode_record(data) for data in stored]

    def lease_due(self, now: Millis, until: Millis, most: int) -> list[str]:
        return [code.decode() for code in self._lease([DEADLINES], [now, until, most])]

    def unschedule(self, code: str) -> None:
        self.redis.zrem(DEADLINES, code)

    def remember_table(self, browser: BrowserId, code: str, now: Millis) -> None:
        key = _tables_key(browser)
        with self.redis.pipeline() as pipeline:
            pipeline.zadd(key, {code: now})
            pipeline.zremrangebyrank(key, 0, -TABLES_LISTED - 1)
            pipeline.expire(key, DAY * KEPT_DAYS)
            pipeline.execute()

    def remembered_tables(self, browser: BrowserId) -> list[str]:
        codes = cast(list[bytes], self.redis.zrange(_tables_key(browser), 0, -1, desc=True))
        return [code.decode() for code in codes]
