"""Who is at the table, what they say, and what a viewer can do about their own seat."""

from functools import partial

from msgspec.structs import replace

from hearts.rooms.views import Honours, Phase, View
from hearts.rules.cards import SEATS, Seat
from hearts.web.screen.place import Place
from hearts.web.screen.regions import Key, region

_WITHOUT_A_GAME = (Phase.LOBBY, Phase.OVER)
_NO_HONOURS = Honours()


def _person(seat: Seat, view: View, place: Place) -> Key:
    """A row apiece, so that one who comes or goes is drawn once for the three who see it."""
    table, me = view.table, view.you.seat
    chair = replace(table.chairs[seat], honours=_NO_HONOURS)  # Or each medal would send it again.
    may_act = me is not None and not table.chairs[me].vacating
    return chair, seat == me, may_act, _stage(view), bool(table.game and seat in table.game.overdue)


for _seat in SEATS:
    region(f"person-{_seat}", "night/people.html", "person", 4096)(partial(_person, _seat))


@region("audience", "night/people.html")
def audience(view: View, place: Place) -> Key:
    return view.table.watchers, view.table.phase is Phase.LOBBY


@region("seat-menu", "night/people.html")
def seat_menu(view: View, place: Place) -> Key:
    if view.you.seat is None:
        return ()
    chair = view.table.chairs[view.you.seat]
    return _stage(view), chair.covered, chair.vacating, chair.seat


@region("onlooker", "night/onlooker.html")
def onlooker(view: View, place: Place) -> Key:
    you, table = view.you, view.table
    if you.seat is not None or table.phase is Phase.LOBBY:
        return ()
    asking = any(motion.person == you.person for motion in table.motions)
    return table.chairs, you, asking, place


@region("seats-on-offer", "night/onlooker.html")
def seats_on_offer(view: View, place: Place) -> Key:
    if not view.you.can_ask_for or view.table.phase is Phase.LOBBY:
        return ()
    return tuple(view.table.chairs[seat] for seat in view.you.can_ask_for), place


@region("chat-log", "night/chat.html")
def chat_log(view: View, place: Place) -> Key:
    return (view.table.log,)


def _stage(view: View) -> str:
    """The phase, without the changes that come every round."""
    return view.table.phase if view.table.phase in _WITHOUT_A_GAME else "game"
