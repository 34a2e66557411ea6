"""The log of unexpected failures on State. `tictactoe doctor` prints it for a bug report.

Each entry is one cell, in the form "version | procedure | error". The VBA adds its own entries in
Failures.bas, and this module adds Python's exceptions.
"""

from __future__ import annotations

import re
import traceback
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tictactoe.python_process import PACKAGE
from tictactoe.workbook.games.cells import GamesCells
from tictactoe.workbook.games.parser import read_table
from tictactoe.workbook.layout import state
from tictactoe.workbook.state import codec
from tictactoe.workbook.state.sheet import StateSheet
from tictactoe.xlsx import cell_io
from tictactoe.xlsx.cell_io import Block, text

if TYPE_CHECKING:
    import xlwings as xw

FIRST, LAST = (1, state.FAILURE_COLUMN), (state.MOST_FAILURES, state.FAILURE_COLUMN)
LONGEST_ENTRY = 250


def entries(column: Block) -> list[str]:
    """Return the entries in the log's cells, newest first."""
    return [text(value) for [value] in column if value]


def record(book: xw.Book, error: Exception) -> None:
    """Add an exception to the log. A failure to do so is ignored, since the event must go on."""
    with suppress(Exception):
        _record(book, error)


def _record(book: xw.Book, error: Exception) -> None:
    state_sheet = StateSheet(book.sheets)  # This refuses a workbook of another format.
    message = "(left out, since it may hold a name)"
    with suppress(Exception):
        message = _without_names(str(error), _players_names(book, state_sheet.values))
    version = "no Excel"
    with suppress(Exception):
        version = f"Excel {book.app.version}"
    entry = f"{version} | {_place(error)} | {type(error).__name__}: {message}"
    entry = " ".join(entry.split())[:LONGEST_ENTRY].strip()

    sheet = state_sheet.sheet
    older = entries(cell_io.read(sheet, FIRST, LAST))
    if entry not in older:
        cell_io.write(sheet, FIRST, [[line] for line in [entry, *older][: state.MOST_FAILURES]])


def _place(error: Exception) -> str:
    """Return the last line of our own code that ran before the exception."""
    frames = traceback.extract_tb(error.__traceback__)
    last = [frame for frame in frames if Path(frame.filename).is_relative_to(PACKAGE)][-1]
    return f"{Path(last.filename).relative_to(PACKAGE).as_posix()}:{last.lineno} {last.name}"


def _players_names(book: xw.Book, values: codec.Values) -> set[str]:
    """Return every name that the workbook holds, and the line that was just typed."""
    match = codec.decode(values)
    names = {match.settings.name1, match.settings.name2, *match.players}
    names |= {text(values.get(key)) for key in (*state.NAME_COPIES.values(), "Typed")}
    on_games = read_table(GamesCells(book.sheets["Games"]).lines).rows.values()
    for game in (*on_games, *match.waiting):
        names |= {game.player1, game.player2, game.level}
    return names


def _without_names(message: str, names: Iterable[str]) -> str:
    """Remove those names from a message, and any path, since it may hold the user's name."""
    message = re.sub(r"(?<!\w)([A-Za-z]:[\\/]|\\\\|/\w)[^'\"]*", "<path>", message)
    for name in sorted(filter(None, map(str.strip, names)), key=len, reverse=True):
        message = re.sub(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", "<name>", message)
    return message
