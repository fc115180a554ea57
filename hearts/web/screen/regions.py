"""The table page is a set of regions, each drawn from a small key by one macro.

A socket is sent a region only when its key changes, and equal keys share one rendering. Most keys
are not even worked out for a move, since only the play has changed.
"""

from collections.abc import Callable, Hashable
from enum import IntEnum
from functools import lru_cache, partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from hearts.rooms.views import Phase, View
from hearts.web.screen.place import Place
from hearts.web.screen.templating import call_macro

type Key = tuple[Hashable, ...]
type KeyOf = Callable[[View, Place], Key]
type Amend = Callable[[Any, Any], str]


class Every(IntEnum):
    """How often a region can change in the middle of a round, while nothing else happens."""

    CARD = 0
    TRICK = 1
    OTHER_CHANGE = 2


class Region(NamedTuple):
    key_of: KeyOf
    draw: Callable[..., str]
    amend: Amend | None
    every: Every


_IN_A_ROUND = (Phase.PLAY, Phase.PASS)
_MOVED_BY_A_CARD = dict.fromkeys(
    ["round", "trick", "winning", "hearts_broken", "waiting_for", "timer_ends"]
)
REGIONS: dict[str, Region] = {}


def region(
    element_id: str,
    template: str | Callable[..., str],
    macro: str = "",
    remember: int = 256,
    amend: Amend | None = None,
    every: Every = Every.OTHER_CHANGE,
) -> Callable[[KeyOf], KeyOf]:
    """Register a function that picks a macro's arguments out of a view.

    The macro is named after the function unless `macro` says otherwise, and draws one element,
    whose id is `element_id`. The latest `remember` renderings are kept. A function may stand in
    for the template. Given the old key and the new, `amend` may offer something shorter to send
    than the whole region. A region that reads what `backdrop` leaves out must give `every`.
    """

    def register(key_of: KeyOf) -> KeyOf:
        draw = template
        if isinstance(draw, str):
            draw = lru_cache(remember)(partial(call_macro, draw, macro or key_of.__name__))
        REGIONS[element_id] = Region(key_of, draw, amend, every)
        return key_of

    return register


def backdrop(view: View) -> object:
    """All of a view that a card leaves as it is. Outside a round, the whole view."""
    table, you = view.table, view.you
    if table.game is None or table.phase not in _IN_A_ROUND:
        return view
    passing = table.phase is Phase.PASS
    return (
        replace(table, game=None),
        replace(table.game, **_MOVED_BY_A_CARD),
        replace(you, cards=None, decision=you.decision if passing else None, reason=None),
    )
