"""The servers' options, each also a HEARTS_ variable, gathered into the values that they make."""

import functools
import ipaddress
import logging
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click
import platformdirs

from hearts.launch import private_redis
from hearts.launch.listener import Listening
from hearts.settings import Network, Settings

type Command = Callable[..., None]
type Decorator = Callable[[Command], Command]


def read_public_url(text: str) -> str:
    """The address as browsers write it, since their Origin is compared with it exactly."""
    url = urlsplit(text.strip())
    default_port = {"http": 80, "https": 443}.get(url.scheme)
    if not (default_port and url.hostname) or url.username or url.query or url.fragment:
        raise ValueError("give the whole address, like https://example.org/hearts")
    if not re.fullmatch(r"[\w/.~-]*", url.path, re.ASCII):
        raise ValueError("its path may hold only letters, digits and / . ~ - _")
    host = f"[{url.hostname}]" if ":" in url.hostname else url.hostname.encode("idna").decode()
    port = "" if url.port in (None, default_port) else f":{url.port}"
    return f"{url.scheme}://{host}{port}{url.path.rstrip('/')}"


def read_networks(text: str) -> tuple[Network, ...]:
    return tuple(ipaddress.ip_network(one, strict=False) for one in text.replace(",", " ").split())


def read_pause_scale(text: str) -> float:
    if not 0 <= float(text) <= 100:
        raise ValueError("give a number from 0 to 100")
    return float(text)


def _option(flag: str, *names: str, **details: Any) -> Decorator:
    variable = "HEARTS_" + flag.removeprefix("--").replace("-", "_").upper()
    return click.option(flag, *names, envvar=variable, show_envvar=True, **details)


def _redis(**details: Any) -> Decorator:
    return _option("--redis", "redis_url", metavar="URL", **details)


_SHARED_REDIS = _redis(required=True, help="The Redis to share, like redis://localhost:6379.")
_PAUSE_SCALE = _option(
    "--pause-scale",
    type=read_pause_scale,
    default="1",
    metavar="X",
    help="Multiply every pause in a game; 0 removes them.",
)
_WEB = [
    _option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True, metavar="N"),
    _option("--lan", is_flag=True, help="Let in other devices on this network."),
    _option("--host", metavar="ADDRESS", help="Listen on this address in place of loopback."),
    _option(
        "--public-url",
        type=read_public_url,
        metavar="URL",
        help="The address that players use, behind a tunnel or proxy.",
    ),
    _option(
        "--trusted-proxies",
        type=read_networks,
        default="",
        metavar="LIST",
        help="Addresses or networks whose X-Forwarded headers count, with commas between.",
    ),
    _option("--metrics-token", metavar="TOKEN", help="Serve /metrics to bearers of this token."),
    _PAUSE_SCALE,
]


def _gathered(*declared: Decorator) -> Decorator:
    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def call(**given: Any) -> None:
            logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
            for package in ("hearts", "worker"):
                logging.getLogger(package).setLevel(logging.INFO)
            command(**_gather(given))

        result: Command = call
        for option in reversed(declared):
            result = option(result)
        return result

    return decorate


def _gather(given: dict[str, Any]) -> dict[str, Any]:
    values = {"data": given.pop("data")} if "data" in given else {}
    if "port" in given:
        listening = Listening(*(given.pop(name, None) for name in Listening._fields))
        values["listening"] = listening
        given["public_url"] = given["public_url"] or listening.network_url()
    return {"settings": Settings(**given), **values}


for_serve = _gathered(
    *_WEB,
    _option(
        "--data",
        type=click.Path(path_type=Path, resolve_path=True),
        default=lambda: platformdirs.user_data_path("hearts"),
        metavar="DIR",
        help="Where the private Redis keeps the tables.  [default: your data folder]",
    ),
    _redis(default=private_redis.URL, help="Use this Redis in place of a private one."),
)
for_web = _gathered(_SHARED_REDIS, *_WEB, click.option("--inherited-fd", type=int, hidden=True))
for_worker = _gathered(_SHARED_REDIS, _PAUSE_SCALE)


def as_variables(settings: Settings) -> dict[str, str]:
    """The settings for a child process. Unlike arguments, other users cannot read these."""
    return {
        "HEARTS_REDIS": settings.redis_url,
        "HEARTS_PUBLIC_URL": settings.public_url or "",
        "HEARTS_PAUSE_SCALE": str(settings.pause_scale),
        "HEARTS_TRUSTED_PROXIES": ",".join(map(str, settings.trusted_proxies)),
        "HEARTS_METRICS_TOKEN": settings.metrics_token or "",
    }
