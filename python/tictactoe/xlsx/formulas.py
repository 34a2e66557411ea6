"""Finds the references in a formula, and changes them as filling or moving rows does."""

import re
from collections.abc import Callable
from typing import NamedTuple

from tictactoe.xlsx.addresses import LAST_COLUMN, LAST_ROW, Cell, column_of, letters, quoted

GONE = "#REF!"

_COLUMN, _ROW = r"\$?[A-Z]{1,3}", r"\$?\d+"
_CELL, _WORD = _COLUMN + _ROW, r"[\w.\\?]+"
_END = r"(?![\w.\\?(\[!])"  # These would make it a name, a function, a Table or a sheet.
_SHEET = rf"(?:'(?:[^']|'')+'|\#REF|(?:\[\d+\])?(?!{_CELL}:){_WORD}(?::{_WORD})?)!"
TOKEN = re.compile(
    rf"""
      (?P<sheet>{_SHEET})?
      (?: (?P<first>{_CELL}) (?: :(?P<sheet_again>{_SHEET})? (?P<last>{_CELL}) )?
        | (?P<lines>{_COLUMN}:{_COLUMN} | {_ROW}:{_ROW})
      ) {_END}
    # The rest is matched only to skip it: text, a Table's columns, and any other word.
    | "[^"]*"
    | {_SHEET}
    | \[ (?: '. | [^\[\]'] | \[ (?: '. | [^\[\]'] )* \] )* \]
    | {_WORD}
    """,
    re.VERBOSE | re.IGNORECASE,
)
OTHER_FILE = re.compile(r"\[[1-9]\d*\](?:[\w.]*|[^']*')!$")
CORNER = re.compile(r"(\$?[A-Z]+|)(\$?\d+|)", re.IGNORECASE)


class Corner(NamedTuple):
    """One end of a reference, as it is written: Games!, $F and 9. Any field may be empty."""

    sheet: str
    column: str
    row: str

    @property
    def sheet_name(self) -> str:
        return self.sheet.removesuffix("!").strip("'").replace("''", "'")

    @property
    def row_number(self) -> int:
        return int(self.row.lstrip("$") or 0)

    @property
    def column_number(self) -> int:
        return column_of(self.column.lstrip("$"))

    def in_row(self, number: int) -> "Corner":
        """Return this corner in another row, with its dollar sign if it has one."""
        return self._replace(row=f"${number}" if "$" in self.row else str(number))


class Shift(NamedTuple):
    """An insertion of `by` rows before row `at`, or a deletion from there if `by` is negative."""

    sheet: str
    at: int
    by: int

    def is_on(self, sheet: str) -> bool:
        return sheet.casefold() == self.sheet.casefold()

    def keeps(self, row: int) -> bool:
        """Return whether a row is not among those that are deleted."""
        return not self.at <= row < self.at - self.by

    def row(self, row: int, is_end: bool = False) -> int:
        """Return a row's new number. A range that starts or ends in deleted rows shrinks."""
        if row < self.at or (row == LAST_ROW and is_end):
            return row
        if self.keeps(row):
            return min(row + self.by, LAST_ROW)
        return self.at - 1 if is_end else self.at


def moved(formula: str, shift: Shift, is_own: bool) -> str:
    """Return a formula after a shift. `is_own` is whether it is on the shifted sheet."""

    def is_shifted(corner: Corner) -> bool:
        return shift.is_on(corner.sheet_name) if corner.sheet else is_own

    def move(corners: list[Corner]) -> list[Corner]:
        if not corners[0].row or not is_shifted(corners[0]):
            return corners
        rows = [corner.row_number for corner in corners]
        top, bottom = shift.row(min(rows)), shift.row(max(rows), is_end=True)
        if bottom < top:
            return [Corner(corners[0].sheet, "", GONE)]
        return [c.in_row(top if c.row_number == min(rows) else bottom) for c in corners]

    return _with_references(formula, move)


def moved_ranges(ranges: str, shift: Shift) -> str:
    """Move a list of ranges on the shifted sheet, such as "A1 C3:C9". Deleted ones drop out."""
    return " ".join(area for area in moved(ranges, shift, is_own=True).split() if area != GONE)


def filled(formula: str, rows: int, columns: int) -> str:
    """Return a formula as if it were filled that far down and right. It wraps at the edges."""

    def fill(corner: Corner) -> Corner:
        if rows and corner.row.isdigit():
            corner = corner.in_row((corner.row_number + rows - 1) % LAST_ROW + 1)
        if columns and corner.column.isalpha():
            number = (corner.column_number + columns - 1) % LAST_COLUMN + 1
            corner = corner._replace(column=letters(number))
        return corner

    return _with_references(formula, lambda corners: [fill(corner) for corner in corners])


def renamed(formula: str, old: str, new: str) -> str:
    """Return a formula with a name replaced, except in functions and in other files."""

    def rewritten(token: re.Match[str]) -> str:
        is_function = formula.startswith("(", token.end())
        if is_function or OTHER_FILE.search(formula, 0, token.start()):
            return token[0]
        return new if token[0].casefold() == old.casefold() else token[0]

    return TOKEN.sub(rewritten, formula)


def with_sheet_renamed(formula: str, old: str, new: str) -> str:
    """Return a formula whose references to the sheet `old` name the sheet `new`."""
    prefix = f"{quoted(new)}!"

    def rename(corners: list[Corner]) -> list[Corner]:
        return [
            c._replace(sheet=prefix) if c.sheet_name.casefold() == old.casefold() else c
            for c in corners
        ]

    return _with_references(formula, rename)


def sheet_of(formula: str) -> str:
    """Return the sheet that a formula names if it is just one reference, or else ""."""
    token = TOKEN.fullmatch(formula)
    corners = _corners(token) if token else []
    return corners[0].sheet_name if corners else ""


def extent(corners: list[Corner]) -> tuple[range, range]:
    """Return the rows and the columns that these corners span."""
    rows, columns = [c.row_number for c in corners], [c.column_number for c in corners]
    return (
        range(min(rows), max(rows) + 1) if all(rows) else range(1, LAST_ROW + 1),
        range(min(columns), max(columns) + 1) if all(columns) else range(1, LAST_COLUMN + 1),
    )


def bounds(ranges: str) -> tuple[range, range]:
    """Return the rows and the columns of the smallest rectangle that holds all these ranges."""
    return extent([corner for area in references(ranges) for corner in area])


def covers(ranges: str, cell: Cell) -> bool:
    """Return whether a cell is in any of a list of ranges, such as "A1 C3:C9"."""
    spans = map(extent, references(ranges))
    return any(cell[0] in rows and cell[1] in columns for rows, columns in spans)


def references(formula: str) -> list[list[Corner]]:
    """Return each reference in a formula, as a list of its one or two corners."""
    return [corners for token in TOKEN.finditer(formula) if (corners := _corners(token))]


def _with_references(formula: str, change: Callable[[list[Corner]], list[Corner]]) -> str:
    """Return a formula with `change` applied to each reference."""

    def rewritten(token: re.Match[str]) -> str:
        corners = _corners(token)
        return ":".join(map("".join, change(corners))) if corners else token[0]

    return TOKEN.sub(rewritten, formula)


def _corners(token: re.Match[str]) -> list[Corner]:
    """Return the corners of a token, or none if it is not a reference, like the name YTD2026."""
    ends = token["lines"].split(":") if token["lines"] else (token["first"], token["last"])
    corners = [
        Corner(sheet or "", *CORNER.findall(end)[0])
        for sheet, end in zip((token["sheet"], token["sheet_again"]), ends, strict=True)
        if end
    ]
    is_real = all(c.row_number <= LAST_ROW and c.column_number <= LAST_COLUMN for c in corners)
    return corners if is_real else []
