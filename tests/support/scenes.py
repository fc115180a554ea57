"""Tables set up at a chosen moment of a game, for a browser to walk in on."""

from hashlib import md5

from msgspec.structs import replace

from hearts.bots import easy
from hearts.game.round import Round
from hearts.rooms import commands as c
from hearts.rooms import waiting
from hearts.rooms.codes import new_code
from hearts.rooms.service import Service, now
from hearts.rooms.store import Store, Stored
from hearts.rooms.views import Phase
from hearts.rules.cards import DECK, mask, members, parse_cards
from hearts.rules.passing import Direction
from hearts.web.identity import TOKEN_COOKIE, browser_id
from tests.support.cards import written
from tests.support.pages import expect_connected
from tests.support.rooms import Table

FOUR = ("Ann", "Bob", "Cy", "Di")
# Whoever holds this takes every trick.
ALL_CLUBS = "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC"


def dealt(table, *hands, totals=(0, 0, 0, 0)):
    """Redeal a started table's round, with no pass. Hands are filled up with the cards left."""
    held = [parse_cards(hand) for hand in (*hands, *[""] * 4)[:4]]
    rest = members(DECK & ~sum(held))
    table.random.shuffle(rest)
    held = [hand | mask(rest.pop() for _ in range(13 - hand.bit_count())) for hand in held]
    game = table.room.game
    round_ = Round.deal(tuple(held), Direction.NONE, game.round.rules, totals)
    table.room = replace(table.room, game=replace(game, round=round_)).with_wait(held=())
    return table


def at_turn(table, name="Ann", after_cards=0, on_table=None):
    """Play on until it is somebody's turn, with enough cards gone and so many in the trick."""

    def reached():
        played = len(table.room.game.round.tricks.record)
        is_due = table.room.phase is Phase.PLAY and table.you(name).decision
        return is_due and played >= after_cards and on_table in (None, played % 4)

    return table.play_until(reached)


def moon(*names, totals=(0, 0, 0, 0), **options):
    """The scores after the first seat has taken every trick."""
    table = dealt(Table(*names, **options).started(), ALL_CLUBS, totals=totals)
    return table.play_until(lambda: table.room.phase in (Phase.SCORE, Phase.OVER))


def _token(code, name):
    return md5(f"{code} {name}".encode()).hexdigest()


class Scene:
    """A pure `Table`, put on a running site. Its people stay present without a browser."""

    def __init__(self, site, table, code=None):
        self.site, self.code = site, code or new_code()
        self.url = f"{site.url}/t/{self.code}"
        self.service = Service(Store(site.redis.client), pause_scale=0)
        room = table.room
        room = replace(
            room,
            code=self.code,
            people=tuple(replace(p, browsers=(self._id(p.browsers[0]),)) for p in room.people),
            visitors=tuple(replace(v, browser=self._id(v.browser)) for v in room.visitors),
        ).with_wait(opened=now(), timer_started=now())
        assert self.service.store.commit(Stored(1, room), waiting.deadline(room), True, None, ())

    def _id(self, name):
        return browser_id(_token(self.code, name))

    def cookie(self, name):
        return {"name": TOKEN_COOKIE, "value": _token(self.code, name), "url": self.site.url}

    def open(self, page, name="Ann"):
        page.context.add_cookies([self.cookie(name)])
        page.goto(self.url)
        expect_connected(page)
        return page

    def view(self, name="Ann"):
        return self.service.view(self.code, self._id(name))

    def played(self):
        return len(self.view().table.game.round.tricks.record)

    def send(self, name, request):
        self.service.submit(self.code, c.FromBrowser(self._id(name), request))

    def move(self, name, cards=None):
        """Pass or play for somebody who has no browser, and give the cards."""
        you = self.view(name).you
        cards = cards or written(easy.choose(you.cards))
        self.send(name, c.Move(you.decision, tuple(cards.split())))
        return cards
