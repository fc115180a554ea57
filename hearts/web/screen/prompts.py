"""The one sentence that says what a table is waiting for."""

from collections.abc import Sequence
from functools import lru_cache

from hearts.rooms.views import GameView, Phase, View
from hearts.rules.cards import Seat, mask
from hearts.rules.house import HouseRules
from hearts.rules.passing import receiver
from hearts.rules.scoring import card_points
from hearts.rules.tricks import Play, winning_play
from hearts.web.screen.wording import counted, listed


def prompt(view: View, game: GameView) -> str:
    you, chairs = view.you, view.table.chairs
    if not game.waiting_for:
        return trick_taken(view, game.trick, game.round.rules) if game.trick else ""
    if you.seat in game.waiting_for and you.decision is None:
        return you.reason
    if view.table.phase is Phase.PASS:
        if you.decision is None or you.seat is None:
            return f"Waiting for {names(view, game.waiting_for)} to pass"
        direction = game.round.direction
        neighbour = chairs[receiver(you.seat, direction)].name
        return f"Pick 3 cards to pass {direction.name.lower()} to {neighbour}"
    if you.decision:
        return "Your turn" if game.trick else "Your turn to lead"
    chair = chairs[game.waiting_for[0]]
    if chair.away and not chair.covered:
        return f"Waiting for {chair.name}, who is away"
    return f"{chair.name}’s turn"


def trick_taken(view: View, trick: tuple[Play, ...], rules: HouseRules) -> str:
    seat, spoils = _spoils(trick, rules)
    return f"{does(view, seat, 'take')} {spoils}"


@lru_cache(16)  # The seats of a table ask one after another.
def _spoils(trick: tuple[Play, ...], rules: HouseRules) -> tuple[Seat, str]:
    points = card_points(mask(play.card for play in trick), rules)
    spoils = f"the trick and {counted(points, 'point')}" if points else "the trick"
    return winning_play(trick).seat, spoils


def does(view: View, seat: Seat, verb: str) -> str:
    """`You play` or `Ann plays`."""
    return f"You {verb}" if seat == view.you.seat else f"{view.table.chairs[seat].name} {verb}s"


def names(view: View, seats: Sequence[Seat]) -> str:
    return listed(view.table.chairs[seat].name for seat in seats)
