"""Every colour and text style."""

from enum import StrEnum
from typing import NamedTuple, Self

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
    """The part that a cell plays, such as player one's mark, and its colours."""

    FREE = "free", Style(DEFAULT_THEME.tile)
    ONE = "one", Style(WHITE, RED, bold=True)
    TWO = "two", Style(WHITE, BLUE, bold=True)
    ONE_LIT = "one_lit", Style(RED, WHITE, bold=True)
    TWO_LIT = "two_lit", Style(BLUE, WHITE, bold=True)
    FADING = "fading", Style(WELL, MUTED)
    PLAYABLE = "playable", Style(CREAM)
    HINT = "hint", Style(GOLD, bold=True)
    EDGE_LIT = "edge_lit", Style("", GOLD, bold=True)
    BAR = "bar", HEADER
    PRUNED = "pruned", Style(HAIRLINE, MUTED)
    # The squares of a small board that the last move has won.
    ONE_TAKEN = "one_taken", Style("F3B6C0", "8A1428", bold=True)
    TWO_TAKEN = "two_taken", Style("A9C8F2", "0B3C80", bold=True)
    # The value of a move, from a proved win through the estimates to a proved loss.
    WIN = "win", Style("7ACE91", DARK_GREEN)
    FAR_AHEAD = "far_ahead", Style("98DAA9", DARK_GREEN)
    AHEAD = "ahead", Style("BCE8C3", DARK_GREEN)
    JUST_AHEAD = "just_ahead", Style("E0F4D8", DARK_GREEN)
    DRAW = "draw", Style("E9E6DC")
    JUST_BEHIND = "just_behind", Style("FEE5D8", DARK_RED)
    BEHIND = "behind", Style("FBCFC4", DARK_RED)
    FAR_BEHIND = "far_behind", Style("F7B8AE", DARK_RED)
    LOSS = "loss", Style("F3A59C", DARK_RED)

    style: Style

    def __new__(cls, name: str, style: Style) -> Self:
        paint = str.__new__(cls, name)
        paint._value_, paint.style = name, style
        return paint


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
