"""Reads and edits any workbook file in place. This package knows nothing of the game.

Every click imports this file, `addresses` and `cell_io`, so they may not import lxml or openpyxl.
"""

from datetime import datetime

CellValue = str | float | datetime | None
"""What a cell holds. TRUE and FALSE are bools, and an empty cell is None."""
