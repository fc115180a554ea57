"""What the networks see: words of bits, about the player to move.

Most words are a set of cards, with small facts in the bits from 52 up. A card is usually addressed
by its *slot*, its place among the cards of its suit still in play, so that alike positions look
alike. Seats count from the player to move. Changing anything here means training again.
"""

from hearts.bots import state as st
from hearts.bots.state import State
from hearts.bots.worth import settled, with_more, worth
from hearts.rules.cards import (
    ALL_HEARTS,
    DECK,
    JACK_OF_DIAMONDS,
    PENALTY_CARDS,
    QUEEN_OF_SPADES,
    Card,
    Cards,
    count,
    suit_of,
    whole_suit,
)
from hearts.rules.passing import giver
from hearts.rules.play import hearts_broken
from hearts.rules.scoring import card_points, scoring_cards

BASIC_WORDS = 9  # All that the rollout network sees.
SEAT_WORDS = 32  # All that a seat knows.
ALL_WORDS = 36  # With the other three hands, for the critic.
OPTIONS_WORD, UNSEEN_WORD = 0, BASIC_WORDS
_QUEEN = 1 << QUEEN_OF_SPADES


def slot_of(card: Card, gone: Cards) -> int:
    return card - count(gone & whole_suit(suit_of(card)) & ((1 << card) - 1))


def card_in(slot: int, gone: Cards) -> Card:
    live = whole_suit(slot // 13) & ~gone
    for _ in range(slot % 13):
        live &= live - 1
    return st.lowest(live)


def slots(cards: Cards, gone: Cards) -> int:
    found = 0
    for suit in range(4):
        held, live = cards >> 13 * suit & 0x1FFF, ~gone >> 13 * suit
        while held:
            found |= 1 << 13 * suit + count(live & ((held & -held) - 1))
            held &= held - 1
    return found


def _level(amount: int, most: int) -> int:
    """A number as that many bits set."""
    return (1 << max(0, min(amount, most))) - 1


def _flag(condition: int, place: int) -> int:
    return 1 << place if condition else 0


def write_basics(state: State, options: Cards, words: State) -> None:
    me, gone, rules = state[st.TURN], st.gone_cards(state), st.rules_of(state)
    table, passed, unseen = state[st.TABLE], state[st.PASSED + me], st.unseen_cards(state)
    hand = state[st.HAND + me] & ~passed
    held = slots(hand, gone)
    from_top = lengths = outstanding = voids = takers = 0
    for suit in range(4):
        cards = whole_suit(suit)
        from_top |= (held & cards) << count(gone & cards)
        lengths |= 1 << 14 * suit + count(hand & cards)
        outstanding |= 1 << 14 * suit + count(unseen & cards)
        for other in range(1, 4):
            possible = unseen & cards & ~state[st.LACKS + ((me + other) & 3)]
            voids |= _flag(not possible, 4 * (other - 1) + suit)
    for other in range(4):
        taken = state[st.TAKEN + ((me + other) & 3)]
        takers |= _flag(taken & PENALTY_CARDS, other)
        voids |= _flag(rules.sun and taken == gone, 12 + other)
    best = winning = trick = 0
    if table:
        best = 1 << slot_of(state[st.BEST], gone)
        winning = held & whole_suit(st.led_suit(state)) & -best
        trick = 1 << st.led_suit(state) | 16 << ((state[st.WINNER] - me) & 3)
    house = (
        _flag(rules.jack_of_diamonds, 0)
        | _flag(rules.queen_breaks_hearts and not hearts_broken(gone, rules), 1)
        | _flag(rules.points_on_first_trick and not gone, 2)
        | _flag(hearts_broken(gone | table, rules), 3)
    )
    stage = 4 + count(passed) if state[st.PASSING] else count(table)
    landmarks = scoring_cards(rules) & ~ALL_HEARTS
    queen = _whereabouts(_QUEEN, hand, table, gone, passed)
    jack = _whereabouts(landmarks & 1 << JACK_OF_DIAMONDS, hand, table, gone, passed)
    out = passed & ~gone & ~table
    words[0] = slots(options, gone) | 1 << 52 + stage
    words[1] = held | house << 52
    words[2] = from_top | trick << 52
    words[3] = lengths | 1 << 56 + count(table & ALL_HEARTS)
    words[4] = outstanding | 1 << 56 + state[st.DIRECTION]
    words[5] = best | queen << 52 | jack << 57
    words[6] = winning | _flag(table and not winning, 52) | _flag(winning == words[0] & DECK, 53)
    words[7] = slots(out, gone) | _flag(out, 52 + state[st.DIRECTION])
    special = slots(landmarks & ~gone, gone) >> 13  # Only diamonds and spades have any.
    words[8] = special | voids << 26 | 1 << 42 + takers | _level(count(gone) // 8, 5) << 58


def _whereabouts(card: Cards, hand: Cards, table: Cards, gone: Cards, passed: Cards) -> int:
    if not card:
        return 0
    return (
        1 if card & hand else 2 if card & table else 4 if card & gone else 8 << (card & passed > 0)
    )


def write_history(state: State, words: State) -> None:
    """The rest of what the seat knows: who played what and how, the pass, and the totals."""
    me, gone, unseen = state[st.TURN], st.gone_cards(state), st.unseen_cards(state)
    hand, style = state[st.HAND + me], state[st.STYLE + me]
    received = 0 if state[st.PASSING] else state[st.PASSED + giver(me, state[st.DIRECTION])]
    aims = _flag(style == st.MOONSTRUCK, 52) | _flag(style == st.MOON_BLIND, 53)
    words[9] = slots(unseen, gone) | aims
    words[10] = slots(received & hand, gone)
    words[11] = hand
    words[12] = state[st.PASSED + me]
    words[13] = received
    words[14] = state[st.LEADS]
    words[15] = state[st.DISCARDS]
    for other in range(4):
        seat = (me + other) & 3
        taken = state[st.TAKEN + seat]
        facts = _level((count(taken & ALL_HEARTS) + 1) // 2, 6) | _flag(taken & _QUEEN, 6)
        words[16 + other] = (
            state[st.PLAYED + seat] | (facts | _level(count(taken) // 8, 4) << 7) << 52
        )
        if other:
            words[19 + other] = slots(state[st.SKIPPED_HIGH + seat] & unseen, gone)
            words[22 + other] = slots(state[st.SKIPPED_LOW + seat] & unseen, gone)
    for word in range(26, SEAT_WORDS):
        words[word] = 0
    if state[st.HAS_TOTALS]:
        _write_totals(state, words)


def write_all(state: State, options: Cards, words: State) -> None:
    """What the critic sees: a training deal, or in play a deal that search has imagined."""
    write_basics(state, options, words)
    write_history(state, words)
    me, gone = state[st.TURN], st.gone_cards(state)
    passed = 0
    for other in range(1, 4):
        seat = (me + other) & 3
        style = 1 << 52 + state[st.STYLE + seat]
        words[SEAT_WORDS + other - 1] = slots(state[st.HAND + seat], gone) | style
        passed |= state[st.PASSED + seat]
    place = 1 << 56 + count(passed) // 3 if state[st.PASSING] else 0
    words[SEAT_WORDS + 3] = slots(passed & ~gone, gone) | 1 << 52 + state[st.STYLE + me] | place


def _write_totals(state: State, words: State) -> None:
    me, rules, taken = state[st.TURN], st.rules_of(state), st.per_seat(state, st.TAKEN)
    gone = st.gone_cards(state)
    left = PENALTY_CARDS & ~gone
    mine = state[st.TOTAL + me] + card_points(taken[me], rules)
    as_it_stands = worth(state, settled(state, taken), me)
    for other in range(4):
        seat = (me + other) & 3
        total = state[st.TOTAL + seat] + card_points(taken[seat], rules)
        room, gap = rules.target - total, abs(total - mine)
        room = min(room + 1, 19 + (room - 18) // 5)
        gap = min(gap, 6 + (gap - 6) // 5) * (1 if total > mine else -1)
        words[26 + other] = _level(room, 31) | _level(gap + 16, 32) << 31
        # What it would be worth to me if this seat shot the moon, or took the next big blow.
        if not gone & PENALTY_CARDS & ~taken[seat]:
            moon = worth(state, settled(state, with_more(taken, seat, left)), me)
            words[30] |= _level(int(moon / 3 + 7.5), 14) << 14 * other
        blow = with_more(taken, seat, _QUEEN if left & _QUEEN else left)
        change = worth(state, settled(state, blow), me) - as_it_stands
        words[31] |= _level(int(change / 2.5 + 8), 15) << 15 * other
    ties = _flag(rules.play_off_ties, 60) | _flag(state[st.PLAYING_OFF], 61)
    words[30] |= 1 << 56 + rules.moon | _flag(rules.exact_hit, 59) | ties
