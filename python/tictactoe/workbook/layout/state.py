"""State, which is hidden: a key in column A and its value in column B, and the controls' lists.

Each key is also a defined name. The visible sheets show these values through formulas and
conditional formats, so one write both stores the match and draws it. `sheets.py` lists the keys.
"""

from typing import NamedTuple

from tictactoe.match.settings import CHOICES
from tictactoe.workbook.layout.palette import THEMES

NAME = "State"
MOST_KEYS = 1000
LISTS = {**CHOICES, "Colour": tuple(THEMES)}
PICKS = {setting: f"{setting}Pick" for setting in LISTS}
"""Each control's linked cell, which holds the position of its choice in the list, from 1."""
NAME_COPIES = {"Name1": "Name1Copy", "Name2": "Name2Copy"}
"""Where the VBA copies each name box before an event, so that Python need not read Play."""
INPUTS = (
    *PICKS.values(),
    *NAME_COPIES.values(),
    *("MacrosOn", "PressedRow", "PressedColumn", "EventSheet", "Typed", "GamesIsProtected"),
)
"""The keys that the controls and the VBA write."""
MATCH_KEYS = tuple(f"Match_{number}" for number in range(1, 33))
"""The match, as JSON that is cut into pieces which a cell can take."""

VALUE_COLUMN, FAILURE_COLUMN = 2, 3
MOST_FAILURES = 20
"""The failure log starts in row 1 of its column, with the newest entry."""
LIST_COLUMNS = {setting: column for column, setting in enumerate(LISTS, FAILURE_COLUMN + 1)}


class PlayOrders(NamedTuple):
    """How the VBA is to arrange Play. Names in a list have spaces between them."""

    lines: str
    """Each win line to draw, with the squares at its ends: "LineAcross,lblSquare0,lblSquare2"."""
    covers: str
    """Each large mark, with the squares at its corners and its text, in the same form."""
    name_boxes: str
    """The name boxes that can be typed in. The second is one only when two people play."""
    first_square: str
    """The square that the VBA measures, to make all the squares square on this screen."""
    levels: str
    """The cells that the Level box lists."""
    board: str
    other_boards: str
    """The defined names of the columns to show, and of those to hide."""
    flash_points: int
    """The font size of the banner that flashes at the end of a game."""


def order_key(field: str) -> str:
    """Return the key of a field of the orders: "default_no" gives OrderDefaultNo."""
    return f"Order{field.title().replace('_', '')}"
