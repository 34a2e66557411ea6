"""Opens any workbook file as an xlwings Book, so that xlwings code can be tested without Excel."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike

import xlwings as xw

from tictactoe.xlsx import safe_write
from tictactoe.xlsx.addresses import LAST_COLUMN
from tictactoe.xlsx.engine.file_document import FileDocument
from tictactoe.xlsx.engine.file_engine import FileBookImpl
from tictactoe.xlsx.opening import read_book

CALLER = "_mock_caller"
"""Where `Book.set_mock_caller` keeps the book. xlwings has no public way to undo that call."""


@contextmanager
def open_book(path: str | PathLike[str]) -> Iterator[xw.Book]:
    """Open an .xlsx or .xlsm file as an `xlwings.Book`, which `Book.caller()` also returns.

    Changes are saved when the `with` block ends without an exception. Formulas are not calculated.
    A feature that needs Excel raises NotImplementedError. A file that cannot be read or saved
    raises WorkbookError.
    """
    path = safe_write.resolved(path)
    file, content = read_book(path)
    document = FileDocument(file, widest=LAST_COLUMN)
    impl = FileBookImpl(document=document, name=path.name, fullname=str(path))
    book = xw.Book(impl=impl)
    previous_caller = getattr(xw.Book, CALLER, None)
    book.set_mock_caller()
    try:
        yield book
    finally:
        impl.release()
        delattr(xw.Book, CALLER)
        if previous_caller:
            previous_caller.set_mock_caller()
    if file.has_changed:
        with safe_write.lock(path, "save"):
            safe_write.check_writable(path, content)
            safe_write.write(path, file.content())
