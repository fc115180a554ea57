"""The lobby, and the settings that are chosen there or between games."""

from hearts.rooms.views import Phase, View
from hearts.web.screen.place import Place
from hearts.web.screen.regions import Key, region


@region("lobby-seats", "night/lobby.html")
def lobby_seats(view: View, place: Place) -> Key:
    if view.table.phase is not Phase.LOBBY:
        return ()
    return view.table.chairs, view.you, view.table.watchers, view.table.options, place


@region("table-options", "night/options.html")
def table_options(view: View, place: Place) -> Key:
    seated = view.you.seat is not None
    return view.table.options, seated, seated and view.table.phase in (Phase.LOBBY, Phase.OVER)


@region("next-game", "night/options.html")
def next_game(view: View, place: Place) -> Key:
    if view.table.phase is not Phase.OVER or view.you.seat is None:
        return ()
    game, options = view.table.game, view.table.options
    return options, game is not None and game.round.rules != options.rules
