"""The web app in this process, on a real Redis: quick to make with any settings."""

from contextlib import contextmanager

import app
from hearts.settings import Settings


@contextmanager
def web_app(redis_url, **settings):
    flask = app.create_app(Settings(redis_url, pause_scale=0, **settings))
    try:
        yield flask
    finally:
        app.close_sockets(flask)


def start_table(client, name="Ann", path="/", **how):
    return client.post(path, data={"name": name}, **how).location.rpartition("/")[2]
