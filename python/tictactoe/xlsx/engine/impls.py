"""An xlwings engine that works on any Document, so the game uses real xlwings in every host.

xlwings' Book, Sheet and Range each pass their work to an object called `impl`. This module has
the impls for what the game calls. `file_engine.py` extends them for `open_book`.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NoReturn, Protocol

import xlwings as xw

from tictactoe.xlsx.addresses import LAST_COLUMN, Cell, absolute_address, address, corners_of
from tictactoe.xlsx.cell_io import Block, Raw, text


class Document(Protocol):
    """What the engine needs from a workbook. See `xlsx/engine/file_document.py` for each method."""

    def sheet_names(self) -> list[str]: ...
    def last_used(self, sheet: str) -> Cell: ...
    def read(self, sheet: str, first: Cell, last: Cell) -> Block: ...
    def formulas(self, sheet: str, first: Cell, last: Cell) -> Block: ...
    def next_used(self, sheet: str, cell: Cell) -> int: ...
    def has_merged_cells(self, sheet: str, first: Cell, last: Cell) -> bool: ...
    def tables(self, sheet: str) -> list[tuple[str, bool]]: ...
    def resize_table(self, sheet: str, old: str, new: str) -> None: ...
    def write(self, sheet: str, first: Cell, rows: Raw) -> None: ...
    def shift_rows(self, sheet: str, at: int, by: int) -> None: ...
    def run(self, macro: str, arguments: Sequence[Any]) -> None: ...


def as_book(document: Document) -> xw.Book:
    return xw.Book(impl=BookImpl(document=document))


def become_caller(document: Document) -> None:
    """Make this the workbook that `xlwings.Book.caller()` returns."""
    as_book(document).set_mock_caller()


def unsupported(feature: str) -> NoReturn:
    raise NotImplementedError(f"{feature} is not supported without Excel.")


class Impl:
    """Base class of the impls. Getting or setting anything that they lack raises an error."""

    LABEL = ""
    """The name of the xlwings class, for that error."""
    SETTABLE: tuple[str, ...] = ()

    def __init__(self, **attributes: object) -> None:
        vars(self).update(attributes)

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):  # Python and its tools probe for optional methods.
            raise AttributeError(name)
        unsupported(f"{self.LABEL}.{name}")

    def __setattr__(self, name: str, value: object) -> None:
        if name not in self.SETTABLE:
            unsupported(f"Setting {self.LABEL}.{name}")
        super().__setattr__(name, value)


class AppImpl(Impl):
    LABEL = "App"
    document: Document
    pid = 0

    def run(self, macro: str, arguments: Sequence[Any]) -> None:
        _workbook, _, name = macro.rpartition("!")
        self.document.run(name, arguments)


class BookImpl(Impl):
    LABEL = "Book"
    name = "workbook"
    document: Document

    @property
    def app(self) -> Impl:
        return AppImpl(document=self.document)

    @property
    def sheets(self) -> "SheetsImpl":
        return SheetsImpl(book=self)

    def sheet_names(self) -> list[str]:
        return self.document.sheet_names()

    def sheet(self, name: str) -> "SheetImpl":
        return SheetImpl(book=self, name=name)


class SheetsImpl(Impl):
    LABEL = "Sheets"
    book: BookImpl

    def __iter__(self) -> Iterator["SheetImpl"]:
        return map(self.book.sheet, self.book.sheet_names())

    def __len__(self) -> int:
        return len(self.book.sheet_names())

    def __contains__(self, name: object) -> bool:
        return str(name).casefold() in map(str.casefold, self.book.sheet_names())

    def __call__(self, key: str | int) -> "SheetImpl":
        """Return a sheet by its name in any letter case, or by its position from 1."""
        names = self.book.sheet_names()
        for position, name in enumerate(names, 1):
            if key == position or (isinstance(key, str) and key.casefold() == name.casefold()):
                return self.book.sheet(name)
        raise KeyError(f"There is no sheet {key!r}. The sheets are: {', '.join(names)}.")


class SheetImpl(Impl):
    LABEL = "Sheet"
    book: BookImpl
    name: str

    def range(self, address: str, _: None) -> "RangeImpl":
        return self.between(*corners_of(address))

    def between(self, first: Cell, last: Cell) -> "RangeImpl":
        return RangeImpl(sheet=self, first=first, last=last)

    @property
    def used_range(self) -> "RangeImpl":
        return self.between((1, 1), self.book.document.last_used(self.name))

    @property
    def tables(self) -> list["TableImpl"]:
        return [
            TableImpl(range=self.range(cells, None), show_totals=has_totals)
            for cells, has_totals in self.book.document.tables(self.name)
        ]


class TableImpl(Impl):
    LABEL = "Table"
    range: "RangeImpl"
    show_totals: bool

    def resize(self, cells: xw.Range) -> None:
        old, new = (address(each.first, each.last) for each in (self.range, cells.impl))
        self.range.document.resize_table(self.range.sheet.name, old, new)


class RangeImpl(Impl):
    LABEL = "Range"
    SETTABLE: tuple[str, ...] = ("options", "raw_value", "formula")
    sheet: SheetImpl
    first: Cell
    last: Cell

    @property
    def document(self) -> Document:
        return self.sheet.book.document

    @property
    def row(self) -> int:
        return self.first[0]

    @property
    def column(self) -> int:
        return self.first[1]

    @property
    def shape(self) -> tuple[int, int]:
        return self.last[0] + 1 - self.first[0], self.last[1] + 1 - self.first[1]

    @property
    def address(self) -> str:
        return absolute_address(self.first, self.last)

    @property
    def raw_value(self) -> Any:
        return self.read()

    @raw_value.setter
    def raw_value(self, value: Any) -> None:
        self.write(value)

    @property
    def formula(self) -> Any:
        return self.read(as_typed=True)

    @formula.setter
    def formula(self, value: Any) -> None:
        self.write([[value]] if self.first == self.last and isinstance(value, str) else value)

    def read(self, as_typed: bool = False) -> Any:
        """Return rows of values or of the texts that were typed. One cell gives just its own."""
        if as_typed:
            typed = self.document.formulas(self.sheet.name, self.first, self.last)
            rows: Block = [[text(value) for value in row] for row in typed]
        else:
            rows = self.document.read(self.sheet.name, self.first, self.last)
        return rows[0][0] if self.first == self.last else rows

    def write(self, rows: Any) -> None:
        if {(len(rows), len(row)) for row in rows} != {self.shape}:
            raise ValueError("raw_value does not resize: the rows must fit the range")
        self.document.write(self.sheet.name, self.first, rows)

    @property
    def merge_cells(self) -> bool:
        return self.document.has_merged_cells(self.sheet.name, self.first, self.last)

    def end(self, direction: str) -> "RangeImpl":
        """Return the next filled cell below. The game only asks for that, from an empty cell."""
        cell = self.document.next_used(self.sheet.name, self.first), self.column
        return self.sheet.between(cell, cell)

    def insert(self, shift: str, copy_origin: str) -> None:
        self._shift_rows("insert", self.shape[0])

    def delete(self, shift: str) -> None:
        self._shift_rows("delete", -self.shape[0])

    def _shift_rows(self, method: str, by: int) -> None:
        if self.shape[1] != LAST_COLUMN:
            unsupported(f"Range.{method} on anything but whole rows")
        self.document.shift_rows(self.sheet.name, self.row, by)
