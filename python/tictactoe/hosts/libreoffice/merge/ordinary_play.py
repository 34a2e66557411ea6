"""Hides from the merge the changes that playing makes to the game's own sheets."""

import math
from collections.abc import Iterator

from tictactoe.builder.place_shapes import OUR_SHAPES
from tictactoe.hosts.libreoffice.merge import cells
from tictactoe.hosts.libreoffice.merge.books import MergeBooks
from tictactoe.workbook.layout import games, state
from tictactoe.workbook.layout.pieces import Sheet
from tictactoe.workbook.layout.sheets import SHEET_NAMES, VISIBLE
from tictactoe.xlsx.addresses import LAST_COLUMN, Cell, corners_of
from tictactoe.xlsx.drawings import name_of
from tictactoe.xlsx.engine.file_document import FileDocument
from tictactoe.xlsx.markup import change
from tictactoe.xlsx.transplant import discard

OURS = {name.casefold() for name in SHEET_NAMES if name != games.SHEET.name}
LAYOUTS = {sheet.name.casefold(): sheet for sheet in VISIBLE}


def is_ours(was: str, now: str) -> bool:
    """Return whether the game draws a sheet. One that is renamed becomes the player's."""
    return was.casefold() == now.casefold() and now.casefold() in OURS


def edited(books: MergeBooks, file: FileDocument, name: str) -> cells.GridEdits:
    """Remove the game's own changes from both exports, and return what still differs."""
    layout = LAYOUTS.get(name.casefold(), Sheet(name, ()))
    boxes = {layout.cell(panel.box) for panel in layout.panels if panel.style.editable}
    for export in books.exports:
        page = export.sheet(name)
        page.change("sheetFormatPr", defaultRowHeight=None)  # It depends on the texts.
        for rule in page.listed("dataValidations"):
            if corners_of(rule.attrib["sqref"].split()[0])[0] in boxes:  # It shows the last reply.
                change(rule, prompt=None, promptTitle=None)
        if layout.protected:  # The VBA unprotects it, sizes its columns and moves its shapes.
            page.put("sheetProtection")
            page.change("sheetFormatPr", defaultColWidth=None)
            page.set_columns(1, LAST_COLUMN, width=1, customWidth=None, hidden=None)
            if (drawing := export.attached(name, "drawing")) is not None:
                ours = {*OUR_SHAPES, *layout.charts}
                for anchor in [each for each in drawing if name_of(each) in ours]:
                    discard(export, export.part_with(anchor), anchor)
    if name.casefold() == state.NAME.casefold():
        return cells.GridEdits([], {})  # Only the game writes there, and the mirror has kept that.
    grid = cells.edited(books, name)
    rows = [row for row in grid.rows if any(_edits(books, file, name, row, boxes))]
    return grid._replace(rows=rows)


def _edits(
    books: MergeBooks, file: FileDocument, name: str, row: int, free: set[Cell]
) -> Iterator[bool]:
    """Yield True for each edit in a row that is the player's. `free` cells may be typed in.

    A value that the file already has is not an edit, because Python wrote it to both.
    """
    yield bool(cells.row_edits(books, name, row))
    for column, now, is_retyped, old_format, new_format in cells.compared(books, name, row):
        if not books.same_format(old_format, new_format):
            # LibreOffice gives the Text format to a cell in which Python writes digits as text.
            as_text = books.before.full_format(old_format)._replace(number_format="@")
            yield books.after.full_format(new_format) != as_text
        if is_retyped and (row, column) not in free:
            typed = cells.content(books.after, now)
            [[own]] = file.read(name, (row, column), (row, column))
            if isinstance(own, float) and isinstance(typed, float):
                yield not math.isclose(own, typed)  # The export has fewer digits.
            else:
                yield own != (None if typed == "" else typed)
