"""Links as people scan them: a table's invitation, and the private link to one seat.

A seat's key follows the # of its link. Browsers never send that part, so it reaches no log and no
chat app's preview; the page that it opens posts the key only when its button is pressed.
"""

import segno
from flask import Blueprint, Response, render_template, request
from markupsafe import Markup

from hearts.rooms.codes import is_code
from hearts.rooms.commands import FromBrowser, ResetLink
from hearts.rooms.errors import NoSuchTable
from hearts.web import addresses, identity
from hearts.web.wiring import service

blueprint = Blueprint("seat_link", __name__)


@blueprint.before_request
def _require_a_code() -> None:
    if not is_code((request.view_args or {})["code"]):
        raise NoSuchTable


@blueprint.get("/t/<code>/qr.svg")
def invitation_qr(code: str) -> Response:
    svg = _qr(addresses.invitation(code), "QR code of the invitation")
    svg = svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    return Response(svg, mimetype="image/svg+xml")


@blueprint.route("/t/<code>/private-link", methods=["GET", "POST"])
def private_link(code: str) -> str:
    """Show the link to the seat's owner. A POST replaces it first."""
    if was_reset := request.method == "POST":
        service().submit(code, FromBrowser(identity.browser(), ResetLink()))
    address = f"{addresses.invitation(code)}/seat#{service().seat_key(code, identity.browser())}"
    return render_template(
        "night/private_link.html",
        address=address,
        qr=Markup(_qr(address, "QR code of your private link")),
        local_only=addresses.is_local_only(),
        was_reset=was_reset,
    )


@blueprint.get("/t/<code>/seat")
def confirm(code: str) -> str:
    service().view(code, identity.browser())  # An expired table says so before it is asked.
    return render_template("night/claim.html", code=code)


def _qr(address: str, title: str) -> str:
    return segno.make_qr(address).svg_inline(
        light="#fff", omitsize=True, svgclass="qr", lineclass=None, title=title
    )
