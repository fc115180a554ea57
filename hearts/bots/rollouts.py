"""Rounds played to their end, hundreds in lockstep, with the rollout network in every seat."""

from typing import Any

import numpy as np
from numba import njit

from hearts.bots import jit, network
from hearts.bots import state as st
from hearts.bots.features import BASIC_WORDS, card_in, write_basics
from hearts.bots.worth import lead, settled, worth
from hearts.rules.cards import DECK, Cards

jit.register()

_LOCKSTEP = 384  # More would not fit in a core's cache.


def play_out(worlds: Any, choices: list[Cards]) -> Any:
    """The mover's lead and worth after each choice in each world: [2, choice, world]."""
    net = network.load("rollout")
    rounds = np.tile(worlds, (len(choices), 1))
    moves = np.repeat(np.array(choices, np.int64), len(worlds))
    results = np.empty((2, len(rounds)))
    playing = np.full(_LOCKSTEP, -1)
    options = np.empty(_LOCKSTEP, np.int64)
    stream = np.empty((_LOCKSTEP, net.inputs.shape[1]), np.float32)
    words = np.empty(BASIC_WORDS, np.int64)
    logits, begun, mover = stream[:0], 0, int(worlds[0, st.TURN])
    while True:
        live, begun = _step(
            rounds,
            moves,
            mover,
            begun,
            playing,
            options,
            logits,
            net.inputs,
            stream,
            results,
            words,
        )
        if not live:
            return results.reshape(2, len(choices), len(worlds))
        logits = net.finish(stream[:live])


@njit(nogil=True, _nrt=False)
def _step(
    rounds: Any,
    moves: Any,
    mover: int,
    begun: int,
    playing: Any,
    options: Any,
    logits: Any,
    inputs: Any,
    stream: Any,
    results: Any,
    words: Any,
) -> tuple[int, int]:
    """Make the move that `logits` favours in each round being played, and fill free places.

    Leaves `playing`, `options` and `stream` describing the next decisions.
    """
    live = place = 0
    while place < len(logits) or (live < len(playing) and begun < len(rounds)):
        if place < len(logits):
            index = playing[place]
            cards = 1 << card_in(_best(logits[place], options[place]), st.gone_cards(rounds[index]))
            place += 1
        else:
            index, cards = begun, moves[begun]
            begun += 1
        state = rounds[index]
        while cards:
            st.act(state, st.lowest(cards))
            cards &= cards - 1
        cards = st.next_decision(state)
        if cards:
            write_basics(state, cards, words)
            _sum_rows(words, inputs, stream[live])
            playing[live], options[live] = index, words[0] & DECK
            live += 1
        else:
            result = settled(state, st.per_seat(state, st.TAKEN))
            results[0, index] = lead(result.points, mover)
            results[1, index] = worth(state, result, mover)
    return live, begun


@njit(_nrt=False)
def _best(logits: Any, slots: int) -> int:
    best = st.lowest(slots)
    while slots:
        if logits[st.lowest(slots)] > logits[best]:
            best = st.lowest(slots)
        slots &= slots - 1
    return best


@njit(_nrt=False)
def _sum_rows(words: Any, inputs: Any, total: Any) -> None:
    for unit in range(len(total)):
        total[unit] = 0
    for word in range(BASIC_WORDS):
        bits = words[word]
        while bits:
            row = inputs[64 * word + st.lowest(bits)]
            bits &= bits - 1
            for unit in range(len(total)):
                total[unit] += row[unit]
