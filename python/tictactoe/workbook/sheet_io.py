"""Play, Tree or Standings, through xlwings: it is read once, and only what changes is written."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tictactoe.workbook import cell_io
from tictactoe.workbook.addresses import Cell
from tictactoe.workbook.cell_io import Value, WorkbookError, text
from tictactoe.workbook.layout.pieces import Sheet

if TYPE_CHECKING:
    from xlwings.main import Sheets

MEND = 'Close this workbook and run "tictactoe play" on it'
LONGEST_TABLE = 20_000


def has_sheet(sheets: Sheets, name: str) -> bool:
    """Excel takes a sheet's name in any letter case."""
    return name.casefold() in (sheet.name.casefold() for sheet in sheets)


@contextmanager
def needing(sheets: Sheets, name: str) -> Iterator[None]:
    """Explain a failure, if it is for want of that sheet. Asking first would cost many calls."""
    try:
        yield
    except Exception:  # Each platform has its own error for a missing sheet.
        if has_sheet(sheets, name):
            raise
        raise WorkbookError(f"The {name} sheet is missing. {MEND} to mend it.") from None


class ShownSheet:
    def __init__(self, sheets: Sheets, layout: Sheet) -> None:
        self._layout = layout
        with needing(sheets, layout.name):
            self._sheet = sheets[layout.name]
            bottom, right = layout.last_cell
            if layout.columns:
                bottom = max(bottom, min(cell_io.last_used(self._sheet)[0], LONGEST_TABLE))
            rows = cell_io.read(self._sheet, (1, 1), (bottom, right))
        self._shown: dict[Cell, Value] = {
            (row, column): value
            for row, values in enumerate(rows, 1)
            for column, value in enumerate(values, 1)
            if value is not None
        }

    def named(self, name: str) -> Value:
        return self._shown.get(self._layout.named[name])

    def show(self, wanted: Mapping[Cell, Value]) -> None:
        header, right = self._layout.last_cell
        stale = {cell: None for cell in self._shown if cell[0] > header}  # A table's old rows.
        wanted = {**stale, **wanted}
        changed = [cell for cell in wanted if text(wanted[cell]) != text(self._shown.get(cell))]
        self._shown |= wanted
        blocks = dict.fromkeys(self._layout.block_of(cell) for cell in changed if cell[0] <= header)
        if rows := [row for row, _ in changed if row > header]:
            blocks[(min(rows), 1), (max(rows), right)] = None
        for (top, left), (bottom, right) in blocks:
            block = [
                [self._shown.get((row, column)) for column in range(left, right + 1)]
                for row in range(top, bottom + 1)
            ]
            cell_io.write(self._sheet, (top, left), block)
