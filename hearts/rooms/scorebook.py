"""A table's past rounds, added up by game and by player."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from hearts.rooms.text import name_key
from hearts.rooms.views import PastRound


@dataclass(eq=False)
class Standing:
    """One player's row."""

    name: str
    is_bot: bool
    games: set[int] = field(default_factory=set)
    wins: int = 0
    gold: int = 0
    moons: int = 0


def games(rounds: Sequence[PastRound]) -> list[tuple[PastRound, ...]]:
    """Each game's rounds, oldest first."""
    return [tuple(game) for _, game in groupby(rounds, key=lambda past: past.game)]


def standings(rounds: Sequence[PastRound]) -> list[Standing]:
    """Everybody who has played, best first."""
    roll = _Roll()
    for _, same_players in groupby(rounds, key=lambda past: past.players):
        played = list(same_players)
        rows = roll.rows_for(played[0])
        for row in rows:
            row.games.update(past.game for past in played)
        for past in played:
            for seat in past.result.winners:
                rows[seat].wins += 1
            for seat in past.result.medallists:
                rows[seat].gold += 1
            if (moon := past.result.moon) is not None:
                rows[moon].moons += 1
    return sorted(roll.rows, key=lambda row: (-row.wins, -row.gold, -row.moons, name_key(row.name)))


class _Roll:
    """Finds a player's row: by who they are, or failing that by the name that they go by."""

    def __init__(self) -> None:
        self.rows: list[Standing] = []
        self._by_person: dict[int, Standing] = {}

    def rows_for(self, past: PastRound) -> list[Standing]:
        # No row serves two seats at once: namesakes who meet are two people after all.
        seated: dict[int, Standing] = {}
        for seat, player in sorted(enumerate(past.players), key=lambda pair: pair[1].person):
            if (row := self._by_person.get(player.person)) and row not in seated.values():
                row.name = player.name
                seated[seat] = row
        for seat, player in enumerate(past.players):
            if seat not in seated:
                seated[seat] = self._by_name(player.name, not player.person, seated.values())
                if player.person:
                    self._by_person[player.person] = seated[seat]
        return [seated[seat] for seat in sorted(seated)]

    def _by_name(self, name: str, is_bot: bool, in_use: Container[Standing]) -> Standing:
        for row in self.rows:
            if (name_key(row.name), row.is_bot) == (name_key(name), is_bot) and row not in in_use:
                return row
        self.rows.append(Standing(name, is_bot))
        return self.rows[-1]
