"""The records of finished games, and the counts that are made from them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from itertools import takewhile
from math import inf
from typing import Annotated, NamedTuple, get_args

from tictactoe.game.levels import LEVELS
from tictactoe.game.notation import format_moves
from tictactoe.game.rules import TABLE, Rules
from tictactoe.match.game_state import Game
from tictactoe.match.names import COMPUTER, DRAW, key
from tictactoe.match.standings import PlayerResult, Tally, count, ranked


class Record(NamedTuple):
    """A row of Games. Each field is annotated with the header of its column.

    A row that is typed by hand needs only the two players and the winner.
    """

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
    marks: Annotated[str, "Marks"] = ""
    """Player 1's mark and Player 2's, such as "X O"."""

    @property
    def title(self) -> str:
        return "the game" if self.number is None else f"game {self.number}"

    def result(self, name: str) -> PlayerResult:
        """Return how the game ended for the player with that name."""
        if self.winner == DRAW:
            return "tied"
        return "won" if self.winner == name else "lost"


Rows = dict[int, Record]
"""The records by their row number on Games, in the order of the sheet."""
FIELD_TYPES = [get_args(annotation)[0] for annotation in Record.__annotations__.values()]
HEADERS: tuple[str, ...] = tuple(get_args(field)[1] for field in Record.__annotations__.values())


def new_record(game: Game, names: Sequence[str], date: datetime) -> Record:
    """Build the record of a finished game. It gets its number when it is written on Games."""
    return Record(
        date=date.replace(microsecond=0),
        player1=names[0],
        player2=names[1],
        winner=names[game.winner - 1] if game.winner else DRAW,
        total_moves=len(game.moves),
        level=game.level,
        board=game.rules,
        started=names[game.first - 1],
        moves=format_moves(game.start, game.moves),
        helped="yes" if game.helped else "",
        marks=" ".join(game.marks),
    )


def renamed(record: Record, old: str, new: str) -> Record:
    """Return the record with the player called `old` renamed to `new`.

    A game between `old` and `new` is left as it is, because its players need different names.
    """
    if {key(old), key(new)} == {key(record.player1), key(record.player2)}:
        return record

    def rename(name: str) -> str:
        return new if key(name) == key(old) else name

    return record._replace(
        player1=rename(record.player1),
        player2=rename(record.player2),
        winner=rename(record.winner),
        started=rename(record.started),
    )


def board_name(typed: str) -> str:
    """Return one spelling of a board's name. "4", "4 X 4" and "4 by 4" all give "4x4"."""
    name = "".join(key(typed).split())
    size = re.fullmatch(r"(\d+)(?:(?:[x*\N{MULTIPLICATION SIGN}]|by)\1)?", name)
    return f"{size[1]}x{size[1]}" if size else name


@lru_cache(64)
def named_rules(board: str) -> Rules | None:
    """Return the rules that a Board cell names, or None if it names none."""
    return next((rules for rules in TABLE if board_name(rules.name) == board_name(board)), None)


def tally(records: Iterable[Record], name: str) -> Tally:
    """Count the results of that player, whether they were Player 1 or Player 2."""
    return count(
        record.result(player)
        for record in records
        for player in (record.player1, record.player2)
        if key(player) == key(name)
    )


class Score(NamedTuple):
    """The results of all the games between two players."""

    one: int = 0
    two: int = 0
    tied: int = 0
    streak: int = 0
    """How many games in a row the winner of the latest game has won."""
    last_winner: int = 0


def score(records: Iterable[Record], name1: str, name2: str, level: str) -> Score:
    """Count the games between two players. The computer is a different player at each level."""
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
    """Rank the players, each under the first spelling of their name.

    The computer is listed once for each level that it has played at.
    """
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
