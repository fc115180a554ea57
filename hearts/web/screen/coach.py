"""The ways in to the coach: the Hint button, and the links under the scores."""

from hearts.rooms.views import Phase, View
from hearts.web.screen.place import Place
from hearts.web.screen.regions import Key, region
from hearts.web.screen.scores import scored_game

_TEMPLATE = "coach/regions.html"


@region("hinting", _TEMPLATE)
def hinting(view: View, _: Place) -> Key:
    return (view.you.hints,)


@region("look-back", _TEMPLATE)
def look_back(view: View, place: Place) -> Key:
    if not (game := scored_game(view)):
        return ()
    seat, practice = view.you.seat, view.table.practice
    if practice and seat is not None:
        return game.deal, False, False, (practice, game.results[-1].settlement.points[seat], place)
    has_played = view.table.phase is Phase.OVER and seat is not None
    others = [chair for chair in view.table.chairs if chair.person and not chair.away]
    return game.deal, has_played, game.waiting_for == (seat,) and len(others) > 1
