"""A pure room with a clock of its own, and ways to arrange a stored one."""

from random import Random

from msgspec.structs import replace

from hearts.bots import easy
from hearts.rooms import commands as c
from hearts.rooms import formats, transition, viewing, waiting
from hearts.rooms.room import Room, World
from hearts.rooms.store import Store, Stored
from hearts.rooms.views import Phase
from tests.support.cards import written


class Table:
    """People are known by name, which is also their browser's id."""

    def __init__(self, *names, seed=0, pause_scale=0, **options):
        self.room = Room("CDFHJK")
        self.now = 1_000_000
        self.random = Random(seed)
        self.pause_scale = pause_scale
        for name in names:
            self.connect(name)
            self.send(name, c.Join(name))
        for option, value in options.items():
            self.send(names[0], c.SetOption(option, str(value)))

    def apply(self, command):
        room = transition.apply(self.room, command, World(self.now, self.random, self.pause_scale))
        shown = viewing.table_view(self.room)
        assert viewing.next_table_view(room, self.room, shown) == viewing.table_view(room)
        self.room = formats.decode_room(formats.encode(room))
        assert self.room == room

    def send(self, name, request):
        self.apply(c.FromBrowser(name, request))

    def connect(self, name, sockets=1):
        self.apply(c.Attend(name, (c.Visitor(name, name, name, sockets),), name))

    def disconnect(self, name):
        self.apply(c.Attend(name, ()))

    def view(self, name="a watcher"):
        return viewing.view(self.room, viewing.table_view(self.room), name, self.now)

    def you(self, name):
        return self.view(name).you

    @property
    def connected(self):
        return [visitor.browser for visitor in self.room.visitors]

    def started(self):
        self.send(self.connected[0], c.Start())
        return self

    def wait(self, seconds):
        """Let time pass, with the clock looking only when the room asks it to."""
        end = self.now + round(1000 * seconds)
        while (due := waiting.deadline(self.room)) is not None and due <= end:
            self.now = max(self.now, due)
            before = self.room
            self.apply(c.Tick())
            if turn := waiting.bot_turn(self.room):
                self.apply(c.BotMove(turn.view.seat, turn.decision, easy.choose(turn.view)))
            assert self.room != before, "the clock would spin"
        self.now = end

    def choice(self, name):
        you = self.you(name)
        return c.Move(you.decision, tuple(written(easy.choose(you.cards)).split()))

    def step(self):
        """Have one connected person do what the table is waiting for, or else wait a moment."""
        for name in self.connected:
            you = self.you(name)
            if you.decision:
                return self.send(name, self.choice(name))
            if you.can_go_on:
                return self.send(name, c.Ready(self.room.deals))
        return self.wait(0.5)

    def play_until(self, reached):
        for _ in range(20_000):
            if self.room.phase is reached or (callable(reached) and reached()):
                return self
            self.step()
        raise AssertionError("the table is stuck")

    def play_to_next_deal(self):
        deals = self.room.deals
        return self.play_until(lambda: self.room.deals > deals or self.room.phase is Phase.LOBBY)

    def agree(self, *names):
        for name in names:
            self.send(name, c.Vote(self.room.motions[0].number, True))


def rewrite(redis, code, change):
    """Replace a stored room by `change(room)`, and tell its web processes and the clock."""
    store = Store(redis)
    while True:
        version, room = store.load(code)
        room = change(room)
        servers = {visitor.server for visitor in room.visitors}
        if store.commit(Stored(version + 1, room), waiting.deadline(room), True, None, servers):
            return


def age(redis, code, seconds):
    """Make a stored room's present wait, and its absences, that much older."""
    gap = 1000 * seconds

    def older(room):
        chairs = [
            replace(ch, away_since=ch.away_since and ch.away_since - gap) for ch in room.chairs
        ]
        return replace(room, chairs=tuple(chairs)).with_wait(opened=room.wait.opened - gap)

    rewrite(redis, code, older)
