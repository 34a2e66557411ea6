"""Every colour and text style."""

from enum import StrEnum, auto
from typing import NamedTuple

FONT = "Calibri"
MARK_FONT = "Arial"  # Its X and O are wide, and stand in the middle of a cell.
INK, MUTED, WHITE = "1E2340", "565C73", "FFFFFF"
PAGE, WELL, RULE, HAIRLINE = "F3F0E8", "F6F7FB", "8A90A6", "DDDFE8"
RED, BLUE, GOLD, CREAM = "C2263F", "1259B8", "FFD23F", "FFF3C4"


class Theme(NamedTuple):
    frame: str
    tile: str
    muted: str = MUTED
    """The ink of labels and notes."""


# A saved workbook remembers its colour by its place here, so add new ones at the end.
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
    fill: str = WHITE
    ink: str = INK
    size: float = 11
    bold: bool = False
    align: str = "left"
    fit: str = ""
    """What becomes of long text: "wrap" or "shrink". Otherwise it spills over empty cells."""
    indent: int = 0
    border: str = ""
    underline: str = ""
    """The colour of a border along the bottom alone."""
    left: str = ""
    """The colour of a border down the left side alone."""
    editable: bool = False
    number_format: str = "General"
    font: str = FONT
    vertical: str = "center"


BACKDROP = Style(PAGE)
CARD = Style()
BAND = Style(DEFAULT_THEME.frame, WHITE, 20, bold=True, fit="shrink", indent=1)
TITLE = Style(PAGE, size=22, bold=True)
NOTE = Style(PAGE, MUTED, fit="wrap")
LABEL = Style(ink=MUTED, size=9, bold=True)
CAPTION = LABEL._replace(align="center")
COUNT = Style(size=20, bold=True, align="center", fit="shrink")
STRONG = Style(size=14, bold=True, fit="shrink")
TYPED_IN = Style(WELL, border=RULE, editable=True, number_format="@")
NAME_BOX = TYPED_IN._replace(size=12, indent=1)
COMMAND_BOX = TYPED_IN._replace(fill=WHITE, size=13, indent=1, border=INK)
SMALL_PRINT = Style(ink=MUTED, size=10, fit="shrink")
STATUS = Style(DEFAULT_THEME.tile, size=13, fit="wrap")
FRAME = Style(DEFAULT_THEME.frame, WHITE, align="center")
PRESSED = Style(GOLD)
HEADER = Style(DEFAULT_THEME.frame, WHITE, bold=True)


class Paint(StrEnum):
    """The part that a cell plays. The palette gives each its colours."""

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


PAINTS = {
    Paint.FREE: Style(DEFAULT_THEME.tile),
    Paint.ONE: Style(WHITE, RED, bold=True),
    Paint.TWO: Style(WHITE, BLUE, bold=True),
    Paint.ONE_LIT: Style(RED, WHITE, bold=True),
    Paint.TWO_LIT: Style(BLUE, WHITE, bold=True),
    Paint.FADING: Style(WELL, MUTED),
    Paint.PLAYABLE: Style(CREAM),
    Paint.HINT: Style(GOLD, bold=True),
    Paint.WIN: Style("BFEBC8", "0F4D24"),
    Paint.DRAW: Style("E9E6DC"),
    Paint.LOSS: Style("FAD0CC", "82170F"),
    Paint.EDGE_LIT: Style("", GOLD, bold=True),
    Paint.BAR: HEADER,
    Paint.PRUNED: Style(HAIRLINE, MUTED),
}

BUTTON_LOOKS = {
    "lead": (BLUE, WHITE, BLUE),
    "plain": (WHITE, INK, RULE),
    "danger": (WHITE, RED, RED),
    "on": (GOLD, INK, INK),
}
"""The fill, the ink and the outline of each kind of button."""
