"""The regions of the playing table. Those that change with every card are kept tiny.

`at` is where a seat is drawn: 0 is the viewer at the bottom, then 1 left, 2 top and 3 right.
A watcher looks over seat 0's shoulder.
"""

from functools import partial

from hearts.rooms.views import GameView, Phase, View
from hearts.rules.cards import CODES, SEATS, Cards
from hearts.rules.passing import receiver
from hearts.rules.scoring import card_points
from hearts.view import NOT_YOUR_TURN
from hearts.web import assets
from hearts.web.screen import markers
from hearts.web.screen.place import Place
from hearts.web.screen.prompts import prompt
from hearts.web.screen.regions import Every, Key, region

_TEMPLATE = "table/playing.html"
_SEATS_TEMPLATE = "table/seats.html"
_BETWEEN_ROUNDS = (Phase.SCORE, Phase.OVER)
_FULL_HAND = 13


def round_in_hand(view: View) -> GameView | None:
    """The game, while cards are being passed or played."""
    return None if view.table.phase in _BETWEEN_ROUNDS else view.table.game


@region("table", _TEMPLATE)
def frame(view: View, _: Place) -> Key:
    return view.table.phase, view.you.seat


@region("edition", _TEMPLATE)
def edition(_view: View, _: Place) -> Key:
    return (assets.edition(),)


@region("round", _TEMPLATE)
def round_label(view: View, _: Place) -> Key:
    if not (game := view.table.game):
        return ()
    passing = view.table.phase is Phase.PASS
    return game.round_number, game.round.direction, passing, game.round.playing_off


@region("broken", _TEMPLATE, every=Every.CARD)
def broken(view: View, _: Place) -> Key:
    game = round_in_hand(view)
    return (game is not None and game.hearts_broken,)


def _who(at: int, view: View, _: Place) -> Key:
    seat = view.you.seat
    return at, view.table.chairs[((seat or 0) + at) % 4], seat is not None and not at


def _points(at: int, view: View, _: Place) -> Key:
    if not (game := round_in_hand(view)):
        return at, 0, 0
    seat, public = ((view.you.seat or 0) + at) % 4, game.round
    total = public.totals[seat] if public.totals else 0
    return at, card_points(public.tricks.taken[seat], public.rules), total


def _played(order: int, view: View, _: Place) -> Key:
    game = view.table.game
    if not game or order >= len(game.trick):
        return (order,)
    seat, card = game.trick[order]
    return order, card, seat, (seat - (view.you.seat or 0)) % 4


for _n in SEATS:
    region(f"who-{_n}", _SEATS_TEMPLATE, "who", remember=8192)(partial(_who, _n))
    region(f"points-{_n}", _SEATS_TEMPLATE, "points", remember=4096, every=Every.TRICK)(
        partial(_points, _n)
    )
    region(f"t{_n}", _TEMPLATE, "played", remember=1024, every=Every.CARD)(partial(_played, _n))


@region("turn", markers.turn, every=Every.CARD)
def turn(view: View, _: Place) -> Key:
    if not (game := round_in_hand(view)):
        return "", (), None, 0
    return prompt(view, game), game.waiting_for, game.winning, view.you.seat or 0


@region("last", markers.last_trick, every=Every.TRICK)
def last_trick(view: View, _: Place) -> Key:
    if not (game := round_in_hand(view)) or len(game.round.tricks.record) < 4:
        return ()
    return game.round.tricks.last, len(game.round.tricks.record) // 4, view.you.seat or 0


def _without_one_card(shown: tuple[Cards, Cards], now: tuple[Cards, Cards]) -> str:
    gone = shown[0] ^ now[0]
    if shown[1] != now[1] or gone.bit_count() != 1 or gone & now[0]:
        return ""
    return f'<i id="{CODES[gone.bit_length() - 1]}" hx-swap-oob="delete"></i>'


@region("hand", markers.hand, amend=_without_one_card, every=Every.CARD)
def hand(view: View, _: Place) -> Key:
    cards = view.you.cards
    if not cards or not round_in_hand(view):
        return 0, 0
    return cards.hand, cards.received if cards.hand.bit_count() == _FULL_HAND else 0


@region("move", markers.move, every=Every.CARD)
def move(view: View, _: Place) -> Key:
    you = view.you
    if you.decision is None or you.cards is None:
        game = view.table.game
        # A trick's pause is too brief to be worth two messages about why nothing can be played.
        return (NOT_YOUR_TURN if game and len(game.trick) == 4 and you.cards else you.reason,)
    return you.reason, you.decision, you.cards.legal


@region("pass", _TEMPLATE)
def pass_button(view: View, _: Place) -> Key:
    cards = view.you.cards
    if view.table.phase is not Phase.PASS or not view.you.decision or not cards:
        return ()
    direction = cards.public.direction
    return direction, view.table.chairs[receiver(cards.seat, direction)].name


@region("finish", _TEMPLATE)
def finish(view: View, _: Place) -> Key:
    game = view.table.game
    return (game.deal,) if game and view.you.can_finish else ()


@region("timer", _TEMPLATE, every=Every.CARD)
def timer(view: View, _: Place) -> Key:
    game = view.table.game
    return (game.timer_ends,) if game else (None,)
