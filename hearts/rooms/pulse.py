"""Whether any worker's clock is running."""

from redis import Redis

_KEY = "hearts:pulse"
_SECONDS = 5


def beat(redis: Redis) -> None:
    redis.set(_KEY, 1, ex=_SECONDS)


def worker_is_alive(redis: Redis) -> bool:
    return bool(redis.exists(_KEY))
