"""Trying a finished round again, at a table of one's own."""

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue

from hearts.web import identity, limits
from hearts.web.coach import desk

blueprint = Blueprint("practice", __name__)


@blueprint.post("/t/<code>/practice/<int:deal>/<int:step>")
def begin(code: str, deal: int, step: int) -> ResponseReturnValue:
    limits.count_practice_table()
    table = desk.archive().open_practice(code, deal, step, identity.browser())
    return redirect(url_for("pages.table", code=table), 303)
