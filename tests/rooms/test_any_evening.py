"""Whatever people do, in whatever order: no table sticks, and no hand has a second owner."""

from contextlib import suppress
from copy import copy

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from hearts.rooms import commands as c
from hearts.rooms import waiting
from hearts.rooms.errors import Refused
from hearts.rooms.views import Phase
from tests.support.rooms import Table

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay")
people = st.sampled_from(NAMES)
seats = st.integers(0, 3)
switch = st.booleans()
options = st.fixed_dictionaries(
    {
        "jack_of_diamonds": switch,
        "queen_breaks_hearts": switch,
        "points_on_first_trick": switch,
        "moon": st.integers(0, 2),
        "sun": switch,
        "exact_hit": switch,
        "target": st.sampled_from([50, 75]),
        "passing": st.integers(0, 2),
        "play_off_ties": switch,
        "timer": st.sampled_from([0, 0, 15]),
        "watchers": switch,
    }
)
plain_requests = st.sampled_from([c.Join(), c.Start(), c.TakeBack(), c.Leave(), c.ToLobby()])
seat_requests = st.sampled_from([c.Ask, c.Cover, c.Nudge, c.Remove, c.Sit, c.Unseat])


class Evening(RuleBasedStateMachine):
    @initialize(size=st.integers(1, 4), seed=st.integers(0, 999), paused=switch, options=options)
    def sit_down(self, size, seed, paused, options):
        self.table = Table(*NAMES[:size], seed=seed, pause_scale=paused, **options).started()
        self.shown_to = {}
        self.seat_seen = {}

    def attempt(self, name, request):
        with suppress(Refused):
            self.table.send(name, request)
        self.no_hand_has_a_second_owner()

    @rule(name=people)
    def come_or_go(self, name):
        (self.table.disconnect if name in self.table.connected else self.table.connect)(name)

    @rule(name=people, request=plain_requests)
    def do_something(self, name, request):
        self.attempt(name, request)

    @rule(name=people, request=seat_requests, seat=seats)
    def do_something_about_a_seat(self, name, request, seat):
        self.attempt(name, request(seat))

    @rule(name=people, seat=seats, welcomed=switch)
    def ask_for_a_seat(self, name, seat, welcomed):
        self.table.connect(name)
        self.attempt(name, c.Ask(seat, name))
        if welcomed:
            self.everybody_agrees()

    @rule(name=people, agree=switch)
    def vote(self, name, agree):
        for motion in self.table.room.motions:
            self.attempt(name, c.Vote(motion.number, agree))

    @rule()
    def everybody_agrees(self):
        for name in self.table.connected:
            self.vote(name, True)

    @rule(name=people)
    def finish(self, name):
        self.attempt(name, c.Finish(self.table.room.deals))

    @rule(seconds=st.sampled_from([0.5, 11, 61]))
    def time_passes(self, seconds):
        before = self.table.room
        self.table.wait(seconds)
        assert before.attended or self.table.room.game == before.game

    @rule(moves=st.sampled_from([1, 10, 60]))
    def play(self, moves):
        for _ in range(moves):
            self.table.step()

    @invariant()
    def no_hand_has_a_second_owner(self):
        deal = self.table.room.deals
        for name in NAMES:
            if cards := self.table.you(name).cards:
                assert self.shown_to.setdefault((deal, cards.seat), name) == name
                assert self.seat_seen.setdefault((deal, name), cards.seat) == cards.seat
                assert self.table.room.players[cards.seat].person == self.table.you(name).person

    @invariant()
    def a_still_table_costs_nothing_and_an_empty_one_is_in_its_lobby(self):
        room = self.table.room
        assert room.attended or waiting.deadline(room) is None
        assert room.phase is Phase.LOBBY or any(chair.owner for chair in room.chairs)

    @rule(name=people)
    def any_one_player_can_keep_the_game_going(self, name):
        """Alone, with the others idle or away, and using only what their own view offers."""
        table = copy(self.table)
        table.connect(name)
        deals = table.room.deals
        if table.room.game is None or table.you(name).seat is None:
            return
        if table.room.chairs[table.you(name).seat].vacating:
            return
        for _ in range(100):
            view = table.view(name)
            if table.room.deals > deals or view.table.game is None:
                return
            if view.you.decision:
                table.send(name, table.choice(name))
            elif view.you.can_go_on:
                table.send(name, c.Ready(deals))
            elif view.table.game.overdue:
                table.send(name, c.Cover(view.table.game.overdue[0]))
            else:
                table.wait(60)
        raise AssertionError("the table is stuck")


TestEvening = Evening.TestCase
TestEvening.settings = settings(
    max_examples=120, stateful_step_count=40, suppress_health_check=[HealthCheck.too_slow]
)
