"""What a screen reader hears: each event once and in order, even if views were skipped."""

from collections.abc import Iterator
from functools import lru_cache
from html import escape

from hearts.rooms.views import GameView, Phase, View
from hearts.rules.cards import Seat, card_name, members
from hearts.rules.house import HouseRules
from hearts.rules.passing import Direction, giver
from hearts.rules.play import hearts_broken
from hearts.rules.tricks import Play, Tricks
from hearts.web.screen.outcome import spoken_outcome
from hearts.web.screen.prompts import does, prompt, trick_taken
from hearts.web.screen.wording import listed

_SCORING = (Phase.SCORE, Phase.OVER)
# A round that is finished early goes straight to its scores, without a recital.
_LONGEST_RECITAL = 4


class Narrator:
    def __init__(self) -> None:
        self._heard: View | None = None

    def news(self, view: View) -> str:
        """Lines for the page's live region."""
        heard, self._heard = self._heard, view
        if not (game := view.table.game):
            return ""
        lines = list(_events(heard, view, game)) if heard else []
        if view.you.decision and not (heard and heard.you.decision == view.you.decision):
            lines.append(prompt(view, game))
        said = ""
        for line in lines:
            said += f"<p>{escape(line, quote=False)}"
        return said and f'<div id="say">{said}</div>'


def _events(heard: View, view: View, game: GameView) -> Iterator[str]:
    before, was, phase = heard.table.game, heard.table.phase, view.table.phase
    if before is None or before.deal != game.deal:
        passes = game.round.direction is not Direction.NONE
        yield f"Round {game.round_number} is dealt{'' if passes else ', with no passing'}"
        was, told = Phase.PASS, 0
    else:
        told = len(before.round.tricks.record)
        if view.table.chairs != heard.table.chairs:
            yield from _comings_and_goings(heard, view)
    if was is Phase.PASS:
        yield from _passing(heard, view, game)
    fresh = len(game.round.tricks.record) - told
    if fresh and not (phase in _SCORING and fresh > _LONGEST_RECITAL):
        yield from _plays(view, game, told)
    if view.you.can_finish and not heard.you.can_finish:
        yield "The score is settled: you may finish the round"
    if phase in _SCORING and was not in _SCORING:
        yield from spoken_outcome(view, game)


def _comings_and_goings(heard: View, view: View) -> Iterator[str]:
    for old, new in zip(heard.table.chairs, view.table.chairs, strict=True):
        if old.person == new.person and old.away != new.away and new.seat != view.you.seat:
            yield f"{new.name} is {'away' if new.away else 'back'}"


def _passing(heard: View, view: View, game: GameView) -> Iterator[str]:
    if view.table.phase is Phase.PASS:
        if heard.you.decision and not view.you.decision:
            yield prompt(view, game)
    elif (cards := view.you.cards) and cards.received:
        neighbour = view.table.chairs[giver(cards.seat, game.round.direction)].name
        yield f"{neighbour} passed you the {listed(map(card_name, members(cards.received)))}"


def _plays(view: View, game: GameView, told: int) -> Iterator[str]:
    rules = game.round.rules
    for seat, card, breaks_hearts, trick in _plays_since(told, game.round.tricks, rules):
        yield f"{does(view, seat, 'play')} {card}"
        if breaks_hearts:
            yield "Hearts are broken"
        if trick:
            yield trick_taken(view, trick, rules)


@lru_cache(16)  # The seats of a table ask one after another.
def _plays_since(
    told: int, tricks: Tricks, rules: HouseRules
) -> list[tuple[Seat, str, bool, tuple[Play, ...]]]:
    """Who played what, whether it broke hearts, and the trick that it ended, if any."""
    plays, found = tricks.plays, []
    for index in range(told, len(plays)):
        seat, card = plays[index]
        breaks_hearts = hearts_broken(1 << card, rules) and not hearts_broken(
            sum([1 << earlier for _, earlier in plays[:index]]), rules
        )
        trick = plays[index - 3 : index + 1] if index % 4 == 3 else ()
        found.append((seat, card_name(card), breaks_hearts, trick))
    return found
