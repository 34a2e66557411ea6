"""The Games sheet, through xlwings. It is read once, and only if it is needed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from tictactoe.match.actions import GamesRead
from tictactoe.match.records import HEADERS, Record, Rows
from tictactoe.workbook import cell_io
from tictactoe.workbook.cell_io import WorkbookError
from tictactoe.workbook.games_parser import NO_GAMES, NO_SHEET, Lines, read_table
from tictactoe.workbook.layout.games import SHEET
from tictactoe.workbook.sheet_io import has_sheet

if TYPE_CHECKING:
    from xlwings.main import Sheets

UNPROTECT = "on that sheet, choose Review > Unprotect Sheet."
UNCHANGED = f"Games would not be changed, as happens when it is protected: {UNPROTECT}"
NOT_DELETED = f"Some games were kept. Clear any filter on Games. If it is protected: {UNPROTECT}"


class GamesSheet:
    def __init__(self, sheets: Sheets) -> None:
        self._sheets = sheets
        self._lines: Lines = {}
        self._problem = ""
        self.table = NO_GAMES

    @property
    def was_read(self) -> bool:
        return self.table is not NO_GAMES

    def rows(self) -> Rows:
        """The records. If they cannot be read there are none, and `change` will say why."""
        if not self.was_read and not self._problem:
            try:
                self._read()
            except WorkbookError as error:
                self._problem = str(error)
        return self.table.rows

    def change(self, append: Sequence[Record], delete: Sequence[int]) -> GamesRead:
        """Carry out a step's effects, as far as the sheet allows."""
        appended = []
        try:
            self.rows()
            if self.was_read:
                self._delete(delete)
                for record in append:
                    appended.append(self._append(record))
        except WorkbookError as error:
            self._problem = str(error)
        except Exception:  # Each platform has its own error for a locked cell.
            self._problem = UNCHANGED
        return GamesRead(self.table.rows if self.was_read else None, tuple(appended), self._problem)

    def _read(self) -> None:
        if not has_sheet(self._sheets, SHEET.name):
            raise WorkbookError(NO_SHEET)
        self._sheet = self._sheets[SHEET.name]
        bottom, self._width = cell_io.last_used(self._sheet)
        self._read_rows(1, bottom)
        self.table = read_table(self._lines)

    def _read_rows(self, top: int, bottom: int) -> None:
        self._lines.update(
            enumerate(cell_io.read(self._sheet, (top, 1), (bottom, self._width)), top)
        )

    def _append(self, record: Record) -> int:
        """Put the game under the last one, and return its row. What stands there moves down."""
        table, row = self.table, self.table.next_row
        wanted = dict(zip(HEADERS, record._replace(number=table.next_number), strict=True))
        if not table.next_row_is_free:
            self._sheet.range(f"{row}:{row}").insert("down")
            self._move_lines(row, 1)
        # One cell at a time: under a filter, Excel deals a block out to the visible cells.
        for header, column in table.columns.items():
            if wanted[header] != "":
                cell_io.write(self._sheet, (row, column), [[wanted[header]]])
        self._read_rows(row, row)
        self.table = read_table(self._lines)
        # On a Mac, a locked cell refuses a value in silence.
        found = dict(zip(HEADERS, self.table.rows.get(row, Record()), strict=True))
        if any(wanted[h] not in ("", found[h]) for h in table.columns if h != "Date"):
            raise WorkbookError(UNCHANGED)
        return row

    def _delete(self, rows: Sequence[int]) -> None:
        """Delete whole rows, so that the player's own cells stay with their games."""
        if not rows:
            return
        expected = len(self.table.rows) - len(rows)
        for run in reversed(_runs(rows)):
            self._sheet.range(f"{run[0]}:{run[-1]}").delete("up")
        self._lines = {row: line for row, line in self._lines.items() if row < min(rows)}
        self._read_rows(min(rows), max(self.table.rows))
        self.table = read_table(self._lines)
        if len(self.table.rows) > expected:
            raise WorkbookError(NOT_DELETED)

    def _move_lines(self, at: int, by: int) -> None:
        self._lines = {row + by if row >= at else row: line for row, line in self._lines.items()}


def _runs(numbers: Iterable[int]) -> list[list[int]]:
    """Sort the numbers, and split them wherever one is skipped."""
    groups = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    return [[number for _, number in group] for _, group in groups]
