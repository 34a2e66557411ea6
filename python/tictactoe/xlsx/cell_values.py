"""Reads the values in a sheet's cells. A formula gives the result that the file has stored."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel, from_ISO8601

from tictactoe.xlsx import CellValue
from tictactoe.xlsx.addresses import LAST_COLUMN
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.markup import MAIN, TRUE, Element, Stream
from tictactoe.xlsx.worksheet import Worksheet, by_column

STORED, TEXT, PHONETIC = (f"{{{MAIN}}}{tag}" for tag in ("v", "t", "rPh"))


class ErrorValue(str):
    """An error in a cell, such as #N/A, as opposed to a text that looks like one."""


class SharedStrings:
    """The workbook's table of texts. It is parsed only as far as the highest index asked for."""

    def __init__(self, book: Book) -> None:
        self._read: list[str] = []
        self._rest = self._all(book)

    def __getitem__(self, number: int) -> str:
        while len(self._read) <= number:
            self._read.append(next(self._rest))
        return self._read[number]

    def _all(self, book: Book) -> Iterator[str]:
        content = book.package.read(book.package.related(book.part, "sharedStrings"))
        yield from map(_joined_runs, Stream(content, "si"))


class ValueReader:
    """Converts the XML of a workbook's cells to Python values."""

    def __init__(self, book: Book) -> None:
        self._styles, self.strings = book.styles, SharedStrings(book)
        is_1904 = book.outline.settings("workbookPr").get("date1904") in TRUE
        self.epoch: datetime = MAC_EPOCH if is_1904 else WINDOWS_EPOCH

    def lines(self, page: Worksheet, widest: int = LAST_COLUMN) -> dict[int, list[CellValue]]:
        """Return the values of each row that has any, from column A to the last value."""
        found = {}
        for number in (number for number, xml in page.rows.items() if "</c>" in xml):
            filled = {
                column: value
                for column, cell in by_column(page.row(number))
                if column <= widest and (value := self.value(cell)) is not None
            }
            if filled:
                found[number] = [filled.get(column) for column in range(1, max(filled) + 1)]
        return found

    def value(self, cell: Element) -> CellValue:
        kind = cell.get("t", "n")
        if kind == "inlineStr":
            return unescaped(_joined_runs(cell)) or None
        stored = next((item.text for item in cell if item.tag == STORED), None)
        if not stored:
            return None
        if kind == "n":
            return self.number(float(stored), int(cell.get("s", 0)))
        if kind == "b":
            return stored in TRUE
        if kind == "e":
            return ErrorValue(stored)
        if kind == "d":
            moment = from_ISO8601(stored)
            return moment if isinstance(moment, datetime) else str(moment)
        return unescaped(self.strings[int(stored)] if kind == "s" else stored) or None

    def number(self, number: float, style: int) -> CellValue:
        """Return a number as a date if its format shows a date. A time alone stays a number."""
        if self._styles.is_date(style):
            with suppress(OverflowError, ValueError):  # The number is too large for a date.
                if isinstance(moment := from_excel(number, self.epoch), datetime):
                    return moment
        return number


def unescaped(text: str) -> str:
    """Decode the escapes, such as _x0007_, by which a file holds characters that XML cannot."""
    if "_x" not in text:
        return text
    return re.sub("_x([0-9A-Fa-f]{4})_", lambda found: chr(int(found[1], 16)), text)


def _joined_runs(item: Element) -> str:
    """Join the differently formatted runs of a text, without any Japanese pronunciation guide."""
    phonetic = [run for guide in item.iter(PHONETIC) for run in guide]
    return "".join(run.text or "" for run in item.iter(TEXT) if run not in phonetic)
