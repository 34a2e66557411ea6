"""Every colour and text style."""

from enum import StrEnum, auto
from typing import NamedTuple

FONT = "Calibri"
MARK_FONT = "Arial"  # Its X and O are wide, and stand in the middle of a cell.
INK, MUTED, WHITE = "1E2340", "565C73", "FFFFFF"
PAGE, WELL, RULE, HAIRLINE = "F3F0E8", "F6F7FB", "8A90A6", "DDDFE8"
RED, BLUE, GOLD, CREAM = "C2263F", "1259B8", "FFD23F", "FFF3C4"
GREEN, DARK_GREEN, DARK_RED = "1F7A43", "0F4D24", "6E120B"


class Theme(NamedTuple):
    """The colours that the Colour box changes."""

    frame: str
    tile: str
    muted: str = MUTED
    """The text colour of labels and notes."""


# A saved workbook remembers its theme by its position in this list, so add new ones at the end.
THEMES = {
    "Midnight": Theme(INK, "DFE3F5"),
    "Ocean": Theme("08485F", "CDEBF4"),
    "Forest": Theme("1B4732", "D6EDD9"),
    "Plum": Theme("472055", "EBDAF2"),
    "Cocoa": Theme("4E2C1B", "F8E2CB"),
    "High contrast": Theme("000000", WHITE, muted="000000"),
}
DEFAULT_THEME = next(iter(THEMES.values()))


class Style(NamedTuple):
    """The format of a cell. `ink` is the colour of its text."""

    fill: str = WHITE
    ink: str = INK
    size: float = 11
    bold: bool = False
    align: str = "left"
    fit: str = ""
    """What happens to long text: "wrap" or "shrink". Otherwise it spills over empty cells."""
    indent: int = 0
    border: str = ""
    underline: str = ""
    """The colour of a border along the bottom only."""
    left: str = ""
    """The colour of a border down the left side only."""
    editable: bool = False
    number_format: str = "General"
    font: str = FONT
    vertical: str = "center"


BACKDROP = Style(PAGE)
CARD = Style()
BAND = Style(DEFAULT_THEME.frame, WHITE, 20, bold=True, fit="shrink", indent=1)
NOTE = Style(PAGE, MUTED, fit="wrap")
LABEL = Style(ink=MUTED, size=9, bold=True)
CAPTION = Style(ink=MUTED, size=9, align="center", fit="shrink", vertical="bottom")
COUNT = Style(size=20, bold=True, align="center", fit="shrink")
STRONG = Style(size=13, bold=True, fit="shrink")
TYPED_IN = Style(WELL, border=RULE, editable=True, number_format="@")
NAME_BOX = TYPED_IN._replace(indent=1)
COMMAND_BOX = TYPED_IN._replace(fill=WHITE, size=13, indent=1, border=INK)
SMALL_PRINT = Style(ink=MUTED, size=9, fit="shrink")
STATUS = Style(DEFAULT_THEME.tile, fit="wrap")
FRAME = Style(DEFAULT_THEME.frame, WHITE, align="center")
PRESSED = Style(GOLD)
HEADER = Style(DEFAULT_THEME.frame, WHITE, bold=True)


class Paint(StrEnum):
    """The part that a cell plays, such as player one's mark. PAINTS gives each its colours."""

    FREE = auto()
    ONE = auto()
    TWO = auto()
    ONE_LIT = auto()
    TWO_LIT = auto()
    FADING = auto()
    PLAYABLE = auto()
    HINT = auto()
    WIN = auto()
    DRAW = auto()
    LOSS = auto()
    EDGE_LIT = auto()
    BAR = auto()
    PRUNED = auto()
    ONE_TAKEN = auto()
    TWO_TAKEN = auto()
    FAR_AHEAD = auto()
    AHEAD = auto()
    JUST_AHEAD = auto()
    JUST_BEHIND = auto()
    BEHIND = auto()
    FAR_BEHIND = auto()


PAINTS = {
    Paint.FREE: Style(DEFAULT_THEME.tile),
    Paint.ONE: Style(WHITE, RED, bold=True),
    Paint.TWO: Style(WHITE, BLUE, bold=True),
    Paint.ONE_LIT: Style(RED, WHITE, bold=True),
    Paint.TWO_LIT: Style(BLUE, WHITE, bold=True),
    Paint.FADING: Style(WELL, MUTED),
    Paint.PLAYABLE: Style(CREAM),
    Paint.HINT: Style(GOLD, bold=True),
    Paint.EDGE_LIT: Style("", GOLD, bold=True),
    Paint.BAR: HEADER,
    Paint.PRUNED: Style(HAIRLINE, MUTED),
    # The squares of a small board that the last move has won.
    Paint.ONE_TAKEN: Style("F3B6C0", "8A1428", bold=True),
    Paint.TWO_TAKEN: Style("A9C8F2", "0B3C80", bold=True),
    # The value of a move, from a proved win through the estimates to a proved loss.
    Paint.WIN: Style("7ACE91", DARK_GREEN),
    Paint.FAR_AHEAD: Style("98DAA9", DARK_GREEN),
    Paint.AHEAD: Style("BCE8C3", DARK_GREEN),
    Paint.JUST_AHEAD: Style("E0F4D8", DARK_GREEN),
    Paint.DRAW: Style("E9E6DC"),
    Paint.JUST_BEHIND: Style("FEE5D8", DARK_RED),
    Paint.BEHIND: Style("FBCFC4", DARK_RED),
    Paint.FAR_BEHIND: Style("F7B8AE", DARK_RED),
    Paint.LOSS: Style("F3A59C", DARK_RED),
}
ESTIMATE_PAINTS = {
    Paint.FAR_BEHIND: range(-10, -5),
    Paint.BEHIND: range(-5, -2),
    Paint.JUST_BEHIND: range(-2, 0),
    Paint.PLAYABLE: range(1),
    Paint.JUST_AHEAD: range(1, 3),
    Paint.AHEAD: range(3, 6),
    Paint.FAR_AHEAD: range(6, 11),
}
"""The estimates that each paint stands for, in tenths."""


class ButtonStyle(NamedTuple):
    """How a button is drawn."""

    fill: str
    ink: str
    outline: str
    points: int = 11


BUTTON_STYLES = {
    "lead": ButtonStyle(BLUE, WHITE, BLUE, points=13),
    "plain": ButtonStyle(WHITE, INK, "BFC3D1"),
    "quiet": ButtonStyle("E6E2D6", INK, "E6E2D6"),
    "danger": ButtonStyle(WHITE, RED, RED),
    "on": ButtonStyle(GOLD, INK, GOLD),
}
