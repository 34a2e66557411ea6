"""Turns a pupil's file into a function that chooses moves. It runs in the pupil's own process."""

import inspect
import os
import sys
from collections.abc import Callable, Mapping
from functools import partial
from importlib.machinery import (
    EXTENSION_SUFFIXES,
    ExtensionFileLoader,
    FileFinder,
    SourceFileLoader,
)
from numbers import Real
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from tictactoe.game.base import BasePosition, IllegalMove
from tictactoe.game.levels import choose
from tictactoe.players.base import CS50_FILE
from tictactoe.players.faults import InterfaceError
from tictactoe.players.notebooks import is_notebook, run_notebook
from tictactoe.players.parsing import NO_FUNCTION, as_utf8, summarise

NO_RETURN = "Every way through it must end in a return."
ROW_AND_COLUMN = "For a row and a column, return row * position.size + column."
MODULE_NAME = "__mp_main__"
"""multiprocessing's name for a program's file. With it, a pupil's own worker processes can find
the pupil's functions, and the block under `if __name__ == "__main__"` does not run."""


class PlayerMove(NamedTuple):
    square: int
    reason: str
    reading: str = ""
    """How two numbers were understood, since they may have been meant as a row and a column."""


class LoadedPlayer(NamedTuple):
    choose: Callable[[BasePosition], PlayerMove]
    function: str = ""
    """The name of the pupil's function that plays: "move" or "minimax"."""
    names: Mapping[str, Any] = {}
    """Everything that the pupil's file defines."""


class AnyEncoding(SourceFileLoader):
    """Imports a pupil's helper file even if it is in UTF-16."""

    def get_data(self, path: str) -> bytes:
        return as_utf8(super().get_data(path))


def load(path: Path) -> LoadedPlayer:
    names = vars(_run(path))
    for name, ask in (("move", _ask_move), ("minimax", _ask_minimax)):
        if _takes_one_value(names.get(name)):
            return LoadedPlayer(partial(ask, names[name]), name, names)
    raise InterfaceError(NO_FUNCTION)


def as_cs50_board(position: BasePosition) -> list[list[str | None]]:
    return [[mark or None for mark in row] for row in position.rows]


def _run(path: Path) -> ModuleType:
    """Run the file as Python would run it from its own folder."""
    folder = str(path.parent)
    os.chdir(folder)
    sys.argv, sys.dont_write_bytecode = [str(path)], True
    sys.path_importer_cache[folder] = FileFinder(
        folder, (AnyEncoding, [".py"]), (ExtensionFileLoader, EXTENSION_SUFFIXES)
    )
    module = sys.modules["__main__"] = sys.modules[MODULE_NAME] = ModuleType(MODULE_NAME)
    module.__file__ = str(path)
    is_cs50_file = path.name.lower() == CS50_FILE
    if (is_cs50_file or path.with_name(CS50_FILE).exists()) and summarise(path).function != "move":
        # In CS50's exercise, "import tictactoe" means the pupil's file, and not this package.
        del sys.modules["tictactoe"]
        sys.path.insert(0, folder)
        if is_cs50_file:
            sys.modules["tictactoe"] = module
    else:
        sys.path.append(folder)  # It goes last, so that a classmate's random.py hides nothing.
    if is_notebook(path):
        run_notebook(path, summarise(path).function or "move", vars(module))
    else:
        exec(compile(as_utf8(path.read_bytes()), path, "exec"), vars(module))
    return module


def _takes_one_value(function: Any) -> bool:
    try:
        inspect.signature(function, follow_wrapped=False).bind(None)
    except TypeError:
        return False
    except ValueError:  # It has no signature to read, as when functools.cache has wrapped it.
        return True
    return True


def _ask_move(move: Any, position: BasePosition) -> PlayerMove:
    answer, reading = move(position), ""
    match answer:
        # The usual answer needs no more checking, which saves much time in an audit.
        case [int(square), str(reason)] if (
            reason and type(square) is int and square in position.free
        ):
            return PlayerMove(square, reason)
        case [int(square), Real() as number]:
            reading = f"({square}, {number}) was read as square {square}, with the reason "
            reading += f'"{number}". {ROW_AND_COLUMN}'
    try:
        return PlayerMove(*choose(position, lambda _: answer), reading)
    except IllegalMove as error:
        advice = NO_RETURN if answer is None else reading
        raise _wrong_answer(move, "move", f"{error} {advice}".strip()) from None


def _ask_minimax(minimax: Any, position: BasePosition) -> PlayerMove:
    """Use CS50's interface: rows of "X", "O" and None go in, and a row and a column come out."""
    answer = minimax(as_cs50_board(position))
    places = range(position.size)
    match answer:
        case [row, column] if row in places and column in places:
            square = int(row) * position.size + int(column)
        case _:
            advice = f"Return (row, column), each from 0 to {places[-1]}."
            raise _wrong_answer(minimax, "minimax", f"{answer!r:.40} is not a square. {advice}")
    try:
        return PlayerMove(*choose(position, lambda _: square))
    except IllegalMove as error:
        raise _wrong_answer(minimax, "minimax", str(error)) from None


def _wrong_answer(function: Any, name: str, cause: str) -> InterfaceError:
    code = getattr(inspect.unwrap(function), "__code__", None)
    frames = [(code.co_filename, code.co_firstlineno)] if code else []
    return InterfaceError(f"{name}'s answer is wrong. {cause}", frames)
