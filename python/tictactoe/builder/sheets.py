"""Draws the layout's sheets into an openpyxl workbook."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cache
from itertools import pairwise, product

from openpyxl import Workbook
from openpyxl.styles.cell_style import StyleArray
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from tictactoe.builder import styles
from tictactoe.workbook.addresses import Cell, address, letters
from tictactoe.workbook.cell_io import Value
from tictactoe.workbook.layout import boards, conf, games, play, state
from tictactoe.workbook.layout.palette import BACKDROP, Style
from tictactoe.workbook.layout.pieces import PARKING, Sheet
from tictactoe.workbook.layout.sheets import VISIBLE
from tictactoe.workbook.layout.state import SHEET_NAMES

PIXELS_PER_CHARACTER = 7
POINTS_PER_PIXEL = 0.75
LAST_COLUMN = 16384


def draw(book: Workbook, names: Iterable[str]) -> None:
    """Make those sheets of ours anew and empty, each in the place of any older one."""
    for name in names:
        place = book.sheetnames.index(name) if name in book else SHEET_NAMES.index(name)
        if name in book:
            del book[name]
        page = book.create_sheet(name, place)
        if sheet := next((sheet for sheet in VISIBLE if sheet.name == name), None):
            _draw(page, sheet)
        else:
            page.sheet_state = "hidden"
    for name, (title, first, last) in defined_names().items():
        book.defined_names[name] = DefinedName(name, attr_text=reference(title, first, last))


@cache
def defined_names() -> dict[str, tuple[str, Cell, Cell]]:
    sheet = play.SHEET
    cells = {
        **{name: (sheet.name, cell) for name, cell in sheet.named.items()},
        "Parking": (sheet.name, sheet.cell(PARKING.box)),
        **{key: (state.NAME, (row, state.VALUE_COLUMN)) for key, row in state.ROWS.items()},
        **{key.replace(" ", "_"): (conf.NAME, conf.cell(key)) for key in conf.PER_COMPUTER},
    }
    boxes = {board.name: board.frame for board in boards.ALL_BOARDS} | {"Boards": boards.BOARDS}
    return {name: (title, cell, cell) for name, (title, cell) in cells.items()} | {
        name: (sheet.name, *sheet.corners(box)) for name, box in boxes.items()
    }


def reference(title: str, first: Cell, last: Cell) -> str:
    corners = [f"${letters(column)}${row}" for row, column in dict.fromkeys((first, last))]
    return f"{title if title.isalpha() else repr(title)}!{':'.join(corners)}"


def put(page: Worksheet, first: Cell, rows: Sequence[Sequence[Value]]) -> None:
    """Write values as they are: openpyxl would take text that begins with = for a formula."""
    for row, values in enumerate(rows, first[0]):
        for column, value in enumerate(values, first[1]):
            cell = page.cell(row, column)
            cell.value = None if value == "" else value
            if value and isinstance(value, str):
                cell.data_type = "s"
            if not cell.has_style and (inherited := page.column_dimensions.get(letters(column))):
                cell._style = copy(inherited._style)


def show_board(book: Workbook, name: str) -> None:
    for board in boards.ALL_BOARDS:
        (_, first), (_, last) = play.SHEET.corners(board.frame)
        for column in range(first, last + 1):
            book[play.SHEET.name].column_dimensions[letters(column)].hidden = board.name != name


def _draw(page: Worksheet, sheet: Sheet) -> None:
    table = sheet.columns
    for column, (left, right) in enumerate(pairwise(sheet.xs), 1):
        page.column_dimensions[letters(column)].width = (right - left) / PIXELS_PER_CHARACTER
    for row, (top, bottom) in enumerate(pairwise(sheet.ys), 1):
        page.row_dimensions[row].height = (bottom - top) * POINTS_PER_PIXEL
    if table:
        _make_table(page, sheet, table)
    else:
        _make_screen(page, sheet)
    _fill(page, sheet)
    for shade in sheet.shades(sheet):
        page.conditional_formatting.add(shade.cells, styles.rule(shade))
    page.sheet_view.showGridLines = False
    page.protection.sheet = page.protection.objects = sheet.protected
    page.page_setup.orientation = "landscape"
    page.page_setup.fitToHeight = 0
    page.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)


def _make_screen(page: Worksheet, sheet: Sheet) -> None:
    """No headings, and the backdrop goes on to the end of the sheet."""
    page.sheet_view.showRowColHeaders = False
    rest = page.column_dimensions[letters(len(sheet.xs))]
    rest.min, rest.max = len(sheet.xs), LAST_COLUMN
    for column in page.column_dimensions.values():
        styles.apply(BACKDROP, column)


def _make_table(page: Worksheet, sheet: Sheet, columns: Sequence[Style]) -> None:
    header = sheet.last_cell[0]
    for column, style in enumerate(columns, 1):
        styles.apply(style, page.column_dimensions[letters(column)])
    for row in range(1, header + 1):
        styles.apply(BACKDROP, page.row_dimensions[row])
    page.freeze_panes = address((header + 1, 1))
    page.print_title_rows = f"{header}:{header}"
    if sheet is games.SHEET:
        page.auto_filter.ref = address((header, 1), (header, len(columns)))


def _fill(page: Worksheet, sheet: Sheet) -> None:
    """Style every cell by the last panel that covers it, and merge those that hold something."""
    everywhere = product(*(range(1, last + 1) for last in sheet.last_cell))
    looks = dict.fromkeys(everywhere, BACKDROP)
    for panel in sheet.panels:
        first, last = sheet.corners(panel.box)
        covered = product(range(first[0], last[0] + 1), range(first[1], last[1] + 1))
        looks |= dict.fromkeys(covered, panel.style)
        if panel.text or panel.name:
            page.cell(*first).value = panel.text or None
            if first != last:
                page.merged_cells.add(address(first, last))
    known: dict[Style, StyleArray] = {}  # openpyxl takes long to look a style up.
    for place, style in looks.items():
        cell = page.cell(*place)
        if style not in known:
            styles.apply(style, cell)
            known[style] = cell._style
        cell._style = copy(known[style])
