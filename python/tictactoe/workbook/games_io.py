"""The Games and Standings sheets, through xlwings."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import TYPE_CHECKING

from tictactoe.match.match_state import Cursor
from tictactoe.match.records import HEADERS, STANDINGS_HEADERS, Record
from tictactoe.workbook import cell_io
from tictactoe.workbook.cell_io import Block, WorkbookError
from tictactoe.workbook.games_parser import NO_SHEET, Table, read_table
from tictactoe.workbook.layout import games, standings

if TYPE_CHECKING:
    import xlwings as xw

UNPROTECT = "on that sheet, choose Review > Unprotect Sheet."
UNCHANGED = f"Games would not be changed, as happens when it is protected: {UNPROTECT}"
NOT_DELETED = f"Some games were kept. Clear any filter on Games. If it is protected: {UNPROTECT}"


class GamesSheet:
    """`table` is read again after each change, so it always says what the sheet holds."""

    def __init__(self, book: xw.Book) -> None:
        if games.SHEET.name not in book.sheet_names:
            raise WorkbookError(NO_SHEET)
        self._sheet = book.sheets[games.SHEET.name]
        self.table = self._read()

    def append(self, record: Record) -> Cursor:
        """Put the game under the last one. A total or a note that is there moves down."""
        table, row = self.table, self.table.next_row
        record = record._replace(number=table.next_number)
        fields = dict(zip(HEADERS, record, strict=True))
        with _changing():
            if not table.next_row_is_free:
                self._sheet.range(f"{row}:{row}").insert("down")
            # One cell at a time: under a filter, Excel deals a block out to the visible cells.
            for header, column in table.columns.items():
                cell_io.write(self._sheet, (row, column), [[fields[header]]])
        self.table = self._read()
        if not self._holds(row, record):  # On a Mac, writing to a locked cell fails silently.
            raise WorkbookError(UNCHANGED)
        return Cursor(record.number, row)

    def _holds(self, row: int, record: Record) -> bool:
        found = self.table.rows.get(row)
        return bool(found) and all(
            wanted == read or header == "Date" or header not in self.table.columns
            for header, wanted, read in zip(HEADERS, record, found or (), strict=True)
        )

    def remove(self, rows: list[int]) -> None:
        """Delete whole rows, so that the player's own cells stay with their games."""
        expected = len(self.table.rows) - len(rows)
        with _changing():
            for run in reversed(_runs(rows)):
                self._sheet.range(f"{run[0]}:{run[-1]}").delete("up")
        self.table = self._read()
        if len(self.table.rows) > expected:
            raise WorkbookError(NOT_DELETED)

    def _read(self) -> Table:
        return read_table(cell_io.read(self._sheet, (1, 1), cell_io.last_used(self._sheet)))


def write_standings(book: xw.Book, rows: Block) -> None:
    if standings.SHEET.name not in book.sheet_names:
        return  # They are only a view of Games, and come back when tictactoe next starts.
    sheet = book.sheets[standings.SHEET.name]
    stale = cell_io.last_used(sheet)[0] + 1 - standings.FIRST_CELL[0] - len(rows)
    blank: Block = [[""] * len(STANDINGS_HEADERS)] * stale
    if rows or blank:
        cell_io.write(sheet, standings.FIRST_CELL, rows + blank)


@contextmanager
def _changing() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Each platform has its own error for a locked cell.
        raise WorkbookError(UNCHANGED) from error


def _runs(numbers: Iterable[int]) -> list[list[int]]:
    """The numbers in order, split wherever one is skipped."""
    groups = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    return [[number for _, number in group] for _, group in groups]
