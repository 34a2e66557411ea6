"""Opens any workbook file as an xlwings Book, so that xlwings code can be tested without Excel."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike

import xlwings as xw

from tictactoe.xlsx import safe_write

CALLER = "_mock_caller"
"""Where `Book.set_mock_caller` keeps the book. xlwings has no public way to undo that call."""


@contextmanager
def open_book(path: str | PathLike[str]) -> Iterator[xw.Book]:
    """Open an .xlsx or .xlsm file as an `xlwings.Book`, which `Book.caller()` also returns.

    Every read gives what Excel would give, or raises NotImplementedError. Changes are saved when
    the `with` block ends without an exception. A file that cannot be read or saved raises
    WorkbookError.
    """
    from tictactoe.xlsx.engine.file_engine import FileBookImpl  # Its evaluator is slow to import.

    impl = FileBookImpl.opened(safe_write.resolved(path))
    book = xw.Book(impl=impl)
    previous_caller = getattr(xw.Book, CALLER, None)
    book.set_mock_caller()
    try:
        yield book
        if impl.is_open and impl.document.book.has_changed:
            impl.save()
    finally:
        impl.close()
        delattr(xw.Book, CALLER)
        if previous_caller:
            previous_caller.set_mock_caller()
