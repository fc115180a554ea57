"""The site: pages, the socket, identity and rendering. It handles views, never rooms."""

from flask import Flask

from hearts.settings import Settings
from hearts.web import (
    coach,
    guards,
    health,
    identity,
    limits,
    metrics,
    pages,
    problems,
    proxies,
    scorebook,
    screen,
    seat_link,
    socket,
    wiring,
)


def create_app(settings: Settings) -> Flask:
    app = Flask("hearts", static_folder=None)
    wiring.install(app, settings)
    proxies.install(app, settings)
    guards.install(app)
    limits.install(app)
    identity.install(app)
    problems.install(app)
    socket.install(app)
    screen.install(app)
    coach.install(app)
    for module in (pages, scorebook, seat_link, health, metrics):
        app.register_blueprint(module.blueprint)
    return app


def close_sockets(app: Flask) -> None:
    """Tell every browser to reconnect, ahead of a graceful stop."""
    with app.app_context():
        wiring.feed().stop()
