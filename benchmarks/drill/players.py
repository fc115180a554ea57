"""Clients that misbehave as a bad network would, and keep evidence of all that they are sent."""

import re
import time
from collections import deque
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from websockets.asyncio.client import ClientConnection

from benchmarks.client import Client
from benchmarks.page import Form
from benchmarks.visitor import Visitor
from hearts.rules.cards import CODES, Cards, card_name, mask, parse_card

REPEAT_CHANCE = 0.05

_CODE = re.compile(r"\b[2-9TJQKA][CDSH]\b")
_SPOKEN = {card_name(card): card for card in range(len(CODES))}
_NAME = re.compile("|".join(_SPOKEN), re.IGNORECASE)
_DRAWING = re.compile(r"<svg.*?</svg>", re.DOTALL)
_RULE = re.compile(r'<p id="(?:move|refusal)"[^<]*')  # Such as "the 2 of clubs leads".


def cards_named(html: str) -> Cards:
    """Every card in a message, written as a code or spoken as a name."""
    codes = _CODE.findall(_DRAWING.sub("", html))
    names = _NAME.findall(_RULE.sub("", html))
    return mask(map(parse_card, codes)) | mask(_SPOKEN[name.lower()] for name in names)


class Sight(NamedTuple):
    """One message, and the page that it left."""

    deal: int  # Of the last decision offered. A hand of thirteen may belong to the next.
    phase: str
    hand: Cards
    trick: tuple[tuple[int, str], ...]
    named: Cards


@dataclass
class Table:
    code: str
    players: list[Player] = field(default_factory=list)
    moved_at: list[float] = field(default_factory=list)
    _recent: deque[object] = field(default_factory=lambda: deque(maxlen=8))

    def shows(self, position: object) -> None:
        if position not in self._recent:
            self._recent.append(position)
            self.moved_at.append(time.monotonic())


class Player(Client):
    def __init__(
        self, visitor: Visitor, sites: list[str], table: Table, random: Random, think: float
    ) -> None:
        super().__init__(visitor, sites, table.code, random, think)
        self.table = table
        self.play_again = True
        self.sights: list[Sight] = []
        self.sent: set[tuple[str, Cards]] = set()
        self.acknowledged: set[tuple[str, Cards]] = set()
        self.repeats = 0
        self._deal = 1
        self._unconfirmed: list[tuple[str, Cards]] = []
        self._history: deque[Form] = deque(maxlen=20)
        self._choices: dict[str, Form] = {}

    def received(self, html: str) -> None:
        page = self.page
        page.swap(html)
        if page.decision:
            self._deal = int(page.decision.partition(".")[0])
        hand, trick = mask(map(parse_card, page.hand)), tuple(page.trick)
        self.sights.append(Sight(self._deal, page.phase, hand, trick, cards_named(html)))
        self.table.shows((page.phase, trick))
        # A page that stops asking for a decision tells its player that the move was taken.
        self.acknowledged.update(move for move in self._unconfirmed if move[0] != page.decision)
        self._unconfirmed = [move for move in self._unconfirmed if move[0] == page.decision]

    def choose(self) -> Form | None:
        page = self.page
        if not page.decision:
            return page.form() if self.play_again or page.phase != "over" else None
        if page.decision not in self._choices:
            self.random.shuffle(page.legal)
            self._choices[page.decision] = page.form() or {}
        return self._choices[page.decision]

    async def send(self, socket: ClientConnection, form: Form) -> None:
        if cards := form.get("card"):
            codes = [cards] if isinstance(cards, str) else cards
            move = str(form["decision"]), mask(map(parse_card, codes))
            self.sent.add(move)
            self._unconfirmed.append(move)
        forms = [form]
        self._history.append(form)
        if self.random.random() < REPEAT_CHANCE:
            forms += [form, self.random.choice(self._history)]
            self.random.shuffle(forms)
            self.repeats += 2
        for each in forms:
            await super().send(socket, each)
