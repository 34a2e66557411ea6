"""Calls a pupil's function and checks its answer. It runs in the pupil's own process."""

import inspect
from numbers import Real
from pathlib import Path
from typing import Any

from tictactoe.game.base import BasePosition, IllegalMove
from tictactoe.game.levels import read_answer
from tictactoe.game.values import Choice
from tictactoe.players.base import PlayerFault
from tictactoe.players.faults import place_of
from tictactoe.printable import one_line

NO_RETURN = "Every way through it must end in a return."
TWO_NUMBERS = (
    "Two numbers are read as a square and a reason. "
    "For a row and a column, return row * position.size + column."
)


def ask(name: str, function: Any, position: BasePosition, player: Path) -> Choice:
    """Ask the function called "move" or "minimax". `player` is the path of the pupil's file."""
    answer = function(position if name == "move" else as_cs50_board(position))
    try:
        return read_answer(position, answer if name == "move" else _cs50_square(answer))
    except IllegalMove as error:
        code = getattr(inspect.unwrap(function), "__code__", None)
        place = place_of([(code.co_filename, code.co_firstlineno)] if code else [], player)
        cause = f"{error} {_advice(answer) if name == 'move' else ''}"
        raise PlayerFault(one_line(f"{place}: {name}'s answer is wrong. {cause}")) from None


def as_cs50_board(position: BasePosition) -> list[list[str | None]]:
    return [[mark or None for mark in row] for row in position.rows]


def _cs50_square(answer: Any) -> int:
    match answer:
        case [row, column] if row in range(3) and column in range(3):
            return 3 * int(row) + int(column)
    raise IllegalMove(f"{answer!r:.40} is not a square. Return (row, column), each from 0 to 2.")


def _advice(answer: object) -> str:
    match answer:
        case [int(), Real()]:
            return TWO_NUMBERS
    return NO_RETURN if answer is None else ""
