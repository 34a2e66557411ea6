"""Gives an older Games sheet what is new, and moves nothing of the player's."""

from itertools import count

from tictactoe.builder import draw_sheet, worksheet
from tictactoe.builder.xml_text import attributes, changed
from tictactoe.match.records import COLUMNS
from tictactoe.storage import excel_tables
from tictactoe.storage.document import Document
from tictactoe.workbook.addresses import address, corners_of
from tictactoe.workbook.games_parser import Table
from tictactoe.workbook.layout import games
from tictactoe.workbook.layout.palette import HEADER

NAME = games.SHEET.name
FIRST_RELEASED = 10
"""Format 1 had this many columns. If one of those is missing, the player has taken it out."""


def upgrade(document: Document, table: Table) -> None:
    for (header, width), style in list(zip(COLUMNS, games.STYLES, strict=True))[FIRST_RELEASED:]:
        if header not in table.columns:
            column = _add_column(document, table, header)
            page, styles = document.book.edit(NAME), document.book.styles
            wide = max(draw_sheet.width(width), float(page.column(column).get("width", 0)))
            page.set_columns(column, column, width=wide, customWidth=1, style=styles.of(style))
    document.forget()


def _add_column(document: Document, table: Table, header: str) -> int:
    """Head the first column to the right of ours that has nothing in it, and return it."""
    book, row = document.book, table.header_row
    page = book.edit(NAME)
    used = {
        column
        for number in page.rows
        if number >= row
        for column, cell in page.cells(number).items()
        if "<v>" in cell or "<f" in cell or "<is>" in cell
    }
    column = next(c for c in count(max(table.columns.values()) + 1) if c not in used)
    page.set_cells(row, {column: worksheet.cell((row, column), book.styles.of(HEADER), header)})
    document.forget()

    # A filter or a Table that ends beside it takes it in, or a sort would leave it behind.
    if ranges := attributes(page.get("autoFilter")).get("ref"):
        first, (bottom, right) = corners_of(ranges)
        if right == column - 1:
            page.put(
                "autoFilter", changed(page.get("autoFilter"), ref=address(first, (bottom, column)))
            )
    for ranges, _ in excel_tables.listed(book, NAME):
        first, (bottom, right) = corners_of(ranges)
        if (first[0], right) == (row, column - 1):
            excel_tables.resize(book, NAME, ranges, address(first, (bottom, column)), header)
    return column
