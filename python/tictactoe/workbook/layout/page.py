"""What the sheets have in common: the title band, the size of buttons, and the styles of a card."""

from collections.abc import Iterator, Sequence

from tictactoe.match.event import Event
from tictactoe.workbook.layout.colouring import themed, themes
from tictactoe.workbook.layout.palette import BAND, CARD, DEFAULT_THEME, MUTED, Style
from tictactoe.workbook.layout.pieces import (
    PARKING,
    Box,
    ConditionalFormat,
    Panel,
    Shape,
    Sheet,
    place,
)
from tictactoe.xlsx.addresses import LAST_COLUMN, Cell, address

BAND_HEIGHT, MARGIN = 56, 12
BUTTON_WIDTH, WIDE_BUTTON, BUTTON_HEIGHT, GAP = 77, 162, 32, 8
IN_BAND = Box(0, (BAND_HEIGHT - BUTTON_HEIGHT) // 2, 0, BUTTON_HEIGHT)
"""The height at which a button or a box stands in the band."""
LOGO = Shape("logo", "Logo", Box(MARGIN, 8, 40, 40))

HEADING = CARD._replace(size=13, bold=True, indent=1, fit="shrink", vertical="bottom")
SUBHEADING = Style(ink=MUTED, size=9, indent=1, fit="wrap", vertical="top")
BOX_LABEL = BAND._replace(size=11, bold=False, align="right", indent=0)
"""The label of a command box in the band. It must not touch the box, or Excel's AutoComplete
would offer its text."""


def band(width: int) -> Iterator[Panel]:
    """Yield the title band of a protected sheet, with the margin that centres the sheet."""
    yield PARKING
    yield Panel(Box(0, 0, width, BAND_HEIGHT), BAND)


def band_formats(top: int, last: Cell) -> Iterator[ConditionalFormat]:
    """Yield the rules that colour the band from its last cell to the right edge of the window."""
    beyond = address((top, last[1] + 1), (last[0], LAST_COLUMN))
    for is_chosen, theme in themes():
        if theme != DEFAULT_THEME:
            yield ConditionalFormat(beyond, is_chosen, Style(theme.frame, ""))


def themed_page(sheet: Sheet) -> Iterator[ConditionalFormat]:
    """Yield the rules that apply the chosen theme to a sheet, and to the whole of its band."""
    yield from themed(sheet)
    yield from band_formats(1, (sheet.ys.index(BAND_HEIGHT), sheet.last_cell[1]))


def buttons(events: Sequence[Event], right: int, y: int = IN_BAND.y) -> list[Shape]:
    """Return a row of buttons of the usual size, which ends at `right`."""
    width = len(events) * (BUTTON_WIDTH + GAP) - GAP
    return place(events, Box(right - width, y, width, BUTTON_HEIGHT), GAP)
