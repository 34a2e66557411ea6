"""The Games sheet, through xlwings. It is read once, and only if it is needed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from tictactoe.match.actions import GamesRead
from tictactoe.match.records import HEADERS, Record, Rows
from tictactoe.workbook import cell_io, totals
from tictactoe.workbook.addresses import Cell, address, corners_of
from tictactoe.workbook.cell_io import WorkbookError, text
from tictactoe.workbook.games_parser import NO_GAMES, NO_SHEET, Lines, find_headers, read_table
from tictactoe.workbook.layout.games import SHEET
from tictactoe.workbook.sheet_io import has_sheet

if TYPE_CHECKING:
    import xlwings.main
    from xlwings.main import Sheets

UNPROTECT = "on that sheet, choose Review > Unprotect Sheet."
UNCHANGED = f"Games would not be changed, as happens when it is protected: {UNPROTECT}"
NOT_DELETED = f"Some games were kept. Clear any filter on Games. If it is protected: {UNPROTECT}"
MERGED = "On Games, the last game has cells that are merged with the row below. Unmerge them."
FIRST_CHUNK, GAP = 300, 100
"""The sheet is read in growing chunks of rows, until one ends in a gap."""
SPARE = 20
"""How far beyond the games, in rows and in columns, the player's totals are looked for."""


class ExcelTable(NamedTuple):
    table: xlwings.main.Table
    first: Cell
    last: Cell
    has_totals: bool

    @property
    def rows(self) -> range:
        """Those between its header and its totals."""
        return range(self.first[0] + 1, self.last[0] if self.has_totals else self.last[0] + 1)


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
        top, size, winners = 1, FIRST_CHUNK, 0
        while top <= last_row:
            bottom = min(top + size - 1, last_row)
            self._read_rows(top, bottom)
            winners = winners or self._look_for_headers()
            ends_in_gap = max(self._lines, default=0) <= bottom - GAP
            if ends_in_gap and bottom < last_row:
                # One stray cell far below would have a million empty rows read. Jump over them.
                below = self._sheet.range(address((bottom, winners or 1))).end("down").row
                top, size = max(below, bottom + 1), FIRST_CHUNK
            else:
                top, size = bottom + 1, size * 4
        self.table = read_table(self._lines)

    def _look_for_headers(self) -> int:
        """Return Winner's column, or 0. Once they are found, less wide a block is read."""
        try:
            _, columns = find_headers(self._lines.items())
        except WorkbookError:
            return 0
        self._width = min(self._width, max(columns.values()) + SPARE)
        return columns["Winner"]

    def _read_rows(self, top: int, bottom: int) -> None:
        for row, line in enumerate(cell_io.read(self._sheet, (top, 1), (bottom, self._width)), top):
            if line.count(None) < len(line):
                self._lines[row] = line
            else:
                self._lines.pop(row, None)

    def _append(self, record: Record) -> int:
        """Put the game under the last one, and return its row."""
        row = self.table.next_row
        if self._is_in_use(row):
            self._insert(row)
        grown_totals = self._grown_totals(row)
        self._write(row, record._replace(number=self.table.next_number))
        with suppress(Exception):  # The game is on record, and must not be added again.
            self._grow_excel_table(row)
            for cell, formula in grown_totals.items():
                # As a value, Excel might read it in the player's language. The public
                # Range.formula takes dozens of calls, as Range.value does.
                self._sheet.range(address(cell)).impl.formula = formula
        return row

    def _is_in_use(self, row: int) -> bool:
        """By a note, a total or a merge. A formula filled down in advance is for the game."""
        listed = self._excel_table()
        if listed and listed.has_totals and listed.last[0] == row:
            return True
        if row in self.table.strays or self._has_merged_cells(row):
            return True
        return any(
            not totals.is_formula(typed) or totals.is_total(typed, self.table)
            for typed in self._typed(row, row).values()
        )

    def _has_merged_cells(self, row: int) -> bool:
        columns = self.table.columns.values()
        cells = self._sheet.range(address((row, min(columns)), (row, max(columns))))
        return cells.merge_cells is not False  # Excel gives None if only some of them are.

    def _insert(self, row: int) -> None:
        self._sheet.range(f"{row}:{row}").insert("down")
        if self._has_merged_cells(row):  # A merge from above has grown over the new row too.
            self._sheet.range(f"{row}:{row}").delete("up")
            raise WorkbookError(MERGED)
        self._lines = {n + 1 if n >= row else n: line for n, line in self._lines.items()}
        self.table = read_table(self._lines)

    def _grown_totals(self, top: int) -> dict[Cell, str]:
        """The totals from that row down, as they will be with one more game."""
        below = self._typed(top, top + SPARE)
        grown = {cell: totals.grown(typed, self.table) for cell, typed in below.items()}
        return {cell: formula for cell, formula in grown.items() if formula != below[cell]}

    def _write(self, row: int, record: Record) -> None:
        """One cell at a time: under a filter, Excel deals a block out to the visible cells."""
        values = dict(zip(HEADERS, record, strict=True))
        wanted = {header: values[header] for header in self.table.columns if values[header] != ""}
        for header, value in wanted.items():
            cell_io.write(self._sheet, (row, self.table.columns[header]), [[value]])
        self._read_rows(row, row)
        head = self.table.header_row
        added = read_table({head: self._lines[head], row: self._lines.get(row, [])})
        # On a Mac, a locked cell refuses a value in silence. A date may come back rounded.
        found = dict(zip(HEADERS, added.rows.get(row, Record()), strict=True))
        if any(found[header] != value for header, value in wanted.items() if header != "Date"):
            raise WorkbookError(UNCHANGED)
        self.table = self.table._replace(
            rows=self.table.rows | added.rows, next_row=row + 1, next_number=added.next_number
        )

    def _grow_excel_table(self, row: int) -> None:
        if listed := self._excel_table():
            bottom = row + 1 if listed.has_totals else row
            if listed.last[0] <= bottom:
                cells = address(listed.first, (bottom, listed.last[1]))
                listed.table.resize(self._sheet.range(cells))

    def _typed(self, top: int, bottom: int) -> dict[Cell, str]:
        """What is typed in those rows: a formula's own text, in place of its result."""
        right = max(self.table.columns.values()) + SPARE
        block = cell_io.formulas(self._sheet, (top, 1), (bottom, right))
        return {
            (row, column): text(typed)
            for row, line in enumerate(block, top)
            for column, typed in enumerate(line, 1)
            if typed is not None
        }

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
        listed = self._excel_table()
        if listed and doomed.issuperset(listed.rows):  # Excel repairs a Table that has no rows.
            doomed.remove(listed.rows[0])
            self._empty(listed.rows[0])
        for run in reversed(_runs(doomed)):
            self._sheet.range(f"{run[0]}:{run[-1]}").delete("up")
        self._lines = {row: line for row, line in self._lines.items() if row < min(rows)}
        self._read_rows(min(rows), max(self.table.rows) + SPARE)
        self.table = read_table(self._lines)
        if len(self.table.rows) > expected:
            raise WorkbookError(NOT_DELETED)

    def _empty(self, row: int) -> None:
        """Leave only the formulas in the player's own columns."""
        for cell, typed in self._typed(row, row).items():
            if cell[1] in self.table.columns.values() or not totals.is_formula(typed):
                cell_io.write(self._sheet, cell, [[""]])


def _runs(numbers: Iterable[int]) -> list[list[int]]:
    """Sort the numbers, and split them wherever one is skipped."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return runs
