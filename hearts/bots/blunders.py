"""Whether a choice is far worse than another: most are cleared by a glance at a few deals."""

from collections.abc import Sequence

import numpy as np

from hearts.bots import deals, rollouts
from hearts.bots import state as st
from hearts.bots.network import Floats
from hearts.rules.cards import Cards, count

# (deals, points): a rival goes on to the next, longer look if it seems this much better.
type Looks = Sequence[tuple[int, float]]

_SECOND_LOOK = ((8, 2.0), (64, 3.5))
_MOST_CARDS = 10  # With more in hand, a look costs most and seldom finds anything.


def second_look(
    state: list[int], holders: Floats, chosen: Cards, rivals: list[Cards], seed: int
) -> Cards:
    """`chosen`, unless a rival is far better. The network can be sure of a card, and wrong."""
    if count(state[st.HAND + state[st.TURN]]) > _MOST_CARDS:
        return chosen
    gains = far_better(state, holders, chosen, rivals, _SECOND_LOOK, seed)
    return max(gains, key=gains.__getitem__, default=chosen)


def far_better(
    state: list[int], holders: Floats, chosen: Cards, rivals: list[Cards], looks: Looks, seed: int
) -> dict[Cards, float]:
    """The rivals that get through every look, each with its gain over `chosen` in the last."""
    random, gains = np.random.default_rng(abs(seed)), dict.fromkeys(rivals, 0.0)
    for number, points in looks:
        if not gains:
            break
        rounds = rollouts.play_on(deals.sample(state, holders, number, random), [chosen, *gains])
        own, *others = rollouts.worth_to(state[st.TURN], rounds).mean(axis=1).tolist()
        rated = zip(gains, others, strict=True)
        gains = {rival: worth - own for rival, worth in rated if worth - own >= points}
    return gains
