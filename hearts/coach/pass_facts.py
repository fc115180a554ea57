"""What can be said for or against a pass. Each check gives a clause that is true, or nothing."""

from hearts.coach.knowledge import HIGH_SPADES, LOW_SPADES, QUEEN, Knowledge
from hearts.rules.cards import (
    ALL_HEARTS,
    CLUBS,
    DIAMONDS,
    HEARTS,
    JACK_OF_DIAMONDS,
    SUIT_NAMES,
    Cards,
    members,
    rank_of,
    whole_suit,
)

_ENOUGH_GUARDS = 4
_JACK = 9  # The lowest rank of a picture card.


def sheds_a_bare_queen(k: Knowledge, cards: Cards) -> str | None:
    if cards & QUEEN and _guards(k.hand) < _ENOUGH_GUARDS:
        return f"sheds the queen of spades, which had {_said_guards(k.hand)}"
    return None


def sheds_queen_catchers(k: Knowledge, cards: Cards) -> str | None:
    if cards & HIGH_SPADES and not k.hand & ~cards & (HIGH_SPADES | QUEEN):
        return "leaves no spade that could catch the queen"
    return None


def empties_a_suit(k: Knowledge, cards: Cards) -> str | None:
    suits = [
        SUIT_NAMES[suit]
        for suit in (CLUBS, DIAMONDS, HEARTS)
        if cards & whole_suit(suit) and not k.hand & ~cards & whole_suit(suit)
    ]
    return f"empties the hand of {' and '.join(suits)}" if suits else None


def keeps_the_queen_guarded(k: Knowledge, cards: Cards) -> str | None:
    kept = k.hand & ~cards
    if kept & QUEEN and _guards(kept) >= _ENOUGH_GUARDS - 1:
        return f"keeps the queen of spades, with {_said_guards(kept)}"
    return None


def sheds_high_cards(_: Knowledge, cards: Cards) -> str | None:
    if all(rank_of(card) >= _JACK for card in members(cards)):
        return "sheds three high cards"
    return None


def sheds_the_top_heart(k: Knowledge, cards: Cards) -> str | None:
    top = (k.hand & ALL_HEARTS).bit_length() - 1
    if top > 0 and cards >> top & 1 and rank_of(top) >= _JACK:
        return "sheds the hand’s highest heart"
    return None


def shortens_a_suit(k: Knowledge, cards: Cards) -> str | None:
    for suit in (CLUBS, DIAMONDS):
        if cards & whole_suit(suit) and (k.hand & ~cards & whole_suit(suit)).bit_count() == 1:
            return f"leaves just one {SUIT_NAMES[suit][:-1]} in the hand"
    return None


def keeps_low_spades(k: Knowledge, cards: Cards) -> str | None:
    if k.hand & LOW_SPADES and not cards & LOW_SPADES:
        return "keeps every spade below the queen"
    return None


def keeps_a_bare_queen(k: Knowledge, cards: Cards) -> str | None:
    kept = k.hand & ~cards
    if kept & QUEEN and _guards(kept) < _ENOUGH_GUARDS - 1:
        return f"keeps the queen of spades, with {_said_guards(kept)}"
    return None


def keeps_a_queen_catcher(k: Knowledge, cards: Cards) -> str | None:
    kept = k.hand & ~cards
    if kept & HIGH_SPADES and not kept & QUEEN and (kept & LOW_SPADES).bit_count() < 3:
        return "keeps a spade that could catch the queen, and few low ones"
    return None


def gives_up_the_jack(k: Knowledge, cards: Cards) -> str | None:
    if k.rules.jack_of_diamonds and cards >> JACK_OF_DIAMONDS & 1:
        return "gives away the jack of diamonds"
    return None


def gives_up_low_spades(_: Knowledge, cards: Cards) -> str | None:
    return "gives away cover against the queen of spades" if cards & LOW_SPADES else None


# The more telling come first.
MERITS = (
    sheds_a_bare_queen, sheds_queen_catchers, empties_a_suit, keeps_the_queen_guarded,
    sheds_high_cards, sheds_the_top_heart, shortens_a_suit, keeps_low_spades,
)  # fmt: skip
DRAWBACKS = (keeps_a_bare_queen, keeps_a_queen_catcher, gives_up_the_jack, gives_up_low_spades)


def _guards(hand: Cards) -> int:
    return (hand & (LOW_SPADES | HIGH_SPADES)).bit_count()


def _said_guards(hand: Cards) -> str:
    guards = _guards(hand)
    return f"{guards or 'no'} other spade{'' if guards == 1 else 's'} to guard it"
