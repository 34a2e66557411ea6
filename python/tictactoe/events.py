"""What RunPython calls. Excel may start a new Python for each event, so this imports little."""

from datetime import datetime
from importlib import import_module

import xlwings as xw

from tictactoe.classroom import players
from tictactoe.match.update import needs_games, update
from tictactoe.match.world import World
from tictactoe.workbook import python_process, render, state_codec
from tictactoe.workbook.cell_io import WorkbookError, whole
from tictactoe.workbook.decode import decode
from tictactoe.workbook.games_io import GamesSheet
from tictactoe.workbook.layout import CALLBACK, play
from tictactoe.workbook.layout.sheets import BUTTONS, VISIBLE, drawn_by
from tictactoe.workbook.render.play import THINKING, may_be_slow
from tictactoe.workbook.sheet_io import ShownSheet, has_sheet
from tictactoe.workbook.state_io import StateSheet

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
        _answer(book, event, argument)
    except WorkbookError as error:
        problem = str(error)
    except players.PlayerFault as fault:
        cause = str(fault).rstrip(".")[:200]
        problem = f"{cause}. The game is as it was: mend that, and try again."
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        problem = f"Something went wrong, so please try that again. ({cause})"
    book.macro(CALLBACK)(float(request), problem[:LONGEST_ARGUMENT])


def _answer(book: xw.Book, event: int, argument: int) -> None:
    # Read the sheets, and work out what the player did.
    sheets = book.sheets
    state, board, games = StateSheet(sheets), ShownSheet(sheets, play.SHEET), GamesSheet(sheets)
    match, drawn = state.match, drawn_by(event)
    action = decode(event, argument, match, whole(state.values.get("SelectedRow")) or 0)
    names = board.named("Name1"), board.named("Name2")
    picked = state_codec.picked(state.values, *names, match.settings)
    rows = games.rows() if needs_games(action) else {}
    world = World(picked, state.rng, datetime.now(), rows, players.own_names, players.own_move)
    if play.SHEET in drawn and may_be_slow(match, action):
        board.show({play.SHEET.named["Status"]: THINKING})

    # Update the match, and carry out the effects on Games.
    match, orders, recount, append, delete = update(match, action, world)
    if recount:
        match, trouble, *_ = update(match, games.change(append, delete), world)
        orders = orders._replace(say=f"{orders.say}\n\n{trouble.say}".strip())
    if event in BUTTONS:
        orders = orders._replace(open=BUTTONS[event].opens)

    # Render, and write what has changed. A table shows Games, so it is drawn if that was read.
    if games.was_read:
        drawn += [sheet for sheet in VISIBLE if sheet.columns and has_sheet(sheets, sheet.name)]
    pictures = {sheet: render.picture(sheet, match, games.table) for sheet in drawn}
    notes = {key: value for picture in pictures.values() for key, value in picture.notes.items()}
    state.write(match, notes | state_codec.encode_orders(orders))
    for sheet, picture in pictures.items():
        if sheet.name != "Games":  # That one is the player's: its formulas show the notes.
            (board if sheet is play.SHEET else ShownSheet(sheets, sheet)).show(picture.cells)
