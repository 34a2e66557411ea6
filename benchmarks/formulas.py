"""Times reading a formula through `open_book` after one change, against pyOpenVBA's own model."""

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl
from pyopenvba.apps.excel import ExcelApplication

from benchmarks.figures import Figure, seconds
from tictactoe.hosts.headless import open_book

RATES = range(2, 9)


def figures() -> Iterator[Figure]:
    for size in (1_000, 10_000):
        with TemporaryDirectory() as folder:
            _make_workbook(path := Path(folder, "prices.xlsx"), size)
            own = ExcelApplication.open(path, with_vba=False).sheet(1)
            theirs = _times(own.set_value, own.value, size)
            with open_book(path) as book:
                cells = book.sheets[0].range
                ours = _times(
                    lambda cell, value, cells=cells: setattr(cells(cell), "value", value),
                    lambda cell, cells=cells: cells(cell).value,
                    size,
                )
        yield Figure(f"first read of {size:,} formulas / pyOpenVBA", ours[0], theirs[0], at_most=2)
        yield Figure("a later change and read / pyOpenVBA", min(ours), min(theirs), at_most=2)


def _make_workbook(path: Path, size: int) -> None:
    """Every formula depends on the rate in C1, and D1 is their total."""
    file = openpyxl.Workbook()
    for row in range(1, size):
        file.active.append([row, f"=ROUND(A{row}*$C$1,2)"])
    file.active["D1"] = "=SUM(B:B)"
    file.save(path)


def _times(write: Callable, read: Callable, size: int) -> list[float]:
    """Return the time of each change of the rate, with the read of the total that follows it."""

    def change_and_read(rate: int) -> None:
        write("C1", rate)
        assert read("D1") == rate * sum(range(size))

    return [seconds(lambda rate=rate: change_and_read(rate)) for rate in RATES]
