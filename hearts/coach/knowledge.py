"""What a player can be certain of at their turn, from their own hand and the cards played."""

from collections.abc import Sequence

from hearts.rules.cards import (
    DECK,
    PENALTY_CARDS,
    QUEEN_OF_SPADES,
    SEATS,
    SPADES,
    Card,
    Cards,
    Seat,
    Suit,
    mask,
    suit_of,
    whole_suit,
)
from hearts.rules.play import beats
from hearts.rules.scoring import card_points
from hearts.rules.tricks import winning_play
from hearts.view import SeatView

QUEEN: Cards = 1 << QUEEN_OF_SPADES
LOW_SPADES: Cards = whole_suit(SPADES) & QUEEN - 1
HIGH_SPADES: Cards = whole_suit(SPADES) & ~LOW_SPADES & ~QUEEN

# With fewer, a moon is possible but too far off to be the reason for anything.
_PENALTY_CARDS_OF_A_THREAT = 4


def above(card: Card) -> Cards:
    return whole_suit(suit_of(card)) & -(2 << card)


def below(card: Card) -> Cards:
    return whole_suit(suit_of(card)) & (1 << card) - 1


class Knowledge:
    def __init__(self, view: SeatView, names: Sequence[str]) -> None:
        tricks = view.public.tricks
        self.names, self.rules = names, view.public.rules
        self.seat, self.hand, self.legal = view.seat, view.hand, view.legal
        self.trick, self.led, self.first_trick = tricks.current, tricks.led, not tricks.gone
        self.on_table = mask(play.card for play in self.trick)
        self.unseen = DECK & ~(tricks.gone | self.on_table | view.hand)
        self.to_follow = [(view.seat + n) % 4 for n in range(1, 4 - len(self.trick))]
        self._taken, self._plays = tricks.taken, tricks.plays

    def has_shown_out(self, seat: Seat, suit: Suit) -> bool:
        return any(
            play.seat == seat
            and suit_of(self._plays[index & ~3].card) == suit != suit_of(play.card)
            for index, play in enumerate(self._plays)
        )

    def follows(self, card: Card) -> bool:
        return suit_of(card) == self.led

    def discards(self, card: Card) -> bool:
        return bool(self.trick) and not self.follows(card)

    def goes_ahead(self, card: Card) -> bool:
        return not self.trick or beats(card, winning_play(self.trick).card)

    def could_win(self, seat: Seat, card: Card) -> bool:
        """Whether another seat might take this trick, once `card` is played to it."""
        best = card if self.goes_ahead(card) else winning_play(self.trick).card
        if seat not in self.to_follow:
            return (seat, best) in self.trick
        return bool(self.unseen & above(best)) and not self.has_shown_out(seat, suit_of(best))

    def surely_wins(self, card: Card) -> bool:
        return self.goes_ahead(card) and not any(self.could_win(s, card) for s in self.to_follow)

    def points_with(self, card: Card) -> int:
        return card_points(self.on_table | 1 << card, self.rules)

    def penalties_with(self, card: Card) -> Cards:
        return (self.on_table | 1 << card) & PENALTY_CARDS

    @property
    def shooter(self) -> Seat | None:
        """Who has taken every penalty card so far, and enough of them to be a threat."""
        gone = sum(self._taken) & PENALTY_CARDS
        if gone.bit_count() < _PENALTY_CARDS_OF_A_THREAT or gone == PENALTY_CARDS:
            return None
        return next((seat for seat in SEATS if self._taken[seat] & gone == gone), None)
