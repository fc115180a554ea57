"""The coach's addresses. They are plain POSTs beside the socket, so they cost a move nothing."""

from flask import Flask

from hearts.web.coach import hints, practice, reviews


def install(app: Flask) -> None:
    for module in (hints, practice, reviews):
        app.register_blueprint(module.blueprint)
