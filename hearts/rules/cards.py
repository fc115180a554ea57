"""A card is 13 * suit + rank, and a set of cards is a 52-bit mask."""

from collections.abc import Iterable

type Card = int
type Cards = int
type Suit = int
type Seat = int
type PerSeat = tuple[int, int, int, int]

SEATS = (0, 1, 2, 3)
# In this order a sorted hand alternates black and red.
CLUBS, DIAMONDS, SPADES, HEARTS = 0, 1, 2, 3
SUIT_NAMES = ("clubs", "diamonds", "spades", "hearts")
RANK_NAMES = (*(str(pips) for pips in range(2, 11)), "jack", "queen", "king", "ace")
CODES = tuple(rank + suit for suit in "CDSH" for rank in "23456789TJQKA")

TWO_OF_CLUBS: Card = CODES.index("2C")
JACK_OF_DIAMONDS: Card = CODES.index("JD")
QUEEN_OF_SPADES: Card = CODES.index("QS")

DECK: Cards = (1 << 52) - 1
ALL_HEARTS: Cards = 0x1FFF << 13 * HEARTS
PENALTY_CARDS: Cards = ALL_HEARTS | 1 << QUEEN_OF_SPADES


class UnreadableCard(ValueError):
    """Text that names no card. The text is left out, since errors may be logged."""

    def __init__(self) -> None:
        super().__init__("A card is written rank then suit, with T for ten.")


def suit_of(card: Card) -> Suit:
    return card // 13


def rank_of(card: Card) -> int:
    """0 for a two, up to 12 for an ace."""
    return card % 13


def whole_suit(suit: Suit) -> Cards:
    return 0x1FFF << 13 * suit


def count(cards: Cards) -> int:
    # numba has no `int.bit_count`, but compiles this loop to one instruction.
    total = 0
    while cards:
        cards &= cards - 1
        total += 1
    return total


def members(cards: Cards) -> list[Card]:
    """The cards of a set, by suit and then from low to high."""
    found = []
    while cards:
        lowest = cards & -cards
        found.append(lowest.bit_length() - 1)
        cards ^= lowest
    return found


def mask(cards: Iterable[Card]) -> Cards:
    return sum(1 << card for card in set(cards))


def parse_card(code: str) -> Card:
    """Read `QS`, `qs` or `10h`."""
    try:
        return CODES.index(code.strip().upper().replace("10", "T"))
    except ValueError:
        raise UnreadableCard from None


def parse_cards(codes: str) -> Cards:
    """Read a set written as `2C QS AH`."""
    return mask(map(parse_card, codes.split()))


def card_name(card: Card) -> str:
    """As it is spoken: `queen of spades`."""
    return f"{RANK_NAMES[rank_of(card)]} of {SUIT_NAMES[suit_of(card)]}"
