"""Workbooks with no spreadsheet program: for scripts, tests and the terminal."""

from tictactoe.hosts.headless.workbook import Workbook
from tictactoe.xlsx.cell_io import WorkbookError
from tictactoe.xlsx.engine.any_book import open_book

__all__ = ["Workbook", "WorkbookError", "open_book"]
