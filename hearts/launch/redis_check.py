"""Refuses, at the start, a Redis that could not hold a game."""

import multiprocessing
import sys

from hearts.launch.errors import CannotStart

OLDEST_VERSION = (6, 2)  # RQ's demand.


def require_version(version: str) -> None:
    if tuple(map(int, version.split(".")[:2])) < OLDEST_VERSION:
        oldest = ".".join(map(str, OLDEST_VERSION))
        raise CannotStart(f"Redis {version} is too old. Install Redis {oldest} or later.")


def require_redis(url: str) -> None:
    import redis

    try:
        with redis.Redis.from_url(url, socket_connect_timeout=3, socket_timeout=3) as client:
            version = client.info("server")["redis_version"]
    except ValueError, TypeError:
        raise CannotStart("--redis takes an address like redis://localhost:6379.") from None
    except redis.AuthenticationError:
        raise CannotStart(
            "Redis wants the right password. Give it as --redis redis://:PASSWORD@HOST:6379."
        ) from None
    except redis.RedisError as error:
        # The address is left out, since it may hold a password.
        reason = str(error).splitlines()[0].rstrip(".")
        raise CannotStart(f"Cannot reach Redis ({reason}). Start it, or check --redis.") from None
    require_version(str(version))


def require_redis_apart(url: str) -> None:
    """Checks from a child process, for a caller that must not import redis ahead of gevent."""

    def check() -> None:
        try:
            require_redis(url)
        except CannotStart as error:
            error.show()
            sys.exit(error.exit_code)

    child = multiprocessing.get_context("fork").Process(target=check)
    child.start()
    child.join()
    if child.exitcode:
        sys.exit(1)
