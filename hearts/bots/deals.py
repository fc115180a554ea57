"""Deals of the unseen cards that fit all that a seat knows, as likely as the network finds them."""

from typing import Any

import numpy as np

from hearts.bots import jit
from hearts.bots import state as st
from hearts.bots.features import slot_of
from hearts.bots.network import Floats
from hearts.bots.position import hand_sizes, possible_cards
from hearts.rules.cards import QUEEN_OF_SPADES, SEATS, SPADES, members
from hearts.rules.passing import PASS_SIZE, receiver

# Other players do not play quite as the network would, so nothing possible is ruled out.
_DOUBT = 0.04
# The network plays the highest of equal cards, and wrongly expects that of everybody.
_DOUBT_OF_NEXT_UP = 0.2
_DECK = np.arange(52)
# Players mostly pass high cards, and keep their low spades.
_PASS_APPEAL = np.where(
    _DECK // 13 == SPADES, np.where(_DECK < QUEEN_OF_SPADES, 2, 25), _DECK % 13 + 5
)


def sample(state: list[int], holders: Floats, number: int, random: np.random.Generator) -> Any:
    """`number` copies of the state, each with the other three hands filled in."""
    cards, gone = np.array(members(st.unseen_cards(state)), np.int64), st.gone_cards(state)
    others = [(state[st.TURN] + other) % 4 for other in (1, 2, 3)]
    allowed = np.array(possible_cards(state))[:, None] >> cards & 1
    logits = holders[:, [slot_of(card, gone) for card in cards.tolist()]]
    if state[st.PASSING]:
        logits = np.zeros_like(logits)  # Nobody has shown anything yet.
    logits = np.where(allowed, logits, -np.inf)
    next_up = np.array([state[st.NEXT_UP + seat] for seat in others])[:, None] >> cards & 1
    doubt = allowed * (_DOUBT + _DOUBT_OF_NEXT_UP * next_up)
    chances = np.exp(logits - np.logaddexp.reduce(logits)) + doubt
    chances = np.ascontiguousarray(chances / chances.sum(axis=0), np.float64)
    sizes = hand_sizes(state)
    weights, ways = _fit(chances, sizes[0], sizes[1])
    hands = _draw(cards, weights, ways, sizes[0], sizes[1], random.random((number, len(cards))))
    worlds = np.tile(np.array(state, np.int64), (number, 1))
    worlds[:, [st.HAND + seat for seat in others]] = hands
    if state[st.DIRECTION] and not state[st.PASSING]:
        _imagine_passes(worlds, random)
    return worlds


def _imagine_passes(worlds: Any, random: np.random.Generator) -> None:
    """Pick three of each receiver's thirteen cards for the passes that the seat did not see."""
    for seat in SEATS:
        if not worlds[0, st.PASSED + seat]:
            to = receiver(seat, worlds[0, st.DIRECTION])
            held = (worlds[:, st.HAND + to] | worlds[:, st.PLAYED + to])[:, None] >> _DECK & 1
            # The first three to finish in a race of exponential times are a weighted sample.
            times = random.exponential(size=held.shape) / _PASS_APPEAL
            picks = np.where(held, times, np.inf).argpartition(PASS_SIZE, axis=1)[:, :PASS_SIZE]
            worlds[:, st.PASSED + seat] = (1 << picks).sum(axis=1)


@jit.compiled
def _fit(chances: Any, first: int, second: int) -> tuple[Any, Any]:
    """Weights that give each card its chances although the hands must come out the right size.

    `ways[i, a, b]` weighs all the ways to deal the cards from the ith on, with `a - 1` to the first
    hand and `b - 1` to the second. Row and column 0 stay empty, and stand for too many.
    """
    length = chances.shape[1]
    weights, ways = chances.copy(), np.zeros((length + 1, first + 2, second + 2))
    ways[length, 1, 1] = 1
    for attempt in range(6):
        for i in range(length - 1, -1, -1):
            for a in range(1, first + 2):
                for b in range(1, second + 2):
                    shares = _shares(weights, ways, i, a, b)
                    ways[i, a, b] = shares[0] + shares[1] + shares[2]
        if attempt == 5:
            break
        reached, got = np.zeros(ways.shape), np.zeros(chances.shape)
        reached[0, first + 1, second + 1] = 1
        for i in range(length):
            for a in range(1, first + 2):
                for b in range(1, second + 2):
                    if reached[i, a, b] > 0:
                        shares = _shares(weights, ways, i, a, b)
                        for hand in range(3):
                            flow = reached[i, a, b] * shares[hand] / ways[i, a, b]
                            reached[i + 1, a - (hand == 0), b - (hand == 1)] += flow
                            got[hand, i] += flow
            for hand in range(3):
                weights[hand, i] *= ((chances[hand, i] + 1e-3) / (got[hand, i] + 1e-3)) ** 0.6
    return weights, ways


@jit.compiled
def _shares(weights: Any, ways: Any, i: int, a: int, b: int) -> tuple[float, float, float]:
    return (
        weights[0, i] * ways[i + 1, a - 1, b],
        weights[1, i] * ways[i + 1, a, b - 1],
        weights[2, i] * ways[i + 1, a, b],
    )


@jit.compiled
def _draw(cards: Any, weights: Any, ways: Any, first: int, second: int, dice: Any) -> Any:
    hands = np.zeros((len(dice), 3), np.int64)
    for deal in range(len(dice)):
        a, b = first + 1, second + 1
        for i in range(len(cards)):
            shares = _shares(weights, ways, i, a, b)
            roll = dice[deal, i] * (shares[0] + shares[1] + shares[2])
            hand = 0 if roll < shares[0] else 1 if roll < shares[0] + shares[1] else 2
            hands[deal, hand] |= 1 << cards[i]
            a, b = a - (hand == 0), b - (hand == 1)
    return hands
