"""Adds, renames and deletes games on the Games sheet, around whatever the player has put there."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from tictactoe.loop import GamesError
from tictactoe.match.actions import Games
from tictactoe.match.records import HEADERS, Record, renamed
from tictactoe.printable import UNPRINTABLE
from tictactoe.workbook.finding import using
from tictactoe.workbook.games import totals
from tictactoe.workbook.games.cells import MARGIN, GamesCells, Strip, is_same, runs
from tictactoe.workbook.games.parser import NO_SHEET, read_table
from tictactoe.xlsx import cell_io
from tictactoe.xlsx.addresses import Cell, address, corners_of
from tictactoe.xlsx.cell_io import CellValue, WorkbookError, text

if TYPE_CHECKING:
    from xlwings.main import Sheets, Table

PROTECTED = "Games is protected. On that sheet, choose Review > Unprotect Sheet."
NOT_TAKEN = "The Games sheet did not take what was written to it."
NOT_DELETED = "Some games were not deleted. If Games has a filter, clear it and try again."
MERGED = "On Games, the last game has cells that are merged with the row below. Unmerge them."
LONGEST_TEXT = 8000
"""Some versions of Excel refuse a block that holds a longer text."""


class GamesSheet:
    """The Games sheet during one event. It is read only if it is needed, and then only once."""

    def __init__(self, sheets: Sheets, is_protected: bool, log: Callable[[Exception], None]):
        self._sheets, self._is_protected, self._log = sheets, is_protected, log
        self._editor: GamesEditor | None = None

    @property
    def known(self) -> Games | None:
        """What the sheet holds, or None if it has not been read."""
        return self._editor.table.games if self._editor else None

    def read(self) -> Games:
        with self._reporting("Games could not be read"):
            return self._open().table.games

    def add(self, record: Record, row: int) -> int:
        """Write the game in that row or, if it is 0, under the last game. Return its row."""
        with self._reporting("The game could not be recorded"):
            return self._open_to_change().add(record, row)

    def rename(self, old: str, new: str) -> None:
        with self._reporting("The games could not be renamed"):
            self._open_to_change().rename(old, new)

    def delete(self, rows: tuple[int, ...]) -> None:
        with self._reporting("Deleting has failed"):
            self._open_to_change().delete(rows)

    def _open(self) -> GamesEditor:
        if not self._editor:
            with using(self._sheets, "Games", NO_SHEET) as sheet:
                self._editor = GamesEditor(GamesCells(sheet))
        return self._editor

    def _open_to_change(self) -> GamesEditor:
        if self._is_protected:
            raise WorkbookError(PROTECTED)
        return self._open()

    @contextmanager
    def _reporting(self, failure: str) -> Iterator[None]:
        """Turn any error into a message. Only a WorkbookError has a cause that was checked."""
        try:
            yield
        except WorkbookError as error:
            raise GamesError(str(error)) from error
        except Exception as error:
            self._editor = None  # The sheet may be half changed, so it must be read again.
            self._log(error)
            raise GamesError(f"{failure} ({type(error).__name__}: {error}).") from error


class ExcelTable(NamedTuple):
    """A Table, as made by Insert > Table, that the player has put around the games."""

    table: Table
    first: Cell
    last: Cell
    has_totals: bool

    @property
    def rows(self) -> range:
        """The rows between its header and its totals."""
        return range(self.first[0] + 1, self.last[0] if self.has_totals else self.last[0] + 1)


class NewRow(NamedTuple):
    """A game that is about to be written, and what is already in its way."""

    values: dict[Cell, CellValue]
    strips: list[Strip]
    """The cells of `values`, in groups that can be written with one call each."""
    below: dict[Cell, str]
    """What is typed in the row and in the rows under it."""

    @property
    def has_merged_cells(self) -> bool:
        return any(strip.has_merged_cells for strip in self.strips)


class GamesEditor:
    """Changes a Games sheet that has been read, and keeps `table` up to date."""

    def __init__(self, cells: GamesCells) -> None:
        self._cells, self._sheet = cells, cells.sheet
        self.table = read_table(cells.lines)

    def add(self, record: Record, row: int) -> int:
        is_new, row = not row, row or self.table.next_row
        excel_table, new = self._excel_table(), self._plan_row(row, record)
        if is_new and self._is_in_use(row, new, excel_table):
            new = self._insert_row(row, record)
        self._write_or_undo(row, new)
        if excel_table:
            self._extend_excel_table(row)
        self._extend_totals(new.below, row)
        return row

    def rename(self, old: str, new: str) -> None:
        """Change a player's name in every game. A cell that holds a formula keeps it."""
        values: dict[Cell, CellValue] = {}
        # An earlier try may have renamed only some cells of a game, which then is not counted.
        for row, record in (self.table.rows | self.table.uncounted).items():
            for header, was, name in zip(HEADERS, record, renamed(record, old, new), strict=True):
                if name != was:
                    values[row, self.table.columns[header]] = name
        if not values:
            return
        top, bottom = min(values)[0], max(values)[0]
        contents = self._contents(top, bottom)
        values = {cell: new for cell in values if not totals.is_formula(contents.get(cell, ""))}
        strips = [
            Strip(self._sheet, [(row, column) for row in run])
            for column in self.table.columns.values()
            for run in runs(cell[0] for cell in values if cell[1] == column)
        ]
        found = self._cells.write(strips, values)
        self._cells.read_rows(top, bottom)  # Formulas may show the new name too.
        self.table = read_table(self._cells.lines)
        if not all(is_same(value, new) for value in found.values()):
            raise WorkbookError(NOT_TAKEN)

    def delete(self, rows: Sequence[int]) -> None:
        """Delete whole rows, so that the player's own cells stay with their games."""
        expected = len(self.table.rows) - len(rows)
        to_delete, excel_table = set(rows), self._excel_table()
        if excel_table and to_delete.issuperset(excel_table.rows):
            to_delete.remove(excel_table.rows[0])  # Excel takes a Table with no rows for damage.
            self._clear_row(excel_table.rows[0])
        self._cells.delete_rows(to_delete)
        self._cells.lines = {n: line for n, line in self._cells.lines.items() if n < min(rows)}
        self._cells.read_rows(min(rows), max(self.table.rows) + MARGIN)
        self.table = read_table(self._cells.lines)
        if len(self.table.rows) > expected:
            raise WorkbookError(NOT_DELETED)

    def _plan_row(self, row: int, record: Record) -> NewRow:
        """Choose the cells to write. A blank field leaves a formula in its cell alone."""
        below, fields = self._contents(row, row + MARGIN), dict(zip(HEADERS, record, strict=True))
        values = {(row, n): _storable(fields[header]) for header, n in self.table.columns.items()}
        filled = [cell for cell, value in values.items() if text(value)]
        # Blank cells between filled ones are written too, which joins them into one strip.
        between = [cell for cell in values if cell < max(filled) and cell not in below]
        values = {cell: values[cell] for cell in filled + between}
        groups = [[(row, n) for n in run] for run in runs(column for _, column in values)]
        # The number goes first, so that a second try can find whatever the first has written.
        groups.sort(key=lambda cells: (row, self.table.columns["#"]) not in cells)
        return NewRow(values, [Strip(self._sheet, cells) for cells in groups], below)

    def _is_in_use(self, row: int, new: NewRow, excel_table: ExcelTable | None) -> bool:
        """Check for a note, a total or a merge. Any other formula was put there for the game."""
        if excel_table and excel_table.has_totals and excel_table.last[0] == row:
            return True
        if row in self.table.uncounted or new.has_merged_cells:
            return True
        contents = [content for cell, content in new.below.items() if cell[0] == row]
        return any(
            not totals.is_formula(c) or totals.is_total(c, self.table, row) for c in contents
        )

    def _insert_row(self, row: int, record: Record) -> NewRow:
        self._cells.insert_row(row)
        new = self._plan_row(row, record)
        if new.has_merged_cells:  # A merge from above has grown over the new row too.
            self._cells.delete_rows([row])
            self._cells.read_rows(row, max(row, *self._cells.lines))
            raise WorkbookError(MERGED)
        self.table = read_table(self._cells.lines)
        return new

    def _write_or_undo(self, row: int, new: NewRow) -> None:
        """Write all of the game or none of it."""
        try:
            found = self._cells.write(new.strips, new.values)
            table = self.table.with_row(row, self._cells.lines)
            # A cell that shows some other value will do, as long as the row counts as a game.
            filled = (cell for cell, value in new.values.items() if text(value))
            if row not in table.rows or any(found[cell] is None for cell in filled):
                raise WorkbookError(NOT_TAKEN)
        except Exception:
            self._cells.clear(new.strips, keep=new.below)
            raise
        self.table = table

    def _extend_excel_table(self, row: int) -> None:
        if found := self._excel_table():  # Excel may have extended it already.
            bottom = row + 1 if found.has_totals else row
            if found.last[0] <= bottom:
                found.table.resize(self._sheet.range(address(found.first, (bottom, found.last[1]))))

    def _extend_totals(self, contents: dict[Cell, str], row: int) -> None:
        for cell, content in contents.items():
            if (formula := totals.extended(content, self.table, row)) != content:
                # As a value, Excel might read it in the player's language. The public
                # Range.formula takes dozens of calls, as Range.value does.
                self._sheet.range(address(cell)).impl.formula = formula

    def _clear_row(self, row: int) -> None:
        """Clear a row, except for the formulas in the player's own columns."""
        for cell, content in self._contents(row, row).items():
            if cell[1] in self.table.columns.values() or not totals.is_formula(content):
                cell_io.write(self._sheet, cell, [[""]])

    def _contents(self, top: int, bottom: int) -> dict[Cell, str]:
        return self._cells.contents(top, bottom, max(self.table.columns.values()))

    def _excel_table(self) -> ExcelTable | None:
        for table in self._sheet.tables:
            first, last = corners_of(table.range.address)
            is_around = first[1] <= self.table.columns["Winner"] <= last[1]
            if is_around and first[0] == self.table.header_row:
                return ExcelTable(table, first, last, table.show_totals)
        return None


def _storable(value: CellValue) -> CellValue:
    """Return the value as a cell can hold it, with no control characters or outer spaces."""
    if isinstance(value, str):
        return re.sub(UNPRINTABLE, " ", value[:LONGEST_TEXT]).strip()
    return value
