"""A workbook file in memory that takes and refuses values as Excel does. It never calculates."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime, time
from typing import Any

from openpyxl.utils.datetime import from_excel, to_excel

from tictactoe.xlsx import excel_tables, move_rows, worksheet
from tictactoe.xlsx.addresses import LAST_ROW, Cell, address, overlap
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.cell_io import WIDEST, Block, CellValue, as_raw
from tictactoe.xlsx.cell_values import ValueReader
from tictactoe.xlsx.formulas import Shift
from tictactoe.xlsx.markup import TRUE, find, find_all

TEXT_FORMAT, DAY_FORMAT, DATE_FORMAT = "@", "yyyy-mm-dd", "yyyy-mm-dd hh:mm"


class FileDocument:
    """The Document of the headless host. It reads only the first WIDEST columns of a sheet."""

    def __init__(self, book: Book) -> None:
        self.book, self.reader = book, ValueReader(book)
        self.macros: dict[str, Callable[..., None]] = {}
        """The Python function that stands in for each macro."""
        self.unprotected: list[str] = []
        """The sheets that the VBA would have unprotected."""
        self._lines: dict[str, dict[int, list[CellValue]]] = {}

    def lines(self, sheet: str) -> dict[int, list[CellValue]]:
        """Return the values of each row that has any, by row number."""
        part = self.book.part_of(sheet)
        if part not in self._lines:
            self._lines[part] = self.reader.lines(self.book.sheet(sheet), WIDEST)
        return self._lines[part]

    def forget(self) -> None:
        """Drop the cached values. Call this after changing a sheet's XML directly."""
        self._lines.clear()

    def is_protected(self, sheet: str) -> bool:
        is_set = self.book.sheet(sheet).settings("sheetProtection").get("sheet")
        return is_set in TRUE and sheet.casefold() not in map(str.casefold, self.unprotected)

    def check_unlocked(self, sheet: str, cells: Iterable[Cell]) -> None:
        """Raise PermissionError if the sheet is protected and any of these cells is locked."""
        if self.is_protected(sheet):
            for cell in cells:
                if self.book.styles.is_locked(self.book.sheet(sheet).style_of(cell)):
                    raise PermissionError(f"{sheet}!{address(cell)} is locked")

    def put(self, sheet: str, row: int, raws: Mapping[int, CellValue]) -> None:
        """Enter values in one row, by column, even if it is locked. Equal cells are left alone."""
        page, line = self.book.sheet(sheet), self.lines(sheet).get(row, [])
        line = line + [None] * (max(raws) - len(line))
        if not page.has_formula(row):
            raws = {c: raw for c, raw in raws.items() if not _changes_nothing(raw, line[c - 1])}
        if not raws:
            return
        old, new = page.cells(row), {}
        for column, raw in raws.items():
            style = page.style_at(row, column, old.get(column))
            new[column], line[column - 1] = self._new_cell((row, column), style, raw)
            if column in old and find(old[column], "f") is not None:
                self.book.forget_calculation_order()
        page.set_cells(row, new)
        self.lines(sheet)[row] = line

    def _new_cell(self, cell: Cell, style: int, raw: CellValue) -> tuple[str, CellValue]:
        """Return the XML of a cell in which `raw` is entered, and the value that it then has."""
        styles = self.book.styles
        is_text = styles.number_format(style) == TEXT_FORMAT
        if is_formula(raw) and not is_text:
            return worksheet.cell(cell, style, str(raw), is_formula=True), None
        value = _parsed(raw, is_text) if isinstance(raw, str) else raw
        if isinstance(value, datetime):
            if not styles.is_date(style):
                code = DAY_FORMAT if value.time() == time() else DATE_FORMAT
                style = styles.copy(styles, style, code)
            return worksheet.cell(cell, style, to_excel(value, self.reader.epoch)), value
        shown = self.reader.number(value, style) if isinstance(value, float) else value
        return worksheet.cell(cell, style, value), shown

    # The methods below are the ones that the xlwings engine calls.

    def sheet_names(self) -> list[str]:
        return self.book.sheet_names()

    def last_used(self, sheet: str) -> Cell:
        """Return the last row that has a value or a formula, and the last column with a value."""
        lines, formula_rows = self.lines(sheet), self.book.sheet(sheet).rows_with_formulas()
        return max([1, *lines, *formula_rows]), max(map(len, lines.values()), default=1)

    def next_used(self, sheet: str, cell: Cell) -> int:
        """Return the row of the next value below a cell, or else the sheet's last row."""
        lines, (top, column) = self.lines(sheet), cell
        below = (row for row, line in lines.items() if row > top and any(line[column - 1 : column]))
        return min(below, default=LAST_ROW)

    def read(self, sheet: str, first: Cell, last: Cell) -> Block:
        """Return the values of a range. A formula gives the result that the file has stored."""
        (top, left), (bottom, right), lines = first, last, self.lines(sheet)
        rows = (lines.get(row, [])[left - 1 : right] for row in range(top, bottom + 1))
        return [row + [None] * (right + 1 - left - len(row)) for row in rows]

    def formulas(self, sheet: str, first: Cell, last: Cell) -> Block:
        """Return the values of a range, with each formula's text. An array formula is in { }."""
        page, block = self.book.sheet(sheet), self.read(sheet, first, last)
        for row in filter(page.has_formula, range(first[0], last[0] + 1)):
            for column, cell in page.cells(row).items():
                for formula in find_all(cell, "f") if first[1] <= column <= last[1] else ():
                    typed = f"={formula.text or ''}"
                    shown = f"{{{typed}}}" if formula.get("t") == "array" else typed
                    block[row - first[0]][column - first[1]] = shown
        return block

    def write(self, sheet: str, first: Cell, rows: Sequence[Sequence[CellValue]]) -> None:
        """Enter a block of values, unless any of its cells is locked."""
        by_row = {row: dict(enumerate(raws, first[1])) for row, raws in enumerate(rows, first[0])}
        self.check_unlocked(sheet, ((row, column) for row in by_row for column in by_row[row]))
        for row, raws in by_row.items():
            self.put(sheet, row, raws)

    def shift_rows(self, sheet: str, at: int, by: int) -> None:
        """Insert `by` rows before row `at`. If `by` is negative, delete that many from there."""
        if self.is_protected(sheet):
            raise PermissionError(f"{sheet} is protected")
        shift, lines = Shift(sheet, at, by), self.lines(sheet)
        move_rows.move(self.book, shift)
        self._lines[self.book.part_of(sheet)] = {
            shift.row(row): line for row, line in lines.items() if shift.keeps(row)
        }

    def has_merged_cells(self, sheet: str, first: Cell, last: Cell) -> bool:
        return any(overlap((first, last), merge) for merge in self.book.sheet(sheet).merges())

    def tables(self, sheet: str) -> list[tuple[str, bool]]:
        """Return each Table's address, and whether it has a row of totals."""
        return excel_tables.listed(self.book, sheet)

    def resize_table(self, sheet: str, old: str, new: str) -> None:
        """Give a Table a new address, and fill its calculated columns in the last row."""
        for (row, column), formula in excel_tables.resize(self.book, sheet, old, new).items():
            if self.formulas(sheet, (row, column), (row, column)) == [[None]]:
                self.put(sheet, row, {column: formula})

    def run(self, macro: str, arguments: Sequence[Any]) -> None:
        if macro not in self.macros:
            raise LookupError(f"Cannot run the macro {macro}")
        self.macros[macro](*arguments)


def is_formula(raw: object) -> bool:
    return isinstance(raw, str) and raw.startswith("=") and raw != "="


def _changes_nothing(raw: CellValue, old: CellValue) -> bool:
    """Return whether entering `raw` in a cell that holds `old` is sure to leave it the same."""
    is_boolean = isinstance(raw, bool) or isinstance(old, bool)  # In Python, True equals 1.0.
    return raw is old if is_boolean else raw == as_raw(old)


def _parsed(raw: str, is_text: bool) -> CellValue:
    """Return what Excel, in US English, makes of a string. A Text cell takes it as it is."""
    if raw.startswith("'") or is_text or not raw:
        return raw.removeprefix("'") or None
    with suppress(ValueError):
        return datetime.strptime(raw, "%Y-%m-%d %H:%M:%S")
    # `as_raw` writes only the forms above, so the game never waits for this import.
    from pyopenvba.apps.excel._typing import is_date_format, typed_text

    typed = typed_text(raw)
    if not isinstance(typed.value, float):
        return typed.value if isinstance(typed.value, bool) else raw
    return from_excel(typed.value) if is_date_format(typed.number_format or "") else typed.value
