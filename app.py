"""The front door: the `hearts` command and the WSGI factory.

Imports wait until they are needed, so that each process loads only its own part, and the web
server loads its part after gevent has patched the standard library.
"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from hearts.launch import options
from hearts.launch.listener import Listening
from hearts.settings import Settings

if TYPE_CHECKING:
    from flask import Flask

LAB_COMMANDS = ("arena", "engine", "train")


def create_app(settings: Settings) -> Flask:
    import hearts.web

    return hearts.web.create_app(settings)


def close_sockets(app: Flask) -> None:
    import hearts.web

    hearts.web.close_sockets(app)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, *LAB_COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in LAB_COMMANDS:
            return super().get_command(ctx, cmd_name)
        import hearts.lab.commands

        command: click.Command = getattr(hearts.lab.commands, cmd_name)
        return command


@click.group(cls=Commands)
@click.version_option(package_name="hearts")
def cli() -> None:
    """Play Hearts with friends and bots."""


@cli.command()
@options.for_serve
def serve(settings: Settings, listening: Listening, data: Path) -> None:
    """Run everything: the web server, the worker and a private Redis."""
    from hearts.launch import serve

    serve.run(settings, listening, data)


@cli.command()
@options.for_web
def web(settings: Settings, listening: Listening) -> None:
    """Run one web server. Any number may share a Redis."""
    from hearts.launch import web_server

    web_server.run(settings, listening, create_app, close_sockets)


@cli.command()
@options.for_worker
def worker(settings: Settings) -> None:
    """Run one worker, for bots and timers. Any number may share a Redis."""
    import worker
    from hearts.launch.redis_check import require_redis

    require_redis(settings.redis_url)
    worker.run(settings)


if __name__ == "__main__":
    cli(prog_name="hearts")
