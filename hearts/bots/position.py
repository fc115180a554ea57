"""A seat's view as a state row, and what the policy network makes of it."""

from typing import NamedTuple

import numpy as np

from hearts.bots import network
from hearts.bots import state as st
from hearts.bots.features import SEAT_WORDS, slot_of, write_basics, write_history
from hearts.bots.network import Floats
from hearts.rules.cards import Card, Cards, count, members
from hearts.rules.passing import PASS_SIZE, giver
from hearts.view import SeatView


def state_of(view: SeatView) -> list[int]:
    """The position at the seat's turn, with the other three hands left empty."""
    public, state = view.public, [0] * st.SIZE
    state[st.RULES :] = map(int, public.rules)
    state[st.DIRECTION] = int(public.direction)
    state[st.PASSING] = view.must_pass
    if public.totals is not None:
        state[st.TOTAL : st.TOTAL + 4] = public.totals
        state[st.HAS_TOTALS], state[st.PLAYING_OFF] = True, public.playing_off
    for seat, card in public.tricks.plays:
        state[st.TURN] = seat
        st.play(state, card)
    state[st.TURN] = view.seat
    state[st.HAND + view.seat] = view.hand
    state[st.PASSED + giver(view.seat, public.direction)] = view.received
    state[st.PASSED + view.seat] = view.passed
    return state


def possible_cards(state: list[int]) -> list[Cards]:
    """The unseen cards that each of the other three may hold, from the left."""
    me, unseen = state[st.TURN], st.unseen_cards(state)
    passed = state[st.PASSED + me]
    possible = []
    for other in (1, 2, 3):
        elsewhere = 0 if other == state[st.DIRECTION] else passed
        possible.append(unseen & ~state[st.LACKS + (me + other) % 4] & ~elsewhere)
    return possible


def hand_sizes(state: list[int]) -> list[int]:
    """How many cards each of the other three holds, from the left."""
    return [13 - count(state[st.PLAYED + (state[st.TURN] + other) % 4]) for other in (1, 2, 3)]


def words_of(state: list[int]) -> list[int]:
    words = [0] * SEAT_WORDS
    write_basics(state, st.options(state), words)
    write_history(state, words)
    return words


class Opinion(NamedTuple):
    log_chances: dict[Card, float]  # For each of `state.options`, the favourite first.
    holders: Floats  # Logits by seat (from the left) and slot, for who holds an unseen card.

    @property
    def favourite(self) -> Card:
        return next(iter(self.log_chances))


def opinion_of(state: list[int]) -> Opinion:
    outputs = network.load("policy").evaluate(words_of(state))
    cards, gone = members(st.options(state)), st.gone_cards(state)
    logits = outputs[[slot_of(card, gone) for card in cards]]
    logs = (logits - np.logaddexp.reduce(logits)).tolist()
    ranked = sorted(zip(cards, logs, strict=True), key=lambda pair: -pair[1])
    return Opinion(dict(ranked), outputs[52:].reshape(3, 52))


def with_picked(state: list[int], picked: Cards) -> list[int]:
    """The position part of the way through choosing a pass."""
    picking = state.copy()
    picking[st.PASSED + state[st.TURN]] = picked
    return picking


def likely_passes(state: list[int], number: int) -> dict[Cards, float]:
    """The policy's favourite passes and the logs of their chances, by beam search."""
    beam = {0: 0.0}
    for _ in range(PASS_SIZE):
        grown: dict[Cards, float] = {}
        for picked, so_far in beam.items():
            for card, log in opinion_of(with_picked(state, picked)).log_chances.items():
                other_orders = grown.get(picked | 1 << card, -np.inf)
                grown[picked | 1 << card] = float(np.logaddexp(other_orders, so_far + log))
        beam = dict(sorted(grown.items(), key=lambda pair: -pair[1])[:number])
    return beam


def equal_option(state: list[int], card: Card) -> Card:
    """The one of `state.options` that stands for a legal card."""
    return st.lowest(st.options(state) & -(1 << card))
