"""Builds a new workbook, and writes the game's own sheets again in an existing one.

Games belongs to the player, so `draw_games` draws it only once. `write_sheets` replaces every
other sheet of the game, and is also how an older or a damaged workbook is upgraded.
"""

import hashlib
import io
from collections.abc import Iterable
from datetime import datetime
from functools import cache
from itertools import zip_longest
from zipfile import ZipFile

import openpyxl
from openpyxl.writer.excel import ExcelWriter

from tictactoe.builder import vba
from tictactoe.builder.charts import place_charts
from tictactoe.builder.draw_sheet import draw, draw_table, show_values
from tictactoe.builder.place_shapes import place_shapes
from tictactoe.builder.styles import Styles
from tictactoe.match.effects import Orders
from tictactoe.match.match_state import Match
from tictactoe.workbook import render
from tictactoe.workbook.games.parser import NO_TABLE, GamesTable
from tictactoe.workbook.layout import FORMAT, boards, conf, games, play, state
from tictactoe.workbook.layout.names import defined_names
from tictactoe.workbook.layout.pieces import Sheet
from tictactoe.workbook.layout.sheets import KEYS, SHEET_NAMES, VISIBLE
from tictactoe.workbook.render import Picture
from tictactoe.workbook.state import codec
from tictactoe.workbook.state.codec import Values
from tictactoe.xlsx import formulas
from tictactoe.xlsx.addresses import Cell, address, corners_of, reference
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.cell_io import Block, text
from tictactoe.xlsx.markup import change, find_all, fragment
from tictactoe.xlsx.worksheet import Worksheet

FORMAT_PROPERTY, BUILD_PROPERTY = "TicTacToeFormat", "TicTacToeBuild"
COLUMNS_PROPERTY = "TicTacToeColumns"
"""How many columns the game has given Games, so that a later version adds only its new ones."""
FILTER = "_xlnm._FilterDatabase"
MACRO_ENABLED = "application/vnd.ms-excel.sheet.macroEnabled.main+xml"
DEFAULT_FONT = '<font><sz val="11"/><name val="Calibri"/><family val="2"/></font>'
"""It has no `scheme`, which would let Excel in another language change the column widths."""
CREATED = datetime(2026, 1, 1)
"""A fixed date, so that two builds give the same bytes."""


def new_book() -> Book:
    """Build the whole workbook, with no games played."""
    book = Book(bare())
    draw_games(book)
    write_sheets(book, Match(), NO_TABLE, {})
    vba.install(book, vba.project(bare()))
    return book


def write_sheets(book: Book, match: Match, table: GamesTable, kept: Values) -> None:
    """Replace each of the game's sheets but Games, so that it shows the match.

    `kept` has the values that State and xlwings.conf held before, by key.
    """
    pictures = {sheet: render.picture(sheet.name, match, table.games) for sheet in VISIBLE}
    values = _values_for_state(match, kept, pictures)
    _write_visible_sheets(book, pictures, values)
    _write_hidden_sheets(book, match, values)
    show_board(book, match.shown.rules)
    _place_all_shapes(book, table, values, match.players)
    _define_names(book, old_keys=kept)
    book.open_on(text(values.get("FirstSheet")) or VISIBLE[0].name)
    _link_to_vba(book)
    book.forget_calculation_order()
    book.set_property(FORMAT_PROPERTY, FORMAT)
    book.set_property(COLUMNS_PROPERTY, len(games.STYLES))
    book.set_property(BUILD_PROPERTY, build_stamp())


def _values_for_state(match: Match, kept: Values, pictures: dict[Sheet, Picture]) -> Values:
    """Return the old values, updated with the match, no orders, and what each sheet shows."""
    values = {**kept, "StateFormat": FORMAT, "MacrosOn": 0, "PressedRow": 0, "PressedColumn": 0}
    if not codec.choice(values, "Colour"):
        values[state.PICKS["Colour"]] = 1
    values |= codec.encode(match) | codec.encode_orders(Orders())
    for sheet, picture in pictures.items():
        values |= picture.values
        values[f"{sheet.name}Height"] = len(picture.table[1]) if picture.table else 0
    return values


def _write_visible_sheets(book: Book, pictures: dict[Sheet, Picture], values: Values) -> None:
    styles = Styles(book.styles)
    for sheet, picture in pictures.items():
        if sheet is not games.SHEET:
            page = draw(sheet, styles)
            show_values(page, sheet, values)
            for box in sheet.named.keys() & state.NAME_COPIES.keys():
                draw_table(page, sheet.named[box], [[values[state.NAME_COPIES[box]]]])
            if picture.table:
                draw_table(page, *picture.table)
            _replace_sheet(book, sheet.name, page)


def _state_rows(values: Values, match: Match) -> Block:
    """Lay out the keys, their values, an empty log, and the controls' lists."""
    columns = [KEYS, [values.get(key) for key in KEYS], (), *codec.lists(match.players).values()]
    return [list(row) for row in zip_longest(*columns)]


def _write_hidden_sheets(book: Book, match: Match, values: Values) -> None:
    """Write State and xlwings.conf. The paths to this computer's Python are kept."""
    paths = {key: text(values[key]) for key in conf.PER_COMPUTER if key in values}
    rows_by_sheet: dict[str, Block] = {
        state.NAME: _state_rows(values, match),
        conf.NAME: [[key, value] for key, value in (conf.SETTINGS | paths).items()],
    }
    for name, rows in rows_by_sheet.items():
        draw_table(page := Worksheet(), (1, 1), rows)
        _replace_sheet(book, name, page)
        change(book.tabs[name.casefold()], state="hidden")


def _replace_sheet(book: Book, name: str, page: Worksheet) -> None:
    """Put the page in place of the old sheet. The player's drawings and pivot tables stay."""
    if name not in book:
        book.add_sheet(name, SHEET_NAMES.index(name))
    page.put("drawing", *book.sheet(name).all("drawing"))
    part = book.part_of(name)
    for relation in book.package.relations(part):
        if relation.kind not in ("drawing", "pivotTable"):
            book.package.remove(part, relation)
    book.replace_sheet(name, page)


def show_board(book: Book, rules: str) -> None:
    """Hide the columns of every board on Play, except the one for those rules."""
    page, shown = book.sheet(play.SHEET.name), boards.board_for(rules)
    for board in boards.ALL_BOARDS:
        (_, first), (_, last) = play.SHEET.corners(board.frame)
        page.set_columns(first, last, hidden=board != shown)


def _place_all_shapes(
    book: Book, table: GamesTable, values: Values, players: tuple[str, ...]
) -> None:
    for part in book.package.names:  # A program that drops controls may leave their parts behind.
        if part.startswith(("xl/ctrlProps/", "xl/drawings/vml")):
            book.package.drop_if_unused(part)
    for sheet in VISIBLE:
        if sheet.name in book:
            rows_above = _rows_inserted_on_games(book, table) if sheet is games.SHEET else 0
            place_shapes(book, sheet, values, players, rows_above)
            place_charts(book, sheet, values)


def _rows_inserted_on_games(book: Book, table: GamesTable) -> int:
    """Count the rows that the player has inserted above both the command box and the headers."""
    box = box_on_games(book)
    if box is None:
        return 0
    box_moved = box[0] - games.SHEET.named[games.SHEET.command][0]
    headers_moved = table.header_row - games.SHEET.last_cell[0]
    return max(min(box_moved, headers_moved), 0)


def box_on_games(book: Book) -> Cell | None:
    """Return the cell of the command box on Games, or None if the player has deleted it."""
    formula = book.names().get(("", games.SHEET.command), "")
    return corners_of(formula.rpartition("!")[2])[0] if formulas.sheet_of(formula) else None


def _define_names(book: Book, old_keys: Iterable[str]) -> None:
    """Define today's names, after removing those of State's keys, which differ between formats."""
    book.define({("", key): "" for key in old_keys})
    book.define({("", name): reference(*place) for name, place in fixed_names().items()})


def fixed_names() -> dict[str, tuple[str, Cell, Cell]]:
    """Return all our defined names but that of the box on Games, which the player can move."""
    return {name: place for name, place in defined_names().items() if name != games.SHEET.command}


def _link_to_vba(book: Book) -> None:
    """Mark the file as macro-enabled, and give its sheets the code names of their VBA modules."""
    book.package.set_type(book.part, MACRO_ENABLED)
    book.outline.change("workbookPr", codeName=vba.WORKBOOK_CODE_NAME)
    for name, code_name in vba.CODE_NAMES.items():
        if name in book:
            page = book.sheet(name)
            page.change("sheetPr", codeName=code_name)
            for view in page.listed("sheetViews"):
                change(view, tabSelected=None)


def draw_games(book: Book) -> None:
    """Replace Games with a sheet that has the buttons' area and the headers, and no games."""
    name, header_row = games.SHEET.name, games.SHEET.last_cell[0]
    page = draw(games.SHEET, Styles(book.styles))
    book.replace_sheet(name, page)
    headers = (header_row, 1), (header_row, len(games.STYLES))
    page.change("autoFilter", ref=address(*headers))
    box = games.SHEET.named[games.SHEET.command]
    book.define({("games", "_xlnm.Print_Titles"): f"{name}!${header_row}:${header_row}"})
    book.define({("", games.SHEET.command): reference(name, box, box)})
    book.define({("games", FILTER): reference(name, *headers)})


@cache
def bare() -> bytes:
    """Return a workbook with our sheets, all empty. openpyxl supplies the parts every file has."""
    blank, written = openpyxl.Workbook(), io.BytesIO()
    del blank[blank.sheetnames[0]]
    for name in SHEET_NAMES:
        blank.create_sheet(name)
    blank.properties.title = blank.properties.creator = "Tic-Tac-Toe for Excel"
    blank.properties.created = blank.properties.modified = CREATED
    ExcelWriter(blank, ZipFile(written, "w")).save()  # Unlike blank.save, this keeps the date.
    book = Book(written.getvalue())
    [fonts] = find_all(book.package.tree("xl/styles.xml"), "fonts")
    fonts[0] = fragment(DEFAULT_FONT)
    book.package.remove_kinds(book.part, "sharedStrings")
    _link_to_vba(book)
    return book.content()


@cache
def build_stamp() -> str:
    """Return a hash of the layout and the VBA, by which a workbook of another build is noticed."""
    sheets = [
        (
            sheet.name,
            sheet.panels,
            sheet.controls,
            sheet.shapes,
            sheet.charts,
            [*sheet.conditional_formats(sheet)],
        )
        for sheet in VISIBLE
    ]
    design = (sheets, KEYS, state.LISTS, conf.SETTINGS, vba.sources())
    return hashlib.sha256(repr(design).encode()).hexdigest()[:16]
