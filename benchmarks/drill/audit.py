"""Holds what the clients sent and saw against the rounds that Redis ended up with."""

from collections import Counter
from collections.abc import Sequence

from benchmarks.drill.players import Player, Sight, Table
from hearts.game.round import Round
from hearts.rooms.store import Store
from hearts.rules.cards import DECK, Cards, Seat, mask, parse_card

FINDINGS = ("moves_lost", "moves_applied_twice", "leaks", "pages_wrong")


def audit(table: Table, store: Store) -> Counter[str]:
    records = store.records(table.code)
    rounds = {record.public.deal: record.round for record in records}
    game = store.load(table.code).room.running_game()
    true_totals = dict(enumerate(game.results[-1].settlement.totals))
    found = Counter(rounds=len(records), games=records[-1].public.game)
    found["moves_applied_twice"] += len(records) - len(rounds)
    for seat, player in enumerate(table.players):
        found += audit_player(player, seat, rounds)
        page = player.page
        found["pages_wrong"] += (page.phase, page.seat, page.totals) != ("over", seat, true_totals)
    return found


def audit_player(player: Player, seat: Seat, rounds: dict[int, Round]) -> Counter[str]:
    made = moves_made(seat, rounds)
    found = Counter(
        moves_acknowledged=len(player.acknowledged),
        moves_lost=len(player.acknowledged - made),
        moves_applied_twice=len(made - player.sent),  # Only an echo could make an unsent move.
        messages_checked=len(player.sights),
        messages_repeated=player.repeats,
    )
    for sight in player.sights:
        known = may_know(
            sight, seat, [rounds[n] for n in (sight.deal, sight.deal + 1) if n in rounds]
        )
        found["pages_wrong"] += known is None
        found["leaks"] += known is not None and bool(sight.named & ~known)
    return found


def moves_made(seat: Seat, rounds: dict[int, Round]) -> set[tuple[str, Cards]]:
    passes = {(f"{deal}.p", r.passes[seat]) for deal, r in rounds.items() if r.passes[seat]}
    return passes | {
        (f"{deal}.{number}", 1 << play.card)
        for deal, round_ in rounds.items()
        for number, play in enumerate(round_.tricks.plays)
        if play.seat == seat
    }


def may_know(sight: Sight, seat: Seat, rounds: Sequence[Round]) -> Cards | None:
    """The cards open to a seat at the moment that a page shows, if there was such a moment."""
    if sight.phase in ("score", "over"):
        return DECK
    trick = tuple((who, parse_card(code)) for who, code in sight.trick)
    for round_ in rounds:
        dealt, plays = round_.dealt[seat], round_.tricks.plays
        if sight.phase == "pass":
            if sight.hand in (dealt, dealt & ~round_.passes[seat]):
                return dealt
            continue
        played = 4 * (13 - sight.hand.bit_count())
        if trick:
            played = [play.card for play in plays].index(trick[-1][1]) + 1
        held = mask(play.card for play in plays[played:] if play.seat == seat)
        if sight.hand == held and plays[played - len(trick) : played] == trick:
            return dealt | held | mask(play.card for play in plays[:played])
    return None
