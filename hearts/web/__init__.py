"""The site: pages, the socket, identity and rendering. It handles views, never rooms."""

from pathlib import Path

from flask import Flask

from hearts.settings import Settings
from hearts.web import guards, health, identity, pages, problems, screen, socket, wiring

_PACKAGE = Path(__file__).parent.parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_FILES = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


def create_app(settings: Settings) -> Flask:
    app = Flask("hearts", root_path=str(_FILES))
    wiring.install(app, settings)
    guards.install(app)
    identity.install(app)
    problems.install(app)
    socket.install(app)
    screen.install(app)
    for blueprint in (pages.blueprint, health.blueprint):
        app.register_blueprint(blueprint)
    return app


def close_sockets(app: Flask) -> None:
    """Tell every browser to reconnect, ahead of a graceful stop."""
    with app.app_context():
        wiring.feed().stop()
