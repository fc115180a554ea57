"""Turns views into HTML: whole pages, and for a socket just the regions that changed."""

from collections.abc import Callable
from time import time
from urllib.parse import urlsplit

from flask import Flask, request, url_for
from markupsafe import Markup

from hearts.rooms.views import View
from hearts.web import addresses, assets
from hearts.web.screen import coach, night, playing, scores
from hearts.web.screen.narration import Narrator
from hearts.web.screen.place import Place
from hearts.web.screen.regions import REGIONS, Amend, Every, Key, KeyOf, backdrop
from hearts.web.screen.templating import call_macro, configure

# Importing a module of regions registers them.
__all__ = ["Place", "Screen", "coach", "install", "night", "playing", "scores"]

type _Check = tuple[int, KeyOf, Callable[..., str], Amend | None]
_FOR_A_CARD, _FOR_A_TRICK, _EVERYTHING = (
    [(n, r.key_of, r.draw, r.amend) for n, r in enumerate(REGIONS.values()) if r.every <= every]
    for every in Every
)


def install(app: Flask) -> None:
    assets.install(app)
    configure(app.jinja_env).globals.update(
        asset=assets.asset,
        public_asset=_public_asset,
        place_of=Place.of_request,
        region=_draw_region,
        socket_path=lambda code: urlsplit(url_for("socket.table", code=code)).path,
        # The page lists its regions once, so that no message has to say how each is swapped.
        region_swaps=",".join(f"#{element_id}:outerMorph" for element_id in REGIONS),
        server_time=lambda: round(1000 * time()),
    )


def _public_asset(name: str) -> str:
    """A file's whole address, for a chat app that previews an invitation."""
    return addresses.public_root() + assets.asset(name).removeprefix(request.script_root)


def _draw_region(element_id: str, view: View, place: Place, **extras: object) -> Markup:
    region = REGIONS[element_id]
    return Markup(region.draw(*region.key_of(view, place), **extras))


class Screen:
    """What one socket's page shows. Without a `place`, make it inside the socket's request."""

    def __init__(self, place: Place | None = None) -> None:
        self._place = place or Place.of_request()
        self._keys: list[Key | None] = [None] * len(REGIONS)
        self._backdrop: object = None
        self._taken: object = None
        self._narrator = Narrator()

    def update(self, view: View) -> str:
        """The regions that changed since the last call, and what to read aloud."""
        place, keys, html = self._place, self._keys, ""
        for index, key_of, draw, amend in self._to_check(view):
            key = key_of(view, place)
            if key != (shown := keys[index]):
                keys[index] = key
                html += (amend and shown and amend(shown, key)) or draw(*key)
        return html + self._narrator.news(view)

    def _to_check(self, view: View) -> list[_Check]:
        game, was, had_taken = view.table.game, self._backdrop, self._taken
        self._backdrop, self._taken = backdrop(view), game and game.round.tricks.taken
        if self._backdrop != was:
            return _EVERYTHING
        return _FOR_A_CARD if self._taken == had_taken else _FOR_A_TRICK

    def refusal(self, text: str) -> str:
        return call_macro("table/playing.html", "refusal", text)
