"""What a table may choose: house rules, pace, a turn timer, hints and watchers."""

from enum import StrEnum
from typing import Self

import msgspec
from msgspec.structs import replace

from hearts.rooms.errors import Refused
from hearts.rules.house import STANDARD, TARGETS, HouseRules

TIMERS = (0, 15, 30, 60, 120)


class Pace(StrEnum):
    RELAXED = "relaxed"
    NORMAL = "normal"
    QUICK = "quick"


class Options(msgspec.Struct, frozen=True, gc=False, array_like=True):
    rules: HouseRules = STANDARD
    pace: Pace = Pace.NORMAL
    timer: int = 0  # Seconds a move; 0 is off.
    hints: bool = False
    watchers: bool = True

    def changed(self, name: str, value: str) -> Self:
        """Set one field of these options or of their house rules, from a form's text."""
        kind = (HouseRules.__annotations__ | Options.__annotations__).get(name)
        if kind in (None, HouseRules):
            raise Refused("There is no such setting")
        try:
            change = {name: msgspec.convert(value, kind, strict=False)}
        except msgspec.ValidationError:
            raise Refused("That setting has no such choice") from None
        if name in HouseRules._fields:
            change = {"rules": self.rules._replace(**change)}
        options = replace(self, **change)
        if options.rules.target not in TARGETS or options.timer not in TIMERS:
            raise Refused("That setting has no such choice")
        return options
