"""Tables with a past, for the coach to look back on."""

from hearts.rooms import formats
from hearts.rooms.records import newly_scored
from hearts.rooms.store import rounds_key
from hearts.rules.cards import DECK, mask, members, parse_card, parse_cards, suit_of, whole_suit
from hearts.rules.house import STANDARD
from hearts.rules.passing import Direction
from hearts.rules.tricks import Tricks
from hearts.view import PublicView, SeatView
from tests.support.rooms import Table
from tests.support.scenes import Scene


class RecordedTable(Table):
    """Keeps each scored round, as the service does."""

    records = ()

    def apply(self, command):
        before = self.room
        super().apply(command)
        if record := newly_scored(before, self.room, self.now):
            self.records = (*self.records, record)


def scene_of(site, table):
    scene = Scene(site, table)
    for record in table.records:
        site.redis.client.rpush(rounds_key(scene.code), formats.encode(record))
    return scene


def position(played, hand, rules=STANDARD, totals=None):
    """The view of whoever is next. Their hand is filled with low cards of suits not named."""
    tricks = Tricks.replay(0, map(parse_card, played.split()))
    held = parse_cards(hand)
    spare = DECK & ~mask(play.card for play in tricks.plays)
    for card in members(held):
        spare &= ~whole_suit(suit_of(card))
    held |= mask(members(spare)[: 13 - len(tricks.record) // 4 - held.bit_count()])
    return SeatView(PublicView(rules, Direction.NONE, (), tricks, totals), tricks.turn, held, 0, 0)
