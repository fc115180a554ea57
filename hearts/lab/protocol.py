"""The engine protocol: a seat's view as one line of JSON, and back."""

from typing import Annotated, Any, Literal

import msgspec

from hearts.bots import state as st
from hearts.bots.position import hand_sizes, possible_cards, state_of
from hearts.rules.cards import CODES, TWO_OF_CLUBS, Cards, count, mask, members, parse_card
from hearts.rules.house import STANDARD, TARGETS, HouseRules, Moon, Passing
from hearts.rules.passing import PASS_SIZE, Direction, receiver
from hearts.rules.scoring import NOBODY
from hearts.rules.tricks import Tricks
from hearts.view import PublicView, SeatView

_Seat = Annotated[int, msgspec.Meta(ge=0, le=3)]
_Total = Annotated[int, msgspec.Meta(ge=-10_000, le=10_000)]
_NAMED_RULES: dict[str, type[Moon | Passing]] = {"moon": Moon, "passing": Passing}


class Request(msgspec.Struct, omit_defaults=True):
    ask: Literal["pass", "play"]
    seat: _Seat
    direction: Literal["left", "right", "across", "none"]
    hand: list[str]
    passed: list[str] | None = None
    received: list[str] | None = None
    plays: list[tuple[_Seat, str]] | None = None
    totals: tuple[_Total, _Total, _Total, _Total] | None = None
    rules: dict[str, bool | int | str] = {}
    playing_off: bool = False


def codes(cards: Cards) -> list[str]:
    return [CODES[card] for card in members(cards)]


def read_cards(written: list[str] | None) -> Cards:
    cards = mask(map(parse_card, written or ()))
    _require(count(cards) == len(written or ()), "A card is listed twice")
    return cards


def read_rules(written: dict[str, Any]) -> HouseRules:
    """House rules by name, as in `{"sun": true, "moon": "subtract", "target": 50}`."""
    rules = {}
    for name, value in written.items():
        _require(name in HouseRules._fields, f"The rules are {', '.join(HouseRules._fields)}")
        allowed: dict[Any, Any] = {True: True, False: False}
        if name in _NAMED_RULES:
            allowed = {member.name.lower(): member for member in _NAMED_RULES[name]}
        elif name == "target":
            allowed = {target: target for target in TARGETS}
        _require(value in allowed, f"{name} is one of {', '.join(map(str, allowed)).lower()}")
        rules[name] = allowed[value]
    return HouseRules(**rules)


def write_request(view: SeatView) -> bytes:
    public = view.public
    rules = {
        name: value.name.lower() if name in _NAMED_RULES else value
        for name, value in public.rules._asdict().items()
        if value != getattr(STANDARD, name)
    }
    direction: Any = public.direction.name.lower()
    request = Request(
        "pass" if view.must_pass else "play",
        view.seat,
        direction,
        codes(view.hand),
        codes(view.passed),
        codes(view.received),
        [(seat, CODES[card]) for seat, card in public.tricks.plays],
        public.totals,
        rules,
        public.playing_off,
    )
    return msgspec.json.encode(request) + b"\n"


def read_request(line: bytes) -> SeatView:
    """The view that a request describes. Raises ValueError, saying why, if no game leads to it."""
    request = msgspec.json.decode(line, type=Request)
    direction = Direction[request.direction.upper()]
    hand, passed, received = map(read_cards, (request.hand, request.passed, request.received))
    passing, plays = request.ask == "pass", request.plays or []
    if passing:
        _require(direction is not Direction.NONE, "There is no pass in this round")
        _require(not (plays or passed or received), "The pass comes before any other move")
    tricks = Tricks(NOBODY if passing else plays[0][0] if plays else request.seat)
    for seat, code in plays:
        _require(not tricks.finished and seat == tricks.turn, f"Seat {seat} played out of turn")
        tricks = tricks.after(parse_card(code))
    _require(not tricks.finished, "The round is over")
    _require(passing or tricks.turn == request.seat, f"It is the turn of seat {tricks.turn}")
    yet_to_pass, rules = (request.seat,) if passing else (), read_rules(request.rules)
    public = PublicView(rules, direction, yet_to_pass, tricks, request.totals, request.playing_off)
    view = SeatView(public, request.seat, hand, passed, received)
    _check_cards(view)
    _check_plays(view)
    return view


def _check_cards(view: SeatView) -> None:
    plays, direction = view.public.tricks.plays, view.public.direction
    played = mask(card for _, card in plays)
    mine = view.hand | mask(card for seat, card in plays if seat == view.seat)
    _require(count(played) == len(plays), "A card is played twice")
    _require(not played & view.hand, "A card in the hand has been played")
    _require(count(mine) == 13, "The hand and the seat's plays must make thirteen cards")
    opening = 1 << plays[0].card if plays else view.hand
    _require(view.must_pass or opening >> TWO_OF_CLUBS & 1, "The two of clubs leads")
    sizes = {0} if direction is Direction.NONE else {0, PASS_SIZE}
    exchanged = {count(view.passed), count(view.received)}
    _require(exchanged <= sizes, "A pass is three cards, or none when the direction is none")
    _require(not view.received & ~mine, "A card received is neither held nor played by the seat")
    others = mask(card for seat, card in plays if seat != receiver(view.seat, direction))
    _require(not view.passed & (mine | others), "A card passed is not with the seat it went to")


def _check_plays(view: SeatView) -> None:
    revoke = "An earlier play broke the rules"
    state = [0] * st.RULES + list(view.public.rules)
    for seat, card in view.public.tricks.plays:
        _require(not state[st.LACKS + seat] >> card & 1, revoke)
        state[st.TURN] = seat
        st.play(state, card)
    _require(not state[st.LACKS + view.seat] & view.hand, revoke)
    state = state_of(view)
    hands = list(zip(possible_cards(state), hand_sizes(state), strict=True))
    # Hall's theorem: a deal exists if every group of hands has enough cards to draw on.
    for group in range(1, 8):
        pool = needed = 0
        for place in members(group):
            pool, needed = pool | hands[place][0], needed + hands[place][1]
        _require(count(pool) >= needed, "No deal of the other cards fits these plays")


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise ValueError(otherwise)
