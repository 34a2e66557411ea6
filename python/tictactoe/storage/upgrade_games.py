"""Upgrades an older Games sheet in place. Nothing that the player has put there moves."""

from collections.abc import Mapping
from copy import deepcopy
from functools import cache
from itertools import count

from tictactoe.builder import draw_sheet, game_sheets
from tictactoe.builder.styles import Styles
from tictactoe.match.records import HEADERS
from tictactoe.storage.games_head import GamesHead
from tictactoe.storage.migrations import Migration
from tictactoe.workbook.games.parser import GamesTable
from tictactoe.workbook.layout import games
from tictactoe.workbook.layout.palette import Style
from tictactoe.xlsx import excel_tables, worksheet
from tictactoe.xlsx.addresses import LAST_ROW, Cell, address, corners_of, reference
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.cell_io import whole
from tictactoe.xlsx.engine.file_document import FileDocument
from tictactoe.xlsx.markup import TRUE, change, find_all
from tictactoe.xlsx.stylesheet import Stylesheet

NAME = games.SHEET.name
WIDTHS = dict(games.COLUMNS)
STYLES = dict(zip(HEADERS, games.STYLES, strict=True))


def upgrade(document: FileDocument, table: GamesTable, steps: list[Migration]) -> None:
    """Give Games any new columns and, if it is of an older format, today's sizes and head."""
    book, columns = document.book, dict(table.columns)
    had = steps[0].columns if steps else 0
    had = had or whole(book.properties().get(game_sheets.COLUMNS_PROPERTY)) or len(HEADERS)
    if not steps and had == len(HEADERS):
        return
    _set_widths(book, table, next((step.widths for step in steps if step.widths), {}))
    _resize_text(book, table, next((step.font_sizes for step in steps if step.font_sizes), ()))
    for header in HEADERS[had:]:  # If an older column is missing, the player has removed it.
        if header not in columns:
            columns[header] = _add_column(book, (table.header_row, max(columns.values())), header)
    GamesHead(document, table._replace(columns=columns)).redraw()
    if not book.sheet(NAME).all("ignoredErrors"):  # Excel would repair two that overlap.
        new = draw_sheet.draw(games.SHEET, Styles(book.styles))
        book.sheet(NAME).put("ignoredErrors", *new.all("ignoredErrors"))
    document.forget()


def _set_widths(book: Book, table: GamesTable, old_widths: Mapping[str, int]) -> None:
    """Give today's width to each column that the player has not resized."""
    page = book.sheet(NAME)
    for header, column in table.columns.items():
        pixels = float(page.column(column).get("width", 0)) * worksheet.PIXELS_PER_CHARACTER
        if header in old_widths and abs(pixels - old_widths[header]) < 2:
            page.set_columns(column, column, width=draw_sheet.width(WIDTHS[header]))


def _resize_text(book: Book, table: GamesTable, old_sizes: tuple[int, ...]) -> None:
    """Give today's font size to the headers, the games, and the empty cells below them."""
    page = book.sheet(NAME)
    resized = cache(lambda number, style: _resized(book.styles, number, style, old_sizes))
    styles = {column: STYLES[header] for header, column in table.columns.items()}
    for column, style in styles.items():
        if old := page.column(column).get("style"):
            page.set_columns(column, column, style=resized(int(old), style))
    for number in (table.header_row, *table.rows):
        row = page.row(number)
        for column, cell in worksheet.by_column(row):
            if column in styles:
                style = games.HEADING if number == table.header_row else styles[column]
                change(cell, s=resized(int(cell.get("s", 0)), style))
        if row.get("customHeight") not in TRUE:  # With no height, Excel fits it to its text.
            change(row, ht=None)
        page.put_row(row)


def _resized(styles: Stylesheet, number: int, style: Style, old_sizes: tuple[int, ...]) -> int:
    """Return a cell format with today's size and indent, unless the player chose their own."""
    xf, (font, fill, border) = deepcopy((styles.item("cellXfs", number), styles.pieces(number)))
    for size in find_all(font, "sz"):
        if float(size.get("val", 0)) in old_sizes:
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
