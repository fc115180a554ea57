"""One round, from the deal to the last trick."""

from collections.abc import Iterator
from random import Random
from typing import Self, cast

import msgspec
from msgspec.structs import replace

from hearts.rules.cards import SEATS, TWO_OF_CLUBS, Card, Cards, PerSeat, Seat, count, mask
from hearts.rules.house import STANDARD, HouseRules
from hearts.rules.passing import PASS_SIZE, Direction, giver
from hearts.rules.scoring import NOBODY
from hearts.rules.tricks import Tricks, with_seat
from hearts.view import PublicView, SeatView


class IllegalMove(Exception):
    """A move that the rules forbid. The message is for the player, and names no held card."""


def shuffled_hands(random: Random) -> PerSeat:
    deck = random.sample(range(52), 52)
    return cast(PerSeat, tuple(mask(deck[seat::4]) for seat in SEATS))


class Round(msgspec.Struct, frozen=True, gc=False, array_like=True):
    rules: HouseRules
    direction: Direction
    totals: PerSeat | None
    playing_off: bool
    dealt: PerSeat
    passes: PerSeat
    hands: PerSeat
    tricks: Tricks

    def __repr__(self) -> str:
        return "Round(<secret>)"

    @classmethod
    def deal(
        cls,
        hands: PerSeat,
        direction: Direction,
        rules: HouseRules = STANDARD,
        totals: PerSeat | None = None,
        playing_off: bool = False,
    ) -> Self:
        tricks = Tricks(_opener(hands) if direction is Direction.NONE else NOBODY)
        return cls(rules, direction, totals, playing_off, hands, (0, 0, 0, 0), hands, tricks)

    @property
    def yet_to_pass(self) -> tuple[Seat, ...]:
        if self.tricks.turn != NOBODY:
            return ()
        return tuple(seat for seat in SEATS if not self.passes[seat])

    @property
    def to_move(self) -> tuple[Seat, ...]:
        """The seats that have a decision to make."""
        return () if self.tricks.finished else self.yet_to_pass or (self.tricks.turn,)

    def public_view(self) -> PublicView:
        return PublicView(
            self.rules, self.direction, self.yet_to_pass, self.tricks, self.totals, self.playing_off
        )

    def view(self, seat: Seat) -> SeatView:
        public = self.public_view()
        received = 0 if public.yet_to_pass else self.passes[giver(seat, self.direction)]
        return SeatView(public, seat, self.hands[seat], self.passes[seat], received)

    def move(self, seat: Seat, cards: Cards) -> Self:
        """Pass or play, whichever is due."""
        if self.yet_to_pass:
            return self.pass_cards(seat, cards)
        if count(cards) != 1:
            raise IllegalMove("Play one card")
        return self.play(seat, cards.bit_length() - 1)

    def pass_cards(self, seat: Seat, cards: Cards) -> Self:
        if seat not in self.yet_to_pass:
            raise IllegalMove("You have no cards to pass now")
        if count(cards) != PASS_SIZE:
            raise IllegalMove("Choose three different cards to pass")
        if cards & ~self.hands[seat]:
            raise IllegalMove("You can only pass cards that you hold")
        passes = with_seat(self.passes, seat, cards)
        hands = with_seat(self.hands, seat, self.hands[seat] ^ cards)
        if not all(passes):
            return replace(self, passes=passes, hands=hands)
        hands = cast(PerSeat, tuple(hands[s] | passes[giver(s, self.direction)] for s in SEATS))
        return replace(self, passes=passes, hands=hands, tricks=Tricks(_opener(hands)))

    def play(self, seat: Seat, card: Card) -> Self:
        view = self.view(seat)
        if view.must_pass:
            raise IllegalMove("Pass three cards first")
        if not view.hand >> card & 1:
            raise IllegalMove("You don't hold that card")
        if not view.legal >> card & 1:
            raise IllegalMove(view.reason)
        hands = with_seat(self.hands, seat, view.hand ^ 1 << card)
        return replace(self, hands=hands, tricks=self.tricks.after(card))

    def history(self) -> Iterator[tuple[Round, Seat, Cards]]:
        """Each move so far, passes first: the round before it, who made it, and its cards."""
        passes = [(seat, cards) for seat, cards in enumerate(self.passes) if cards]
        plays = [(seat, 1 << card) for seat, card in self.tricks.plays]
        before = Round.deal(self.dealt, self.direction, self.rules, self.totals, self.playing_off)
        for seat, cards in passes + plays:
            yield before, seat, cards
            before = before.move(seat, cards)


def _opener(hands: PerSeat) -> Seat:
    return next(seat for seat in SEATS if hands[seat] >> TWO_OF_CLUBS & 1)
