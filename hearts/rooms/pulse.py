"""What the workers report of themselves: that a clock is running, and how late the bots are."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from math import inf
from typing import cast

from redis import Redis

LATENESS_BOUNDS = (0.0, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, inf)

_PULSE, _LATENESS = "hearts:pulse", "hearts:lateness"
_SECONDS = 5


def beat(redis: Redis, seconds_late: Sequence[float] = ()) -> None:
    """`seconds_late` has a figure for each bot's move since the last beat."""
    with redis.pipeline(transaction=False) as pipeline:
        pipeline.set(_PULSE, 1, ex=_SECONDS)
        buckets = Counter(bisect_left(LATENESS_BOUNDS, late) for late in seconds_late)
        for bucket, count in buckets.items():
            pipeline.hincrby(_LATENESS, str(LATENESS_BOUNDS[bucket]), count)
        if any(seconds_late):
            pipeline.hincrbyfloat(_LATENESS, "sum", sum(seconds_late))
        pipeline.execute()


def worker_is_alive(redis: Redis) -> bool:
    return bool(redis.exists(_PULSE))


def lateness(redis: Redis) -> tuple[list[int], float]:
    """How many bots' moves fell under each bound and no lower one, and their total lateness."""
    fields = [*map(str, LATENESS_BOUNDS), "sum"]
    *counts, total = cast(list[bytes | None], redis.hmget(_LATENESS, fields))
    return [int(count or 0) for count in counts], float(total or 0)
