"""Reads and writes a list of moves as text, such as "b2 a1 c3"."""

import re
from collections.abc import Iterable

from tictactoe.game.base import BasePosition, IllegalMove

MOVE = re.compile(r"[a-z]\s*\d+|[^\s,;]+", re.IGNORECASE)
"""A square's name, or else any other word, so that an error can quote it."""


class BadMoveList(IllegalMove):
    """A list of moves that cannot be played. The message names the first bad move."""


def parse_moves(position: BasePosition, text: str) -> tuple[int, ...]:
    """Return the squares that the text names, after checking that they can be played in turn.

    The names may be in either letter case, with spaces, commas or semicolons between them.
    """
    moves: list[int] = []
    for number, word in enumerate(MOVE.finditer(text), 1):
        square = position.grid.square(word[0])
        if square is None or square not in position.free or position.outcome():
            raise BadMoveList(f"Move {number}, {_problem(position, word[0])}")
        moves.append(square)
        position = position.play(square)
    return tuple(moves)


def format_moves(position: BasePosition, moves: Iterable[int]) -> str:
    """Return the names of the moves on that position's board, with spaces between them."""
    return " ".join(map(position.grid.name, moves))


def _problem(position: BasePosition, word: str) -> str:
    """Name a move that cannot be played, and say why."""
    grid = position.grid
    square = grid.square(word)
    if square is None:
        return f"{word[:20]!r}, is not a square. Use a1 to {grid.name(grid.squares[-1])}."
    if position.outcome():
        return f"{grid.name(square)}, comes after the end of the game."
    if position[square]:
        return f"{grid.name(square)}, is on a square that is already taken."
    return f"{grid.name(square)}, is on a square that the rules do not allow at that point."
