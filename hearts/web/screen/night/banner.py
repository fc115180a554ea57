"""The strip that asks for one thing at a time: a vote, a seat taken back, a nudge."""

from typing import NamedTuple

from hearts.rooms.text import name_key
from hearts.rooms.views import MotionKind, MotionView, View
from hearts.web.screen.place import Place
from hearts.web.screen.prompts import names
from hearts.web.screen.regions import Key, region


class Answer(NamedTuple):
    """A button, and the request that it sends."""

    label: str
    do: str
    fields: tuple[tuple[str, int | str], ...] = ()
    primary: bool = False


class Banner(NamedTuple):
    sentence: str
    answers: tuple[Answer, ...] = ()
    urgent: bool = False  # Others are waiting for the answer.


@region("banner", "night/banner.html")
def banner(view: View, place: Place) -> Key:
    return _question(view) or _own_seat(view) or _long_wait(view) or _own_motion(view) or ()


def _question(view: View) -> Banner | None:
    for motion in view.table.motions:
        if view.you.seat in motion.waiting_for:
            answers = (_vote(motion, "Yes", agree=True), _vote(motion, "No", agree=False))
            return Banner(_proposal(view, motion), answers, urgent=True)
    return None


def _proposal(view: View, motion: MotionView) -> str:
    if motion.seat is None:
        return f"{motion.name} wants to end this game. Agree?"
    chair = view.table.chairs[motion.seat]
    if motion.kind is MotionKind.REMOVE:
        return f"{motion.name} wants to remove {chair.name}. Agree?"
    if chair.is_bot:
        return f"{motion.name} asks for a bot’s seat. Agree?"
    if name_key(chair.name) == name_key(motion.name):
        return f"Somebody says they are {chair.name}. Give them that seat?"
    return f"{motion.name} asks for {chair.name}’s seat. Agree?"


def _own_seat(view: View) -> Banner | None:
    if view.you.seat is None:
        return None
    chair = view.table.chairs[view.you.seat]
    if chair.vacating:
        return Banner("The others have removed you. A bot finishes your round.")
    if chair.covered:
        return Banner("A bot is playing for you.", (Answer("Take back", "takeback", (), True),))
    return None


def _long_wait(view: View) -> Banner | None:
    game = view.table.game
    if not game or not game.overdue or view.you.seat in (None, *game.overdue):
        return None
    chair = view.table.chairs[game.overdue[0]]
    seat = (("seat", chair.seat),)
    return Banner(
        f"{chair.name} is away." if chair.away else f"Still waiting for {chair.name}.",
        (Answer("Nudge", "nudge", seat), Answer("Let a bot play", "cover", seat)),
    )


def _own_motion(view: View) -> Banner | None:
    for motion in view.table.motions:
        if motion.person == view.you.person:
            voters = names(view, motion.waiting_for) or "a player to come back and"
            sentence = f"Waiting for {voters} {'to ' if motion.waiting_for else ''}agree."
            return Banner(sentence, (_vote(motion, "Withdraw", agree=False),))
    return None


def _vote(motion: MotionView, label: str, agree: bool) -> Answer:
    return Answer(label, "vote", (("motion", motion.number), ("agree", str(agree).lower())), agree)
