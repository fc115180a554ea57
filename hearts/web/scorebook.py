"""A table's scorebook, as a page and as a spreadsheet."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from io import BytesIO

import gevent
from flask import Blueprint, Response, render_template, send_file

from hearts.rooms.commands import Millis
from hearts.rooms.options import Options
from hearts.rooms.scorebook import games, standings
from hearts.rooms.views import PastRound
from hearts.rules.house import HouseRules
from hearts.web import identity
from hearts.web.screen.options import departures
from hearts.web.spreadsheet import to_csv
from hearts.web.wiring import service

blueprint = Blueprint("scorebook", __name__)

GAMES_SHOWN = 30
_GAMES_AT_A_TIME = 40
_COLUMNS = (
    "Game", "Round", "Time (UTC)", "Player", "Bot level", "Points", "Total",
    "Gold medal", "Moon", "Won the game", "House rules",
)  # fmt: skip


@blueprint.get("/t/<code>/scorebook")
def page(code: str) -> str:
    rounds = service().past_rounds(code, identity.browser())
    return render_template(
        "night/scorebook.html",
        code=code,
        standings=standings(rounds),
        games=games(rounds),
        shown=GAMES_SHOWN,
        moment=_moment,
        rule_sentences=_rule_sentences,
    )


@blueprint.get("/t/<code>/scorebook.csv")
def download(code: str) -> Response:
    rounds = service().past_rounds(code, identity.browser())
    sheet = BytesIO(to_csv([_COLUMNS, *_rows(rounds)]))
    return send_file(sheet, "text/csv", as_attachment=True, download_name=f"hearts-{code}.csv")


def _rows(rounds: Sequence[PastRound]) -> Iterator[tuple[str | int, ...]]:
    """One for each player in each round, which a pivot table can add up any way."""
    for count, game in enumerate(games(rounds), 1):
        if not count % _GAMES_AT_A_TIME:
            gevent.sleep(0.001)  # Other tables are playing.
        rules = _rule_sentences(game[0].rules)
        for number, past in enumerate(game, 1):
            result, moment = past.result, f"{_moment(past.at):%Y-%m-%d %H:%M}"
            medallists, moon, winners = result.medallists, result.moon, result.winners
            for seat, player in enumerate(past.players):
                yield (
                    past.game,
                    number,
                    moment,
                    player.name,
                    "" if player.person else player.level,
                    result.settlement.points[seat],
                    result.settlement.totals[seat],
                    int(seat in medallists),
                    int(seat == moon),
                    int(seat in winners),
                    rules,
                )


def _moment(at: Millis) -> datetime:
    return datetime.fromtimestamp(at // 1000, UTC)


def _rule_sentences(rules: HouseRules) -> str:
    return " ".join(departures(Options(rules)))
