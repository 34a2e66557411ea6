"""Finished games, and the counts drawn from them."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from itertools import takewhile
from math import inf
from typing import Annotated, NamedTuple, get_args

from tictactoe.classroom.standings import Result, Tally, count, ranked
from tictactoe.game.base import BasePosition, IllegalMove
from tictactoe.game.levels import LEVELS
from tictactoe.game.rules import RULES, Rules
from tictactoe.match.names import COMPUTER, DRAW, key


class Column(NamedTuple):
    header: str
    width: int
    """In pixels, on a new Games sheet."""


class Record(NamedTuple):
    """A row of Games. One that was typed by hand may lack all but the three names."""

    number: Annotated[int | None, Column("#", 56)] = None
    date: Annotated[datetime | str, Column("Date", 140)] = ""
    player1: Annotated[str, Column("Player 1", 120)] = ""
    player2: Annotated[str, Column("Player 2", 120)] = ""
    winner: Annotated[str, Column("Winner", 120)] = ""
    total_moves: Annotated[int | None, Column("Total moves", 120)] = None
    level: Annotated[str, Column("Level", 84)] = ""
    board: Annotated[str, Column("Board", 72)] = ""
    started: Annotated[str, Column("Started", 110)] = ""
    moves: Annotated[str, Column("Moves", 180)] = ""
    helped: Annotated[str, Column("Helped", 84)] = ""

    @property
    def title(self) -> str:
        return "the game" if self.number is None else f"game {self.number}"

    @property
    def rules(self) -> Rules:
        """Those that Board names, however it was typed. With none, the first in the table."""
        typed = "".join(self.board.split())
        named = (rules for name, rules in RULES.items() if key("".join(name.split())) == key(typed))
        return next(named, RULES[next(iter(RULES))])

    def result(self, name: str) -> Result:
        if self.winner == DRAW:
            return "tied"
        return "won" if self.winner == name else "lost"

    def squares(self) -> tuple[int, ...]:
        """The moves, as far as they make sense."""
        position, found = self.rules.first, []
        with suppress(IllegalMove):
            for name in self.moves.replace(",", " ").split():
                if (square := position.grid.square(name)) is None:
                    break
                position = position.play(square)
                found.append(square)
        return tuple(found)

    def positions(self) -> list[BasePosition]:
        """The first position, and then the one after each move."""
        found = [self.rules.first]
        for square in self.squares():
            found.append(found[-1].play(square))
        return found


Rows = dict[int, Record]
"""The records by their row on Games, in the sheet's order."""
KINDS = [get_args(annotation)[0] for annotation in Record.__annotations__.values()]
COLUMNS: list[Column] = [get_args(annotation)[1] for annotation in Record.__annotations__.values()]
HEADERS = tuple(column.header for column in COLUMNS)
FIRST_RELEASED = 10
"""Format 1 had this many columns. A later one may stand where a player had cells of their own."""


def tally(records: Iterable[Record], name: str) -> Tally:
    """That player's games, on either side of the board."""
    return count(
        record.result(player)
        for record in records
        for player in (record.player1, record.player2)
        if key(player) == key(name)
    )


class Score(NamedTuple):
    """Between two players."""

    one: int = 0
    two: int = 0
    tied: int = 0
    streak: int = 0
    """The run of wins that the last winner is on."""
    last_winner: int = 0


def score(records: Iterable[Record], name1: str, name2: str, level: str) -> Score:
    """The computer counts as another player at each level."""
    players = {key(name1): 1, key(name2): 2}
    theirs = [
        record
        for record in records
        if key(record.player1) in players
        and key(record.player2) in players
        and (not level or key(record.level) == key(level))
    ]
    theirs.sort(key=lambda record: record.number or inf)  # The sheet may be in any order.
    winners = [0 if record.winner == DRAW else players[key(record.winner)] for record in theirs]
    last = winners[-1] if winners else 0
    streak = len(list(takewhile(last.__eq__, reversed(winners)))) if last else 0
    return Score(winners.count(1), winners.count(2), winners.count(0), streak, last)


def standings(records: Iterable[Record]) -> list[tuple[str, Tally]]:
    """Each player under the first spelling of their name, and the computer at each level."""
    spellings: dict[str, str] = {}
    results = defaultdict(list)
    for record in records:
        for name in (record.player1, record.player2):
            shown = _with_level(name, record.level)
            results[spellings.setdefault(key(shown), shown)].append(record.result(name))
    return ranked(results)


def _with_level(name: str, level: str) -> str:
    if key(name) != key(COMPUTER) or not level:
        return name
    return f"{COMPUTER} ({level.title() if level.lower() in LEVELS else level})"
