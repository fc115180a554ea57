"""Which web processes are alive. The people of one that has died must not stay "connected"."""

import logging
from typing import cast

from redis import Redis, RedisError

from hearts.rooms.commands import Attend, ServerId
from hearts.rooms.errors import NoSuchTable, UnreadableTable
from hearts.rooms.service import Service
from hearts.rooms.store import SERVERS, channel, served_key

logger = logging.getLogger(__name__)

LEASE_SECONDS = 8

# A lapsed lease is never renewed, so a sweep cannot race with the process that it sweeps.
_RENEW = f"""
local now = tonumber(redis.call('TIME')[1])
local ends = tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1]) or 0)
if ARGV[2] == 'renew' and ends <= now then return 0 end
redis.call('ZADD', KEYS[1], now + {LEASE_SECONDS}, ARGV[1])
return redis.call('PUBLISH', ARGV[3], '')
"""


class Servers:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._renew = redis.register_script(_RENEW)

    def renew(self, server: ServerId, first: bool = False) -> bool:
        """Extend a lease. False if it has lapsed, or if Redis has lost the subscription."""
        args = [server, "first" if first else "renew", channel(server)]
        return bool(self._renew([SERVERS], args))

    def retire(self, server: ServerId) -> None:
        self._redis.zadd(SERVERS, {server: 0})

    def sweep(self, service: Service, most: int) -> bool:
        """Take dead processes' visitors out of some of their rooms. True if there was work."""
        now, _ = self._redis.time()
        for dead in cast(list[bytes], self._redis.zrangebyscore(SERVERS, "-inf", now)):
            server = dead.decode()
            codes = cast(list[bytes], self._redis.srandmember(served_key(server), most))
            for code in map(bytes.decode, codes):
                _see_off(service, server, code)
                self._redis.srem(served_key(server), code)
            if codes:
                return True
            self._redis.zrem(SERVERS, server)
        return False


def _see_off(service: Service, server: ServerId, code: str) -> None:
    try:
        service.submit(code, Attend(server, ()))
    except NoSuchTable, UnreadableTable:
        pass
    except RedisError:
        raise
    except Exception:  # The clock waits for the sweep, so one room must not be able to stop it.
        logger.exception("A table could not be told that its people have gone")
