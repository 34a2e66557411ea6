"""`open_book`, and the impls of xlwings' App, Book and Sheets for a workbook file."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from os import PathLike
from typing import Any, NoReturn

import xlwings as xw

from tictactoe.xlsx import safe_write
from tictactoe.xlsx.engine.calculated_document import CalculatedDocument
from tictactoe.xlsx.engine.file_names import NamesImpl
from tictactoe.xlsx.engine.file_sheet import FileSheetImpl, check_sheet_name
from tictactoe.xlsx.engine.file_values import EngineImpl
from tictactoe.xlsx.engine.impls import BookImpl, Impl, SheetsImpl, unsupported
from tictactoe.xlsx.opening import read_book

CALLER = "_mock_caller"
"""Where `Book.set_mock_caller` keeps the book. xlwings has no public way to undo that call."""


@contextmanager
def open_book(path: str | PathLike[str]) -> Iterator[xw.Book]:
    """Open an .xlsx or .xlsm file as an `xlwings.Book`, which `Book.caller()` also returns.

    Every read gives what Excel would give, or raises NotImplementedError. Changes are saved when
    the `with` block ends without an exception. A file that cannot be read or saved raises
    WorkbookError.
    """
    file, content = read_book(path := safe_write.resolved(path))
    document = CalculatedDocument(file, path)
    impl = FileBookImpl(document=document, name=path.name, fullname=str(path), last_seen=content)
    book = xw.Book(impl=impl)
    previous_caller = getattr(xw.Book, CALLER, None)
    book.set_mock_caller()
    try:
        yield book
        if "document" in vars(impl) and file.has_changed:  # A closed book has no document.
            impl.save()
    finally:
        impl.close()
        delattr(xw.Book, CALLER)
        if previous_caller:
            previous_caller.set_mock_caller()


class FileAppImpl(Impl):
    LABEL = "App"
    SETTABLE = ("display_alerts",)  # xlwings turns it off around some calls.
    book: FileBookImpl
    pid, display_alerts, engine = 0, False, EngineImpl()

    def calculate(self) -> None:
        self.book.document.calculator.store()

    def run(self, macro: str, arguments: Sequence[Any]) -> None:
        unsupported(f"Running the macro {macro}")


class FileBookImpl(BookImpl):
    document: CalculatedDocument
    last_seen: bytes
    """The content of the file when it was last read or saved."""

    def save(self, path: str | None = None, password: str | None = None) -> None:
        """Save the file. With another path, as with Save As, the book is that file from now on."""
        old = self.document.path
        new = safe_write.resolved(path or old)
        if password or new.suffix.lower() != old.suffix.lower():
            unsupported("Saving with a password or in another format")
        content = self.document.content()
        with safe_write.lock(new, "save"):
            safe_write.check_writable(new, self.last_seen if new == old else None)
            safe_write.write(new, content)
        self.document.path = new
        vars(self).update(name=new.name, fullname=str(new), last_seen=content)

    def close(self) -> None:
        """Let go of the file unsaved, so that a later change raises an error and is not lost."""
        vars(self).pop("document", None)

    def __getattr__(self, name: str) -> NoReturn:
        if name == "document":
            raise ValueError(f"{self.name} is closed. Use it only inside its `with` block.")
        super().__getattr__(name)

    @property
    def app(self) -> FileAppImpl:
        return FileAppImpl(book=self)

    @property
    def names(self) -> NamesImpl:
        return NamesImpl(book=self, scope="")

    @property
    def sheets(self) -> FileSheetsImpl:
        return FileSheetsImpl(book=self)

    def sheet_names(self) -> list[str]:
        return self.document.book.worksheet_names()

    def sheet(self, name: str) -> FileSheetImpl:
        return FileSheetImpl(book=self, tab=self.document.book.tabs[name.casefold()])


class FileSheetsImpl(SheetsImpl):
    book: FileBookImpl

    @property
    def active(self) -> FileSheetImpl:
        file = self.book.document.book
        if (name := file.active_sheet()) not in self:
            unsupported(f"Sheets.active, which is the chart {name},")
        return self.book.sheet(name)

    def add(
        self, before: FileSheetImpl | None, after: FileSheetImpl | None, name: str | None
    ) -> FileSheetImpl:
        """Add a sheet and make it the active one. By default it goes before the active sheet."""
        document, file = self.book.document, self.book.document.book
        if name is None:
            name = next(f"Sheet{n}" for n in count(len(self) + 1) if f"Sheet{n}" not in file)
        check_sheet_name(file, name)
        document.check_structure()
        given = before or after
        neighbour = file.sheet_names().index(given.name if given else file.active_sheet())
        file.add_sheet(name, neighbour + 1 if after and not before else neighbour)
        document.activate(name)
        document.calculator.redefined("")
        return self.book.sheet(name)
