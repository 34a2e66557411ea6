"""Fills our sheets to show a match, with the same scenes that the handlers write."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from functools import cache

from openpyxl import Workbook
from openpyxl.packaging.custom import IntProperty, StringProperty

from tictactoe.builder import sheets, vba
from tictactoe.match import browse
from tictactoe.match.match_state import Match
from tictactoe.match.records import tally
from tictactoe.workbook import render, state_codec
from tictactoe.workbook.cell_io import Value, text
from tictactoe.workbook.games_parser import NO_GAMES, Table
from tictactoe.workbook.layout import FORMAT, conf, games, state
from tictactoe.workbook.layout.sheets import VISIBLE
from tictactoe.workbook.layout.state import SHEET_NAMES

FORMAT_PROPERTY, BUILD_PROPERTY = "TicTacToeFormat", "TicTacToeBuild"


@cache
def build_stamp() -> str:
    """Changes with the layout and the VBA, so that a workbook from another build can be told."""
    drawn = [(s.name, s.panels, s.controls, s.shapes, list(s.shades(s))) for s in VISIBLE]
    design = (drawn, state.KEYS, state.LISTS, conf.SETTINGS, vba.sources())
    return hashlib.sha256(repr(design).encode()).hexdigest()[:16]


def new_workbook() -> Workbook:
    book = Workbook()
    del book[book.sheetnames[0]]
    book.properties.title = book.properties.creator = "Tic-Tac-Toe for Excel"
    book.properties.created = book.properties.modified = datetime(2026, 1, 1)  # Builds repeat.
    sheets.draw(book, [games.SHEET.name])
    redraw(book, Match(), NO_GAMES, {})
    return book


def redraw(book: Workbook, match: Match, table: Table, kept: Mapping[str, Value]) -> None:
    """Make our sheets anew, but for Games. `kept` has values for State and xlwings.conf."""
    sheets.draw(book, [name for name in SHEET_NAMES if name != games.SHEET.name])
    match = browse.select(
        replace(match, tally=tally(table.rows.values(), match.name(1))), table.rows, 0
    )
    values = {**kept, **state_codec.encode(match)}
    for sheet in VISIBLE:
        cells, notes = render.picture(sheet, match, table)
        values |= notes
        for cell, value in cells.items():
            sheets.put(book[sheet.name], cell, [[value]])
    sheets.show_board(book, text(values["OrderBoard"]))
    sheets.put(book[state.NAME], (1, 1), state_codec.whole_sheet(values, match))
    settings = conf.SETTINGS | {
        key: text(kept.get(key)) for key in conf.PER_COMPUTER if key in kept
    }
    sheets.put(book[conf.NAME], (1, 1), list(settings.items()))

    properties = book.custom_doc_props
    properties.props = [p for p in properties if p.name not in (FORMAT_PROPERTY, BUILD_PROPERTY)]
    properties.append(IntProperty(FORMAT_PROPERTY, FORMAT))
    properties.append(StringProperty(BUILD_PROPERTY, build_stamp()))


def keyed_values(book: Workbook, name: str) -> dict[str, Value]:
    """The keys and values of State or xlwings.conf. There are none if the sheet has gone."""
    cells = book[name]._cells if name in book else {}
    values = {place: cell.value for place, cell in cells.items() if place[1] <= 2}
    keys = sorted(row for (row, column), key in values.items() if column == 1 and key)
    return {text(values[row, 1]): values.get((row, 2)) for row in keys}
