"""Calls a pupil's function and checks its answer. It runs in the pupil's own process."""

import inspect
from numbers import Real
from typing import Any

from tictactoe.game.base import BasePosition, IllegalMove
from tictactoe.game.levels import read_answer
from tictactoe.game.values import Choice
from tictactoe.players.faults import InterfaceError

NO_RETURN = "Every way through it must end in a return."
TWO_NUMBERS = (
    "Two numbers are read as a square and a reason. "
    "For a row and a column, return row * position.size + column."
)


def ask_move(move: Any, position: BasePosition) -> Choice:
    """Use our interface: a position goes in, and a square comes out, perhaps with a reason."""
    answer = move(position)
    try:
        return read_answer(position, answer)
    except IllegalMove as error:
        advice = NO_RETURN if answer is None else ""
        match answer:
            case [int(), Real()]:
                advice = TWO_NUMBERS
        raise _wrong_answer(move, "move", f"{error} {advice}".strip()) from None


def ask_minimax(minimax: Any, position: BasePosition) -> Choice:
    """Use CS50's interface: rows of "X", "O" and None go in, and a row and a column come out."""
    answer = minimax(as_cs50_board(position))
    match answer:
        case [row, column] if row in range(3) and column in range(3):
            try:
                return read_answer(position, 3 * int(row) + int(column))
            except IllegalMove as error:
                raise _wrong_answer(minimax, "minimax", str(error)) from None
    advice = "Return (row, column), each from 0 to 2."
    raise _wrong_answer(minimax, "minimax", f"{answer!r:.40} is not a square. {advice}")


def as_cs50_board(position: BasePosition) -> list[list[str | None]]:
    return [[mark or None for mark in row] for row in position.rows]


def _wrong_answer(function: Any, name: str, cause: str) -> InterfaceError:
    code = getattr(inspect.unwrap(function), "__code__", None)
    frames = [(code.co_filename, code.co_firstlineno)] if code else []
    return InterfaceError(f"{name}'s answer is wrong. {cause}", frames)
