"""Imagined deals played on by the rollout network in every seat, then valued by the critic."""

from typing import Any

import numpy as np

from hearts.bots import jit, network
from hearts.bots import state as st
from hearts.bots.features import ALL_WORDS, BASIC_WORDS, card_in, write_all, write_basics
from hearts.bots.worth import settled, worth
from hearts.rules.cards import DECK, Cards, Seat, count

jit.register()

# The decisions played out in successive deals. Stopping early costs less noise, and going on
# shows tactics that the critic misses.
_HORIZONS = np.array([4, 8])
# From this many cards in hand, playing to the end costs less than asking the critic.
_ENDGAME_CARDS = 5
_AT_ONCE = 512


def play_on(worlds: Any, choices: list[Cards]) -> Any:
    """Each world after each choice and a few more decisions: [choice, world, field]."""
    net, first = network.load("rollout"), worlds[0].tolist()
    horizons = np.resize(_HORIZONS, len(worlds))
    if first[st.PASSING]:
        horizons += 9 + 4  # The other three passes, and a trick.
    elif count(first[st.HAND + first[st.TURN]]) <= _ENDGAME_CARDS:
        horizons += 52
    rounds, horizons = np.tile(worlds, (len(choices), 1)), np.tile(horizons, len(choices))
    moves = np.repeat(np.array(choices, np.int64), len(worlds))
    stream = np.empty((_AT_ONCE, net.inputs.shape[1]), np.float32)
    options, words = np.empty(_AT_ONCE, np.int64), np.empty(BASIC_WORDS, np.int64)
    for start in range(0, len(rounds), _AT_ONCE):
        playing = np.arange(start, min(start + _AT_ONCE, len(rounds)))
        while live := _move(rounds, playing, moves, horizons, net.inputs, stream, options, words):
            playing = playing[:live]
            _choose(rounds, playing, options, net.finish(stream[:live]), moves)
    return rounds.reshape(len(choices), len(worlds), -1)


def worth_to(seat: Seat, rounds: Any) -> Any:
    """What each round that `play_on` left is worth to a seat: exactly, if its score is decided."""
    net, flat = network.load("critic"), rounds.reshape(-1, st.SIZE)
    values, words = np.empty(len(flat)), np.empty(ALL_WORDS, np.int64)
    stream = np.empty((_AT_ONCE, net.inputs.shape[1]), np.float32)
    for start in range(0, len(flat), _AT_ONCE):
        asked = np.arange(start, min(start + _AT_ONCE, len(flat)))
        asked = asked[: _describe(flat, asked, seat, values, net.inputs, stream, words)]
        outputs = net.finish(stream[: len(asked)]) * network.POINTS_UNIT
        values[asked] = outputs[np.arange(len(asked)), (seat - flat[asked, st.TURN]) % 4]
    return values.reshape(rounds.shape[:-1])


@jit.compiled
def _move(
    rounds: Any,
    playing: Any,
    moves: Any,
    horizons: Any,
    inputs: Any,
    stream: Any,
    options: Any,
    words: Any,
) -> int:
    """Make each round's move. Those that go on are counted, and kept at the front of `playing`."""
    live = 0
    for index in playing:
        state, cards = rounds[index], moves[index]
        while cards:
            st.act(state, st.lowest(cards))
            cards &= cards - 1
        cards = st.next_decision(state)
        if cards and horizons[index]:
            horizons[index] -= 1
            write_basics(state, cards, words)
            _sum_rows(words, inputs, stream[live])
            playing[live], options[live] = index, words[0] & DECK
            live += 1
    return live


@jit.compiled
def _choose(rounds: Any, playing: Any, options: Any, logits: Any, moves: Any) -> None:
    for place in range(len(playing)):
        slots = options[place]
        best = st.lowest(slots)
        while slots:
            if logits[place, st.lowest(slots)] > logits[place, best]:
                best = st.lowest(slots)
            slots &= slots - 1
        moves[playing[place]] = 1 << card_in(best, st.gone_cards(rounds[playing[place]]))


@jit.compiled
def _describe(
    rounds: Any, asked: Any, seat: Seat, values: Any, inputs: Any, stream: Any, words: Any
) -> int:
    """Value the decided rounds. The others are counted, and kept at the front of `asked`."""
    live = 0
    for index in asked:
        state = rounds[index]
        cards = st.next_decision(state)
        if cards:
            write_all(state, cards, words)
            _sum_rows(words, inputs, stream[live])
            asked[live] = index
            live += 1
        else:
            values[index] = worth(state, settled(state, st.per_seat(state, st.TAKEN)), seat)
    return live


@jit.compiled
def _sum_rows(words: Any, inputs: Any, total: Any) -> None:
    for unit in range(len(total)):
        total[unit] = 0
    for word in range(len(words)):
        bits = words[word]
        while bits:
            row = inputs[64 * word + st.lowest(bits)]
            bits &= bits - 1
            for unit in range(len(total)):
                total[unit] += row[unit]
