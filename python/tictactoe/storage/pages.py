"""Reading an openpyxl worksheet as Excel would give it, without making cells that are not there."""

from collections.abc import Mapping
from copy import copy
from datetime import datetime

import openpyxl.cell
from openpyxl.worksheet.worksheet import Worksheet

from tictactoe.workbook.addresses import Cell, letters
from tictactoe.workbook.cell_io import WIDEST, Block, Value


def values(
    page: Worksheet, first: Cell, last: Cell, results: Mapping[openpyxl.cell.Cell, Value]
) -> Block:
    """A formula gives its last known result, or else its own text."""
    (top, left), (bottom, right) = first, last
    blank: list[Value] = [None] * (right + 1 - left)
    rows: dict[int, list[Value]] = {}
    for (row, column), cell in page._cells.items():
        if cell.value is not None and top <= row <= bottom and left <= column <= right:
            if row not in rows:
                rows[row] = blank.copy()
            rows[row][column - left] = _plain(results.get(cell, cell.value))
    return [rows.get(row, blank) for row in range(top, bottom + 1)]


def last_used(page: Worksheet) -> Cell:
    used = [place for place, cell in page._cells.items() if cell.value is not None] or [(1, 1)]
    return max(row for row, _ in used), min(max(column for _, column in used), WIDEST)


def ungroup_columns(page: Worksheet) -> None:
    """Excel saves like columns as one, and openpyxl then knows only the first by its letter."""
    for group in list(page.column_dimensions.values()):
        first, last = group.min or 0, group.max or 0
        if first < last <= WIDEST:
            for column in range(first, last + 1):
                single = page.column_dimensions[letters(column)] = copy(group)
                single.index, single.min, single.max = letters(column), column, column


def _plain(value: object) -> Value:
    if isinstance(value, str | bool | datetime):
        return value
    return float(value) if isinstance(value, int | float) else str(value)
