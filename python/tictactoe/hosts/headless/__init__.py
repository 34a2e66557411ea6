"""Workbooks with no spreadsheet program: for scripts, tests and the terminal."""

from typing import TYPE_CHECKING

from tictactoe.xlsx.cell_io import WorkbookError
from tictactoe.xlsx.engine.any_book import open_book

if TYPE_CHECKING:
    from tictactoe.hosts.headless.workbook import Workbook

__all__ = ["Workbook", "WorkbookError", "open_book"]


def __getattr__(name: str) -> object:
    """Import the game only for a program that asks for Workbook. `open_book` does not need it."""
    if name != "Workbook":
        raise AttributeError(name)
    from tictactoe.hosts.headless.workbook import Workbook

    return Workbook
