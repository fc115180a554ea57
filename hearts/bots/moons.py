"""The one thing that bots are told rather than taught: never gamble on a late moon failing."""

from hearts.bots import state as st
from hearts.bots.worth import settled, with_more, worth
from hearts.rules.cards import PENALTY_CARDS, QUEEN_OF_SPADES, Cards, count, mask, members
from hearts.rules.play import beats

_LATE_CARDS = 6


def stoppers(state: list[int]) -> Cards:
    """The options that end another player's moon for certain, if one of them must be played.

    That is when the mover is last to a trick with a heart in it, which would go to a player who
    has the queen and every heart so far, and whose moon would be bad for the mover.
    """
    me, threat, table = state[st.TURN], state[st.WINNER], state[st.TABLE]
    if count(table) != 3 or not table & PENALTY_CARDS or count(state[st.HAND + me]) > _LATE_CARDS:
        return 0
    taken, gone = st.per_seat(state, st.TAKEN), st.gone_cards(state)
    if not taken[threat] >> QUEEN_OF_SPADES & 1 or gone & PENALTY_CARDS & ~taken[threat]:
        return 0
    moon = settled(state, with_more(taken, threat, PENALTY_CARDS))
    stopped = settled(state, with_more(taken, me, table))
    if worth(state, moon, me) >= worth(state, stopped, me):
        return 0
    return mask(card for card in members(st.options(state)) if beats(card, state[st.BEST]))
