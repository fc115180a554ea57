"""A round as one flat row of ints, which search and training play forward by the million.

These functions run as they are on a list, and compiled on a row of an array.
"""

from typing import Any

from hearts.rules.cards import (
    ALL_HEARTS,
    DECK,
    PENALTY_CARDS,
    TWO_OF_CLUBS,
    Card,
    Cards,
    PerSeat,
    Seat,
    Suit,
    count,
    suit_of,
    whole_suit,
)
from hearts.rules.house import HouseRules
from hearts.rules.passing import PASS_SIZE, giver
from hearts.rules.play import NOTHING_LED, beats, choices
from hearts.rules.scoring import score_is_decided, scoring_cards

type State = Any  # A list of ints, or a row of an int64 array.

# Fields with an entry for each seat.
HAND = 0  # Cards picked for the pass stay here until the exchange.
PASSED = 4
TAKEN = 8
PLAYED = 12
LACKS = 16  # Cards that the seat's plays prove it does not hold.
SKIPPED_HIGH = 20  # Higher cards that it could have shed at no cost, and did not.
SKIPPED_LOW = 24  # Lower cards that it could have led or ducked with, and did not.
NEXT_UP = 28  # For each card that it played, the next higher one then in play.
TOTAL = 32
STYLE = 36
# Single fields.
TURN, TABLE, BEST, WINNER, LEADS, DISCARDS = range(40, 46)
DIRECTION, PASSING, HAS_TOTALS, PLAYING_OFF = range(46, 50)
RULES = 50
SIZE = RULES + len(HouseRules._fields)

# Training seats some players with other aims, so that the network has met their kind.
SOUND, MOONSTRUCK, MOON_BLIND, OLDER_SELF = range(4)


def per_seat(state: State, field: int) -> PerSeat:
    return state[field], state[field + 1], state[field + 2], state[field + 3]


def rules_of(state: State) -> HouseRules:
    return HouseRules(
        state[RULES] != 0,
        state[RULES + 1] != 0,
        state[RULES + 2] != 0,
        state[RULES + 3],
        state[RULES + 4] != 0,
        state[RULES + 5] != 0,
        state[RULES + 6],
        state[RULES + 7],
        state[RULES + 8] != 0,
    )


def gone_cards(state: State) -> Cards:
    taken = per_seat(state, TAKEN)
    return taken[0] | taken[1] | taken[2] | taken[3]


def unseen_cards(state: State) -> Cards:
    """What the other three hold, as the player to move knows it."""
    seen: Cards = gone_cards(state) | state[TABLE] | state[HAND + state[TURN]]
    return DECK & ~seen


def led_suit(state: State) -> Suit:
    return suit_of(state[BEST]) if state[TABLE] else NOTHING_LED


def lowest(cards: Cards) -> Card:
    return count((cards & -cards) - 1)


def options(state: State) -> Cards:
    """The legal cards that differ: of a run of equals, only the highest."""
    hand: Cards = state[HAND + state[TURN]]
    if state[PASSING]:
        picked: Cards = state[PASSED + state[TURN]]
        return hand & ~picked
    rules, gone = rules_of(state), gone_cards(state)
    legal = choices(hand, gone, led_suit(state), rules)[0]
    lone = scoring_cards(rules) & ~ALL_HEARTS
    distinct = legal
    plain = rest = legal & ~lone
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        if _next_up(card, gone) & plain:
            distinct ^= 1 << card
    return distinct


def _next_up(card: Card, gone: Cards) -> Cards:
    higher = whole_suit(suit_of(card)) & ~gone & -(2 << card)
    return higher & -higher


def act(state: State, card: Card) -> None:
    """Play a card, or pick one for the pass. Seats pick their three in turn."""
    if not state[PASSING]:
        play(state, card)
        return
    seat = state[TURN]
    state[PASSED + seat] |= 1 << card
    if count(state[PASSED + seat]) == PASS_SIZE:
        _next_passer(state)


def _next_passer(state: State) -> None:
    state[TURN] = (state[TURN] + 1) & 3
    if not state[PASSED + state[TURN]]:
        return
    for seat in range(4):
        state[HAND + seat] ^= state[PASSED + seat] | state[PASSED + giver(seat, state[DIRECTION])]
    begin_play(state)


def begin_play(state: State) -> None:
    state[PASSING] = 0
    for seat in range(4):
        if state[HAND + seat] >> TWO_OF_CLUBS & 1:
            state[TURN] = seat


def play(state: State, card: Card) -> None:
    seat = state[TURN]
    _infer(state, seat, card)
    if not state[TABLE] or beats(card, state[BEST]):
        state[BEST] = card
        state[WINNER] = seat
    state[HAND + seat] &= ~(1 << card)
    state[PLAYED + seat] |= 1 << card
    state[TABLE] |= 1 << card
    state[TURN] = (seat + 1) & 3
    if count(state[TABLE]) == 4:
        state[TAKEN + state[WINNER]] |= state[TABLE]
        state[TABLE] = 0
        state[TURN] = state[WINNER]


def _infer(state: State, seat: Seat, card: Card) -> None:
    """Note what a play proves, and what it suggests, about the hand that it came from."""
    led, suit, bit = led_suit(state), whole_suit(suit_of(card)), 1 << card
    gone, rules = gone_cards(state), rules_of(state)
    state[NEXT_UP + seat] |= _next_up(card, gone)
    if led == NOTHING_LED:
        state[LEADS] |= bit
    elif led != suit_of(card):
        state[DISCARDS] |= bit
        state[LACKS + seat] |= whole_suit(led)
    # A penalty card that one harmless card in the hand would have barred proves there is none.
    if bit & PENALTY_CARDS:
        harmless = DECK & ~(ALL_HEARTS if led == NOTHING_LED else PENALTY_CARDS)
        possible = harmless & ~state[LACKS + seat]
        if not choices(possible | bit, gone, led, rules)[0] & bit:
            state[LACKS + seat] |= harmless
    if led == suit_of(card) and card < state[BEST]:
        state[SKIPPED_HIGH + seat] |= suit & -bit & ((1 << state[BEST]) - 1)
    elif led != NOTHING_LED and (led != suit_of(card) or count(state[TABLE]) == 3 or not gone):
        state[SKIPPED_HIGH + seat] |= suit & -bit
    elif gone:
        state[SKIPPED_LOW + seat] |= suit & (bit - 1)


def next_decision(state: State) -> Cards:
    """Play on through forced moves. Gives the options then, or none once the score is decided."""
    while not score_is_decided(per_seat(state, TAKEN), rules_of(state)):
        cards = options(state)
        if cards & (cards - 1):
            return cards
        play(state, lowest(cards))
    return 0
