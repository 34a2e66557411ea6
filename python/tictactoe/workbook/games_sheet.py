"""The Games and Standings sheets, through xlwings."""

from collections.abc import Iterable
from itertools import groupby

import xlwings as xw

from tictactoe.match.records import HEADERS, STANDINGS_HEADERS, Record
from tictactoe.match.state import Cursor
from tictactoe.workbook import cells
from tictactoe.workbook.cells import Block, WorkbookError
from tictactoe.workbook.layout import games, standings
from tictactoe.workbook.parts import address
from tictactoe.workbook.table import NO_SHEET, Table, read_table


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
        if not table.next_row_is_free:
            self._sheet.range(f"{row}:{row}").insert("down")
        fields = dict(zip(HEADERS, record._replace(number=table.next_number), strict=True))
        values = {column: fields[header] for header, column in table.columns.items()}
        for run in _runs(values):  # The player's own columns are stepped over.
            cells.write(self._sheet, (row, run[0]), [[values[column] for column in run]])
        if "Date" in table.columns:
            date = self._sheet.range(address((row, table.columns["Date"])))
            if date.number_format == "General":
                date.number_format = games.DATE_FORMAT
        self.table = self._read()
        return Cursor(table.next_number, row)

    def remove(self, rows: list[int]) -> None:
        """Delete whole rows, so that the player's own cells stay with their games."""
        expected = len(self.table.rows) - len(rows)
        for run in reversed(_runs(rows)):
            self._sheet.range(f"{run[0]}:{run[-1]}").delete("up")
        self.table = self._read()
        if len(self.table.rows) > expected:
            raise WorkbookError("Games that a filter hides were kept. Clear it, and try again.")

    def _read(self) -> Table:
        return read_table(cells.read(self._sheet, (1, 1), cells.last_used(self._sheet)))


def write_standings(book: xw.Book, rows: Block) -> None:
    if standings.SHEET.name not in book.sheet_names:
        return  # They are only a view of Games, and come back when tictactoe next starts.
    sheet = book.sheets[standings.SHEET.name]
    stale = cells.last_used(sheet)[0] + 1 - standings.FIRST_CELL[0] - len(rows)
    blank: Block = [[""] * len(STANDINGS_HEADERS)] * stale
    if rows or blank:
        cells.write(sheet, standings.FIRST_CELL, rows + blank)


def _runs(numbers: Iterable[int]) -> list[list[int]]:
    """The numbers in order, split wherever one is skipped."""
    groups = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    return [[number for _, number in group] for _, group in groups]
