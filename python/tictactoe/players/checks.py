"""Checks the six functions that a CS50 file has besides minimax. It runs in the pupil's process.

A function is called only where the exercise says what it must return.
"""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tictactoe.game.audit import every_position, next_positions
from tictactoe.game.base import BasePosition
from tictactoe.players.answers import as_cs50_board
from tictactoe.players.faults import explain
from tictactoe.printable import one_line

FUNCTIONS = ("player", "actions", "result", "winner", "terminal", "utility")
AN_ERROR = object()
"""What is expected of a call that must raise."""


class Case(NamedTuple):
    position: BasePosition
    expected: object
    more_arguments: tuple[object, ...] = ()


def first_failure(
    names: Mapping[str, Any], function: str, path: Path, before_call: Callable[[str], None]
) -> str | None:
    """Return a sentence about the first board on which the function is wrong, or None."""
    if not callable(names.get(function)):
        return f"There is no function called {function}."
    for position, expected, more_arguments in _cases(function):
        board = as_cs50_board(position)
        call = f"{function}({', '.join(map(repr, (board, *more_arguments)))})"
        before_call(call)
        try:
            returned = names[function](board, *more_arguments)
            is_right = _is_equal(function, returned, expected)
            shown = "" if is_right else one_line(f"{returned!r:.100}")
        except BaseException as error:
            if expected is AN_ERROR:
                continue
            return f"{call} failed: {explain(error, path)}"
        if expected is AN_ERROR:
            return f"{call} should raise an exception, since that square is taken."
        if not is_right:
            return f"{call} returned {shown}, but should return {expected!r}."
        if function == "result" and board != as_cs50_board(position):
            advice = "Copy the board with copy.deepcopy(board), and change the copy."
            return f"{call} changed the board that it was given. {advice}"
    return None


def _cases(function: str) -> Iterator[Case]:
    for position in every_position():
        is_over = not next_positions(position)
        winner = outcome.winner if is_over and (outcome := position.outcome()) else None
        if function == "winner":
            yield Case(position, winner)
        elif function == "terminal":
            yield Case(position, is_over)
        elif is_over:
            if function == "utility":
                yield Case(position, {"X": 1, "O": -1, None: 0}[winner])
        elif function == "player":
            yield Case(position, position.turn)
        elif function == "actions":
            yield Case(position, {divmod(square, 3) for square in position.free})
        elif function == "result":
            for square in position.grid.squares:
                after = next_positions(position).get(square)
                expected = as_cs50_board(after) if after else AN_ERROR
                yield Case(position, expected, (divmod(square, 3),))


def _is_equal(function: str, returned: Any, expected: object) -> bool:
    """Compare an answer with the right one. A list does as well as a set, and a tuple as a list."""
    try:
        if function == "actions":
            returned = set(map(tuple, returned))
        elif function == "result":
            returned = list(map(list, returned))
        elif function == "terminal":
            returned = bool(returned)
    except TypeError:
        return False
    return bool(returned == expected)
