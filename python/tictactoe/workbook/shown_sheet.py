"""Play, Tree or Standings, through xlwings: it is read once, and only changes are written."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tictactoe.workbook.layout.pieces import Sheet
from tictactoe.xlsx import cell_io
from tictactoe.xlsx.addresses import Cell
from tictactoe.xlsx.cell_io import CellValue, WorkbookError, text

if TYPE_CHECKING:
    from xlwings.main import Sheets

REOPEN = 'Close this workbook and run "tictactoe play" on it'
SPARE_ROWS = 20
"""How many rows under a table are read, to find old rows that must be cleared."""
LONGEST_TABLE = 20_000

Corners = tuple[Cell, Cell]


class MissingSheet(WorkbookError):
    """The player has deleted or renamed one of the game's sheets."""


@contextmanager
def needing(sheets: Sheets, name: str, message: str = "") -> Iterator[None]:
    """Turn a failure into MissingSheet if that sheet is gone. Checking first takes many calls."""
    try:
        yield
    except Exception:  # Each platform has its own error for a missing sheet.
        if name.casefold() in (sheet.name.casefold() for sheet in sheets):
            raise
        usual = f"The {name} sheet is missing. {REOPEN} to restore it."
        raise MissingSheet(message or usual) from None


class ShownSheet:
    """One of the game's sheets, and the values that it shows."""

    def __init__(self, sheets: Sheets, layout: Sheet, last_row: int = 0) -> None:
        """Read the sheet. If it has a table, `last_row` is where the table is going to end."""
        self._layout = layout
        bottom, right = layout.last_cell
        with needing(sheets, layout.name):
            self._sheet = sheets[layout.name]
            if layout.columns:
                bottom = last_row + SPARE_ROWS
            rows = cell_io.read(self._sheet, (1, 1), (bottom, right))
        is_bottom_in_use = any(map(any, rows[bottom - 1 :]))
        if layout.columns and is_bottom_in_use:  # The old table goes on, as it does after Clear.
            bottom = max(bottom, min(cell_io.last_used(self._sheet)[0], LONGEST_TABLE))
            rows = cell_io.read(self._sheet, (1, 1), (bottom, right))
        self._shown: dict[Cell, CellValue] = {
            (row, column): value
            for row, values in enumerate(rows, 1)
            for column, value in enumerate(values, 1)
            if value is not None
        }

    def named(self, name: str) -> CellValue:
        """Return the value of the cell with that defined name."""
        return self._shown.get(self._layout.named[name])

    def show(self, wanted: Mapping[Cell, CellValue]) -> None:
        """Give the cells those values, and clear what is left of an older table."""
        header_row = self._layout.last_cell[0]
        old_rows = {cell: None for cell in self._shown if cell[0] > header_row}
        wanted = {**old_rows, **wanted}
        changed = [cell for cell in wanted if _differs(wanted[cell], self._shown.get(cell))]
        self._shown |= wanted
        for (top, left), (bottom, right) in self._blocks_around(changed):
            block = [
                [self._shown.get((row, column)) for column in range(left, right + 1)]
                for row in range(top, bottom + 1)
            ]
            cell_io.write(self._sheet, (top, left), block)

    def _blocks_around(self, cells: list[Cell]) -> list[Corners]:
        """Return a few blocks that cover the cells. Each block costs two calls to Excel."""
        header_row, right = self._layout.last_cell
        blocks = {self._layout.block_of(cell) for cell in cells if cell[0] <= header_row}
        if table_rows := [row for row, _ in cells if row > header_row]:
            blocks.add(((min(table_rows), 1), (max(table_rows), right)))
        return sorted(b for b in blocks if not any(_is_inside(b, other) for other in blocks - {b}))


def _differs(wanted: CellValue, shown: CellValue) -> bool:
    return wanted != shown and text(wanted) != text(shown)


def _is_inside(inner: Corners, outer: Corners) -> bool:
    (top, left), (bottom, right) = outer
    return all(top <= row <= bottom and left <= column <= right for row, column in inner)
