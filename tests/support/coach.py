"""Tables with a past, for the coach to look back on."""

from types import SimpleNamespace

from rq import Queue
from rq.serializers import JSONSerializer

from hearts.rooms import formats
from hearts.rooms.errands import REVIEWS
from hearts.rooms.records import newly_scored
from hearts.rooms.store import Store, rounds_key
from hearts.rules.cards import DECK, mask, members, parse_cards, suit_of, whole_suit
from hearts.rules.house import STANDARD
from tests.support.cards import view_after, written
from tests.support.rooms import Table
from tests.support.scenes import Scene
from worker import coaching


class RecordedTable(Table):
    """Keeps each scored round, as the service does."""

    records = ()

    def apply(self, command):
        before = self.room
        super().apply(command)
        if record := newly_scored(before, self.room, self.now):
            self.records = (*self.records, record)


def scene_of(site, table, code=None):
    scene = Scene(site, table, code)
    for record in table.records:
        site.redis.client.rpush(rounds_key(scene.code), formats.encode(record))
    return scene


def position(played, hand, rules=STANDARD, totals=None):
    """The view of whoever is next. Their hand is filled with low cards of suits not named."""
    gone, held = parse_cards(played), parse_cards(hand)
    spare = DECK & ~gone
    for card in members(held):
        spare &= ~whole_suit(suit_of(card))
    held |= mask(members(spare)[: 13 - gone.bit_count() // 4 - held.bit_count()])
    return view_after(played, written(held), totals, rules)


class Study:
    """A table in Redis, a web app and the coach's jobs, all in this process and run by hand."""

    def __init__(self, app, redis, table, code="CDFHJK"):
        self.app, self.redis, self.code = app, redis, code
        site = SimpleNamespace(url="", redis=SimpleNamespace(client=redis))
        self.scene = scene_of(site, table, code)
        coaching.use(Store(redis))

    def post(self, name, path, **form):
        client = self.app.test_client()
        cookie = self.scene.cookie(name)
        client.set_cookie(cookie["name"], cookie["value"])
        return client.post(f"/t/{self.code}/{path}", data=form)

    def jobs(self, queue=REVIEWS):
        return Queue(queue, connection=self.redis, serializer=JSONSerializer)

    def work(self, queue=REVIEWS, most=1000):
        for _ in range(most):
            if not (waiting := self.jobs(queue).get_jobs(0, 1)):
                return
            waiting[0].delete()
            waiting[0].func(*waiting[0].args)

    def finished(self, name, path, **form):
        """The page, once the work that asking for it began is done."""
        self.post(name, path, **form)
        self.work()
        return self.post(name, path, **form).text

    def hint(self, name):
        you = self.scene.view(name).you
        coaching.give_hint(self.code, you.seat, you.decision)
        return self.post(name, "hint", decision=you.decision)
