"""Workbooks with no spreadsheet program: for scripts, tests and the terminal."""

from importlib import import_module
from typing import TYPE_CHECKING

from tictactoe.xlsx.cell_io import WorkbookError

if TYPE_CHECKING:
    from tictactoe.hosts.headless.workbook import Workbook
    from tictactoe.xlsx.engine.file_engine import open_book

__all__ = ["Workbook", "WorkbookError", "open_book"]
_MODULES = {"Workbook": "hosts.headless.workbook", "open_book": "xlsx.engine.file_engine"}


def __getattr__(name: str) -> object:
    """Import the game or the formula evaluator only when it is asked for, since both are slow."""
    if name not in _MODULES:
        raise AttributeError(name)
    return getattr(import_module(f"tictactoe.{_MODULES[name]}"), name)
