"""The Document of `open_book`: what is read from it is what Excel would give, or an error."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import cache, partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from pyopenvba.apps.excel._typing import is_date_format
from pyopenvba.formula import number_text
from pyopenvba.formula._calc.values import Area, Scalar

from tictactoe.xlsx import CellValue, formats
from tictactoe.xlsx.addresses import Cell, address
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.calculation import entry
from tictactoe.xlsx.calculation.calculator import Calculator
from tictactoe.xlsx.calculation.grid import Formula, Grid, Place, area_of
from tictactoe.xlsx.cell_io import Block, text
from tictactoe.xlsx.cell_values import ErrorValue
from tictactoe.xlsx.engine.file_document import FileDocument, is_formula
from tictactoe.xlsx.engine.impls import unsupported
from tictactoe.xlsx.markup import TRUE, Element, change, element, fragment

MILLISECONDS_PER_DAY = 86_400_000


class CalculatedDocument(FileDocument):
    def __init__(self, book: Book, path: Path) -> None:
        super().__init__(book)
        self.path = path
        self._code = cache(lambda style: formats.read(book, style, "number_format"))
        self._is_date = cache(lambda style: is_date_format(self._code(style)))
        # A program that saves formulas without calculating them sets this flag.
        self.reload(book.outline.settings("calcPr").get("fullCalcOnLoad") not in TRUE)

    def reload(self, trusts_results: bool) -> None:
        """Read the workbook again. Call this after rows or sheets have moved."""
        self.grid = Grid(self.book, self.path)
        self.calculator = Calculator(self.grid, trusts_results)

    def content(self) -> bytes:
        """Return the bytes of the file, in which no formula has a stale result."""
        self.calculator.store()
        return self.book.content(is_calculated=True)

    def filled(self, sheet: str, first: Cell, last: Cell) -> list[Cell]:
        """Return the cells of a range that have a value or a formula, row by row."""
        self.calculator.spill()
        return [(row, column) for row, column, _ in self.grid.filled(Area(sheet, *first, *last))]

    def read(self, sheet: str, first: Cell, last: Cell) -> Block:
        area, page = Area(sheet, *first, *last), self.book.sheet(sheet)
        self.calculator.calculate(area)
        block: Block = [[None] * area.width for _ in range(area.height)]
        for row, cells in groupby(self.grid.filled(area), itemgetter(0)):
            items = page.cells(row)
            for _, column, value in cells:
                style = page.style_at(row, column, items.get(column))
                block[row - area.top][column - area.left] = self._for_python(value, style)
        return block

    def _for_python(self, value: Scalar, style: int) -> CellValue:
        if isinstance(value, float) and self._is_date(style):
            with suppress(OverflowError):  # The number is too large for a date.
                moment = timedelta(milliseconds=round(value * MILLISECONDS_PER_DAY))
                return self.reader.epoch + moment
        return value if isinstance(value, str | float | bool) else ErrorValue(value)

    def formulas(self, sheet: str, first: Cell, last: Cell) -> Block:
        """Return the formula or the constant of each cell. Excel puts no { } around an array's."""
        self.calculator.spill()
        area = Area(sheet, *first, *last)
        block: Block = [[None] * area.width for _ in range(area.height)]
        for row, column, value in self.grid.filled(area):
            if not (formula := self.grid.formulas.get(place := (sheet, row, column))):
                typed = _constant(value)
            else:
                is_spilled = formula.spills and formula.place != place
                typed = "" if is_spilled else f"={self.grid.formula_text(*place)}"
            block[row - area.top][column - area.left] = typed
        return block

    def write(self, sheet: str, first: Cell, rows: Sequence[Sequence[CellValue]]) -> None:
        by_row = (enumerate(raws, first[1]) for raws in rows)
        numbered = enumerate(by_row, first[0])
        self.enter(sheet, {(row, column): raw for row, raws in numbered for column, raw in raws})

    def enter(self, sheet: str, raws: Mapping[Cell, CellValue], array: str = "") -> None:
        """Enter values in cells, which are given row by row. After an error nothing has changed.

        With the address `array`, the first value is an array formula that fills those cells.
        """
        self.calculator.spill()
        self.grid.rows(sheet)
        self.check_unlocked(sheet, raws)
        self._check_arrays_and_tables(sheet, raws)
        page, new = self.book.sheet(sheet), dict[Place, Element]()
        merges = [Area(sheet, *first, *last) for first, last in page.merges()]
        for row, cells in groupby(raws, itemgetter(0)):
            items = page.cells(row)
            for cell in cells:
                is_covered = any(m.contains(*cell) and cell != (m.top, m.left) for m in merges)
                style = page.style_at(*cell, items.get(cell[1]))
                item = self._entered((sheet, *cell), raws[cell], style, array)
                if item is not None and not is_covered:
                    new[sheet, *cell] = item
        if any(place in self.grid.formulas for place in new):
            self.book.forget_calculation_order()
        for row, places in groupby(new, itemgetter(1)):
            page.set_cells(row, {place[2]: new[place] for place in places})
        self.grid.clear(new)
        for place, item in new.items():
            self.grid.load(place, item)
            if formula := self.grid.formulas.get(place):
                self._inherit_format(formula)
        self.calculator.changed(new)

    def _entered(self, place: Place, raw: CellValue, style: int, array: str) -> Element | None:
        """Return the XML of a cell in which `raw` is entered, or None if it stays as it is."""
        item, code = fragment("<c/>"), self._code(style)
        if is_formula(raw) and code != "@":
            item.append(change(fragment("<f/>"), t=array and "array", ref=array))
            item[0].text = entry.entered_formula(str(raw), self.grid, place, bool(array))
            return change(item, s=style)
        value, new_code = entry.entered_value(raw, code, self.grid)
        if new_code:
            style = formats.changed(self.book, style, "number_format", new_code)
        elif repr(value) == repr(self.grid.get(place)) and place not in self.grid.formulas:
            return None
        entry.put_value(item, value)
        return change(item, s=style)

    def _inherit_format(self, formula: Formula) -> None:
        """Give a new formula's cells the number format of its inputs, unless they have one."""
        page, area = self.book.sheet(formula.area.sheet), formula.area
        is_general = self._code(page.style_of(formula.place[1:])) == "General"
        if is_general and (code := entry.format_from(formula.text, self.grid, formula.place)):
            new_style = partial(formats.changed, self.book, setting="number_format", value=code)
            formats.restyle(page, (area.top, area.left), (area.bottom, area.right), new_style)

    def _check_arrays_and_tables(self, sheet: str, raws: Mapping[Cell, CellValue]) -> None:
        formulas = {self.grid.formulas.get((sheet, *cell)) for cell in raws}
        for formula in filter(None, formulas):
            if not all(cell in raws for cell in formula.area.cells()):
                unsupported(f"Changing part of the array formula in {address(formula.place[1:])}")
        for table in (table for table in self.grid.tables.values() if table.sheet == sheet):
            for column, header in enumerate(table.columns if table.headers else (), table.left):
                if text(raws.get((table.top, column), header)) != header:
                    unsupported(f"Changing the header {header!r} of a Table")
            # Excel extends a Table over the next row or column, unless the user turns that off.
            area = area_of(table)
            for row, column in (cell for cell, raw in raws.items() if raw != ""):
                is_below = area.contains(row - 1, column) and not table.totals
                if (is_below or area.contains(row, column - 1)) and not area.contains(row, column):
                    unsupported(f"Extending the Table {table.name} by writing next to it")

    def define(self, key: tuple[str, str], formula: str) -> None:
        """Set a defined name, keyed as in `Book.names`. An empty formula removes the name."""
        place = self.grid.sheet_key(key[0]) or self.sheet_names()[0], 0, 0
        self.book.define({key: formula and entry.entered_formula(formula, self.grid, place, True)})
        self.calculator.redefined(key[1])

    def check_structure(self) -> None:
        if self.book.outline.settings("workbookProtection").get("lockStructure") in TRUE:
            raise PermissionError("The workbook's list of sheets is protected")

    def activate(self, sheet: str) -> None:
        """Make the workbook open on a sheet. Any other that stayed selected would be grouped."""
        for name in self.book.worksheet_names():
            for view in self.book.sheet(name).listed("sheetViews"):
                change(view, tabSelected=name == sheet)
        self.book.open_on(sheet)

    def shift_rows(self, sheet: str, at: int, by: int) -> None:
        self.calculator.store()
        super().shift_rows(sheet, at, by)
        page = self.book.sheet(sheet)
        above = {column: item.get("s") for column, item in page.cells(at - 1).items()}
        for row in range(at, at + by):  # New rows take the formats of the row above.
            page.set_cells(row, {c: element("c", s=s) for c, s in above.items() if s})
        self.reload(trusts_results=False)


def _constant(value: Scalar) -> str:
    """Return a value as the formula bar shows it, but for a date, which is a number."""
    if isinstance(value, float):
        return number_text(value, formula=True)
    return str(value).upper() if isinstance(value, bool) else str(value)
