"""Reads the game that a record describes. A player may have edited any cell of its row."""

import re
from collections.abc import Mapping
from contextlib import suppress

from tictactoe.game.notation import BadMoveList, parse_moves
from tictactoe.game.rules import RULES, TABLE, Rules
from tictactoe.match.game_state import Game
from tictactoe.match.names import DRAW, key
from tictactoe.match.records import Record, board_name, named_rules
from tictactoe.match.settings import MARKS


class UnreadableCell(ValueError):
    """A cell of a record does not say clearly enough which game was played."""

    def __init__(self, header: str, problem: str) -> None:
        super().__init__(f"{header} {problem}")
        self.header, self.problem = header, problem

    def describe(self, row: int, columns: Mapping[str, str]) -> str:
        """Name the cell and its problem. `columns` has the column letter of each header."""
        if self.header not in columns:
            return f"In row {row} of Games, {self}"
        return f"Cell {columns[self.header]}{row} ({self.header}) {self.problem}"


def read_game(record: Record) -> Game:
    """Return the record's game, with its players numbered as in the record.

    A record with no moves gives a game with no moves. Raises UnreadableCell rather than guess.
    """
    if not record.moves:
        return Game(level="")
    rules = named_rules(record.board) or _infer_rules(record)
    try:
        moves = parse_moves(rules.first, record.moves)
    except BadMoveList as error:
        raise UnreadableCell("Moves", f"is not a game of {rules.name}. {error}") from None
    return Game(rules.name, "", _starter(record, rules, moves), moves, marks=_marks(record))


def _marks(record: Record) -> tuple[str, ...]:
    """Return the two marks. A blank cell gives none, and the game is shown with today's."""
    marks = tuple(record.marks.upper().replace(",", " ").split())
    if marks and (len(marks) != 2 or len(set(marks) & set(MARKS)) != 2):
        raise UnreadableCell("Marks", 'does not hold two marks. Type "X O" or "O X", or clear it.')
    return marks


def _infer_rules(record: Record) -> Rules:
    """Find the one board that the moves fit, when Board is blank or gives only a size."""
    size = re.fullmatch(r"(\d{1,3})x\1", board_name(record.board))
    candidates = [rules for rules in TABLE if size and rules.first.size == int(size[1])]
    legal, finished = [], []
    for rules in candidates if record.board else TABLE:
        with suppress(BadMoveList):
            end = rules.first.after(parse_moves(rules.first, record.moves))
            legal.append(rules.name)
            if end.outcome() or end.is_sure_draw:
                finished.append(rules.name)
    fitting = finished or legal
    if len(fitting) == 1:
        return RULES[fitting[0]]
    if not record.board and not fitting:
        raise UnreadableCell("Moves", "is not a game on any board. Correct the list of moves.")
    found = f'says "{record.board[:20]}"' if record.board else "is blank"
    why = "the moves fit several boards" if fitting else "no such board fits the moves"
    raise UnreadableCell("Board", f"{found}, and {why}. Type {' or '.join(fitting or RULES)}.")


def _starter(record: Record, rules: Rules, moves: tuple[int, ...]) -> int:
    """Return the player who moved first: the one in Started, or the one that the result implies."""
    players = {key(record.player1): 1, key(record.player2): 2}
    if key(record.started) in players:
        return players[key(record.started)]
    if record.winner != DRAW:
        for first in (1, 2):
            if Game(rules.name, "", first, moves).winner == players[key(record.winner)]:
                return first
    raise UnreadableCell("Started", "does not name one of the players. Type who moved first.")
