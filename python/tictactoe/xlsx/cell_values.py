"""Reads the values in a sheet's rows, with openpyxl's parser.

This is the only module that uses what openpyxl keeps private.
"""

import io
import re
import warnings
from array import array
from collections.abc import Iterator
from datetime import datetime
from html import unescape
from typing import Any

from openpyxl.worksheet._reader import WorkSheetParser

from tictactoe.workbook.cell_io import EPOCH, WIDEST, Value
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.worksheet import Worksheet
from tictactoe.xlsx.xml_text import TRUE, attributes, changed

EPOCH_1904 = datetime(1904, 1, 1)


class SharedStrings:
    """Finds a string only when it is asked for: most may belong to a sheet that is never read."""

    def __init__(self, book: Book) -> None:
        self._book, self._xml, self._starts = book, b"", array("L", [0])

    def __getitem__(self, number: int) -> str:
        if not self._xml:
            package = self._book.package
            self._xml = package.read(package.related(self._book.part, "sharedStrings"))
            self._starts, self._found = array("L"), re.finditer(rb"<(?:\w+:)?si[ />]", self._xml)
        while len(self._starts) <= number + 1:
            found = next(self._found, None)
            self._starts.append(found.start() if found else len(self._xml))
        item = self._xml[self._starts[number] : self._starts[number + 1]].decode()
        spoken = re.sub(r"<rPh.*?</rPh>", "", item)  # Japanese text also has its pronunciation.
        return unescape("".join(re.findall(r"<(?:\w+:)?t(?: [^>]*)?>([^<]*)", spoken)))


class ValueReader:
    def __init__(self, book: Book) -> None:
        self._book, self.strings = book, SharedStrings(book)
        is_1904 = attributes(book.outline.get("workbookPr")).get("date1904") in TRUE
        self.epoch = EPOCH_1904 if is_1904 else EPOCH

    def lines(self, page: Worksheet) -> dict[int, list[Value]]:
        """The values in each row that has any. A formula gives its stored result."""
        found = {}
        for row, cells in self._parse(page):
            filled = {c["column"]: c["value"] for c in cells if c["value"] is not None}
            if width := max((column for column in filled if column <= WIDEST), default=0):
                found[row] = [_plain(filled.get(column)) for column in range(1, width + 1)]
        return found

    def _parse(self, page: Worksheet) -> Iterator[tuple[int, list[dict[str, Any]]]]:
        xml = changed(page.root, f"<sheetData>{''.join(page.rows.values())}</sheetData>")
        source = io.BytesIO(xml.encode())
        parser = WorkSheetParser(source, self.strings, True, self.epoch, self._book.styles.dates())
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Of a number too large for its date format.
            yield from parser.parse()


def unescaped(words: str) -> str:
    return re.sub("_x([0-9A-Fa-f]{4})_", lambda found: chr(int(found[1], 16)), words)


def _plain(value: object) -> Value:
    if isinstance(value, str):
        return (unescaped(value) if "_x" in value else value) or None
    if value is None or isinstance(value, bool | datetime):
        return value
    return float(value) if isinstance(value, int | float) else str(value)
