"""Games: buttons and the current record in frozen rows, above the table of records.

Players move these cells about, so Python writes only records here. The rest are formulas that
show cells of State. No cells are merged, since that would stop a column from being moved.
"""

from collections.abc import Iterator
from itertools import accumulate

from tictactoe.match.actions import Event
from tictactoe.match.records import HEADERS
from tictactoe.match.settings import SIZES
from tictactoe.workbook.layout.palette import (
    BACKDROP,
    CREAM,
    HAIRLINE,
    HEADER,
    PAGE,
    PAINTS,
    RED,
    TITLE,
    Style,
)
from tictactoe.workbook.layout.pieces import (
    LAST_ROW,
    Box,
    Panel,
    Shade,
    Shape,
    Sheet,
    address,
    buttons,
)
from tictactoe.workbook.render.play import Paint

DATE_FORMAT = "yyyy-mm-dd hh:mm"
RULED = Style(fill="", underline=HAIRLINE)
NUMBER = RULED._replace(align="center")
TEXT = RULED._replace(fit="wrap", number_format="@")
DATE = RULED._replace(number_format=DATE_FORMAT)
COLUMNS = (
    *((56, NUMBER), (140, DATE), (120, TEXT), (120, TEXT), (120, TEXT)),
    *((120, NUMBER), (84, TEXT), (72, TEXT), (110, TEXT), (180, TEXT)),
)
"""The width and the style under each of HEADERS."""

EDGES = [0, *accumulate(width for width, _ in COLUMNS)]
SMALL, PITCH = max(SIZES.values()), 26
FREE = "·"
BOARD = Box(EDGES[-1] + 12, 10, SMALL * PITCH, SMALL * PITCH)
SMALL_SQUARES = [f"Small{place}" for place in range(SMALL**2)]
BUTTONS = (
    *(Event.FIRST, Event.PREVIOUS, Event.NEXT, Event.LAST, Event.REPLAY),
    *(Event.DELETE, Event.CLEAR, Event.STANDINGS, Event.BACK),
)


def _panels() -> Iterator[Panel]:
    for row, (style, text) in enumerate(
        (
            (TITLE._replace(size=18), "Games"),
            (BACKDROP._replace(size=12), '=RecordText&""'),
            (BACKDROP._replace(ink=RED), '=RecordNote&""'),
        )
    ):
        yield Panel(Box(EDGES[1], BOARD.y + row * PITCH, COLUMNS[1][0], PITCH), style, text)
    for place, name in enumerate(SMALL_SQUARES):
        row, column = divmod(place, SMALL)
        box = Box(BOARD.x + column * PITCH, BOARD.y + row * PITCH, PITCH, PITCH)
        yield Panel(box, BACKDROP._replace(align="center", size=13, border=PAGE), f'={name}&""')
    for header, x, (width, style) in zip(HEADERS, EDGES, COLUMNS, strict=False):
        box = Box(x, BOARD.bottom + 8, width, 26)
        yield Panel(box, HEADER._replace(align=style.align), header)


SHEET = Sheet(
    "Games",
    panels=list(_panels()),
    controls=buttons(BUTTONS, Box(8, 96, EDGES[-1] - 8, 40)),
    shapes=[Shape("logo", "Logo", Box(8, 14, 40, 40))],
)


def shades() -> Iterator[Shade]:
    board, corner = SHEET.ranges([BOARD]), SHEET.ranges([BOARD]).split(":")[0]
    for mark, paint in (("X", Paint.ONE), ("O", Paint.TWO), (FREE, Paint.FREE)):
        yield Shade(board, f'{corner}="{mark}"', PAINTS[paint])
    current = 'IF(Record="",ROW()=RecordRow,INDEX($A:$A,ROW())&""=Record&"")'
    for first, last in ((1, 1), (2, len(HEADERS))):  # In bold, a wrapped name could be cut off.
        cells = address((SHEET.last_cell[0], first), (LAST_ROW, last))
        yield Shade(cells, current, Style(CREAM, bold=last == 1))
