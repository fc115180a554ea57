"""Search: play each choice out on the same sampled deals, and compare."""

from collections.abc import Sequence
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearts.bots import blunders, deals, rollouts
from hearts.bots import state as st
from hearts.bots.position import likely_passes, opinion_of, state_of
from hearts.rules.cards import Cards
from hearts.view import SeatView

PASSES_RATED = 6

_STAGES = (40, 120, 320, 800, 2000)  # Deals seen by the end of each stage of the race.
_MOST_ROLLOUTS = 4000  # Choices times deals, at full effort: about a quarter of a second.
_PASS_SHARE = 0.3  # Of that. The network's likeliest passes are seldom far apart.
_FEWEST_DEALS = 12
_MOST_RACED = 5
_UNTHINKABLE = 14.0  # A log chance this far below the favourite's.
_POINTS_A_LOG = 0.02  # What the network's preference adds to what search finds.
_NETWORK_ERROR = 0.7  # In points, typically, in the gap between two choices.
_NOT_WORTH_FINDING = 0.04
_ERRORS_OF_HOPE = 1.7  # A choice stays in the race while this many would save it.


class Outcomes(NamedTuple):
    """How each choice fared. The arrays are [choice, deal], and deals count equally."""

    choices: list[Cards]
    lead: NDArray[np.float64]  # Points below the table's mean, expected by the round's end.
    worth: NDArray[np.float64]  # The same or, given totals, mostly the chance to win, as points.


def outcomes(
    view: SeatView, seed: int, number: int, choices: Sequence[Cards] | None = None
) -> Outcomes:
    """Rate legal choices on `number` deals, which depend on the view and the seed alone.

    By default the choices are every play that differs, or the likeliest passes, with the
    network's favourite first.
    """
    state = state_of(view)
    opinion = opinion_of(state)
    if choices is None and view.must_pass:
        choices = list(likely_passes(state, PASSES_RATED))
    elif choices is None:
        choices = [1 << card for card in opinion.log_chances]
    worlds = deals.sample(state, opinion.holders, number, np.random.default_rng(abs(seed)))
    rounds = rollouts.play_on(worlds, list(choices))
    lead = worth = rollouts.worth_to(view.seat, rounds)
    if state[st.HAS_TOTALS]:
        rounds[:, :, st.HAS_TOTALS] = 0
        lead = rollouts.worth_to(view.seat, rounds)
    return Outcomes(list(choices), lead, worth)


def choose(state: list[int], seed: int, effort: float) -> Cards:
    """Race the network's likeliest choices over more and more deals, dropping the hopeless."""
    opinion, random = opinion_of(state), np.random.default_rng(abs(seed))
    if state[st.PASSING]:
        logs = likely_passes(state, _MOST_RACED)
        effort *= _PASS_SHARE
    else:
        logs = {1 << card: log for card, log in opinion.log_chances.items()}
    floor = max(logs.values()) - _UNTHINKABLE
    racing = [choice for choice, log in logs.items() if log > floor][:_MOST_RACED]
    dismissed = [choice for choice in logs if choice not in racing]
    best, worth = racing[0], np.empty((len(racing), 0))
    rollouts_left = int(effort * _MOST_ROLLOUTS)
    for stage in _STAGES:
        number = min(stage - worth.shape[1], rollouts_left // len(racing))
        if len(racing) == 1 or number < _FEWEST_DEALS:
            break
        rollouts_left -= number * len(racing)
        rounds = rollouts.play_on(deals.sample(state, opinion.holders, number, random), racing)
        worth = np.hstack([worth, rollouts.worth_to(state[st.TURN], rounds)])
        place, hopeful = _standings(worth, np.array([logs[choice] for choice in racing]))
        best, racing, worth = racing[place], list(compress(racing, hopeful)), worth[hopeful]
    if effort < 1:
        return best
    return blunders.second_look(state, opinion.holders, best, dismissed, seed)


def _standings(worth: Any, logs: Any) -> tuple[int, Any]:
    """The place of the best choice so far, and which choices could still turn out to be it."""
    number, prior = worth.shape[1], _POINTS_A_LOG * (logs - logs[0])
    gaps = worth - worth[0]
    # A noisy gap over the network's favourite counts for less.
    trust = _NETWORK_ERROR**2 / (_NETWORK_ERROR**2 + gaps.var(axis=1) / number)
    scores = trust * gaps.mean(axis=1) + prior
    best = int(scores.argmax())
    gaps = worth - worth[best]
    errors = gaps.std(axis=1) / number**0.5
    hopes = gaps.mean(axis=1) + _ERRORS_OF_HOPE * errors + prior - prior[best]
    hopeful = hopes > _NOT_WORTH_FINDING
    hopeful[best] = True
    return best, hopeful
