"""Reads and writes blocks of cells through xlwings, in the same way on Windows and on a Mac."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import datetime
from numbers import Number
from typing import TYPE_CHECKING, Any

from tictactoe.xlsx import CellValue as CellValue
from tictactoe.xlsx.addresses import Cell, address

if TYPE_CHECKING:
    import xlwings as xw

Block = list[list[CellValue]]
"""The values of a range, as a list of rows."""
Raw = Sequence[Sequence[str | float]]
"""Rows of values in the form that `Range.raw_value` takes on every platform."""

EPOCH = datetime(1899, 12, 30)
"""The date from which Excel usually counts days."""
WIDEST = 256
"""The number of columns that the game reads, at most."""
EMPTY = (None, "")
WHOLE_NUMBER = re.compile(r"\s*#?(\d{1,15})(?:[.,]0*)?\s*")
WINDOWS_ERRORS = "-21468"
"""The first digits of the integers by which Excel for Windows reports errors such as #N/A."""


class WorkbookError(ValueError):
    """A problem that the user can fix. The message gives the cause, and says what to do."""


def read(sheet: xw.Sheet, first: Cell, last: Cell) -> Block:
    """Read a block. On Windows `raw_value` makes 2 calls to Excel, where `value` makes 12."""
    return as_block(sheet.range(address(first, last)).raw_value, first, last)


def formulas(sheet: xw.Sheet, first: Cell, last: Cell) -> Block:
    """Read a block as it was typed, with the text of each formula in place of its result."""
    return as_block(sheet.range(address(first, last)).formula, first, last)


def write(sheet: xw.Sheet, first: Cell, rows: Sequence[Sequence[CellValue]]) -> None:
    """Write a block. `raw_value` makes one call to Excel, where `value` makes dozens."""
    last = first[0] + len(rows) - 1, first[1] + len(rows[0]) - 1
    sheet.range(address(first, last)).raw_value = [[as_raw(value) for value in row] for row in rows]


def text(value: CellValue) -> str:
    """Return a value as the cell shows it. Excel gives every number as a float, so 3.0 is "3"."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).upper() if isinstance(value, bool) else str(value)


def whole(value: CellValue) -> int | None:
    """Return the whole number that a cell holds, even as text, or None if it holds none."""
    found = WHOLE_NUMBER.fullmatch(text(value))
    return int(found[1]) if found else None


def as_block(raw: Any, first: Cell, last: Cell) -> Block:
    """Convert what `raw_value` or `formula` gave for that range to a list of rows."""
    if first == last:
        raw = [[raw]]
    elif not isinstance(raw[0], list | tuple):  # A Mac gives a single row as a flat list.
        raw = [raw]
    return [[None if value in EMPTY else _from_raw(value) for value in row] for row in raw]


def _from_raw(raw: object) -> CellValue:
    """Convert one platform's value to a plain one. An error, such as #N/A, becomes None."""
    if isinstance(raw, (str, float, bool)):
        return raw
    if isinstance(raw, datetime):
        return raw.replace(tzinfo=None) if raw.tzinfo else raw
    if isinstance(raw, Number) and str(raw)[:6] != WINDOWS_ERRORS:  # Currency is a Decimal.
        return float(str(raw))
    return None


def as_raw(value: CellValue) -> str | float:
    """Convert a value to the string or float that makes Excel store exactly that value."""
    if isinstance(value, datetime):
        # Excel reads this form in every language, formats the cell as a date, and counts the days
        # from 1900 or from 1904, whichever the workbook uses.
        return value.isoformat(" ", "seconds")
    if isinstance(value, str) or value is None:
        # Without the apostrophe, Excel would make 007 a number, 1/2 a date and =1+1 a formula.
        return f"'{value}" if value else ""
    return float(value)
