"""Gives an older Games sheet what is new, and moves nothing of the player's."""

from itertools import count

from tictactoe.builder import draw_sheet, game_sheets
from tictactoe.builder.styles import Styles
from tictactoe.match.records import FIRST_RELEASED
from tictactoe.storage.file_document import FileDocument
from tictactoe.workbook.addresses import address, corners_of, reference
from tictactoe.workbook.games_parser import GamesTable
from tictactoe.workbook.layout import games
from tictactoe.workbook.layout.palette import HEADER
from tictactoe.xlsx import excel_tables, worksheet
from tictactoe.xlsx.markup import Element, find_all

NAME = games.SHEET.name


def upgrade(document: FileDocument, table: GamesTable) -> None:
    _renew_replay_board(document, table)
    # If one of the first columns is missing, the player has taken it out.
    for (header, width), style in list(zip(games.COLUMNS, games.STYLES, strict=True))[
        FIRST_RELEASED:
    ]:
        if header not in table.columns:
            column = _add_column(document, table, header)
            page, styles = document.book.sheet(NAME), Styles(document.book.styles)
            wide = max(draw_sheet.width(width), float(page.column(column).get("width", 0)))
            page.set_columns(column, column, width=wide, customWidth=1, style=styles.of(style))
    document.forget()


def _renew_replay_board(document: FileDocument, table: GamesTable) -> None:
    """Draw it at today's size, wherever the player has moved it to."""
    book, (top, left) = document.book, games.SHEET.cell(games.BOARD)
    page, styles = book.sheet(NAME), Styles(book.styles)
    above = (row for row in page.rows if 1 < row < table.header_row - games.SMALL + 1)
    found = (
        (row, c)
        for row in above
        for c, cell in page.cells(row).items()
        if _formula(cell).startswith("Small0&")
    )
    corner = next(found, None)
    if not corner or corner[1] == 1:
        return
    looks, texts, _ = draw_sheet.panel_cells(games.SHEET)
    for (row, column), formula in texts.items():
        place = row - top + corner[0], column - left + corner[1]
        there = page.cells(place[0]).get(place[1])
        if "Small" in formula and (there is None or len(there) == 0 or "Small" in _formula(there)):
            style = styles.of(looks[row, column])
            page.set_cells(place[0], {place[1]: worksheet.cell(place, style, formula, True)})
    for row in range(top - 1, top + games.SMALL):
        height = (games.SHEET.ys[row] - games.SHEET.ys[row - 1]) * worksheet.POINTS_PER_PIXEL
        page.set_row(row - top + corner[0], ht=height, customHeight=1)
    for column in range(corner[1], corner[1] + games.SMALL):
        if float(page.column(column).get("width", 0)) < draw_sheet.width(games.PITCH):
            page.set_columns(column, column, width=draw_sheet.width(games.PITCH), customWidth=1)
    shades = list(games.board_shades(corner))
    rules = page.all("conditionalFormatting")
    rules = [rule for rule in rules if rule.get("sqref") != shades[0].cells]
    priorities = [int(test.get("priority", 0)) for rule in rules for test in rule]
    ours = draw_sheet.conditional_formats(shades, styles, max(priorities, default=0) + 1)
    page.put("conditionalFormatting", *rules, *ours)


def _formula(cell: Element) -> str:
    return "".join(formula.text or "" for formula in find_all(cell, "f"))


def _add_column(document: FileDocument, table: GamesTable, header: str) -> int:
    """Head the first column to the right of ours that has nothing in it, and return it."""
    book, row = document.book, table.header_row
    page = book.sheet(NAME)
    below = (page.cells(number) for number in page.rows if number >= row)
    used = {column for cells in below for column, cell in cells.items() if len(cell)}
    column = next(c for c in count(max(table.columns.values()) + 1) if c not in used)
    page.set_cells(
        row, {column: worksheet.cell((row, column), Styles(book.styles).of(HEADER), header)}
    )
    document.forget()

    # A filter or a Table that ends beside it takes it in, or a sort would leave it behind.
    if ranges := page.settings("autoFilter").get("ref"):
        first, (bottom, right) = corners_of(ranges)
        if right == column - 1:
            page.change("autoFilter", ref=address(first, (bottom, column)))
            book.define({("games", game_sheets.FILTER): reference(NAME, first, (bottom, column))})
    for ranges, _ in excel_tables.listed(book, NAME):
        first, (bottom, right) = corners_of(ranges)
        if (first[0], right) == (row, column - 1):
            excel_tables.resize(book, NAME, ranges, address(first, (bottom, column)), header)
    return column
