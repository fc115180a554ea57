"""The one-line regions that differ nearly every time, so that no cache would help.

They carry facts for static/js/table/ to draw. As Jinja macros they were a tenth of a move's cost.
"""

from html import escape

from hearts.rules.cards import CODES, Cards, Seat, card_name, members
from hearts.rules.tricks import Play, winning_play

_AWAKE = [f'<button id="{code}" data-card="{code}"></button>' for code in CODES]
_ASLEEP = [
    button.replace("></", f' aria-disabled="true" aria-label="{card_name(card)}"></')
    for card, button in enumerate(_AWAKE)
]


def _codes(cards: Cards) -> str:
    return " ".join([CODES[card] for card in members(cards)])


def turn(sentence: str, waiting_for: tuple[Seat, ...], winning: Seat | None, me: Seat) -> str:
    waiting = ""
    for seat in waiting_for:
        waiting += str((seat - me) % 4)
    wait = waiting and f' data-wait="{waiting}"'
    best = "" if winning is None else f' data-best="{(winning - me) % 4}"'
    return f'<p id="turn"{wait}{best}>{escape(sentence, quote=False)}</p>'


def last_trick(trick: tuple[Play, ...] = (), number: int = 0, me: Seat = 0) -> str:
    if not trick:
        return '<p id="last"></p>'
    plays = " ".join([f"{CODES[card]}@{(seat - me) % 4}" for seat, card in trick])
    best = (winning_play(trick).seat - me) % 4
    return f'<p id="last" data-number="{number}" data-best="{best}" data-plays="{plays}"></p>'


def hand(held: Cards, received: Cards, asleep: bool = False) -> str:
    """A page's own cards start `asleep`: none can be chosen until its scripts have run."""
    buttons = "".join(map((_ASLEEP if asleep else _AWAKE).__getitem__, members(held)))
    marked = f' data-received="{_codes(received)}"' if received else ""
    return f'<div id="hand"{marked}>{buttons}</div>'


def move(reason: str, decision: str | None = None, legal: Cards = 0) -> str:
    """What may be chosen now, and in its text why any other card may not."""
    reason = escape(reason, quote=False)
    if decision is None:
        return f'<p id="move">{reason}</p>'
    codes = _codes(legal)
    return f'<p id="move" data-decision="{decision}" data-legal="{codes}">{reason}</p>'
