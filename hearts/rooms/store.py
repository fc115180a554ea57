"""Rooms in Redis. A change is stored, scheduled and announced by one script, or not at all."""

import time
from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple, cast

from redis import Redis, RedisError, ResponseError

from hearts.rooms import formats
from hearts.rooms.commands import Attend, BrowserId, Millis, ServerId
from hearts.rooms.connections import run
from hearts.rooms.errors import NoSuchTable, SiteIsFull, UnreadableTable
from hearts.rooms.records import RoundRecord
from hearts.rooms.room import Room

DAY = 86_400
KEPT_DAYS, KEPT_DAYS_UNSTARTED, KEPT_DAYS_PRACTICE = 90, 14, 1
ROUNDS_KEPT = 5_000
TABLES_LISTED = 30
MOST_TABLES = 100_000
DEADLINES, TABLES, SERVERS = "hearts:deadlines", "hearts:index", "hearts:servers"

_STALE, _FULL, _LAPSED = 0, -1, -2

# Only a web process that holds its lease may say who is present. Otherwise one that woke from a
# freeze could, after the sweep, leave people "connected" for ever.
_COMMIT = f"""
local room, deadlines, rounds, tables, servers, served = unpack(KEYS)
local code, version, data, deadline, channels, seconds, record, list, at, present_at = unpack(ARGV)
if (redis.call('HGET', room, 'version') or '0') + 1 ~= tonumber(version) then return {_STALE} end
local now = seconds and tonumber(redis.call('TIME')[1])
if version == '1' and redis.call('ZCOUNT', tables, now, 'inf') >= {MOST_TABLES} then
    return {_FULL}
end
if served and present_at ~= '' then
    if tonumber(redis.call('ZSCORE', servers, present_at) or 0) <= now then return {_LAPSED} end
    redis.call('SADD', served, code)
end
redis.call('HSET', room, 'version', version, 'room', data)
if seconds then
    if served and present_at == '' then redis.call('SREM', served, code) end
    if record ~= '' then
        redis.call('RPUSH', rounds, record)
        redis.call('LTRIM', rounds, -{ROUNDS_KEPT}, -1)
    end
    redis.call('EXPIRE', room, seconds)
    redis.call('EXPIRE', rounds, seconds)
    redis.call('ZADD', tables, now - now % 3600 + seconds, code)
    if version == '1' then redis.call('ZREMRANGEBYSCORE', tables, '-inf', now) end
    if list ~= '' then
        redis.call('ZADD', list, at, code)
        redis.call('ZREMRANGEBYRANK', list, 0, {-TABLES_LISTED - 1})
        redis.call('EXPIRE', list, {DAY * KEPT_DAYS})
    end
end
if deadline == 'none' then
    redis.call('ZREM', deadlines, code)
elseif deadline ~= 'same' then
    redis.call('ZADD', deadlines, deadline, code)
end
for channel in channels:gmatch('%S+') do redis.call('PUBLISH', channel, version .. ' ' .. data) end
return 1
"""

# A due room is never popped, only put off: if whoever leased it dies, it comes due again.
# Each comes with its state, unless its key is of the wrong type.
_LEASE = """
local due = redis.call('ZRANGE', KEYS[1], '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, ARGV[3])
local leased = {}
for _, code in ipairs(due) do
    redis.call('ZADD', KEYS[1], ARGV[2], code)
    local found = redis.pcall('HMGET', ARGV[4] .. code, 'version', 'room')
    table.insert(leased, code .. ' ' .. (found[1] or '') .. ' ' .. (found[2] or ''))
end
return leased
"""


class OutOfTouch(RedisError):
    """This process may have missed a change, and must start afresh."""


class Stored(NamedTuple):
    version: int
    room: Room


class Visit(NamedTuple):
    """Puts a table at the top of a browser's list."""

    browser: BrowserId
    at: Millis


def channel(server: ServerId) -> str:
    return f"hearts:feed:{server}"


def read_announcement(message: bytes) -> Stored | None:
    version, _, data = message.partition(b" ")
    try:
        return Stored(int(version), formats.decode_room(data))
    except ValueError, UnreadableTable:
        return None


def room_key(code: str) -> str:
    return f"hearts:room:{code}"


def served_key(server: ServerId) -> str:
    """The rooms where a web process has visitors."""
    return f"hearts:server:{server}"


def rounds_key(code: str) -> str:
    return f"hearts:rounds:{code}"


def _tables_key(browser: BrowserId) -> str:
    return f"hearts:tables:{browser}"


def _days_kept(room: Room) -> int:
    if room.practice:
        return KEPT_DAYS_PRACTICE
    return KEPT_DAYS if room.games else KEPT_DAYS_UNSTARTED


class Store:
    def __init__(self, redis: Redis) -> None:
        self.redis = redis

    def load(self, code: str) -> Stored:
        try:
            version, data = cast(list[bytes], self.redis.hmget(room_key(code), ["version", "room"]))
        except ResponseError as error:
            raise UnreadableTable if str(error).startswith("WRONGTYPE") else error from None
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
        attend: Attend | None = None,
        renew: bool = True,
        visit: Visit | None = None,
    ) -> bool:
        """Store a room's next version. False means that somebody else wrote it first.

        Without `renew`, the table's lifetime is left as it is, which halves Redis's work.
        """
        room = stored.room
        keys = [room_key(room.code), DEADLINES]
        args: list[str | int | bytes] = [
            room.code,
            stored.version,
            formats.encode(room),
            "same" if not reschedule else "none" if deadline is None else deadline,
            " ".join(map(channel, tell)),
        ]
        if renew or record or attend or visit:
            keys += [rounds_key(room.code), TABLES]
            args += [DAY * _days_kept(room), formats.encode(record) if record else b""]
            args += [_tables_key(visit.browser), visit.at] if visit else ["", ""]
        if attend:
            keys += [SERVERS, served_key(attend.server)]
            args.append(attend.server if attend.visitors else "")
        outcome = run(self.redis, _COMMIT, keys, args)
        if outcome == _FULL:
            raise SiteIsFull
        if outcome == _LAPSED:
            raise OutOfTouch
        return bool(outcome != _STALE)

    def count_tables(self) -> int:
        return self.redis.zcount(TABLES, time.time(), "inf")

    def records(self, code: str) -> list[RoundRecord]:
        stored = cast(list[bytes], self.redis.lrange(rounds_key(code), 0, -1))
        return [formats.decode_record(data) for data in stored]

    def records_around(self, code: str, deal: int, reach: int) -> list[RoundRecord]:
        """The records up to `reach` either side of where a deal's belongs, in any size of book."""
        key = rounds_key(code)

        def deal_at(index: int) -> int:
            return formats.decode_record(cast(bytes, self.redis.lindex(key, index))).public.deal

        index = bisect_left(range(self.redis.llen(key)), deal, key=deal_at)
        stored = cast(list[bytes], self.redis.lrange(key, max(0, index - reach), index + reach))
        return [formats.decode_record(data) for data in stored]

    def lease_due(self, now: Millis, until: Millis, most: int) -> dict[str, Stored | None]:
        """The rooms that are due, by code. None for one that is gone or cannot be read."""
        leased = run(self.redis, _LEASE, [DEADLINES], [now, until, most, room_key("")])
        entries = (entry.partition(b" ") for entry in leased)
        return {code.decode(): read_announcement(message) for code, _, message in entries}

    def unschedule(self, code: str) -> None:
        self.redis.zrem(DEADLINES, code)

    def remembered_tables(self, browser: BrowserId) -> list[str]:
        codes = cast(list[bytes], self.redis.zrange(_tables_key(browser), 0, -1, desc=True))
        return [code.decode() for code in codes]
