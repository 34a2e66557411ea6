"""State, which is hidden: a key in column A and its value in column B, and the controls' lists.

Each key is also a defined name for its value, which is how the VBA and the formulas find it.
"""

from tictactoe.match.settings import CHOICES
from tictactoe.workbook.layout.games import SMALL_SQUARES
from tictactoe.workbook.layout.palette import THEMES

NAME = "State"
LISTS = {**CHOICES, "Colour": tuple(THEMES)}
PICKS = {setting: f"{setting}Pick" for setting in LISTS}
"""Each control's linked cell, which holds the place of its choice, from 1."""

KEYS = (
    "StateFormat",
    *PICKS.values(),
    *("Seed", "Pressed", "SelectedRow", "OrderDefaultNo"),
    *("KeptSettings", "KeptGame", "KeptMatch", "KeptName1", "KeptName2", "PlayPaint"),
    *("OrderShow", "OrderHide", "OrderBoard", "OrderOtherBoards", "OrderOpen", "OrderRow"),
    *("OrderSave", "OrderFlash", "OrderFlashPoints", "OrderSay", "OrderAsk", "OrderClose"),
    *("WaitingGames", "Record", "RecordRow", "ReplayStep", "RecordText", "RecordNote"),
    *SMALL_SQUARES,
    "TreePaint",
)
ROWS = {key: row for row, key in enumerate(KEYS, 1)}
VALUE_COLUMN = 2
WAITING_COLUMN = 3
"""Finished games that could not go on Games yet, one to a row."""
LIST_COLUMNS = {setting: column for column, setting in enumerate(LISTS, WAITING_COLUMN + 1)}
