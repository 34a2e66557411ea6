"""What Standings tells a player about their own games: their opponents, form and habits."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple, TypeVar

from tictactoe.game import review
from tictactoe.game.mistake_kinds import Kind, kind_of
from tictactoe.match.names import COMPUTER, key
from tictactoe.match.records import Record, named_rules
from tictactoe.match.replay import UnreadableCell, read_game
from tictactoe.match.standings import PlayerResult, Tally, count

RECENT_GAMES, LAST_MOVES = 20, 5
"""Mistakes are looked for in this many games, among this many of the player's last moves in each.

Five moves are a whole game of 3x3. The earlier moves of a longer game take long to search.
"""
FORM_GAMES = 10
"""A player's form is their share of the points in this many games."""

T = TypeVar("T")


class Example(NamedTuple):
    """One proven mistake in a recorded game."""

    record: Record
    ply: int
    """The move's number, counted from 1."""


Habits = dict[Kind, list[Example]]
"""The mistakes of each kind, oldest first."""


def games_of(records: Iterable[Record], name: str) -> list[Record]:
    """Return the player's games, oldest first. The sheet may be in any order."""
    wanted = key(name)
    own = [record for record in records if wanted in (key(record.player1), key(record.player2))]
    return sorted(own, key=lambda record: record.number or inf)


def result_of(record: Record, name: str) -> PlayerResult:
    """Return how the game ended for the player, however the record spells their name."""
    return record.result(record.player1 if key(record.player1) == key(name) else record.player2)


def against_each(own: Iterable[Record], name: str) -> list[tuple[str, Tally]]:
    """Count the player's results by opponent, the most played first. A level is an opponent."""
    spellings: dict[str, str] = {}
    results = defaultdict(list)
    for record in own:
        opponent = record.player2 if key(record.player1) == key(name) else record.player1
        if key(opponent) == key(COMPUTER):
            opponent = record.level or opponent
        results[spellings.setdefault(key(opponent), opponent)].append(result_of(record, name))
    tallies = [(opponent, count(each)) for opponent, each in results.items()]
    return sorted(tallies, key=lambda row: -row[1].played)


def form(results: Sequence[PlayerResult]) -> float:
    """Return the share of the points in the last FORM_GAMES of those results."""
    return count(results[-FORM_GAMES:]).share


def spread(items: Sequence[T], most: int) -> Sequence[T]:
    """Return at most that many of the items, evenly spaced and starting with the first."""
    wanted = min(most, len(items))
    return [items[n * len(items) // wanted] for n in range(wanted)]


def recent(records: Iterable[Record], name: str) -> list[Record]:
    """Return the player's recent games or, if they have none, a sample of all, oldest first.

    A game that is slow to search counts as many games as its board is wide.
    """
    records = list(records)
    chosen, room = [], RECENT_GAMES
    for record in reversed(games_of(records, name) or spread(records, RECENT_GAMES)):
        rules = named_rules(record.board)
        room -= rules.first.size if rules and rules.is_slow else 1
        if room < 0:
            break
        chosen.append(record)
    return chosen[::-1]


def habits(games: list[Record], name: str) -> Habits:
    """Find the player's mistakes in those games or, if they played none, every person's."""
    whose = name if games_of(games, name) else ""
    found: Habits = {kind: [] for kind in Kind}
    for record in games:
        with suppress(UnreadableCell):
            for kind, ply in _mistakes(record, whose):
                found[kind].append(Example(record, ply))
    return found


def latest_example(records: Iterable[Record], name: str, kind: Kind | None) -> Example | None:
    """Return the latest mistake of that kind or, if none is given, of the commonest kind."""
    found = habits(recent(records, name), name)
    kind = kind or commonest(found)
    return found[kind][-1] if kind and found[kind] else None


def commonest(found: Habits) -> Kind | None:
    """Return the kind with the most mistakes, or None if there are none. A basic one wins a tie."""
    kind = max(found, key=lambda kind: len(found[kind]))
    return kind if found[kind] else None


def _mistakes(record: Record, name: str) -> Iterator[tuple[Kind, int]]:
    """Yield the kind and the ply of the player's mistakes, or of every person's if `name` is ""."""
    game = read_game(record)
    position = game.start
    for played, square in enumerate(game.moves):
        mover = key(record.player1 if game.player(played) == 1 else record.player2)
        is_counted = mover == key(name) if name else mover != key(COMPUTER)
        is_late = played >= len(game.moves) - 2 * LAST_MOVES
        if is_counted and is_late and review.is_proved_mistake(position, square):
            yield kind_of(position, square), played + 1
        position = position.play(square)
