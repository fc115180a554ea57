"""The objects that one web process shares between its requests."""

from typing import NamedTuple

from flask import Flask, current_app

from hearts.rooms.connections import connect
from hearts.rooms.feed import Feed
from hearts.rooms.service import Service
from hearts.rooms.store import Store
from hearts.settings import Settings


class _Parts(NamedTuple):
    settings: Settings
    service: Service
    feed: Feed


def install(app: Flask, settings: Settings) -> None:
    service = Service(Store(connect(settings.redis_url)), settings.pause_scale)
    app.extensions["hearts"] = _Parts(settings, service, Feed(service))


def _parts() -> _Parts:
    parts: _Parts = current_app.extensions["hearts"]
    return parts


def settings() -> Settings:
    return _parts().settings


def service() -> Service:
    return _parts().service


def feed() -> Feed:
    return _parts().feed
