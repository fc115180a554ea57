"""Search: play each choice out on the same sampled deals, and compare."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearts.bots import deals, rollouts
from hearts.bots import state as st
from hearts.bots.position import likely_passes, opinion_of, state_of
from hearts.rules.cards import Cards
from hearts.view import SeatView

PASSES_RATED = 6


class Outcomes(NamedTuple):
    """How each choice fared. The arrays are [choice, deal], and deals count equally."""

    choices: list[Cards]
    lead: NDArray[np.float64]  # Points below the table's mean at the end of the round.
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
    return Outcomes(list(choices), *rollouts.play_out(worlds, list(choices)))


def choose(state: list[int], seed: int, effort: float) -> Cards:
    opinion = opinion_of(state)
    return next(iter(likely_passes(state, 1))) if state[st.PASSING] else 1 << opinion.favourite
