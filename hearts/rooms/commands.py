"""Everything that can happen to a room.

A `Request` is a form that a browser sends: its `do` field is the class name in lower case, and its
other fields are the class's. Who sent it comes from the cookie, so a `seat` here is only ever the
seat acted upon.
"""

from collections.abc import Mapping
from typing import Annotated

import msgspec

from hearts.level import Level
from hearts.rooms.errors import Refused
from hearts.rules.cards import Cards, Seat

type SomeSeat = Annotated[int, msgspec.Meta(ge=0, le=3)]
type BrowserId = str
type ServerId = str
type Millis = int


class Request(msgspec.Struct, frozen=True, gc=False, tag_field="do", tag=str.lower):
    def __repr__(self) -> str:
        return f"{type(self).__name__}(...)"  # Fields may hold cards, chat or a seat link.


class Join(Request, frozen=True):
    """Take a free seat in the lobby."""

    name: str = ""


class Rename(Request, frozen=True):
    name: str


class Sit(Request, frozen=True):
    """Move to a free seat in the lobby, or swap with whoever has it."""

    seat: SomeSeat


class Unseat(Request, frozen=True):
    """Free a seat in the lobby: its owner is away, or sat down after you."""

    seat: SomeSeat


class SetLevel(Request, frozen=True):
    seat: SomeSeat
    level: Level


class SetOption(Request, frozen=True):
    """Change one field of `Options` or `HouseRules`. An unticked box sends no value."""

    option: str
    value: str = "false"


class Start(Request, frozen=True):
    pass


class Move(Request, frozen=True):
    """Pass three cards or play one. A form sends one ticked box as a string, several as a list."""

    decision: str
    card: str | tuple[str, ...] = ()


class Finish(Request, frozen=True):
    """Have your remaining cards played for you, once the round's score is decided."""

    deal: int


class Ready(Request, frozen=True):
    """Go on from the scores, to the next round or the next game."""

    deal: int


class ToLobby(Request, frozen=True):
    """Go back to the lobby: at once after a game, by agreement during one."""


class Nudge(Request, frozen=True):
    seat: SomeSeat


class Cover(Request, frozen=True):
    """Let a bot play a seat: your own, or one that has kept the table waiting."""

    seat: SomeSeat


class TakeBack(Request, frozen=True):
    pass


class Leave(Request, frozen=True):
    pass


class Ask(Request, frozen=True):
    """Ask for a bot's seat or an absent player's."""

    seat: SomeSeat
    name: str = ""


class Remove(Request, frozen=True):
    """Propose that a player loses their seat at the next deal."""

    seat: SomeSeat


class Vote(Request, frozen=True):
    """Answer a motion. Its proposer withdraws it by voting no."""

    motion: int
    agree: bool


class Say(Request, frozen=True):
    text: str


class Claim(Request, frozen=True):
    """Add this browser to the seat whose private link holds `key`."""

    key: str


class ResetLink(Request, frozen=True):
    """Replace your private link, and sign your other devices out of the seat."""


type AnyRequest = (
    Join | Rename | Sit | Unseat | SetLevel | SetOption | Start | Move | Finish | Ready | ToLobby
    | Nudge | Cover | TakeBack | Leave | Ask | Remove | Vote | Say | Claim | ResetLink
)  # fmt: skip


class _Envelope(msgspec.Struct):
    request: AnyRequest  # msgspec works out a struct's types once, but a bare union's every time.


def read_request(fields: Mapping[str, object]) -> Request:
    try:
        return msgspec.convert({"request": fields}, _Envelope, strict=False).request
    except msgspec.ValidationError:
        raise Refused("That request could not be understood") from None


class FromBrowser(msgspec.Struct, frozen=True, gc=False):
    browser: BrowserId
    request: Request


class Visitor(msgspec.Struct, frozen=True, gc=False, array_like=True):
    """A browser with sockets open to a room through one web process."""

    server: ServerId
    browser: BrowserId
    name: str  # The name that the browser remembers, to list it by if it has no seat.
    sockets: int


class Attend(msgspec.Struct, frozen=True, gc=False):
    """Everybody whom one web process has at the room. Saying it twice is harmless."""

    server: ServerId
    visitors: tuple[Visitor, ...]
    newcomer: BrowserId | None = None  # Who has just connected, and so may be turned away.


class Tick(msgspec.Struct, frozen=True, gc=False):
    """A deadline has come. The clock has run without an outage since `steady_since`."""

    steady_since: Millis = 0


class BotMove(msgspec.Struct, frozen=True, gc=False):
    seat: Seat
    decision: str
    cards: Cards

    def __repr__(self) -> str:
        return "BotMove(...)"


type Command = FromBrowser | Attend | Tick | BotMove
