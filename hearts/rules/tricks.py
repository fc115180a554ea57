"""The cards played face up in a round: everything here is public."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self, cast

import msgspec

from hearts.rules.cards import Card, Cards, PerSeat, Seat, Suit, mask, suit_of
from hearts.rules.play import NOTHING_LED, beats


class Play(NamedTuple):
    seat: Seat
    card: Card


_PLAY_OF_BYTE = tuple(Play(byte >> 6, byte & 63) for byte in range(256))


def _unpack(record: bytes) -> tuple[Play, ...]:
    return tuple([_PLAY_OF_BYTE[byte] for byte in record])


def winning_play(trick: Sequence[Play]) -> Play:
    """The play that takes a trick, or would if it ended now."""
    best = trick[0]
    for play in trick:
        if beats(play.card, best.card):
            best = play
    return best


def with_seat(values: PerSeat, seat: Seat, value: int) -> PerSeat:
    return cast(PerSeat, (*values[:seat], value, *values[seat + 1 :]))


class Tricks(msgspec.Struct, frozen=True, gc=False, array_like=True):
    turn: Seat
    record: bytes = b""  # One byte a play: 64 * seat + card.
    taken: PerSeat = (0, 0, 0, 0)

    @classmethod
    def replay(cls, leader: Seat, cards: Iterable[Card]) -> Self:
        tricks = cls(leader)
        for card in cards:
            tricks = tricks.after(card)
        return tricks

    @property
    def plays(self) -> tuple[Play, ...]:
        return _unpack(self.record)

    @property
    def current(self) -> tuple[Play, ...]:
        """The unfinished trick: up to three plays."""
        return _unpack(self.record[len(self.record) & ~3 :])

    @property
    def last(self) -> tuple[Play, ...]:
        """The latest finished trick, or nothing."""
        end = len(self.record) & ~3
        return _unpack(self.record[max(end - 4, 0) : end])

    @property
    def led(self) -> Suit:
        on_table = len(self.record) % 4
        return suit_of(self.record[-on_table] & 63) if on_table else NOTHING_LED

    @property
    def gone(self) -> Cards:
        """The cards of the finished tricks."""
        return sum(self.taken)

    @property
    def finished(self) -> bool:
        return len(self.record) == 52

    def after(self, card: Card) -> Self:
        """Add the card of the player whose turn it is. Legality is the caller's concern."""
        record = self.record + bytes([self.turn << 6 | card])
        if len(record) % 4:
            return type(self)((self.turn + 1) % 4, record, self.taken)
        trick = _unpack(record[-4:])
        winner = winning_play(trick).seat
        pile = self.taken[winner] | mask(play.card for play in trick)
        return type(self)(winner, record, with_seat(self.taken, winner, pile))
