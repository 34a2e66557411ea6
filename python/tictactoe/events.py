"""What RunPython calls. Excel may start a new Python for each event, so this imports little."""

from datetime import datetime
from importlib import import_module

import xlwings as xw

from tictactoe.match.actions import Event
from tictactoe.match.update import update
from tictactoe.workbook import archive, cell_io, python_process
from tictactoe.workbook.cell_io import WorkbookError
from tictactoe.workbook.layout import CALLBACK, play
from tictactoe.workbook.layout.sheets import OPENS
from tictactoe.workbook.render.games import play_scene
from tictactoe.workbook.render.play import THINKING, may_be_slow
from tictactoe.workbook.render.tree import HEADING, ORIGIN, tree_scene
from tictactoe.workbook.state_io import Screen

LONGEST_ARGUMENT = 255

python_process.drop_exit_hooks()
python_process.cache_excel_wrapper()


def handle(event: int, argument: int, request: int) -> None:
    """Answer one event from the workbook, and end with one callback, whatever happens."""
    if python_process.is_outdated():
        python_process.forget_package()
        import_module(__name__).handle(event, argument, request)
        return
    book = xw.Book.caller()
    python_process.release_caller()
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
    if event not in archive.LEAVES_PLAY_PROTECTED and may_be_slow(match, event):
        screen.show({play.SHEET.named["Status"]: THINKING})
        if event == Event.TREE:  # Opened by its tab, it is in view already.
            cell_io.write(book.sheets[OPENS[event]], HEADING, [[THINKING]])

    match = update(match, screen.picked(match), event, argument, rng, datetime.now())
    if archive.is_needed(match, event):
        match, more = archive.consult(book, match, event, argument)
        notes |= more

    if event == Event.TREE:
        canvas, more = tree_scene(match)
        cell_io.write(book.sheets[OPENS[event]], ORIGIN, canvas)
        notes |= more
    scene, more = play_scene(match)
    screen.keep(match, notes | more)
    if event not in archive.LEAVES_PLAY_PROTECTED:
        screen.show(scene)
