"""Finds one of the game's sheets, or tells the player that it is gone."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tictactoe.xlsx.cell_io import WorkbookError

if TYPE_CHECKING:
    from xlwings.main import Sheet, Sheets

REOPEN = 'Close this workbook and run "tictactoe play" on it'


@contextmanager
def using(sheets: Sheets, name: str, if_missing: str = "") -> Iterator[Sheet]:
    """Yield the sheet. Whether it exists is checked only after a failure, to save calls."""
    try:
        yield sheets[name]
    except Exception:  # Each platform has its own error, and a Mac raises it only on first use.
        if name.casefold() in (sheet.name.casefold() for sheet in sheets):
            raise
        usual = f"The {name} sheet is missing. {REOPEN} to restore it."
        raise WorkbookError(if_missing or usual) from None
