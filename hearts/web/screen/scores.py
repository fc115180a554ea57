"""The regions of the score screen."""

from hearts.rooms.views import GameView, Phase, View
from hearts.web.screen.outcome import Outcome
from hearts.web.screen.place import Place
from hearts.web.screen.prompts import names
from hearts.web.screen.regions import Key, region

_TEMPLATE = "table/scores.html"
_SCORING = (Phase.SCORE, Phase.OVER)


def scored_game(view: View) -> GameView | None:
    """The game, while its scores are shown."""
    return view.table.game if view.table.phase in _SCORING else None


@region("scores", _TEMPLATE, remember=0)
def scores(view: View, _: Place) -> Key:
    game = scored_game(view)
    return (Outcome.of(view, game), view.table.chairs) if game else ()


@region("onward", _TEMPLATE)
def onward(view: View, _: Place) -> Key:
    if not (game := scored_game(view)):
        return ()
    waiting = "" if view.you.can_go_on else names(view, game.waiting_for)
    return game.deal, view.table.phase is Phase.OVER, view.you.can_go_on, waiting
