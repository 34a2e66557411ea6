"""An openpyxl workbook that behaves as Excel does towards xlwings, refusals and all."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime
from typing import Any

from openpyxl.cell import MergedCell
from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.datetime import from_excel

from tictactoe.builder.sheets import put
from tictactoe.hosts.xlwings_engine import Raw
from tictactoe.storage import pages, rows
from tictactoe.storage.loading import Loaded
from tictactoe.workbook.addresses import Cell, address
from tictactoe.workbook.cell_io import Block, Value


class OpenpyxlDocument:
    def __init__(self, loaded: Loaded, macros: Mapping[str, Callable[..., None]]) -> None:
        self._book, self._results, self._macros = loaded.book, loaded.results, macros

    def sheet_names(self) -> list[str]:
        return list(self._book.sheetnames)

    def last_used(self, sheet: str) -> Cell:
        return pages.last_used(self._book[sheet])

    def read(self, sheet: str, first: Cell, last: Cell) -> Block:
        return pages.values(self._book[sheet], first, last, self._results)

    def write(self, sheet: str, first: Cell, rows: Raw) -> None:
        page = self._book[sheet]
        for row, values in enumerate(rows, first[0]):
            for column, raw in enumerate(values, first[1]):
                cell = page.cell(row, column)
                if isinstance(cell, MergedCell):  # Only the first cell of a merge holds a value.
                    continue
                if page.protection.sheet and cell.protection.locked:
                    raise PermissionError(f"{sheet}!{address((row, column))} is locked")
                put(page, (row, column), [[None]])  # A new cell takes on its column's format.
                value = entered(raw, cell.number_format)
                put(page, (row, column), [[value]])
                if str(raw).startswith("=") and cell.number_format != "@":
                    cell.data_type = "f"

    def shift_rows(self, sheet: str, at: int, by: int) -> None:
        if self._book[sheet].protection.sheet:
            raise PermissionError(f"{sheet} is protected")
        rows.shift(self._book[sheet], at, by)

    def run(self, macro: str, arguments: Sequence[Any]) -> None:
        if macro not in self._macros:
            raise LookupError(f"Cannot run the macro {macro}")
        self._macros[macro](*arguments)


def entered(raw: str | float, number_format: str) -> Value:
    """What Excel, in US English, makes of a value written to a cell with that format."""
    if isinstance(raw, float):
        moment: datetime | float = from_excel(raw) if is_date_format(number_format) else raw
        return int(raw) if moment == raw and raw.is_integer() else moment
    if not isinstance(raw, str):
        raise TypeError(f"raw_value takes strings and floats, not {raw!r}")
    if raw.startswith("'") or number_format == "@":
        return raw.removeprefix("'")
    if raw.upper() in ("TRUE", "FALSE"):
        return raw.upper() == "TRUE"
    if re.fullmatch(r" *[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)? *", raw):
        return float(raw)
    for typed in (raw, f"{raw}/{date.today().year}"):
        for form in ("%m/%d/%Y", "%Y-%m-%d", "%Y-%m-%d %H:%M:%S"):
            with suppress(ValueError):
                return datetime.strptime(typed, form)
    return raw
