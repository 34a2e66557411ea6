"""The impl of xlwings' Range, for a workbook file."""

from __future__ import annotations

from itertools import count, product
from typing import Any

from xlwings import expansion
from xlwings.main import Range

from tictactoe.xlsx import formulas
from tictactoe.xlsx.addresses import LAST_COLUMN, LAST_ROW, Cell, address, reference
from tictactoe.xlsx.engine.file_document import is_formula
from tictactoe.xlsx.engine.file_values import to_cell
from tictactoe.xlsx.engine.impls import Impl, unsupported
from tictactoe.xlsx.engine.range_formats import FormattedRangeImpl, shared

STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
STEPS |= {direction[0]: step for direction, step in STEPS.items()}


class NativeApi(Impl):
    """Stands for `Range.api`, which xlwings checks before it writes."""

    LABEL = "Range.api"


class FileRangeImpl(FormattedRangeImpl):
    SETTABLE = (*FormattedRangeImpl.SETTABLE, "name", "formula_array")
    api = NativeApi()
    max_cells_per_read = max_cells_per_write = None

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
        self.check_size()
        return super().read(as_typed)

    def write(self, value: Any) -> None:
        """Write rows that fit the range, or one value to all of it."""
        self.check_size()
        height, width = self.shape
        if isinstance(value, list | tuple):
            rows = value if isinstance(value[0], list | tuple) else [value]
        elif is_formula(value):
            rows = [[formulas.filled(value, y, x) for x in range(width)] for y in range(height)]
        else:
            rows = [[value] * width] * height
        super().write([[to_cell(each) for each in row] for row in rows])

    @property
    def formula_array(self) -> Any:
        typed = self.document.formulas(self.sheet.name, self.first, self.last)
        return shared(cell or "" for row in typed for cell in row)

    @formula_array.setter
    def formula_array(self, formula: str) -> None:
        self.check_size()
        if not is_formula(formula) or self.merge_cells:
            unsupported("Range.formula_array in merged cells, or without a formula,")
        raws = dict.fromkeys(product(self.rows, self.columns), "") | {self.first: formula}
        self.document.enter(self.sheet.name, raws, array=address(self.first, self.last))

    def clear_contents(self) -> None:
        self.document.enter(self.sheet.name, dict.fromkeys(self.filled_cells(), ""))

    def clear(self) -> None:
        self.clear_contents()
        self.clear_formats()

    def filled_cells(self) -> list[Cell]:
        return self.document.filled(self.sheet.name, self.first, self.last)

    @property
    def current_region(self) -> FileRangeImpl:
        """The block around the first cell that is bounded by empty rows and columns."""
        (top, left), (bottom, right), done = self.first, self.first, None
        while done != (done := (top, left, bottom, right)):
            above, before, below, after = top - 1, left - 1, bottom + 1, right + 1
            top -= self._has_any((above, before), (above, after))
            left -= self._has_any((above, before), (below, before))
            right += self._has_any((above, after), (below, after))
            while self._has_any((bottom + 1, before), (bottom + 1, after)):
                bottom += 1
        return self.sheet.between((top, left), (bottom, right))

    def _has_any(self, first: Cell, last: Cell) -> bool:
        return bool(self.document.filled(self.sheet.name, first, last))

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
        formula = self.document.grid.formulas.get((self.sheet.name, *self.first))
        return bool(formula and formula.is_array and not formula.spills)
