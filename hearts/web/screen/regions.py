"""The table page is a set of regions, each drawn from a small key by one macro.

A socket is sent a region only when its key changes, and equal keys share one rendering.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, TypeAlias

from hearts.rooms.views import View
from hearts.web.screen.place import Place
from hearts.web.screen.templating import call_macro

Key: TypeAlias = tuple[Hashable, ...]
KeyOf: TypeAlias = Callable[[View, Place], Key]
Amend: TypeAlias = Callable[[Any, Any], str]


@dataclass(frozen=True, slots=True)
class Region:
    key_of: KeyOf
    draw: Callable[..., str]
    amend: Amend | None


REGIONS: dict[str, Region] = {}


def region(
    element_id: str, template: str, macro: str = "", remember: int = 256, amend: Amend | None = None
) -> Callable[[KeyOf], KeyOf]:
    """Register a function that picks a macro's arguments out of a view.

    The macro is named after the function unless `macro` says otherwise, and draws one element,
    whose id is `element_id`. The latest `remember` renderings are kept. Given the old key and
    the new, `amend` may offer something shorter to send than the whole region.
    """

    def register(key_of: KeyOf) -> KeyOf:
        draw = partial(call_macro, template, macro or key_of.__name__)
        REGIONS[element_id] = Region(key_of, lru_cache(remember)(draw), amend)
        return key_of

    return register
