from hearts.level import Level
from hearts.rooms.scorebook import games, standings
from hearts.rooms.views import PastRound, Player
from hearts.rules.cards import ALL_HEARTS, DECK
from hearts.rules.house import STANDARD
from hearts.rules.scoring import settle
from hearts.view import RoundResult

MOON = (DECK, 0, 0, 0)
SPLIT = (0, 0, ALL_HEARTS, DECK & ~ALL_HEARTS)
NEARLY_OVER = (0, 0, 90, 0)


def past(game, *people, taken=MOON, totals=NEARLY_OVER):
    """A round with these (person, name) pairs in the first seats, and bots in the rest."""
    seated = [*people, *((0, f"Bot {seat}") for seat in range(len(people), 4))]
    players = tuple(Player(person, name, Level.EASY) for person, name in seated)
    result = RoundResult(taken, settle(taken, totals, False, STANDARD))
    return PastRound(game, 0, 0, STANDARD, players, result)


def people(*rounds):
    """Each person's (name, games, wins, gold medals, moons)."""
    rows = [row for row in standings(rounds) if not row.is_bot]
    return [(row.name, len(row.games), row.wins, row.gold, row.moons) for row in rows]


def test_ties_share_wins_and_medals_and_an_unfinished_game_has_no_winner():
    pair = (1, "Zoe"), (2, "Bob")
    rounds = [
        past(1, *pair, totals=(0, 0, 0, 0)),
        past(1, *pair, taken=SPLIT),
        past(2, *pair, taken=SPLIT, totals=(0, 0, 0, 0)),
    ]
    assert people(*rounds) == [("Zoe", 2, 1, 3, 1), ("Bob", 2, 1, 2, 0)]
    assert games(rounds) == [tuple(rounds[:2]), (rounds[2],)]


def test_a_person_keeps_their_row_through_a_rename_and_a_new_phone():
    rounds = past(1, (1, "Ann")), past(2, (1, "Annie")), past(3, (7, "annie"))
    assert people(*rounds) == [("Annie", 3, 3, 3, 3)]


def test_two_people_who_swap_names_keep_their_own_records():
    rounds = past(1, (1, "Ann"), (2, "Bob")), past(2, (1, "Bob"), (2, "Ann"))
    assert people(*rounds) == [("Bob", 2, 2, 2, 2), ("Ann", 2, 0, 0, 0)]


def test_namesakes_who_meet_at_the_table_get_a_row_each():
    rounds = past(1, (1, "Ann")), past(2, (7, "Ann")), past(3, (7, "Ann 2"), (1, "Ann"))
    assert people(*rounds) == [("Ann", 3, 2, 2, 2), ("Ann 2", 1, 1, 1, 1)]


def test_a_person_never_shares_a_bots_row():
    assert people(past(1), past(2, (1, "Bot 0"))) == [("Bot 0", 1, 1, 1, 1)]
