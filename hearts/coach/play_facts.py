"""What can be said for or against a card. Each check gives a clause that is true, or nothing."""

from hearts.coach.knowledge import HIGH_SPADES, LOW_SPADES, QUEEN, Knowledge, above, below
from hearts.rules.cards import (
    HEARTS,
    JACK_OF_DIAMONDS,
    QUEEN_OF_SPADES,
    SUIT_NAMES,
    Card,
    members,
    rank_of,
    suit_of,
    whole_suit,
)

_TEN = 8  # The lowest rank that is called high.


def stops_a_moon(k: Knowledge, card: Card) -> str | None:
    seat = k.shooter
    if seat is None or seat == k.seat or not k.penalties_with(card) or k.could_win(seat, card):
        return None
    return f"stops {k.names[seat]} from shooting the moon"


def keeps_a_moon_alive(k: Knowledge, card: Card) -> str | None:
    if k.shooter == k.seat and k.surely_wins(card):
        return "wins the trick and keeps the chance of a moon"
    return None


def wins_the_jack(k: Knowledge, card: Card) -> str | None:
    in_trick = (k.on_table | 1 << card) >> JACK_OF_DIAMONDS & 1
    if k.rules.jack_of_diamonds and in_trick and k.surely_wins(card):
        return "wins the jack of diamonds, worth −10"
    return None


def unloads_the_queen(k: Knowledge, card: Card) -> str | None:
    if card == QUEEN_OF_SPADES and not k.goes_ahead(card):
        return "puts the queen of spades on somebody else’s trick"
    return None


def sheds_a_queen_catcher(k: Knowledge, card: Card) -> str | None:
    is_safe = not k.goes_ahead(card) or not k.to_follow
    if HIGH_SPADES >> card & 1 and k.unseen & QUEEN and is_safe:
        return "safely sheds a spade that could catch the queen"
    return None


def ducks_high(k: Knowledge, card: Card) -> str | None:
    ducking = [other for other in members(k.legal) if ducks(k, other)]
    if len(ducking) > 1 and card == ducking[-1]:
        return "ducks the trick with the highest card that can"
    return None


def ducks(k: Knowledge, card: Card) -> str | None:
    if not k.follows(card) or k.goes_ahead(card):
        return None
    points = k.points_with(card)
    return f"ducks a trick that holds {_points(points)}" if points > 0 else "ducks the trick"


def sheds_high_for_nothing(k: Knowledge, card: Card) -> str | None:
    if not k.follows(card) or not k.goes_ahead(card) or k.legal & above(card):
        return None
    if not k.to_follow and not k.penalties_with(card):
        return f"sheds the hand’s highest {_one(card)} on a trick with no penalty"
    return "sheds the hand’s highest club on the first trick" if k.first_trick else None


def stays_under_the_queen(k: Knowledge, card: Card) -> str | None:
    at_risk = k.legal & HIGH_SPADES and k.unseen & QUEEN and k.to_follow and k.follows(card)
    if at_risk and LOW_SPADES >> card & 1:
        return "stays under the queen of spades, which is still out"
    return None


def empties_a_suit(k: Knowledge, card: Card) -> str | None:
    suit = whole_suit(suit_of(card))
    if k.hand & suit == 1 << card and k.unseen & suit:
        return f"empties the hand of {SUIT_NAMES[suit_of(card)]}, ready to discard"
    return None


def hunts_the_queen(k: Knowledge, card: Card) -> str | None:
    if not k.trick and LOW_SPADES >> card & 1 and k.unseen & QUEEN and not k.hand & HIGH_SPADES:
        return "draws spades to flush out the queen, and cannot catch it"
    return None


def loses_the_lead(k: Knowledge, card: Card) -> str | None:
    if not k.trick and k.unseen & above(card) and not k.unseen & below(card):
        return f"cannot win the trick: every {_one(card)} still out is higher"
    return None


def discards_high(k: Knowledge, card: Card) -> str | None:
    if not k.discards(card) or k.hand & above(card) or rank_of(card) < _TEN:
        return None
    return f"throws away the hand’s highest {_one(card)}"


def unloads_a_heart(k: Knowledge, card: Card) -> str | None:
    if k.discards(card) and suit_of(card) == HEARTS:
        return "puts a heart on somebody else’s trick"
    return None


def guards_the_queen(k: Knowledge, card: Card) -> str | None:
    if k.hand & QUEEN and k.legal & LOW_SPADES and not (LOW_SPADES | QUEEN) >> card & 1:
        return "keeps the low spades that guard the queen"
    return None


def leads_low(k: Knowledge, card: Card) -> str | None:
    higher, lower = (k.unseen & above(card)).bit_count(), (k.unseen & below(card)).bit_count()
    if not k.trick and lower and higher >= 2 * lower:
        suit = SUIT_NAMES[suit_of(card)]
        return f"leads low: {higher} of the {higher + lower} {suit} still out beat it"
    return None


def gives_up_a_moon(k: Knowledge, card: Card) -> str | None:
    if k.shooter == k.seat and k.penalties_with(card) and not k.goes_ahead(card):
        return "gives up the chance of a moon"
    return None


def feeds_a_moon(k: Knowledge, card: Card) -> str | None:
    seat = k.shooter
    if seat is None or seat == k.seat or k.to_follow or not k.penalties_with(card):
        return None
    return f"leaves {k.names[seat]} on course for a moon" if k.could_win(seat, card) else None


def takes_points(k: Knowledge, card: Card) -> str | None:
    points = k.points_with(card)
    if points <= 0 or not k.goes_ahead(card):
        return None
    return f"{'takes' if k.surely_wins(card) else 'risks taking'} {_points(points)}"


def gives_up_the_jack(k: Knowledge, card: Card) -> str | None:
    if k.rules.jack_of_diamonds and card == JACK_OF_DIAMONDS and not k.goes_ahead(card):
        return "gives away the jack of diamonds"
    return None


def risks_the_queen(k: Knowledge, card: Card) -> str | None:
    if HIGH_SPADES >> card & 1 and k.unseen & QUEEN and k.goes_ahead(card):
        threatened = any(not k.has_shown_out(seat, suit_of(card)) for seat in k.to_follow)
        return "could catch the queen of spades, which is still out" if threatened else None
    return None


def invites_a_discard(k: Knowledge, card: Card) -> str | None:
    if not k.goes_ahead(card) or loses_the_lead(k, card):
        return None
    for seat in k.to_follow:
        if k.has_shown_out(seat, suit_of(card)):
            return f"could win a trick that {k.names[seat]}, with no {_one(card)}s, can discard on"
    return None


def spends_a_guard(k: Knowledge, card: Card) -> str | None:
    if k.hand & QUEEN and LOW_SPADES >> card & 1:
        return "spends a spade that guards the queen"
    return None


def spends_the_lowest(k: Knowledge, card: Card) -> str | None:
    if k.follows(card) or k.hand & below(card) or not k.hand & above(card):
        return None
    return f"spends the hand’s lowest {_one(card)}, leaving higher ones"


def takes_the_lead(k: Knowledge, card: Card) -> str | None:
    if k.trick and k.hand != 1 << card and k.surely_wins(card):
        return "wins the trick, and so has to lead next"
    return None


# The more telling come first.
MERITS = (
    stops_a_moon, keeps_a_moon_alive, wins_the_jack, unloads_the_queen, sheds_a_queen_catcher,
    ducks_high, ducks, sheds_high_for_nothing, stays_under_the_queen, hunts_the_queen,
    empties_a_suit, loses_the_lead, discards_high, unloads_a_heart, leads_low, guards_the_queen,
)  # fmt: skip
DRAWBACKS = (
    gives_up_a_moon, feeds_a_moon, takes_points, gives_up_the_jack, risks_the_queen,
    invites_a_discard, spends_a_guard, spends_the_lowest, takes_the_lead,
)  # fmt: skip


def _one(card: Card) -> str:
    return SUIT_NAMES[suit_of(card)][:-1]


def _points(points: int) -> str:
    return "1 point" if points == 1 else f"{points} points"
