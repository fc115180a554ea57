"""Who is at the table, what they say, and what a viewer can do about their own seat."""

from functools import lru_cache

from msgspec.structs import replace

from hearts.rooms.views import ChairView, Honours, Phase, View
from hearts.web.screen.place import Place
from hearts.web.screen.regions import Key, region

_WITHOUT_A_GAME = (Phase.LOBBY, Phase.OVER)


@lru_cache(4096)
def _without_honours(chairs: tuple[ChairView, ...]) -> tuple[ChairView, ...]:
    """Or every round's medals would send this long list again."""
    return tuple(replace(chair, honours=Honours()) for chair in chairs)


@region("people", "night/people.html")
def people(view: View, place: Place) -> Key:
    table = view.table
    overdue = table.game.overdue if table.game else ()
    chairs = _without_honours(table.chairs)
    return chairs, view.you.seat, _stage(view), overdue, table.watchers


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
