"""Counts players' results and ranks the players, for the Standings sheet and for tournaments."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

PlayerResult = Literal["won", "lost", "tied"]
HEADERS = ("Player", "Played", "Won", "Lost", "Tied")


class Tally(NamedTuple):
    """How many games one player has played, won, lost and tied."""

    played: int = 0
    won: int = 0
    lost: int = 0
    tied: int = 0

    @property
    def points(self) -> float:
        """One point for each win, and half a point for each draw."""
        return self.won + self.tied / 2

    @property
    def share(self) -> float:
        """The share of the possible points, from 0 to 1. There must be at least one game."""
        return self.points / self.played


def count(results: Iterable[PlayerResult]) -> Tally:
    times = Counter(results)
    return Tally(times.total(), times["won"], times["lost"], times["tied"])


def ranked(results: Mapping[str, Iterable[PlayerResult]]) -> list[tuple[str, Tally]]:
    """Order the players by the most points, then the fewest losses, the most wins, and the name."""
    return sorted(((name, count(own)) for name, own in results.items()), key=_sort_key)


def _sort_key(row: tuple[str, Tally]) -> tuple[float, int, int, str]:
    name, tally = row
    return -tally.points, tally.lost, -tally.won, name.casefold()
