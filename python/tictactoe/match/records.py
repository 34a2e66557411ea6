"""Finished games, and the counts drawn from them."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from itertools import takewhile
from math import inf
from typing import Annotated, NamedTuple, get_args

from tictactoe.classroom.standings import Result, Tally, count, ranked
from tictactoe.game.base import BasePosition, IllegalMove
from tictactoe.game.levels import LEVELS
from tictactoe.game.rules import TABLE, Rules
from tictactoe.match.names import COMPUTER, DRAW, key


class Record(NamedTuple):
    """A row of Games, with each column's header. One typed by hand needs only the three names."""

    number: Annotated[int | None, "#"] = None
    date: Annotated[datetime | str, "Date"] = ""
    player1: Annotated[str, "Player 1"] = ""
    player2: Annotated[str, "Player 2"] = ""
    winner: Annotated[str, "Winner"] = ""
    total_moves: Annotated[int | None, "Total moves"] = None
    level: Annotated[str, "Level"] = ""
    board: Annotated[str, "Board"] = ""
    started: Annotated[str, "Started"] = ""
    moves: Annotated[str, "Moves"] = ""
    helped: Annotated[str, "Helped"] = ""
    note: Annotated[str, "Note"] = ""

    @property
    def title(self) -> str:
        return "the game" if self.number is None else f"game {self.number}"

    @property
    def rules(self) -> Rules:
        """Where Board names none, the first in the table."""
        return rules_typed(self.board) or TABLE[0]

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
HEADERS: tuple[str, ...] = tuple(get_args(field)[1] for field in Record.__annotations__.values())
FIRST_RELEASED = 10
"""Format 1 had this many columns. A later one may stand where a player had cells of their own."""


@lru_cache(64)
def rules_typed(board: str) -> Rules | None:
    """The rules of that name, whatever its letter case and its spaces."""
    typed = key(board).replace(" ", "")
    return next((rules for rules in TABLE if key(rules.name).replace(" ", "") == typed), None)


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
