"""A workbook's values, formulas, names and Tables, in the form that the evaluator reads."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path

from openpyxl.utils.datetime import MAC_EPOCH, to_excel
from pyopenvba.formula import _prefixes, _structured
from pyopenvba.formula._calc import parse
from pyopenvba.formula._calc.cells import CellError, UnsupportedFormulaError
from pyopenvba.formula._calc.evaluator import PendingCellsError, TableShape
from pyopenvba.formula._calc.nodes import Node
from pyopenvba.formula._calc.values import EMPTY, Area, Scalar

from tictactoe.xlsx import excel_tables, formulas
from tictactoe.xlsx.addresses import Cell, corners_of
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.cell_values import ErrorValue, ValueReader, unescaped
from tictactoe.xlsx.markup import TRUE, Element, change, find, find_all
from tictactoe.xlsx.opening import reporting_damage

Place = tuple[str, int, int]
"""A sheet's name, a row number and a column number."""
BARE_COLUMN = re.compile(r"\[#This Row],([^][]+)]")
"""XlsxWriter's form of [@Count]. The evaluator misreads it without brackets around the column."""


@dataclass(eq=False)
class Formula:
    """A formula as the file has it, and the cells that it fills."""

    text: str
    place: Place
    area: Area
    is_array: bool
    spills: bool
    """Whether it is a dynamic array, whose area follows the size of its result."""
    has_result: bool
    is_stale: bool = False

    def places(self) -> list[Place]:
        return [(self.area.sheet, *cell) for cell in self.area.cells()]


class Grid:
    """The workbook for pyOpenVBA's `Context`. A date is a number. Sheets are read when needed."""

    def __init__(self, book: Book, path: Path) -> None:
        self.book, self._path, self._reader = book, path, ValueReader(book)
        self.name, self.folder = path.name, f"{path.parent}{os.sep}"
        self.epoch_1904 = self._reader.epoch == MAC_EPOCH
        self.formulas: dict[Place, Formula] = {}
        """The formula that fills each cell."""
        self.new_formulas: list[Formula] = []
        """The formulas whose inputs the calculator has yet to find."""
        self._rows: dict[str, dict[int, dict[int, Scalar]]] = {}
        self._used: dict[str, Cell] = {}

    def rows(self, sheet: str) -> dict[int, dict[int, Scalar]]:
        """Return the values on a sheet, by row and then by column. Some may be stale."""
        if sheet not in self._rows:
            self._rows[sheet] = {}
            with ExitStack() as undo, reporting_damage(self._path):
                undo.callback(self._rows.pop, sheet)  # Half a sheet must not pass for all of it.
                page = self.book.sheet(sheet)
                for row in page.rows:
                    for column, item in page.cells(row).items():
                        self.load((sheet, row, column), item)
                undo.pop_all()
        return self._rows[sheet]

    def load(self, place: Place, item: Element) -> None:
        """Take in the value and the formula of a cell's XML."""
        (sheet, *cell), value, written = place, self._stored(item), find(item, "f")
        if value is not EMPTY:
            self.set(place, value)
        if written is not None and place not in self.formulas:
            is_array = written.get("t") in ("array", "dataTable")
            first, last = corners_of(written.attrib["ref"]) if is_array else (cell, cell)
            # Excel keeps a newer error, such as #SPILL!, in another part, to which `vm` points.
            has_result = value is not EMPTY and "vm" not in item.attrib
            area, spills = Area(sheet, *first, *last), is_array and "cm" in item.attrib
            text = BARE_COLUMN.sub(r"[#This Row],[\1]]", written.text or "")
            formula = Formula(text, place, area, is_array, spills, has_result)
            self.new_formulas.append(formula)
            self.fill(formula)

    def fill(self, formula: Formula) -> None:
        """Give a formula the cells of its area. They count as filled before it is calculated."""
        for place in formula.places():
            self.formulas[place] = formula
            if self.get(place) is EMPTY:
                self.set(place, 0.0)

    def get(self, place: Place) -> Scalar:
        sheet, row, column = place
        return self.rows(sheet).get(row, {}).get(column, EMPTY)

    def set(self, place: Place, value: Scalar) -> None:
        (sheet, row, column), (last_row, last_column) = place, self.used(place[0])
        self._rows[sheet].setdefault(row, {})[column] = value
        self._used[sheet] = max(row, last_row), max(column, last_column)

    def clear(self, places: Iterable[Place]) -> None:
        for sheet, row, column in places:
            self.rows(sheet).get(row, {}).pop(column, None)
            self.formulas.pop((sheet, row, column), None)

    def filled(self, area: Area) -> list[tuple[int, int, Scalar]]:
        """Return the row, the column and the value of each cell that has a value or a formula."""
        rows, wanted = self.rows(area.sheet), range(area.top, area.bottom + 1)
        return [
            (row, column, rows[row][column])
            for row in (wanted if len(wanted) < len(rows) else sorted(rows))
            for column in sorted(rows.get(row, ()))
            if row in wanted and area.left <= column <= area.right
        ]

    @cached_property
    def names(self) -> dict[tuple[str, str], str]:
        """The formula of each defined name, by its scope and its name, both in lower case."""
        names = self.book.names().items()
        return {(scope, name.casefold()): text for (scope, name), text in names}

    @cached_property
    def tables(self) -> dict[str, TableShape]:
        """Each Table, by its name in lower case."""
        found = {}
        for sheet in self.book.worksheet_names():
            for table in excel_tables.parts(self.book, sheet).values():
                name, (first, last) = table.attrib["displayName"], corners_of(table.attrib["ref"])
                (top, _), (bottom, _) = excel_tables.data_cells(table)
                columns = [unescaped(c.attrib["name"]) for c in find_all(table, "tableColumns/*")]
                found[name.casefold()] = TableShape(
                    name, sheet, *first, *last, top - first[0], last[0] - bottom, tuple(columns)
                )
        return found

    def _stored(self, item: Element) -> Scalar:
        value = self._reader.value(change(item, s=None))  # With no format, a date stays a number.
        if isinstance(value, ErrorValue):
            return CellError(value)
        if isinstance(value, datetime):
            return float(to_excel(value, self._reader.epoch))
        is_empty_text = item.get("t") in ("s", "str") and find(item, "v") is not None
        return value if value is not None else "" if is_empty_text else EMPTY

    def _require(self, places: Iterable[Place]) -> None:
        """Stop the evaluator if any of these cells must be calculated first."""
        if stale := [p for p in places if p in self.formulas and self.formulas[p].is_stale]:
            raise PendingCellsError(stale)

    # The methods below are the ones that the evaluator calls. Its protocol `Book` describes them.

    def cell(self, sheet: str, row: int, column: int) -> Scalar:
        self._require([(sheet, row, column)])
        return self.get((sheet, row, column))

    def cells(self, area: Area) -> Iterator[tuple[int, int, Scalar]]:
        found = self.filled(area)
        self._require((area.sheet, row, column) for row, column, _ in found)
        return iter(found)

    def used(self, sheet: str) -> Cell:
        return self._used.get(sheet, (0, 0))

    def sheet_order(self) -> list[str]:
        return self.book.sheet_names()

    def sheet_key(self, name: str) -> str | None:
        return self.book.tabs[name.casefold()].get("name") if name in self.book else None

    def defined_name(self, name: str, sheet: str | None) -> Node | None:
        text = self.names.get(((sheet or "").casefold(), name.casefold()))
        if text and formulas.filled(text, 1, 1) != text:
            raise UnsupportedFormulaError(f"the relative reference in the name {name}")
        return parse(text) if text else None

    def table(self, name: str) -> TableShape | None:
        return self.tables.get(name.casefold())

    def table_at(self, sheet: str, row: int, column: int) -> TableShape | None:
        for table in self.tables.values():
            if table.sheet == sheet and area_of(table).contains(row, column):
                return table
        return None

    def formula_text(self, sheet: str, row: int, column: int) -> str | None:
        formula, table = self.formulas.get((sheet, row, column)), self.table_at(sheet, row, column)
        if not formula:
            return None
        return _structured.shown(as_typed(f"={formula.text}"), table.name if table else None)[1:]

    def spill(self, sheet: str, row: int, column: int) -> Area | None:
        self._require([place := (sheet, row, column)])
        formula = self.formulas.get(place)
        return formula.area if formula and formula.is_array and formula.place == place else None

    def subtotal(self, sheet: str, row: int, column: int) -> bool:
        formula = self.formulas.get((sheet, row, column))
        return any(formula and _prefixes.calls(formula.text, f) for f in ("SUBTOTAL", "AGGREGATE"))

    def row_hidden(self, sheet: str, row: int) -> bool:
        return self.book.sheet(sheet).row(row).get("hidden") in TRUE

    def row_filtered(self, sheet: str, row: int) -> bool:
        """While a sheet has a filter on, Excel takes every hidden row to be filtered out."""
        roots = self.book.sheet(sheet).root, *excel_tables.parts(self.book, sheet).values()
        is_filtered = any(find_all(root, "autoFilter/filterColumn/*") for root in roots)
        return is_filtered and self.row_hidden(sheet, row)


def area_of(table: TableShape) -> Area:
    return Area(table.sheet, table.top, table.left, table.bottom, table.right)


def as_typed(formula: str) -> str:
    """Return a formula as a user sees it, without the prefixes that the file has, like _xlfn."""
    return _prefixes.from_file(_structured.from_file(formula))
