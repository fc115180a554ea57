"""What a browser may know of a table. Every type is frozen and hashable, so it can key a cache."""

from enum import StrEnum

import msgspec

from hearts.level import Level
from hearts.rooms.commands import Millis
from hearts.rooms.options import Options
from hearts.rules.cards import Seat
from hearts.rules.house import HouseRules
from hearts.rules.tricks import Play
from hearts.view import PublicView, RoundResult, SeatView


class Phase(StrEnum):
    LOBBY = "lobby"
    PASS = "pass"
    PLAY = "play"
    SCORE = "score"
    OVER = "over"


class Honours(msgspec.Struct, frozen=True, gc=False, array_like=True):
    """What a player has earned at this table, over all its games."""

    gold: int = 0
    green: int = 0
    moons: int = 0


class LineKind(StrEnum):
    CHAT = "chat"
    NOTICE = "notice"  # The table speaking: "Ann has left".
    NUDGE = "nudge"  # A notice that should also alert the player at `seat`.


class Line(msgspec.Struct, frozen=True, gc=False, array_like=True):
    """One line of the table's log."""

    number: int  # Rises through the table's life.
    at: Millis
    kind: LineKind
    text: str
    person: int = 0  # Who chatted or nudged, for muting and for the rate limit.
    name: str = ""
    seat: Seat | None = None  # The speaker's, or for a nudge its target's.


class MotionKind(StrEnum):
    SEAT = "seat"
    REMOVE = "remove"
    END = "end"


class MotionView(msgspec.Struct, frozen=True, gc=False):
    """Something that the connected players are asked to agree to."""

    number: int
    kind: MotionKind
    person: int  # Who proposed it.
    name: str
    seat: Seat | None  # The seat asked for, or whose player would be removed.
    waiting_for: tuple[Seat, ...]


class ChairView(msgspec.Struct, frozen=True, gc=False):
    seat: Seat
    name: str  # The owner's, or else the bot's.
    person: int  # The owner's number at this table; 0 for a bot, which in the lobby is a free seat.
    level: Level
    away: bool
    covered: bool  # A bot is playing for the owner.
    heir: str | None  # Who takes the seat at the next deal.
    vacating: bool  # The owner loses the seat at the next deal.
    honours: Honours

    @property
    def is_bot(self) -> bool:
        return not self.person


class GameView(msgspec.Struct, frozen=True, gc=False):
    deal: int  # Counts the table's deals over all its games. `Finish` and `Ready` quote it.
    round_number: int
    round: PublicView
    trick: tuple[Play, ...]  # On the table now: four cards during the pause after a trick.
    winning: Seat | None  # Whose card is the best of those.
    hearts_broken: bool
    results: tuple[RoundResult, ...]  # In `score` and `over` the last is the round just played.
    waiting_for: tuple[Seat, ...]  # To pass, play or go on. Nobody during a pause.
    overdue: tuple[Seat, ...]  # People waited for a minute: they may be nudged or covered.
    timer_ends: Millis | None  # When the turn timer runs out, on the server's clock.
    finishing: tuple[Seat, ...]  # Who has pressed "Finish round".


class Practice(msgspec.Struct, frozen=True, gc=False, array_like=True):
    """The play that a practice table tries again, and how its round really went."""

    code: str
    deal: int
    step: int
    points: int


class TableView(msgspec.Struct, frozen=True, gc=False):
    """What everybody at a table sees alike."""

    code: str
    phase: Phase
    options: Options
    chairs: tuple[ChairView, ...]
    watchers: tuple[str, ...]  # Connected browsers with no seat; "" for one that gave no name.
    game: GameView | None
    motions: tuple[MotionView, ...]
    log: tuple[Line, ...]
    practice: Practice | None = None


class Viewer(msgspec.Struct, frozen=True, gc=False):
    """What one browser alone sees, and what it may do now."""

    person: int = 0  # 0 for a browser that the table does not know.
    seat: Seat | None = None
    cards: SeatView | None = None
    decision: str | None = None  # Set just when a `Move` would be taken, which must quote it.
    reason: str = ""  # Why a card cannot be chosen: any card, or with a decision an illegal one.
    can_finish: bool = False
    can_go_on: bool = False  # "Next round" or "Play again".
    can_join: bool = False
    can_ask_for: tuple[Seat, ...] = ()
    can_unseat: tuple[Seat, ...] = ()
    next_seat: Seat | None = None  # The seat that becomes this person's at the next deal.
    hints: bool = False
    shut_out: bool = False  # The table refuses watchers: its view has no game and no log.


class View(msgspec.Struct, frozen=True, gc=False):
    table: TableView
    you: Viewer


class BotTurn(msgspec.Struct, frozen=True, gc=False):
    """A decision that a bot is to make."""

    decision: str
    level: Level
    view: SeatView
    due: Millis  # When its card should appear.


class Player(msgspec.Struct, frozen=True, gc=False, array_like=True):
    """Who a seat's cards were dealt to."""

    person: int  # 0 for a bot.
    name: str
    level: Level


class PastRound(msgspec.Struct, frozen=True, gc=False, array_like=True):
    """The public facts of a scored round."""

    game: int
    deal: int
    at: Millis
    rules: HouseRules
    players: tuple[Player, ...]
    result: RoundResult
