"""The function that RunPython calls.

Excel may start a new Python for each click, so this module imports as little as it can.
"""

from contextlib import suppress
from importlib import import_module

import xlwings as xw

from tictactoe import loop, python_process
from tictactoe.game.puzzles import NoPuzzle
from tictactoe.match.effects import Orders
from tictactoe.players import folder
from tictactoe.workbook.input.decode import decode
from tictactoe.workbook.layout import CALLBACK, REDRAW
from tictactoe.workbook.screen import Screen
from tictactoe.workbook.state.sheet import StateSheet
from tictactoe.xlsx.cell_io import WorkbookError

LONGEST_ARGUMENT = 255
"""The most characters that we pass to a macro. A longer string may not survive on a Mac."""
UNCHANGED = " Your game has not changed. Fix the error and try again."

python_process.remove_exit_hooks()
python_process.speed_up()


def handle(event: int, argument: int, request: int) -> None:
    """Answer one event from the workbook, and end with one callback, whatever happens.

    `event` says what the player did, and `argument` gives a detail, such as the clicked cell.
    `request` is passed back, so that the VBA knows which event has been answered.
    """
    if python_process.is_outdated():
        python_process.forget_package()
        import_module(__name__).handle(event, argument, request)
        return
    book = xw.Book.caller()
    python_process.release_caller()
    problem = ""
    try:
        _answer(book, event, argument, request)
    except (WorkbookError, NoPuzzle) as error:
        problem = str(error)
    except folder.PlayerFault as fault:
        problem = str(fault) if str(fault).endswith((".", "?", "!")) else f"{fault}."
        problem += UNCHANGED if len(problem + UNCHANGED) <= LONGEST_ARGUMENT else ""
    except Exception as error:
        _log(book, error)
        cause = f"{type(error).__name__}: {error}"
        problem = f"Something went wrong, so please try that again. ({cause})"
    book.macro(CALLBACK)(float(request), problem[:LONGEST_ARGUMENT])


def _log(book: xw.Book, error: Exception) -> None:
    with suppress(Exception):  # The callback must follow even if the log cannot be written.
        from tictactoe.workbook.state import failure_log

        failure_log.record(book, error)


def _answer(book: xw.Book, event: int, argument: int, request: int) -> None:
    sheets = book.sheets
    state = StateSheet(sheets)
    decoded = decode(event, argument, state.match, state.values)
    screen = Screen(sheets, state, decoded.drawn, lambda: book.macro(REDRAW)(float(request)))
    if decoded.entered:
        screen.enter(*decoded.entered)
    match = state.match.with_status(decoded.status or state.match.status)
    host = loop.Host(state.rng, screen.games.change, screen.show_thinking)
    try:
        match, orders = loop.run(match, decoded.action, screen.picked(), host)
    except Exception:
        screen.redraw_stored_match()
        raise
    first = Orders(open=decoded.sheet if decoded.opens else "", say=decoded.say)
    screen.show(match, first.then(orders), decoded.sheet)
