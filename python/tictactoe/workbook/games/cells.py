"""The cells of the Games sheet, through xlwings: reading them in few calls, and writing safely."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING

from tictactoe.workbook.games.parser import Lines, find_headers
from tictactoe.xlsx import cell_io
from tictactoe.xlsx.addresses import Cell, address, corners_of
from tictactoe.xlsx.cell_io import Block, CellValue, WorkbookError, text

if TYPE_CHECKING:
    import xlwings as xw

MOST_AT_ONCE = 300_000
"""A sheet with up to this many cells is read in one call. A larger one is read in chunks."""
FIRST_CHUNK = 300
"""The rows in the first chunk. Each later chunk is four times as long."""
GAP = 100
"""If a chunk ends in this many empty rows, the reader jumps to the next cell in use."""
MARGIN = 20
"""How far beyond the games, in rows and in columns, the player's totals are looked for."""


class GamesCells:
    """The sheet, and a copy of its values that is kept up to date as the sheet is changed."""

    def __init__(self, sheet: xw.Sheet) -> None:
        self.sheet = sheet
        self.lines: Lines = {}
        used = sheet.used_range
        first, last = corners_of(used.address)
        self._last_row, self._width = last[0], min(last[1], cell_io.WIDEST)
        if self._last_row * self._width > MOST_AT_ONCE:
            self._read_in_chunks()
        elif first == (1, 1) and last[1] == self._width:  # Another Range would cost another call.
            self._keep(1, cell_io.as_block(used.raw_value, first, last))
        else:
            self.read_rows(1, self._last_row)

    def read_rows(self, top: int, bottom: int) -> None:
        self._keep(top, cell_io.read(self.sheet, (top, 1), (bottom, self._width)))

    def _keep(self, top: int, block: Block) -> None:
        for row, line in enumerate(block, top):
            if line.count(None) < len(line):
                self.lines[row] = line
            else:
                self.lines.pop(row, None)

    def contents(self, top: int, bottom: int, right: int) -> dict[Cell, str]:
        """Return what is typed in those rows. A formula gives its text, and not its result."""
        if top > self._last_row:
            return {}
        block = cell_io.formulas(self.sheet, (top, 1), (bottom, right + MARGIN))
        return {
            (row, column): text(content)
            for row, line in enumerate(block, top)
            for column, content in enumerate(line, 1)
            if content is not None
        }

    def insert_row(self, row: int) -> None:
        self.sheet.range(f"{row}:{row}").insert("down")
        self.lines = {n + 1 if n >= row else n: line for n, line in self.lines.items()}
        self._last_row += 1

    def delete_rows(self, rows: Iterable[int]) -> None:
        """Delete whole rows. The caller reads the rest again, to see whether Excel obeyed."""
        for run in reversed(runs(rows)):
            self.sheet.range(f"{run[0]}:{run[-1]}").delete("up")

    def write(self, strips: list[Strip], values: Mapping[Cell, CellValue]) -> dict[Cell, CellValue]:
        """Write the values, and return what the cells hold afterwards.

        A block is much faster than single cells. But under a filter Excel gives a block only to
        the visible cells, and starts it again after each hidden one. So the cells are read back,
        and any that is wrong is written alone, which works for a hidden cell too.
        """
        for strip in strips:
            strip.write(values)
        found = self._read_back(strips)
        if wrong := [cell for cell in values if not is_same(found[cell], values[cell])]:
            blank = [cell for cell in values if not text(values[cell])]  # #N/A also reads as blank.
            for cell in dict.fromkeys(wrong + blank):
                cell_io.write(self.sheet, cell, [[values[cell]]])
            found = self._read_back(strips)
        return found

    def clear(self, strips: list[Strip], keep: Container[Cell]) -> None:
        """Clear the cells of the strips, except those in `keep`, as far as the sheet allows."""
        with suppress(Exception):
            for cell, found in self._read_back(strips).items():
                if found is not None and cell not in keep:
                    cell_io.write(self.sheet, cell, [[None]])

    def _read_back(self, strips: list[Strip]) -> dict[Cell, CellValue]:
        found = {cell: value for strip in strips for cell, value in strip.read().items()}
        for (row, column), value in found.items():
            line = list(self.lines.get(row, [None] * self._width))
            line[column - 1] = value
            self.lines[row] = line
        return found

    def _read_in_chunks(self) -> None:
        top, size, winner_column = 1, FIRST_CHUNK, 0
        while top <= self._last_row:
            bottom = min(top + size - 1, self._last_row)
            self.read_rows(top, bottom)
            winner_column = winner_column or self._narrow_to_headers()
            ends_in_gap = max(self.lines, default=0) <= bottom - GAP
            if ends_in_gap and bottom < self._last_row:
                # Otherwise one stray cell far below would make us read a million empty rows.
                below = self.sheet.range(address((bottom, winner_column or 1))).end("down").row
                top, size = max(below, bottom + 1), FIRST_CHUNK
            else:
                top, size = bottom + 1, size * 4

    def _narrow_to_headers(self) -> int:
        """Read fewer columns from now on, and return Winner's column. Return 0 if not found."""
        try:
            _, columns = find_headers(self.lines.items())
        except WorkbookError:
            return 0
        self._width = min(self._width, max(columns.values()) + MARGIN)
        return columns["Winner"]


class Strip:
    """Neighbouring cells in one row or one column.

    It keeps its xlwings Range, because asking Excel for a Range again costs another call.
    """

    def __init__(self, sheet: xw.Sheet, cells: list[Cell]) -> None:
        self._sheet, self._cells = sheet, cells
        self._range = sheet.range(address(cells[0], cells[-1]))

    @property
    def has_merged_cells(self) -> bool:
        return self._range.merge_cells is not False  # Excel gives None if only some are merged.

    def read(self) -> dict[Cell, CellValue]:
        block = cell_io.as_block(self._range.raw_value, self._cells[0], self._cells[-1])
        return dict(zip(self._cells, (value for row in block for value in row), strict=True))

    def write(self, values: Mapping[Cell, CellValue]) -> None:
        """Write its cells' values. A date goes alone, since it formats the cell that it hits."""
        dates = [cell for cell in self._cells if isinstance(values[cell], datetime)]
        raws = ["" if cell in dates else cell_io.as_raw(values[cell]) for cell in self._cells]
        is_row = self._cells[0][0] == self._cells[-1][0]
        with suppress(Exception):  # Reading back shows what is missing, and it is written singly.
            self._range.raw_value = [raws] if is_row else [[raw] for raw in raws]
        for cell in dates:
            cell_io.write(self._sheet, cell, [[values[cell]]])


def is_same(found: CellValue, written: CellValue) -> bool:
    """Compare a cell with what was written to it. A date may come back rounded, or as a number."""
    return found is not None if isinstance(written, datetime) else text(found) == text(written)


def runs(numbers: Iterable[int]) -> list[list[int]]:
    """Sort the numbers, and split them into runs of consecutive numbers."""
    found: list[list[int]] = []
    for number in sorted(numbers):
        if found and found[-1][-1] == number - 1:
            found[-1].append(number)
        else:
            found.append([number])
    return found
