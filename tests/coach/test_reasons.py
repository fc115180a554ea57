"""A reason is checked against the real deal, which the coach does not see."""

import re
from random import Random

import pytest

from hearts.coach import pass_facts, play_facts, reasons
from hearts.coach.knowledge import HIGH_SPADES, LOW_SPADES, QUEEN, Knowledge
from hearts.game.round import Round, shuffled_hands
from hearts.rules.cards import (
    ALL_HEARTS,
    PENALTY_CARDS,
    SUIT_NAMES,
    mask,
    members,
    parse_cards,
    rank_of,
    suit_of,
    whole_suit,
)
from hearts.rules.house import HouseRules
from hearts.rules.passing import Direction
from hearts.rules.scoring import card_points
from hearts.rules.tricks import Play, winning_play
from tests.support.cards import random_round
from tests.support.coach import position

NAMES = ("Ann", "Bob", "Cy", "Di")
JACK, SPADES = parse_cards("JD"), LOW_SPADES | QUEEN | HIGH_SPADES


class Outcomes:
    """Every way that the trick could really end once a card is played."""

    def __init__(self, before, seat, card):
        self.seat, self.card, self.rules = seat, card, before.rules
        self.before, self.after = before, before.play(seat, card)
        self.hand, self.legal = before.hands[seat], before.view(seat).legal
        self.others = sum(before.hands) - self.hand
        self.suit = whole_suit(suit_of(card))
        self.trick = mask(play.card for play in before.tricks.current) | 1 << card
        self.leads = not before.tricks.current
        self.discards = not self.leads and before.tricks.led != suit_of(card)
        self.is_top = not self.hand & self.suit & -(2 << card)
        self.is_ahead = winning_play([*before.tricks.current, Play(seat, card)]).seat == seat
        self.ends = list(self._ends(self.after))
        self.winners = {end.turn for end in self.ends}
        self.wins, self.loses = self.winners == {seat}, seat not in self.winners

    def _ends(self, round_):
        if not round_.tricks.current:
            yield round_.tricks
            return
        legal = round_.view(round_.tricks.turn).legal
        cards = members(legal)
        for card in {cards[0], cards[-1], *members(legal & QUEEN)}:
            yield from self._ends(round_.play(round_.tricks.turn, card))

    def has_every_point(self, seat, tricks=None):
        tricks = tricks or self.before.tricks
        return tricks.taken[seat] & PENALTY_CARDS == tricks.gone & PENALTY_CARDS

    def moon_lives(self, seat):
        return {self.has_every_point(seat, end) for end in self.ends}


def named(clause):
    return next(seat for seat, name in enumerate(NAMES) if name in clause)


def numbers(clause):
    return [int(number) for number in re.findall(r"\d+", clause)]


def ducks(o, clause):
    points = card_points(o.trick, o.rules)
    return o.loses and not o.discards and numbers(clause) == ([points] if points > 0 else [])


def leads_low(o, clause):
    out = members(o.others & o.suit)
    return o.leads and numbers(clause) == [sum(card > o.card for card in out), len(out)]


def ducks_high(o, _):
    higher = [card for card in members(o.legal) if card > o.card]
    return o.loses and all(Outcomes(o.before, o.seat, card).is_ahead for card in higher)


def takes_points(o, clause):
    is_right = numbers(clause) == [card_points(o.trick, o.rules)]
    return is_right and (o.wins if clause.startswith("takes") else o.is_ahead)


PLAY_TRUTHS = {
    "stops_a_moon": lambda o, c: o.has_every_point(named(c)) and o.moon_lives(named(c)) == {False},
    "keeps_a_moon_alive": lambda o, c: o.wins and o.moon_lives(o.seat) == {True},
    "wins_the_jack": lambda o, c: o.wins and o.trick & JACK and o.rules.jack_of_diamonds,
    "unloads_the_queen": lambda o, c: o.loses and 1 << o.card == QUEEN,
    "sheds_a_queen_catcher": lambda o, c: (
        1 << o.card & HIGH_SPADES
        and o.others & QUEEN
        and not any(end.taken[o.seat] & QUEEN for end in o.ends)
    ),
    "ducks_high": ducks_high,
    "ducks": ducks,
    "sheds_high_for_nothing": lambda o, c: (
        o.is_top
        and SUIT_NAMES[suit_of(o.card)][:-1] in c
        and (not o.before.tricks.gone if "first" in c else o.wins and not o.trick & PENALTY_CARDS)
    ),
    "stays_under_the_queen": lambda o, c: 1 << o.card & LOW_SPADES and o.others & QUEEN,
    "hunts_the_queen": lambda o, c: (
        o.leads and o.others & QUEEN and not any(end.taken[o.seat] & QUEEN for end in o.ends)
    ),
    "empties_a_suit": lambda o, c: (
        not o.after.hands[o.seat] & o.suit and SUIT_NAMES[suit_of(o.card)] in c
    ),
    "loses_the_lead": lambda o, c: o.leads and o.loses,
    "discards_high": lambda o, c: o.discards and o.is_top,
    "unloads_a_heart": lambda o, c: o.loses and 1 << o.card & ALL_HEARTS,
    "leads_low": leads_low,
    "guards_the_queen": lambda o, c: (
        o.after.hands[o.seat] & QUEEN and o.after.hands[o.seat] & LOW_SPADES == o.hand & LOW_SPADES
    ),
    "gives_up_a_moon": lambda o, c: o.has_every_point(o.seat) and o.moon_lives(o.seat) == {False},
    "feeds_a_moon": lambda o, c: o.moon_lives(named(c)) == {True},
    "takes_points": takes_points,
    "gives_up_the_jack": lambda o, c: o.loses and 1 << o.card == JACK and o.rules.jack_of_diamonds,
    "risks_the_queen": lambda o, c: 1 << o.card & HIGH_SPADES and o.is_ahead and o.others & QUEEN,
    "invites_a_discard": lambda o, c: o.is_ahead and not o.before.hands[named(c)] & o.suit,
    "spends_a_guard": lambda o, c: o.after.hands[o.seat] & QUEEN and 1 << o.card & LOW_SPADES,
    "spends_the_lowest": lambda o, c: members(o.hand & o.suit)[0] == o.card and not o.is_top,
    "takes_the_lead": lambda o, c: o.wins and o.after.hands[o.seat],
}


def guards(hand):
    return (hand & SPADES & ~QUEEN).bit_count()


def emptied(kept, passed, clause):
    suits = [whole_suit(suit) for suit, name in enumerate(SUIT_NAMES) if name in clause]
    return suits and all(passed & suit and not kept & suit for suit in suits)


PASS_TRUTHS = {
    "sheds_a_bare_queen": lambda k, p, c: p & QUEEN and guards(k | p) == sum(numbers(c)),
    "sheds_queen_catchers": lambda k, p, c: not k & HIGH_SPADES,
    "empties_a_suit": emptied,
    "keeps_the_queen_guarded": lambda k, p, c: k & QUEEN and [guards(k)] == numbers(c),
    "sheds_high_cards": lambda k, p, c: min(map(rank_of, members(p))) > 8,
    "sheds_the_top_heart": lambda k, p, c: p & ALL_HEARTS > k & ALL_HEARTS,
    "shortens_a_suit": lambda k, p, c: (k & whole_suit("diamond" in c)).bit_count() == 1,
    "keeps_low_spades": lambda k, p, c: k & LOW_SPADES and not p & LOW_SPADES,
    "keeps_a_bare_queen": lambda k, p, c: k & QUEEN and guards(k) == sum(numbers(c)),
    "keeps_a_queen_catcher": lambda k, p, c: k & HIGH_SPADES and not k & QUEEN,
    "gives_up_the_jack": lambda k, p, c: p & JACK,
    "gives_up_low_spades": lambda k, p, c: p & LOW_SPADES,
}


def test_all_that_is_said_of_a_play_is_true_of_the_real_deal():
    random, said = Random(1), set()
    for number in range(60):
        rules = HouseRules(*(bool(number >> bit & 1) for bit in range(3)))
        for before, seat, _ in random_round(random, Direction.NONE, rules).history():
            knowledge = Knowledge(before.view(seat), NAMES)
            for card in members(knowledge.legal):
                facts = (*play_facts.MERITS, *play_facts.DRAWBACKS)
                clauses = {f.__name__: clause for f in facts if (clause := f(knowledge, card))}
                outcomes = clauses and Outcomes(before, seat, card)
                for name, clause in clauses.items():
                    assert PLAY_TRUTHS[name](outcomes, clause), clause
                said.update(clauses)
    assert said == set(PLAY_TRUTHS)


def test_all_that_is_said_of_a_pass_is_true():
    random, said = Random(2), set()
    for _ in range(1500):
        view = Round.deal(shuffled_hands(random), Direction.LEFT, HouseRules(True)).view(0)
        passed = mask(random.sample(members(view.hand), 3))
        for fact in (*pass_facts.MERITS, *pass_facts.DRAWBACKS):
            if clause := fact(Knowledge(view, NAMES), passed):
                assert PASS_TRUTHS[fact.__name__](view.hand ^ passed, passed, clause), clause
                said.add(fact.__name__)
    assert said == set(PASS_TRUTHS)


@pytest.mark.parametrize(
    ("hand", "best", "rival", "merit", "drawback"),
    [
        ("QD 4D", "4D", "QD", "ducks a trick that holds 13 points", "takes 13 points"),
        ("9D 4D", "9D", "4D", "ducks the trick with the highest card that can", ""),
        ("9D 7D 4D", "7D", "4D", "", ""),  # Both duck, so ducking is no reason.
    ],
)
def test_a_reason_tells_two_choices_apart(hand, best, rival, merit, drawback):
    view = position("2C 3C 4C AC  TD QS 3D", hand)
    best, rival = parse_cards(best), parse_cards(rival)
    assert reasons.merit(view, NAMES, best, rival) == merit
    assert reasons.drawback(view, NAMES, rival, best) == drawback
