"""What a browser's page would show after each message of a table's socket."""

import re
from dataclasses import dataclass, field

_REGION = re.compile(r'<\w+ id="(table|hand|move|t[0-3]|scores|onward|refusal)"([^>]*)>')
_ATTRIBUTE = re.compile(r'data-(\w+)="([^"]*)"')
_CARD = re.compile(r'data-card="(\w\w)"')
_PLAYED = re.compile(r'<i id="(\w\w)" hx-swap-oob="delete">')
_TOTAL = re.compile(r'data-seat="(\d)" data-points="-?\d+" data-total="(-?\d+)"')
_DEAL = re.compile(r'name="deal" value="(\d+)"')

type Form = dict[str, str | list[str]]


@dataclass
class Page:
    phase: str = ""
    seat: int | None = None
    hand: list[str] = field(default_factory=list)
    slots: dict[str, tuple[int, str]] = field(default_factory=dict)
    totals: dict[int, int] = field(default_factory=dict)
    decision: str | None = None
    legal: list[str] = field(default_factory=list)
    scored_deal: str | None = None  # Set while "Next round" or "Play again" is offered.
    refusal: str = ""

    @property
    def trick(self) -> list[tuple[int, str]]:
        """Seats and cards, in the order played."""
        return [self.slots[slot] for slot in sorted(self.slots)]

    def swap(self, html: str) -> None:
        if played := _PLAYED.search(html):
            self.hand = [card for card in self.hand if card != played[1]]
        found = list(_REGION.finditer(html))
        for match, following in zip(found, [*found[1:], None], strict=False):
            inside = html[match.end() : following.start() if following else None]
            self._swap_region(match[1], dict(_ATTRIBUTE.findall(match[2])), inside)

    def _swap_region(self, name: str, data: dict[str, str], inside: str) -> None:
        if name == "table":
            self.phase, self.seat = data["phase"], int(data["seat"]) if "seat" in data else None
        elif name == "hand":
            self.hand = _CARD.findall(inside.partition("</div>")[0])
        elif name == "move":
            self.decision, self.legal = data.get("decision"), data.get("legal", "").split()
        elif name == "scores":
            self.totals = {int(seat): int(total) for seat, total in _TOTAL.findall(inside)}
        elif name == "onward":
            deal = _DEAL.search(inside.partition("</div>")[0])
            self.scored_deal = deal[1] if deal else None
        elif name == "refusal":
            self.refusal = inside.partition("<")[0]
        elif "card" in data:
            self.slots[name] = int(data["seat"]), data["card"]
        else:
            self.slots.pop(name, None)

    def form(self) -> Form | None:
        """What the page is waiting for, filled in with the first cards that it offers."""
        if self.decision:
            cards = self.legal[:3] if self.phase == "pass" else self.legal[0]
            return {"do": "move", "decision": self.decision, "card": cards}
        return {"do": "ready", "deal": self.scored_deal} if self.scored_deal else None
