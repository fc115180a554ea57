"""Which web processes are alive. The people of one that has died must not stay "connected"."""

from contextlib import suppress
from typing import cast

from redis import Redis

from hearts.rooms.commands import Attend, ServerId
from hearts.rooms.errors import NoSuchTable, UnreadableTable
from hearts.rooms.service import Service
from hearts.rooms.store import channel

LEASE_SECONDS = 8
_SERVERS = "hearts:servers"

# A lapsed lease is never renewed, so a sweep cannot race with the process that it sweeps.
_RENEW = f"""
local now = tonumber(redis.call('TIME')[1])
local ends = tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1]) or 0)
if ARGV[2] == 'renew' and ends <= now then return 0 end
redis.call('ZADD', KEYS[1], now + {LEASE_SECONDS}, ARGV[1])
return redis.call('PUBLISH', ARGV[3], '')
"""


def _rooms_key(server: ServerId) -> str:
    return f"hearts:server:{server}"


class Servers:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._renew = redis.register_script(_RENEW)

    def renew(self, server: ServerId, first: bool = False) -> bool:
        """Extend a lease. False if it has lapsed, or if Redis has lost the subscription."""
        args = [server, "first" if first else "renew", channel(server)]
        return bool(self._renew([_SERVERS], args))

    def retire(self, server: ServerId) -> None:
        self._redis.zadd(_SERVERS, {server: 0})

    def serves(self, server: ServerId, code: str) -> None:
        self._redis.sadd(_rooms_key(server), code)

    def has_left(self, server: ServerId, code: str) -> None:
        self._redis.srem(_rooms_key(server), code)

    def sweep(self, service: Service, most: int) -> bool:
        """Take dead processes' visitors out of some of their rooms. True if there was work."""
        now, _ = self._redis.time()
        for dead in cast(list[bytes], self._redis.zrangebyscore(_SERVERS, "-inf", now)):
            server = dead.decode()
            codes = cast(list[bytes], self._redis.srandmember(_rooms_key(server), most))
            for code in map(bytes.decode, codes):
                with suppress(NoSuchTable, UnreadableTable):
                    service.submit(code, Attend(server, ()))
                self.has_left(server, code)
            if codes:
                return True
            self._redis.zrem(_SERVERS, server)
        return False
