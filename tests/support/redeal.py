"""Another round that looks just the same from one seat, or from no seat."""

from msgspec.structs import replace

from hearts.rules.cards import SEATS, TWO_OF_CLUBS, mask, members
from hearts.rules.passing import Direction, giver, receiver


def redeal(round_, seat, random):
    """Shuffle the cards that `seat` cannot see, and change what the others passed each other.

    Also gives the shuffle, as a function on sets of cards.
    """
    unseen = sum(round_.hands[s] for s in SEATS if s != seat)
    if round_.yet_to_pass:
        unseen |= sum(round_.passes[s] for s in SEATS if s != seat)
    else:
        unseen &= ~(1 << TWO_OF_CLUBS)  # Whose turn it is to open shows who holds it.
        unseen &= ~(0 if seat is None else round_.passes[seat])
    cards = members(unseen)
    becomes = dict(zip(cards, random.sample(cards, len(cards)), strict=True))

    def shuffle(some):
        return mask(becomes.get(card, card) for card in members(some))

    hands, dealt, passes = (
        tuple(map(shuffle, sets)) for sets in (round_.hands, round_.dealt, round_.passes)
    )
    if not round_.yet_to_pass and round_.direction is not Direction.NONE:
        dealt, passes = _other_passes(hands, passes, round_, seat, random)
    return replace(round_, hands=hands, dealt=dealt, passes=passes), shuffle


def _other_passes(hands, passes, round_, seat, random):
    way = round_.direction
    held = [hands[s] | mask(p.card for p in round_.tricks.plays if p.seat == s) for s in SEATS]
    passes = tuple(
        passes[s]
        if seat in (s, receiver(s, way))
        else mask(random.sample(members(held[receiver(s, way)]), 3))
        for s in SEATS
    )
    return tuple(held[s] & ~passes[giver(s, way)] | passes[s] for s in SEATS), passes
