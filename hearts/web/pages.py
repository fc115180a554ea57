"""The front page, a table's page and the rules. No GET changes anything."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from hearts.rooms.codes import ALPHABET, LENGTH, is_code, read_code
from hearts.rooms.commands import Ask, FromBrowser, Join, Rename, read_request
from hearts.rooms.errors import NoSuchTable, Refused, SiteIsFull
from hearts.web import identity, limits
from hearts.web.wiring import service

blueprint = Blueprint("pages", __name__)


@blueprint.get("/")
def front() -> ResponseReturnValue:
    return _front_page()


@blueprint.post("/")
def create() -> ResponseReturnValue:
    name = request.form.get("name", "")
    try:
        limits.count_new_table()
        code = service().create(identity.browser(), name)
    except Refused as refusal:
        return _front_page(name, str(refusal)), 503 if isinstance(refusal, SiteIsFull) else 422
    identity.remember_name(name)
    return _to_table(code)


@blueprint.get("/find")
def find() -> ResponseReturnValue:
    typed = request.args.get("code", "")
    code = read_code(typed)
    if not is_code(code):
        limits.count_wrong_code()
        return _front_page(error=_what_is_wrong_with(code), code=typed), 422
    try:
        service().view(code, identity.browser())
    except NoSuchTable:
        limits.count_wrong_code()
        return _front_page(error=f"No table has the code {code}. Check it again", code=typed), 404
    return _to_table(code)


@blueprint.get("/t/<code>")
def table(code: str) -> ResponseReturnValue:
    if not is_code(read_code(code)):
        raise NoSuchTable
    return _table_page(code) if is_code(code) else _to_table(read_code(code))


@blueprint.get("/t/<code>/")
def table_with_slash(code: str) -> ResponseReturnValue:
    return _to_table(code)


@blueprint.post("/t/<code>")
def act(code: str) -> ResponseReturnValue:
    """Take any request as a plain form. Those with a name come this way, to set its cookie."""
    fields = {key: v[0] if len(v) == 1 else v for key, v in request.form.lists()}
    try:
        asked = read_request(fields)
        service().submit(code, FromBrowser(identity.browser(), asked))
    except Refused as refusal:
        return _table_page(code, request.form.get("name"), str(refusal)), 409
    if isinstance(asked, Join | Ask | Rename):
        identity.remember_name(asked.name)
    return _to_table(code)


@blueprint.get("/rules")
def rules() -> ResponseReturnValue:
    return render_template("rules.html")


def _front_page(name: str | None = None, error: str = "", code: str = "") -> str:
    tables = service().tables_of(identity.browser())
    name = name or identity.name()
    return render_template("front.html", name=name, tables=tables, error=error, code=code)


def _table_page(code: str, name: str | None = None, error: str = "") -> str:
    view = service().view(code, identity.browser())
    return render_template("table.html", view=view, name=name or identity.name(), error=error)


def _to_table(code: str) -> ResponseReturnValue:
    return redirect(url_for("pages.table", code=code), 303)


def _what_is_wrong_with(code: str) -> str:
    if len(code) != LENGTH:
        return f"A room code has {LENGTH} letters and digits; that has {len(code)}"
    stray = next(char for char in code if char not in ALPHABET)
    return f"Room codes never contain “{stray}”. Check it again"
