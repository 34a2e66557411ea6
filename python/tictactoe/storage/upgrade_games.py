"""Upgrades an older Games sheet in place. Nothing that the player has put there moves."""

from copy import deepcopy
from functools import cache
from itertools import count

from tictactoe.builder import draw_sheet, game_sheets
from tictactoe.builder.styles import Styles
from tictactoe.match.records import HEADERS
from tictactoe.storage import old_formats
from tictactoe.storage.games_head import GamesHead
from tictactoe.workbook.games.parser import GamesTable
from tictactoe.workbook.layout import games
from tictactoe.workbook.layout.palette import Style
from tictactoe.xlsx import excel_tables, worksheet
from tictactoe.xlsx.addresses import LAST_ROW, Cell, address, corners_of, reference
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.engine.file_document import FileDocument
from tictactoe.xlsx.markup import TRUE, change, find_all
from tictactoe.xlsx.stylesheet import Stylesheet

NAME = games.SHEET.name
WIDTHS = dict(games.COLUMNS)
STYLES = dict(zip(HEADERS, games.STYLES, strict=True))


def upgrade(document: FileDocument, table: GamesTable, format: int) -> None:
    """Give a Games sheet of that format today's columns, sizes and head."""
    book, columns = document.book, dict(table.columns)
    _set_widths(book, table, old_formats.WIDTHS[format])
    if format <= 2:
        _enlarge_text(book, table)
    # Only new columns are added. If an older one is missing, the player has removed it.
    for header in HEADERS[old_formats.COLUMN_COUNTS[format] :]:
        if header not in columns:
            columns[header] = _add_column(book, (table.header_row, max(columns.values())), header)
    GamesHead(document, table._replace(columns=columns)).redraw()
    if not book.sheet(NAME).all("ignoredErrors"):  # Excel would repair two that overlap.
        new = draw_sheet.draw(games.SHEET, {}, Styles(book.styles))
        book.sheet(NAME).put("ignoredErrors", *new.all("ignoredErrors"))
    document.forget()


def _set_widths(book: Book, table: GamesTable, old_widths: dict[str, int]) -> None:
    """Give today's width to each column that the player has not resized."""
    page = book.sheet(NAME)
    for header, column in table.columns.items():
        pixels = float(page.column(column).get("width", 0)) * worksheet.PIXELS_PER_CHARACTER
        if header in old_widths and abs(pixels - old_widths[header]) < 2:
            page.set_columns(column, column, width=draw_sheet.width(WIDTHS[header]))


def _enlarge_text(book: Book, table: GamesTable) -> None:
    """Give today's font size to the headers, the games, and the empty cells below them."""
    page = book.sheet(NAME)
    enlarged = cache(lambda number, style: _enlarged(book.styles, number, style))
    styles = {column: STYLES[header] for header, column in table.columns.items()}
    for column, style in styles.items():
        if old := page.column(column).get("style"):
            page.set_columns(column, column, style=enlarged(int(old), style))
    for number in (table.header_row, *table.rows):
        row = page.row(number)
        for column, cell in worksheet.by_column(row):
            if column in styles:
                style = games.HEADING if number == table.header_row else styles[column]
                change(cell, s=enlarged(int(cell.get("s", 0)), style))
        if row.get("customHeight") not in TRUE:  # With no height, Excel fits it to its text.
            change(row, ht=None)
        page.put_row(row)


def _enlarged(styles: Stylesheet, number: int, style: Style) -> int:
    """Return a cell format with today's size and indent, unless the player chose their own."""
    xf, (font, fill, border) = deepcopy((styles.item("cellXfs", number), styles.pieces(number)))
    for size in find_all(font, f"sz[@val='{old_formats.EARLY_FONT_SIZE}']"):
        change(size, val=style.size)
    for alignment in find_all(xf, "alignment[@horizontal='left']"):
        change(alignment, indent=int(alignment.get("indent", 0)) or style.indent or None)
    return styles.add_format(xf, styles.number_format(number), (font, fill, border))


def _add_column(book: Book, last_header: Cell, header: str) -> int:
    """Put a header on the first empty column after the last header, and return its number."""
    page, styles, (row, last) = book.sheet(NAME), Styles(book.styles), last_header
    used = page.filled_columns(row)
    column = next(column for column in count(last + 1) if column not in used)
    page.set_cells(row, {column: worksheet.cell((row, column), styles.of(games.HEADING), header)})
    width = max(draw_sheet.width(WIDTHS[header]), float(page.column(column).get("width", 0)))
    page.set_columns(column, column, width=width, customWidth=1, style=styles.of(STYLES[header]))

    for rules in page.all("conditionalFormatting")[::-1]:
        if "ROW()=RecordRow" in "".join(rules.itertext()):  # It highlights the current game.
            cells = address((row, column), (LAST_ROW, column))
            change(rules, sqref=f"{rules.get('sqref')} {cells}")
            break
    _widen_filter_and_table(book, (row, column), header)
    return column


def _widen_filter_and_table(book: Book, cell: Cell, header: str) -> None:
    """Extend a filter or a Table that ends next to a new column, so that a sort includes it."""
    page, (row, column) = book.sheet(NAME), cell
    if cells := page.settings("autoFilter").get("ref"):
        first, (bottom, right) = corners_of(cells)
        if right == column - 1:
            page.change("autoFilter", ref=address(first, (bottom, column)))
            book.define({("games", game_sheets.FILTER): reference(NAME, first, (bottom, column))})
    for cells, _ in excel_tables.listed(book, NAME):
        first, (bottom, right) = corners_of(cells)
        if (first[0], right) == (row, column - 1):
            excel_tables.resize(book, NAME, cells, address(first, (bottom, column)), header)
