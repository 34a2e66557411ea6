"""Extends the game's xlwings engine with everyday xlwings, for a workbook file."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count, groupby, product
from numbers import Real
from operator import itemgetter
from pathlib import Path
from typing import Any, NoReturn

from xlwings import expansion
from xlwings.main import Range

from tictactoe.xlsx import excel_tables, fills, formulas
from tictactoe.xlsx.addresses import (
    LAST_COLUMN,
    LAST_ROW,
    Cell,
    corners_of,
    overlap,
    reference,
)
from tictactoe.xlsx.cell_io import Block, text
from tictactoe.xlsx.engine.file_document import FileDocument, is_formula
from tictactoe.xlsx.engine.file_names import NamesImpl, split_sheet
from tictactoe.xlsx.engine.file_values import EngineImpl, to_cell, to_rgb
from tictactoe.xlsx.engine.impls import BookImpl, Impl, RangeImpl, SheetImpl, unsupported
from tictactoe.xlsx.opening import reporting_damage

MOST_CELLS = 5_000_000
"""The largest range that is read or written at once. A whole column has about a million cells."""
STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
STEPS |= {direction[0]: step for direction, step in STEPS.items()}


class FileAppImpl(Impl):
    LABEL = "App"
    SETTABLE = ("display_alerts",)  # xlwings turns it off around some calls.
    pid, display_alerts, engine = 0, False, EngineImpl()

    def run(self, macro: str, arguments: Sequence[Any]) -> None:
        unsupported(f"Running the macro {macro}")


class FileBookImpl(BookImpl):
    document: FileDocument
    fullname: str
    app = FileAppImpl()

    def release(self) -> None:
        """Let go of the file, so that a later change raises an error instead of being lost."""
        del self.document

    def __getattr__(self, name: str) -> NoReturn:
        if name == "document":
            raise ValueError(f"{self.name} is closed. Use it only inside its `with` block.")
        super().__getattr__(name)

    @property
    def names(self) -> NamesImpl:
        return NamesImpl(book=self, scope="")

    def sheet_names(self) -> list[str]:
        return self.document.book.worksheet_names()

    def sheet(self, name: str) -> FileSheetImpl:
        return FileSheetImpl(book=self, name=name)


class FileSheetImpl(SheetImpl):
    book: FileBookImpl

    @property
    def index(self) -> int:
        return self.book.document.sheet_names().index(self.name) + 1

    @property
    def names(self) -> NamesImpl:
        return NamesImpl(book=self.book, scope=self.name)

    @property
    def cells(self) -> FileRangeImpl:
        return self.between((1, 1), (LAST_ROW, LAST_COLUMN))

    @property
    def used_range(self) -> FileRangeImpl:
        return self._around(self.cells.filled_cells() or [(1, 1)])

    @property
    def tables(self) -> NoReturn:
        unsupported("Sheet.tables")

    def clear_contents(self) -> None:
        self.cells.clear_contents()

    def between(self, first: Cell, last: Cell) -> FileRangeImpl:
        if not (1 <= first[0] <= last[0] <= LAST_ROW and 1 <= first[1] <= last[1] <= LAST_COLUMN):
            raise IndexError(f"There is no range from {first} to {last}. Cells count from (1, 1).")
        with reporting_damage(Path(self.book.fullname)):
            self.book.document.lines(self.name)  # A sheet is parsed when its first range is made.
        return FileRangeImpl(sheet=self, first=first, last=last)

    def range(self, one: Any, other: Any) -> FileRangeImpl:
        """Return the range for the arguments of `Sheet.range`, in any form that xlwings takes."""
        if isinstance(one, Real) and isinstance(other, Real):
            one, other = (one, other), None
        if isinstance(one, tuple) and len(one) == 4:  # xlwings asks for a slice in this way.
            top, left, height, width = one
            return self.between((top, left), (top + height - 1, left + width - 1))
        others = () if other is None else self._corners(other)
        return self._around([*self._corners(one), *others])

    def _around(self, cells: Sequence[Cell]) -> FileRangeImpl:
        rows, columns = zip(*cells, strict=True)
        return self.between((min(rows), min(columns)), (max(rows), max(columns)))

    def _corners(self, key: RangeImpl | Cell | str) -> tuple[Cell, Cell]:
        if isinstance(key, tuple):
            cell = int(key[0]), int(key[1])  # A number that was read from a cell is a float.
            return cell, cell
        cells = key if isinstance(key, RangeImpl) else self._look_up(key)
        if cells.sheet.name != self.name:
            raise ValueError(f"{key!r} is on the sheet {cells.sheet.name}, not on {self.name}.")
        return cells.first, cells.last

    def _look_up(self, key: str) -> RangeImpl:
        """Return the range with that address or defined name. The sheet's own names come first."""
        sheet, cells = split_sheet(key)
        try:
            corners = corners_of(cells)
        except ValueError:
            if name := self.names.find(key) or self.book.names.find(cells):
                return name.refers_to_range
            if "," in cells or "[" in cells:
                unsupported(f"A range of several areas or of a Table's columns, such as {key!r},")
            problem = f"{key!r} is neither an address nor a defined name."
            raise ValueError(f"{problem} A Table's name is not supported without Excel.") from None
        return (self.book.sheets(sheet) if sheet else self).between(*corners)


class NativeApi(Impl):
    """Stands for `Range.api`, which xlwings checks before it writes."""

    LABEL = "Range.api"


class FileRangeImpl(RangeImpl):
    SETTABLE = (*RangeImpl.SETTABLE, "color", "name")
    sheet: FileSheetImpl
    api = NativeApi()
    max_cells_per_read = max_cells_per_write = None

    @property
    def document(self) -> FileDocument:
        return self.sheet.book.document

    def __len__(self) -> int:
        return self.shape[0] * self.shape[1]

    def __call__(self, row: int, column: int | None = None) -> FileRangeImpl:
        """Return a cell by its row and column in the range, or by one number. All count from 1."""
        down, right = divmod(row - 1, self.shape[1]) if column is None else (row - 1, column - 1)
        cell = self.row + down, self.column + right
        return self.sheet.between(cell, cell)

    @property
    def name(self) -> Impl | None:
        cells = "=" + reference(self.sheet.name, self.first, self.last)
        names = (name for _, name in self.sheet.book.names.snapshot())
        return next((name for name in names if name.refers_to == cells), None)

    @name.setter
    def name(self, name: str) -> None:
        self.sheet.book.names.add(name, "=" + reference(self.sheet.name, self.first, self.last))

    def read(self, as_typed: bool = False) -> Any:
        self._check_size()
        return super().read(as_typed)

    def write(self, value: Any) -> None:
        """Write rows that fit the range, or one value to all of it."""
        self._check_size()
        height, width = self.shape
        if isinstance(value, list | tuple):
            rows = value if isinstance(value[0], list | tuple) else [value]
        elif is_formula(value):
            rows = [[formulas.filled(value, y, x) for x in range(width)] for y in range(height)]
        else:
            rows = [[value] * width] * height
        block = [[to_cell(each) for each in row] for row in rows]
        self._check_table_headers(block)
        super().write(block)

    def clear_contents(self) -> None:
        self._check_table_headers(None)
        cells = self.filled_cells()
        self.document.check_unlocked(self.sheet.name, cells)
        for row, same_row in groupby(cells, itemgetter(0)):
            self.document.put(self.sheet.name, row, {column: "" for _, column in same_row})

    def filled_cells(self) -> list[Cell]:
        """Return the cells of the range that have a value or a formula, row by row."""
        (top, left), (bottom, right) = self.first, self.last
        page, lines = (
            self.document.book.sheet(self.sheet.name),
            self.document.lines(self.sheet.name),
        )
        found = []
        for row in sorted(row for row in page.rows if top <= row <= bottom):
            values = enumerate(lines.get(row, [])[left - 1 : right], left)
            columns = {column for column, value in values if value is not None}
            columns |= {column for column in page.formula_columns(row) if left <= column <= right}
            found += [(row, column) for column in sorted(columns)]
        return found

    def end(self, direction: str) -> FileRangeImpl:
        """Return the cell that Ctrl and that arrow key go to, from the range's first cell."""
        if direction not in STEPS:
            raise ValueError(f"The direction must be up, down, left or right, not {direction!r}.")
        (down, right), (row, column) = STEPS[direction], self.first
        edge = {-1: 1, 0: row, 1: LAST_ROW}[down], {-1: 1, 0: column, 1: LAST_COLUMN}[right]
        line = self.sheet.range(self.first, edge).filled_cells()
        distances = {abs(r - row) + abs(c - column) for r, c in line}
        if {0, 1} <= distances:  # Inside a run of filled cells, go to the last of them.
            distance = next(n for n in count() if n + 1 not in distances)
        else:  # Otherwise go to the next filled cell, or to the edge of the sheet.
            to_edge = abs(edge[0] - row) + abs(edge[1] - column)
            distance = min(distances - {0}, default=to_edge)
        return self(1 + down * distance, 1 + right * distance)

    def expand(self, mode: str) -> Impl:
        if mode not in expansion.expanders:
            raise ValueError(f"The mode must be table, down or right, not {mode!r}.")
        expanded: Impl = expansion.expanders[mode].expand(Range(impl=self)).impl
        return expanded

    @property
    def has_array(self) -> bool:
        """Whether the first cell has an array formula. `expand` asks for this."""
        return str(self(1, 1).formula).startswith("{=")

    @property
    def color(self) -> fills.Rgb | None:
        self._check_size()
        book, (top, left), (bottom, right) = self.document.book, self.first, self.last
        page = book.sheet(self.sheet.name)
        # The rows that the file does not list all look alike, so one stands for them all.
        rows = {row if row in page.rows else 0 for row in range(top, bottom + 1)}
        styles = set(map(page.style_of, product(rows, range(left, right + 1))))
        colours = {fills.fill_of(book, style) for style in styles}
        if len(colours) > 1:
            unsupported("Range.color of cells that differ in colour")
        return colours.pop()

    @color.setter
    def color(self, colour: Any) -> None:
        if self.shape[0] < LAST_ROW and self.shape[1] < LAST_COLUMN:
            self._check_size()
        if self.document.is_protected(self.sheet.name):
            raise PermissionError(f"{self.sheet.name} is protected")
        fills.set_fill(self.document.book, self.sheet.name, self.first, self.last, to_rgb(colour))

    def _check_size(self) -> None:
        if len(self) > MOST_CELLS:
            raise ValueError(f"{self.address} has over {MOST_CELLS:,} cells. Use a smaller range.")

    def _check_table_headers(self, rows: Block | None) -> None:
        """Refuse to change or clear a Table's header, since Excel would then repair the file."""
        for cell, header in excel_tables.headers(self.document.book, self.sheet.name).items():
            if overlap((cell, cell), (self.first, self.last)):
                new = rows[cell[0] - self.row][cell[1] - self.column] if rows else None
                if text(new) != header:
                    unsupported(f"Changing the header {header!r} of a Table")
