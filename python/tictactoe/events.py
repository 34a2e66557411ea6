"""What RunPython calls. Excel starts a new Python for each event, so this imports little."""

import atexit
import sys
from datetime import datetime

import xlwings as xw

from tictactoe.match.event import Event
from tictactoe.match.update import update
from tictactoe.match.view import THINKING, may_be_slow
from tictactoe.workbook import archive, cells
from tictactoe.workbook.cells import WorkbookError
from tictactoe.workbook.layout import CALLBACK, play
from tictactoe.workbook.layout.sheets import OPENS
from tictactoe.workbook.scenes import play_scene
from tictactoe.workbook.screen import Screen
from tictactoe.workbook.tree_scene import HEADING, ORIGIN, tree_scene

LONGEST_ARGUMENT = 255

if windows := sys.modules.get("xlwings._xlwindows"):
    # As Python exits, this hook would kill every Excel that has no workbook window.
    atexit.unregister(windows.cleanup)


def handle(event: int, argument: int, request: int) -> None:
    """Answer one event from the workbook, and end with one callback, whatever happens."""
    book = xw.Book.caller()
    problem = ""
    try:
        _answer(book, Event(event), argument)
    except WorkbookError as error:
        problem = str(error)
    except Exception as error:
        problem = (
            f"Something went wrong, so please try that again. ({type(error).__name__}: {error})"
        )
    book.macro(CALLBACK)(float(request), problem[:LONGEST_ARGUMENT])


def _answer(book: xw.Book, event: Event, argument: int) -> None:
    screen = Screen(book)
    match = screen.match()
    rng, notes = screen.rng()
    notes |= {"OrderOpen": OPENS.get(event, ""), "OrderRow": 0}
    if event == Event.CLICK:
        argument = play.square_at(match.game.size, argument)
    if may_be_slow(match, event):
        screen.show({play.SHEET.named["Status"]: THINKING})
        if event == Event.TREE:  # Opened by its tab, it is in view already.
            cells.write(book.sheets[OPENS[event]], HEADING, [[THINKING]])

    match = update(match, screen.picked(match), event, argument, rng, datetime.now())
    if archive.is_needed(match, event):
        match, more = archive.consult(book, match, event, argument)
        notes |= more

    if event == Event.TREE:
        canvas, more = tree_scene(match)
        cells.write(book.sheets[OPENS[event]], ORIGIN, canvas)
        notes |= more
    scene, more = play_scene(match)
    screen.keep(match, notes | more)
    screen.show(scene)
