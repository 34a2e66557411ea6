"""Bringing a workbook to today's layout: from an older build, or after damage.

Only Games holds the player's data. The other sheets of ours are made anew from what State
remembers, which is read by key, so it does not matter where an older format kept each cell.
"""

import io
from dataclasses import replace
from zipfile import ZipFile

from openpyxl import Workbook

from tictactoe.builder import contents, sheets, vba
from tictactoe.builder.contents import keyed_values
from tictactoe.match.settings import accept
from tictactoe.storage.loading import Loaded
from tictactoe.workbook import state_codec
from tictactoe.workbook.cell_io import Value, WorkbookError
from tictactoe.workbook.games_parser import NO_GAMES
from tictactoe.workbook.layout import FORMAT, conf, games, play, state
from tictactoe.workbook.layout.sheets import VISIBLE
from tictactoe.workbook.layout.state import SHEET_NAMES


def reason(loaded: Loaded) -> str:
    """Why the workbook must be made anew, or "" if it is sound and current."""
    book = loaded.book
    if loaded.format < FORMAT or loaded.build != contents.build_stamp():
        return "comes from another version of the game"
    if missing := [name for name in SHEET_NAMES if name not in book and name != games.SHEET.name]:
        return f"has lost its {missing[0]} sheet"
    if tuple(keyed_values(book, state.NAME)) != state.KEYS:
        return "has a damaged State sheet"
    if not keyed_values(book, conf.NAME).keys() >= conf.SETTINGS.keys():
        return "has lost some of its xlwings settings"
    for name, place in sheets.defined_names().items():
        found, wanted = book.defined_names.get(name), sheets.reference(*place)
        # Programs differ on which sheet names they put in quotes.
        if not found or found.attr_text.replace("'", "") != wanted.replace("'", ""):
            return f"has lost or moved its cell {name}"
    return "has an empty Games sheet" if _games_is_empty(book) else ""


def is_stripped(loaded: Loaded) -> bool:
    """Whether another program's save has dropped our controls or the VBA. Any of ours adds them."""
    with ZipFile(io.BytesIO(loaded.content)) as archive:
        parts = archive.namelist()
        pages = (archive.read(part) for part in parts if part.startswith("xl/worksheets/"))
        found = sum(page.count(b'macro="[0]!') for page in pages)
    ours = [c for sheet in VISIBLE if sheet.name in loaded.book for c in sheet.controls if c.macro]
    return found < len(ours) or vba.PART not in parts


def renew(loaded: Loaded) -> None:
    book = loaded.book
    values = keyed_values(book, state.NAME) | keyed_values(book, conf.NAME)
    match = loaded.match()
    kept = match.settings
    name1, name2 = _typed(book, "Name1", kept.name1), _typed(book, "Name2", kept.name2)
    settings, _ = accept(kept, state_codec.picked(values, name1, name2, kept))
    if _games_is_empty(book):
        sheets.draw(book, [games.SHEET.name])
    try:
        table = loaded.table()
    except WorkbookError:  # The player is told when the games are next needed.
        table = NO_GAMES
    contents.redraw(book, replace(match, settings=settings), table, values)


def _games_is_empty(book: Workbook) -> bool:
    name = games.SHEET.name
    return name in book and all(cell.value is None for cell in book[name]._cells.values())


def _typed(book: Workbook, name: str, otherwise: str) -> Value:
    """What a name box holds, wherever it is."""
    found = book.defined_names.get(name)
    for title, address in found.destinations if found and "#REF!" not in found.attr_text else ():
        if title == play.SHEET.name and title in book and ":" not in address:
            value: Value = book[title][address].value
            return value
    return otherwise
