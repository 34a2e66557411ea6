"""Counts players' results and puts the players in order, for Standings and for tournaments."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

Result = Literal["won", "lost", "tied"]
HEADERS = ("Player", "Played", "Won", "Lost", "Tied")


class Tally(NamedTuple):
    played: int = 0
    won: int = 0
    lost: int = 0
    tied: int = 0


def count(results: Iterable[Result]) -> Tally:
    times = Counter(results)
    return Tally(times.total(), times["won"], times["lost"], times["tied"])


def ranked(results: Mapping[str, Iterable[Result]]) -> list[tuple[str, Tally]]:
    """Order by the most wins, then the most ties, then the fewest losses, and then by name."""
    return sorted(((name, count(own)) for name, own in results.items()), key=_place)


def _place(row: tuple[str, Tally]) -> tuple[int, int, int, str]:
    name, tally = row
    return -tally.won, -tally.tied, tally.lost, name.casefold()
