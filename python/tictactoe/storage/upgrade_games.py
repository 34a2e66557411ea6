"""Gives an older Games sheet what is new, and moves nothing of the player's."""

from copy import deepcopy
from functools import cache
from itertools import count

from tictactoe.builder import draw_sheet, game_sheets
from tictactoe.builder.styles import Styles
from tictactoe.match.records import FIRST_RELEASED, HEADERS
from tictactoe.storage import old_formats
from tictactoe.storage.file_document import FileDocument
from tictactoe.storage.games_head import Head
from tictactoe.workbook.addresses import LAST_ROW, address, corners_of, reference
from tictactoe.workbook.games_parser import GamesTable
from tictactoe.workbook.layout import games
from tictactoe.workbook.layout.palette import Style
from tictactoe.xlsx import excel_tables, worksheet
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.markup import TRUE, change, find_all
from tictactoe.xlsx.stylesheet import Stylesheet

NAME = games.SHEET.name
WIDTHS = dict(games.COLUMNS)
STYLES = dict(zip(HEADERS, games.STYLES, strict=True))


def upgrade(document: FileDocument, table: GamesTable) -> None:
    book, columns = document.book, dict(table.columns)
    _set_widths(book, table)
    _enlarge_text(book, table)
    for header in HEADERS[FIRST_RELEASED:]:  # If an earlier one is missing, the player took it out.
        if header not in columns:
            columns[header] = _add_column(book, (table.header_row, max(columns.values())), header)
    Head(document, table._replace(columns=columns)).redraw()
    if not book.sheet(NAME).all("ignoredErrors"):  # Two that overlap would need a repair.
        new = draw_sheet.draw(games.SHEET, {}, Styles(book.styles))
        book.sheet(NAME).put("ignoredErrors", *new.all("ignoredErrors"))
    document.forget()


def _set_widths(book: Book, table: GamesTable) -> None:
    """Only the columns that are as wide as we made them, to the pixel or so."""
    page = book.sheet(NAME)
    for header, column in table.columns.items():
        pixels = float(page.column(column).get("width", 0)) * worksheet.PIXELS_PER_CHARACTER
        if header in old_formats.WIDTHS and abs(pixels - old_formats.WIDTHS[header]) < 2:
            page.set_columns(column, column, width=draw_sheet.width(WIDTHS[header]))


def _enlarge_text(book: Book, table: GamesTable) -> None:
    """In our columns: in the headers, in the games so far, and for those to come."""
    page, enlarged = book.sheet(NAME), cache(lambda old, look: _enlarged(book.styles, old, look))
    looks = {column: STYLES[header] for header, column in table.columns.items()}
    for column, look in looks.items():
        if old := page.column(column).get("style"):
            page.set_columns(column, column, style=enlarged(int(old), look))
    for number in (table.header_row, *table.rows):
        row = page.row(number)
        for column, cell in worksheet.by_column(row):
            if column in looks:
                look = games.HEADING if number == table.header_row else looks[column]
                change(cell, s=enlarged(int(cell.get("s", 0)), look))
        if row.get("customHeight") not in TRUE:  # It is to fit its text again.
            change(row, ht=None)
        page.put_row(row)


def _enlarged(styles: Stylesheet, number: int, look: Style) -> int:
    """Give a cell format today's size and indent, unless the player has chosen their own."""
    xf, (font, fill, border) = deepcopy((styles.item("cellXfs", number), styles.pieces(number)))
    for size in find_all(font, f"sz[@val='{old_formats.FONT_SIZE}']"):
        change(size, val=look.size)
    for alignment in find_all(xf, "alignment[@horizontal='left']"):
        change(alignment, indent=int(alignment.get("indent", 0)) or look.indent or None)
    return styles.add_format(xf, styles.number_format(number), (font, fill, border))


def _add_column(book: Book, last_header: worksheet.Cell, header: str) -> int:
    """Head the first column to the right of ours that has nothing in it, and return it."""
    page, styles, (row, last) = book.sheet(NAME), Styles(book.styles), last_header
    used = page.filled_columns(row)
    column = next(column for column in count(last + 1) if column not in used)
    page.set_cells(row, {column: worksheet.cell((row, column), styles.of(games.HEADING), header)})
    width = max(draw_sheet.width(WIDTHS[header]), float(page.column(column).get("width", 0)))
    page.set_columns(column, column, width=width, customWidth=1, style=styles.of(STYLES[header]))

    for rules in page.all("conditionalFormatting")[::-1]:
        if "ROW()=RecordRow" in "".join(rules.itertext()):  # It lights the current record.
            cells = address((row, column), (LAST_ROW, column))
            change(rules, sqref=f"{rules.get('sqref')} {cells}")
            break
    _take_in(book, (row, column), header)
    return column


def _take_in(book: Book, cell: worksheet.Cell, header: str) -> None:
    """Widen a filter or a Table that ends beside a new column, or a sort would leave it behind."""
    page, (row, column) = book.sheet(NAME), cell
    if ranges := page.settings("autoFilter").get("ref"):
        first, (bottom, right) = corners_of(ranges)
        if right == column - 1:
            page.change("autoFilter", ref=address(first, (bottom, column)))
            book.define({("games", game_sheets.FILTER): reference(NAME, first, (bottom, column))})
    for ranges, _ in excel_tables.listed(book, NAME):
        first, (bottom, right) = corners_of(ranges)
        if (first[0], right) == (row, column - 1):
            excel_tables.resize(book, NAME, ranges, address(first, (bottom, column)), header)
