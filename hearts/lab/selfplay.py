"""One table of endless self-play, written to be compiled for a CPU or a GPU alike."""

from hearts.bots import state as st
from hearts.bots.features import card_in, write_all
from hearts.bots.state import State
from hearts.bots.worth import lead, settled, worth
from hearts.rules.cards import PENALTY_CARDS, Seat, count
from hearts.rules.house import STANDARD, TARGETS
from hearts.rules.scoring import card_points, shooter

RANDOM, ROUNDS, MEETS_OLDER = range(st.SIZE, st.SIZE + 3)
TABLE_SIZE = st.SIZE + 3
# A step's report is each seat's reward and then these.
ROUND_ENDED, MOON_SHOT, REPORT_SIZE = 4, 5, 6
_STANDARD = tuple(int(rule) for rule in STANDARD)
_MOONSTRUCK_BONUS = 22.0


def step(table: State, slot: int, words: State, report: State) -> None:
    """Make a move (none if `slot` is negative), and describe the next decision."""
    for place in range(REPORT_SIZE):
        report[place] = 0
    if slot < 0:
        _new_game(table)
        _deal(table)
    else:
        st.act(table, card_in(slot, st.gone_cards(table)))
    options = st.next_decision(table)
    while not options:
        _score(table, report)
        _deal(table)
        options = st.next_decision(table)
    write_all(table, options, words)


def _score(table: State, report: State) -> None:
    taken, rules = st.per_seat(table, st.TAKEN), st.rules_of(table)
    result = settled(table, taken)
    for seat in range(4):
        report[seat] = worth(table, result, seat)
        if table[st.STYLE + seat] == st.MOON_BLIND:
            report[seat] = 6.5 - card_points(taken[seat], rules)
        if table[st.STYLE + seat] == st.MOONSTRUCK:
            report[seat] = lead(result.points, seat) + _MOONSTRUCK_BONUS * _shot(table, seat)
    report[ROUND_ENDED] = 1
    report[MOON_SHOT] = shooter(taken) >= 0
    table[ROUNDS] += 1
    if result.over:
        _new_game(table)
    elif table[st.HAS_TOTALS]:
        table[st.PLAYING_OFF] = result.playing_off
        for seat in range(4):
            table[st.TOTAL + seat] = result.totals[seat]
    elif table[ROUNDS] == 12:
        _new_game(table)


def _shot(table: State, seat: Seat) -> bool:
    return count(table[st.TAKEN + seat] & PENALTY_CARDS) == 14


def _draw(table: State, below: int) -> int:
    """A 48-bit linear congruential generator, read from its top."""
    table[RANDOM] = (table[RANDOM] * 0x5DEECE66D + 11) & 0xFFFFFFFFFFFF
    drawn: int = (table[RANDOM] >> 16) * below >> 32
    return drawn


def _new_game(table: State) -> None:
    table[ROUNDS] = table[st.PLAYING_OFF] = 0
    table[st.HAS_TOTALS] = _draw(table, 2)
    for place in range(len(_STANDARD)):
        table[st.RULES + place] = _STANDARD[place]
    if _draw(table, 100) < 40:
        table[st.RULES] = _draw(table, 2)
        for place in (1, 2, 4, 5, 8):
            table[st.RULES + place] = _draw(table, 3) == 0
        table[st.RULES + 3] = _draw(table, 3)
        table[st.RULES + 6] = TARGETS[_draw(table, len(TARGETS))]
    mixed = _draw(table, 4) == 0
    for seat in range(4):
        table[st.TOTAL + seat] = 0
        table[st.STYLE + seat] = st.SOUND
        if table[MEETS_OLDER] and _draw(table, 3) == 0:
            table[st.STYLE + seat] = st.OLDER_SELF
        elif mixed and _draw(table, 2):
            table[st.STYLE + seat] = st.MOON_BLIND if _draw(table, 2) else st.MOONSTRUCK


def _deal(table: State) -> None:
    for place in range(st.TOTAL):
        table[place] = 0
    for place in range(st.TURN, st.DIRECTION):
        table[place] = 0
    for card in range(52):
        space, seat = _draw(table, 52 - card), 0
        while space >= 13 - count(table[st.HAND + seat]):
            space -= 13 - count(table[st.HAND + seat])
            seat += 1
        table[st.HAND + seat] |= 1 << card
    table[st.DIRECTION] = _draw(table, 4)
    table[st.PASSING] = 1
    if not table[st.DIRECTION]:
        st.begin_play(table)
