"""The function that RunPython calls.

Excel may start a new Python for each click, so this module imports as little as it can.
"""

from functools import partial
from importlib import import_module

import xlwings as xw

from tictactoe import loop, python_process
from tictactoe.game.puzzles import NoPuzzle
from tictactoe.workbook.layout import CALLBACK
from tictactoe.workbook.screen import Screen
from tictactoe.xlsx.addresses import Cell
from tictactoe.xlsx.cell_io import WorkbookError

LONGEST_ARGUMENT = 255
"""The most characters that we pass to a macro. A longer string may not survive on a Mac."""
UNCHANGED = " Your game has not changed. Fix the error and try again."


def handle(event: int, cell: Cell, request: int) -> None:
    """Answer one event from the workbook, and end with one callback, whatever happens.

    `event` says what the player did, and `cell` is the row and the column that they selected.
    `request` is passed back, so that the VBA knows which event has been answered.
    """
    if python_process.is_outdated():
        python_process.forget_package()
        import_module(__name__).handle(event, cell, request)
        return
    python_process.prepare()
    book = xw.Book.caller()
    python_process.release_caller()
    problem = ""
    try:
        _answer(book, event, cell, request)
    except (WorkbookError, NoPuzzle) as error:
        problem = str(error)
    except loop.PlayerError as fault:
        problem = str(fault) if str(fault).endswith((".", "?", "!")) else f"{fault}."
        problem += UNCHANGED if len(problem + UNCHANGED) <= LONGEST_ARGUMENT else ""
    except Exception as error:
        _log(book, error)
        cause = f"{type(error).__name__}: {error}"
        problem = f"Something went wrong. If that has not been done, please try again. ({cause})"
    try:
        book.macro(CALLBACK)(float(request), problem[:LONGEST_ARGUMENT])
    except Exception as error:  # The VBA then looks on State for whether the event was applied.
        _log(book, error)


def _answer(book: xw.Book, event: int, cell: Cell, request: int) -> None:
    screen = Screen(book, event, cell, request, partial(_log, book))
    match = screen.match.with_status(screen.input.status or screen.match.shown_status)
    try:
        screen.store(*loop.run(match, screen.input.action, screen.picked, screen))
    finally:
        screen.stop_thinking()


def _log(book: xw.Book, error: Exception) -> None:
    from tictactoe.workbook.state import failure_log

    failure_log.record(book, error)
