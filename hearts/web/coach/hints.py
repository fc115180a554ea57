"""A hint, as the answer to the request for it: nobody else is sent anything."""

import time

from flask import Blueprint, render_template, request
from werkzeug.exceptions import TooManyRequests

from hearts.coach import reasons
from hearts.coach.rating import Hint
from hearts.rooms.errors import Refused
from hearts.rooms.views import View
from hearts.rules.scoring import score_is_decided
from hearts.view import SeatView
from hearts.web import identity
from hearts.web.coach import desk
from hearts.web.wiring import service

blueprint = Blueprint("hints", __name__)
blueprint.register_error_handler(Refused, desk.refuse_briefly)
blueprint.register_error_handler(TooManyRequests, desk.refuse_briefly)

PATIENCE_SECONDS = 8
_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 0.03, 0.25


@blueprint.post("/t/<code>/hint")
def hint(code: str) -> str:
    decision = request.form.get("decision", "")
    gives_up, wait = time.monotonic() + PATIENCE_SECONDS, _FIRST_WAIT_SECONDS
    while time.monotonic() < gives_up:
        view = service().view(code, identity.browser())
        cards = _cards_to_advise(view, decision)
        if found := desk.notebook().hint(code, cards.seat, decision):
            return draw(found, cards, [chair.name for chair in view.table.chairs])
        desk.errands().ask_for_hint(code, cards.seat, decision)
        time.sleep(wait)
        wait = min(1.3 * wait, _LONGEST_WAIT_SECONDS)
    raise Refused("The coach did not answer. Try again")


def draw(found: Hint, cards: SeatView, names: list[str]) -> str:
    merit = reasons.merit(cards, names, found.cards, found.runner_up)
    return render_template(
        "coach/hint.html",
        hint=found,
        view=cards,
        settled=score_is_decided(cards.public.tricks.taken, cards.public.rules),
        merit=merit or reasons.merit(cards, names, found.cards),
    )


def _cards_to_advise(view: View, decision: str) -> SeatView:
    you = view.you
    if you.cards is None:
        raise Refused("You hold no cards at this table")
    if not you.hints:
        raise Refused("Hints are off at this table")
    if you.decision != decision:
        raise Refused("That choice has already been made")
    return you.cards
