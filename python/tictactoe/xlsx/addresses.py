"""Converts between a cell's row and column numbers and its address, such as B7."""

import re
from functools import cache

Cell = tuple[int, int]
"""A row number and a column number. Both count from 1."""
LAST_COLUMN = 16_384
LAST_ROW = 1_048_576

_COLUMN, _ROW = r"\$?([A-Z]{1,3})", r"\$?([0-9]+)"


@cache
def letters(column: int) -> str:
    """Return a column's name: 1 is A, and 27 is AA."""
    if not column:
        return ""
    rest, last = divmod(column - 1, 26)
    return letters(rest) + chr(ord("A") + last)


@cache
def column_of(letters: str) -> int:
    """Return a column's number: A is 1, and AA is 27."""
    if not letters:
        return 0
    return 26 * column_of(letters[:-1]) + ord(letters[-1].upper()) - ord("A") + 1


def address(first: Cell, last: Cell | None = None) -> str:
    """Return the address of a cell, such as B2, or of a range, such as B2:C3."""
    start = f"{letters(first[1])}{first[0]}"
    return f"{start}:{address(last)}" if last and last != first else start


def absolute_address(first: Cell, last: Cell) -> str:
    """Return the address of a range with dollar signs, such as $B$2:$C$3."""
    corners = dict.fromkeys((first, last))
    return ":".join(f"${letters(column)}${row}" for row, column in corners)


def reference(sheet: str, first: Cell, last: Cell) -> str:
    """Return a range with its sheet, as a defined name holds it: Play!$B$2."""
    return f"{quoted(sheet)}!{absolute_address(first, last)}"


def quoted(sheet: str) -> str:
    """Return a sheet's name as a formula has it: in quotes, unless it is one plain word."""
    is_plain = re.fullmatch(r"[^\W\d]\w*", sheet) and not looks_like_address(sheet)
    return sheet if is_plain else "'" + sheet.replace("'", "''") + "'"


def looks_like_address(word: str) -> bool:
    """Return whether Excel would take a word for an address, such as Q1 or R1C1."""
    try:
        return bool(re.fullmatch(r"(R\d*)?(C\d*)?", word.upper()) or corners_of(word))
    except ValueError:
        return False


def corners_of(address: str) -> tuple[Cell, Cell]:
    """Return the top left and bottom right cells of a range, such as B2, $A$1:$C$3, A:C or 1:3."""
    if found := re.fullmatch(f"{_COLUMN}{_ROW}(?::{_COLUMN}{_ROW})?", address.upper()):
        rows = int(found[2]), int(found[4] or found[2])
        columns = column_of(found[1]), column_of(found[3] or found[1])
    elif found := re.fullmatch(f"{_COLUMN}:{_COLUMN}", address.upper()):
        rows, columns = (1, LAST_ROW), (column_of(found[1]), column_of(found[2]))
    elif found := re.fullmatch(f"{_ROW}:{_ROW}", address):
        rows, columns = (int(found[1]), int(found[2])), (1, LAST_COLUMN)
    if not found or min(rows) < 1 or max(rows) > LAST_ROW or max(columns) > LAST_COLUMN:
        raise ValueError(f"{address!r} is not the address of a range.")
    return (min(rows), min(columns)), (max(rows), max(columns))


def overlap(one: tuple[Cell, Cell], other: tuple[Cell, Cell]) -> bool:
    """Return whether two ranges, each given by its corners, have a cell in common."""
    (first, last), (other_first, other_last) = one, other
    return all(first[i] <= other_last[i] and other_first[i] <= last[i] for i in (0, 1))
