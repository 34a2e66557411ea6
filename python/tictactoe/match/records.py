"""Finished games, and the counts drawn from them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import takewhile
from math import inf
from typing import Annotated, NamedTuple, get_args

from tictactoe.game.levels import LEVELS
from tictactoe.game.position import IllegalMove, Position
from tictactoe.match.names import COMPUTER, DRAW, key
from tictactoe.match.settings import SIZES

STANDINGS_HEADERS = ("Player", "Played", "Won", "Lost", "Drawn")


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

    def result(self, name: str) -> str:
        return "drawn" if self.winner == DRAW else "won" if self.winner == name else "lost"

    def positions(self) -> list[Position]:
        """The empty board, then the board after each move, as far as the moves make sense."""
        found = [Position.empty(SIZES.get("".join(self.board.lower().split()), 3))]
        with suppress(IllegalMove):
            for name in self.moves.replace(",", " ").split():
                square = found[-1].grid.square(name)
                found.append(found[-1].play(-1 if square is None else square))
        return found


Rows = dict[int, Record]
"""The records by their row on Games, in the sheet's order."""
KINDS = [get_args(annotation)[0] for annotation in Record.__annotations__.values()]
COLUMNS: list[Column] = [get_args(annotation)[1] for annotation in Record.__annotations__.values()]
HEADERS = tuple(column.header for column in COLUMNS)
FIRST_RELEASED = 10
"""Format 1 had this many columns. A later one may stand where a player had cells of their own."""


class Tally(NamedTuple):
    played: int = 0
    won: int = 0
    lost: int = 0
    drawn: int = 0


def tally(records: Iterable[Record], name: str) -> Tally:
    """That player's games, on either side of the board."""
    wanted = key(name)
    return _totals(
        [r.result(n) for r in records for n in (r.player1, r.player2) if key(n) == wanted]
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
    """Each player, and the computer at each level, with the most wins first."""
    spellings: dict[str, str] = {}
    results = defaultdict(list)
    for record in records:
        for name in (record.player1, record.player2):
            is_level = key(name) == key(COMPUTER) and record.level
            level = record.level.title() if record.level.lower() in LEVELS else record.level
            shown = f"{COMPUTER} ({level})" if is_level else name
            results[spellings.setdefault(key(shown), shown)].append(record.result(name))
    rows = [(name, _totals(found)) for name, found in results.items()]
    return sorted(rows, key=lambda row: (-row[1].won, -row[1].drawn, row[1].lost, key(row[0])))


def _totals(results: Sequence[str]) -> Tally:
    counts = Counter(results)
    return Tally(len(results), counts["won"], counts["lost"], counts["drawn"])
