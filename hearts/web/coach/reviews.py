"""A round's review and a game's. A request starts what is missing, and shows what is done."""

from collections.abc import Sequence

from flask import Blueprint, render_template, request
from werkzeug.exceptions import TooManyRequests

from hearts.coach import review as reviewing
from hearts.coach.review import RoundReview
from hearts.rooms.errands import CoachIsBusy, Steps
from hearts.rooms.errors import Refused
from hearts.rooms.replays import Replay
from hearts.web import identity, limits
from hearts.web.coach import desk
from hearts.web.coach.storyboard import dealt_to, steps_of, tricks_of
from hearts.web.wiring import service

blueprint = Blueprint("reviews", __name__)
blueprint.register_error_handler(Refused, desk.refuse_briefly)
blueprint.register_error_handler(TooManyRequests, desk.refuse_briefly)


@blueprint.post("/t/<code>/review/<int:deal>")
def of_round(code: str, deal: int) -> str:
    """`step` is the move being looked at. A bot's play is rated only when somebody looks."""
    replay, rounds = desk.archive().round(code, deal, identity.browser())
    (review,) = _reviews(code, [replay])
    # From the last trick back, since the shortest searches bring the first results soonest.
    delay = _ask(code, f"{deal}:{replay.seat}", [(deal, step) for step in review.own_unrated[::-1]])
    looked_at = review.unrated.get(request.form.get("step", -1, type=int))
    if looked_at and looked_at.by_bot:
        delay = _ask(code, f"{deal}.{looked_at.step}", [(deal, looked_at.step)])
    view = service().view(code, identity.browser())
    return render_template(
        "coach/round.html",
        code=code,
        replay=replay,
        review=review,
        rounds=rounds,
        decisions={decision.step: decision for decision in replay.decisions},
        tricks=tricks_of(replay.public),
        own_steps=steps_of(replay.public, replay.seat or 0),
        dealt=dealt_to(replay),
        first_sights=review.first_sights(desk.notebook().first_sights(code, deal)),
        delay=delay,
        has_company=any(chair.person not in (0, view.you.person) for chair in view.table.chairs),
    )


@blueprint.post("/t/<code>/played/<int:deal>")
def of_game(code: str, deal: int) -> str:
    replays = desk.archive().game(code, deal, identity.browser())
    reviews = _reviews(code, replays)
    steps = [
        (replay.past.deal, step)
        for replay, review in zip(replays, reviews, strict=True)
        for step in review.own_unrated
    ]
    player = next((f"{r.past.deal}:{r.seat}" for r in replays if r.seat is not None), "")
    findings = [finding for review in reviews for finding in review.own]
    return render_template(
        "coach/game.html",
        replays=replays,
        reviews=reviews,
        a_round=reviewing.given_away_a_round(reviews),
        costliest=reviewing.costliest(findings),
        verdicts=reviewing.tally(findings),
        done=len(findings),
        total=len(findings) + len(steps),
        delay=_ask(code, f"game:{player}", steps),
    )


def _reviews(code: str, replays: Sequence[Replay]) -> list[RoundReview]:
    ratings = desk.notebook().ratings(code, [replay.past for replay in replays])
    return [
        RoundReview(replay.decisions, rated, [player.name for player in replay.past.players])
        for replay, rated in zip(replays, ratings, strict=True)
    ]


def _ask(code: str, subject: str, steps: Steps) -> str:
    """Why the rest must wait, if it must. What is already rated is shown regardless."""
    try:
        desk.errands().ask_for_ratings(code, subject, steps, limits.count_review)
    except (CoachIsBusy, TooManyRequests) as refusal:
        return desk.sentence_of(refusal)
    return ""
