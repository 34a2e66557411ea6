"""Draws today's head on an older Games sheet, around whatever the player has put there."""

import re
from functools import cache, partial
from itertools import count, pairwise

from tictactoe.builder import draw_sheet, game_sheets
from tictactoe.builder.styles import Styles
from tictactoe.workbook.games.parser import GamesTable
from tictactoe.workbook.layout import colouring, games, page
from tictactoe.workbook.layout.palette import BACKDROP, BAND, PAGE, Style
from tictactoe.workbook.layout.pieces import Box, ConditionalFormat, Panel, Sheet, cells_in
from tictactoe.xlsx import formulas, worksheet
from tictactoe.xlsx.addresses import Cell, address, reference
from tictactoe.xlsx.engine.file_document import FileDocument
from tictactoe.xlsx.fills import fill_of
from tictactoe.xlsx.markup import find_all, remove
from tictactoe.xlsx.worksheet import PIXELS_PER_CHARACTER, POINTS_PER_PIXEL

NAME = games.SHEET.name
STYLES, TEXTS = games.SHEET.styles, games.SHEET.texts
"""The style and the text of each cell of the head, in a new workbook."""
RECORD_TEXT = '=RecordText&""'
"""The formula that describes the current game. Every format has it, so it locates the head."""
BOARD_FORMULA = re.compile(r'=(IF\()?Small\d+&""')
"""The start of each formula of the small board and its labels, in every format."""

# Where things are in a new workbook.
BOARD_CORNER = games.SHEET.cell(games.BOARD)
BOX_CELL = games.SHEET.named[games.SHEET.command]
[RECORD_TEXT_CELL] = [cell for cell, text in TEXTS.items() if text == RECORD_TEXT]
TITLE_CELL = RECORD_TEXT_CELL[0] - 1, RECORD_TEXT_CELL[1]

OLD_HINTS = (
    "Press a button, or type its word in the box, and Enter.",
    "Click a button, or type its name in the box on the left and press Enter.",
)
OLD_SIZES = (8, 10, 20, 24, 26, 40)
"""The pixels that older formats gave to the rows of the head and to the small board's columns."""

PLAIN_FILLS = ("", PAGE)
BAND_FILLS = (BAND.fill,)


class GamesHead:
    """The rows of Games above its headers. The player may have moved or deleted any part."""

    def __init__(self, document: FileDocument, table: GamesTable) -> None:
        self._document, self._table = document, table
        self._page, self._styles = document.book.sheet(NAME), Styles(document.book.styles)
        self._fill_of = cache(partial(fill_of, document.book))
        self._drawn: dict[Cell, Style] = {}
        self._formulas = {
            (row, column): f"={formula.text}"
            for row in self._page.rows
            if row < table.header_row
            for column, cell in self._page.cells(row).items()
            for formula in find_all(cell, "f")
        }

    def redraw(self) -> None:
        """Replace the small board, the title band, the command box and their colours."""
        self._remove_formats(r"ColourPick=\d+")
        for view in self._page.listed("sheetViews"):
            view.set("showRowColHeaders", "0")
        formats = []
        if record_text := self._find(RECORD_TEXT):
            formats = self._redraw_around(record_text)
        if box := game_sheets.box_on_games(self._document.book):
            self._draw_box(box)
        else:
            self.add_box()
        self._add_formats([*formats, *self._theme_formats()])

    def add_box(self) -> bool:
        """Add the command box, and return whether there was room for it."""
        row = BOX_CELL[0] + self._table.header_row - games.SHEET.last_cell[0]
        column = BOX_CELL[1]
        if record_text := self._find(RECORD_TEXT):
            row, column = record_text[0] + BOX_CELL[0] - RECORD_TEXT_CELL[0], record_text[1]
        choices = (row, column), (row - 1, column), (row, 1), (row - 1, 1)
        box = next(filter(self._is_free, choices), None)
        if box:
            self._draw_box(box)
        return bool(box)

    def _draw_box(self, box: Cell) -> None:
        """Draw the command box in that cell."""
        self._draw(box, STYLES[BOX_CELL])
        validations = self._page.listed("dataValidations")
        others = [rule for rule in validations if rule.get("sqref") != address(box)]
        if not any(formulas.covers(rule.attrib["sqref"], box) for rule in others):
            self._page.put_list("dataValidations", [*others, draw_sheet.command_validation(box)])
        self._document.book.define({("", games.SHEET.command): reference(NAME, box, box)})

    def _redraw_around(self, record_text: Cell) -> list[ConditionalFormat]:
        """Draw the rows of the head again, from where the current game is described."""
        top, column = record_text
        for cell in cells_in((1, 1), (self._table.header_row - 1, column + 2)):
            if self._value(cell) in OLD_HINTS:
                self._draw(cell, BACKDROP)
        self._draw(record_text, STYLES[RECORD_TEXT_CELL], RECORD_TEXT)
        for row, (upper, lower) in enumerate(
            pairwise(games.SHEET.ys[:-1]), top - BOARD_CORNER[0] + 1
        ):
            height = float(self._page.row(row).get("ht", 0)) / POINTS_PER_PIXEL
            if 0 < row < self._table.header_row and round(height) in OLD_SIZES:
                self._page.set_row(row, ht=(lower - upper) * POINTS_PER_PIXEL, customHeight=1)

        title, old = (top - 1, column), self._find(TEXTS[BOARD_CORNER])
        if not old or top + games.SMALL > self._table.header_row:
            return self._draw_band(title, right=max(self._table.columns.values()))
        for cell, formula in self._formulas.items():
            if BOARD_FORMULA.match(formula):
                self._draw(cell, BACKDROP)
        left = self._board_column(old[1])
        return self._draw_band(title, left + games.SMALL - 1) + self._draw_board(old, (top, left))

    def _draw_board(self, old: Cell, corner: Cell) -> list[ConditionalFormat]:
        """Draw the small board at that corner instead of the old one, and return its formats."""
        # Format 1 coloured the board by its own cells, and later formats by ReplayPaint.
        self._remove_formats(rf'{address(old)}="[XO·]"|.*\bReplayPaint\b.*')
        for (row, column), formula in TEXTS.items():
            cell = row - BOARD_CORNER[0] + corner[0], column - BOARD_CORNER[1] + corner[1]
            if BOARD_FORMULA.match(formula) and self._is_free(cell, PLAIN_FILLS + BAND_FILLS):
                self._draw(cell, STYLES[row, column], formula)
        for column in range(corner[1], corner[1] + games.SMALL):
            pixels = round(float(self._page.column(column).get("width", 0)) * PIXELS_PER_CHARACTER)
            if pixels < games.PITCH or pixels in OLD_SIZES:
                self._page.set_columns(
                    column, column, width=draw_sheet.width(games.PITCH), customWidth=1
                )
        return list(games.board_formats(corner))

    def _board_column(self, old: int) -> int:
        """Return the board's first column. It moves only if the table has grown under it."""

        def board_columns(left: int) -> set[int]:
            return set(range(left, left + games.SMALL))

        if board_columns(old).isdisjoint(self._table.columns.values()):
            return old
        used = self._page.filled_columns()
        beyond = count(max(self._table.columns.values()) + 1)
        return next(left for left in beyond if board_columns(left).isdisjoint(used))

    def _draw_band(self, title: Cell, right: int) -> list[ConditionalFormat]:
        """Draw the dark band, unless it would hide any text of the player's. Return its formats."""
        if title[0] < 2 or self._value(title) != TEXTS[TITLE_CELL]:
            return []
        band = cells_in((title[0] - 1, 1), (title[0], right))
        rest = [(row, column) for row, _ in (band[0], title) for column in self._page.cells(row)]
        if not all(self._is_free(c, PLAIN_FILLS + BAND_FILLS) for c in {*band, *rest} - {title}):
            return []
        for cell in (*band, *rest):
            self._draw(cell, BAND)
        self._draw(title, STYLES[TITLE_CELL], TEXTS[TITLE_CELL])
        for row in (title[0] - 1, title[0]):
            self._page.set_row(row, s=self._styles.of(BAND), customFormat=1)
        last = max(column for _, column in (*band, *rest))
        return list(page.band_formats(title[0] - 1, (title[0], last)))

    def _theme_formats(self) -> list[ConditionalFormat]:
        """Return the formats that apply the chosen theme to the cells that have our colours."""
        last = self._table.header_row
        styles = dict(self._drawn)
        for row in filter(lambda row: row <= last, self._page.rows):
            for column in self._page.cells(row):
                if self._fill((row, column)) in BAND_FILLS:
                    styles[row, column] = BAND
        cells = cells_in((1, 1), (last, max((column for _, column in styles), default=1)))
        panels = [Panel(Box(c - 1, r - 1, 1, 1), styles.get((r, c), BACKDROP)) for r, c in cells]
        return list(colouring.themed(Sheet(NAME, panels)))

    def _remove_formats(self, formula_pattern: str) -> None:
        """Remove the conditional formats that lie within the head and have such a formula."""
        for rules in self._page.all("conditionalFormatting"):
            rows, _ = formulas.bounds(rules.attrib["sqref"])
            if rows[-1] <= self._table.header_row:
                for rule in list(rules):
                    if re.fullmatch(formula_pattern, rule.findtext("{*}formula", "")):
                        remove(rule)
            if len(rules) == 0:
                remove(rules)

    def _add_formats(self, formats: list[ConditionalFormat]) -> None:
        """Add conditional formats, with a lower priority than those that the sheet has."""
        old = self._page.all("conditionalFormatting")
        last = max((int(rule.get("priority", 0)) for rules in old for rule in rules), default=0)
        new = draw_sheet.conditional_formats(formats, self._styles, last + 1)
        self._page.put("conditionalFormatting", *old, *new)

    def _find(self, formula: str) -> Cell | None:
        return next((cell for cell, found in self._formulas.items() if found == formula), None)

    def _value(self, cell: Cell) -> object:
        return self._document.read(NAME, cell, cell)[0][0]

    def _is_free(self, cell: Cell, fills: tuple[str, ...] = PLAIN_FILLS) -> bool:
        """Return whether a cell of the head has no content, other fill, merge or validation."""
        row, column = cell
        if not (0 < row < self._table.header_row and column > 0):
            return False
        is_empty = len(self._page.cells(row).get(column, ())) == 0
        claims = self._page.listed("mergeCells") + self._page.listed("dataValidations")
        is_claimed = any(formulas.covers(c.get("ref") or c.get("sqref", ""), cell) for c in claims)
        return is_empty and self._fill(cell) in fills and not is_claimed

    def _fill(self, cell: Cell) -> str:
        """Return a cell's colour as RRGGBB, or "" if it has none."""
        return bytes(self._fill_of(self._page.style_of(cell)) or ()).hex().upper()

    def _draw(self, cell: Cell, style: Style, text: str = "") -> None:
        xml = worksheet.cell(cell, self._styles.of(style), text, text.startswith("="))
        self._page.set_cells(cell[0], {cell[1]: xml})
        self._drawn[cell] = style
