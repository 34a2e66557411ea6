"""The Games sheet, through xlwings. It is read once, and only if it is needed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from tictactoe.match.actions import GamesRead
from tictactoe.match.records import HEADERS, Record, Rows
from tictactoe.workbook import cell_io, totals
from tictactoe.workbook.addresses import Cell, address, corners_of
from tictactoe.workbook.cell_io import Block, Value, WorkbookError, text
from tictactoe.workbook.games_parser import NO_GAMES, NO_SHEET, Lines, find_headers, read_table
from tictactoe.workbook.layout.games import SHEET
from tictactoe.workbook.sheet_io import has_sheet

if TYPE_CHECKING:
    import xlwings.main
    from xlwings.main import Sheets

UNPROTECT = "on that sheet, choose Review > Unprotect Sheet."
UNCHANGED = f"Games would not be changed, as happens when it is protected: {UNPROTECT}"
NOT_DELETED = f"Some games were kept. Clear any filter on Games. If it is protected: {UNPROTECT}"
FIRST_CHUNK, GAP = 300, 100
"""The sheet is read in growing chunks of rows, until one ends in a gap."""
SPARE = 20
"""How far beyond the games, in rows and in columns, the player's totals are looked for."""


class ExcelTable(NamedTuple):
    table: xlwings.main.Table
    first: Cell
    last: Cell
    has_totals: bool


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
        last_row, self._width = cell_io.last_used(self._sheet)
        top, size, column = 1, FIRST_CHUNK, 0
        while top <= last_row:
            bottom = min(top + size - 1, last_row)
            self._read_rows(top, bottom)
            if not column:
                with suppress(WorkbookError):
                    columns = find_headers(self._lines.items())[1]
                    column = columns["Winner"]
                    self._width = min(self._width, max(columns.values()) + SPARE)
            if bottom == last_row or max(self._lines, default=0) > bottom - GAP:
                top, size = bottom + 1, size * 4
            else:  # One stray cell far below would have a million empty rows read. Jump over them.
                below = self._sheet.range(address((bottom, column or 1))).end("down").row
                top, size = max(below, bottom + 1), FIRST_CHUNK
        self.table = read_table(self._lines)

    def _read_rows(self, top: int, bottom: int) -> None:
        for row, line in enumerate(cell_io.read(self._sheet, (top, 1), (bottom, self._width)), top):
            if line.count(None) < len(line):
                self._lines[row] = line
            else:
                self._lines.pop(row, None)

    def _append(self, record: Record) -> int:
        """Put the game under the last one, and return its row. A total or a note moves down."""
        table, row = self.table, self.table.next_row
        wanted = dict(zip(HEADERS, record._replace(number=table.next_number), strict=True))
        below = self._typed(row, row + SPARE)
        if self._is_in_use(row, below[0]):
            self._sheet.range(f"{row}:{row}").insert("down")
            self._lines = {n + 1 if n >= row else n: line for n, line in self._lines.items()}
            below = self._typed(row, row + SPARE)  # The new row has moved their references.
        grown = [[totals.grown(text(typed), table) for typed in line] for line in below]
        # One cell at a time: under a filter, Excel deals a block out to the visible cells.
        for header, column in table.columns.items():
            if wanted[header] != "":
                cell_io.write(self._sheet, (row, column), [[wanted[header]]])
        self._read_rows(row, row)
        self.table = read_table(self._lines)
        found = dict(zip(HEADERS, self.table.rows.get(row, Record()), strict=True))
        # On a Mac, a locked cell refuses a value in silence.
        if any(wanted[h] not in ("", found[h]) for h in table.columns if h != "Date"):
            raise WorkbookError(UNCHANGED)
        with suppress(Exception):  # The game is on record, and must not be added again.
            if (listed := self._excel_table()) and listed.last[0] <= row + listed.has_totals:
                last = row + listed.has_totals, listed.last[1]
                listed.table.resize(self._sheet.range(address(listed.first, last)))
            for number, line in enumerate(grown, row):
                for column, formula in enumerate(line, 1):
                    if formula:
                        self._sheet.range(address((number, column))).raw_value = [[formula]]
        return row

    def _is_in_use(self, row: int, line: list[Value]) -> bool:
        """By a note or a total. A formula that was filled down in advance is for the game."""
        listed = self._excel_table()
        if row in self.table.strays or (listed and listed.has_totals and listed.last[0] == row):
            return True
        filled = [text(typed) for typed in line if typed is not None]
        return any(not f.startswith(("=", "{=")) or totals.grown(f, self.table) for f in filled)

    def _typed(self, top: int, bottom: int) -> Block:
        right = max(self.table.columns.values()) + SPARE
        return cell_io.formulas(self._sheet, (top, 1), (bottom, right))

    def _excel_table(self) -> ExcelTable | None:
        """The Table that the player has made of the games, if they have."""
        for table in self._sheet.tables:
            first, last = corners_of(table.range.address)
            is_around = first[1] <= self.table.columns["Winner"] <= last[1]
            if is_around and first[0] == self.table.header_row:
                return ExcelTable(table, first, last, table.show_totals)
        return None

    def _delete(self, rows: Sequence[int]) -> None:
        """Delete whole rows, so that the player's own cells stay with their games."""
        if not rows:
            return
        expected = len(self.table.rows) - len(rows)
        doomed = set(rows)
        if listed := self._excel_table():
            inside = range(listed.first[0] + 1, listed.last[0] + 1 - listed.has_totals)
            if doomed.issuperset(inside):  # Excel would repair a Table that is only a header.
                doomed.remove(inside[0])
                [line] = self._typed(inside[0], inside[0])
                for column, typed in enumerate(line, 1):
                    is_ours = column in self.table.columns.values()
                    if typed is not None and (is_ours or not text(typed).startswith("=")):
                        cell_io.write(self._sheet, (inside[0], column), [[""]])
        for run in reversed(_runs(doomed)):
            self._sheet.range(f"{run[0]}:{run[-1]}").delete("up")
        self._lines = {row: line for row, line in self._lines.items() if row < min(rows)}
        self._read_rows(min(rows), max(self.table.rows) + SPARE)
        self.table = read_table(self._lines)
        if len(self.table.rows) > expected:
            raise WorkbookError(NOT_DELETED)


def _runs(numbers: Iterable[int]) -> list[list[int]]:
    """Sort the numbers, and split them wherever one is skipped."""
    groups = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    return [[number for _, number in group] for _, group in groups]
