"""Games: buttons and the current record in frozen rows, above the table of records.

Players move these cells about, so Python writes only records here. The rest are formulas that
show cells of State. No cells are merged, since that would stop a column from being moved.
"""

from collections.abc import Iterator
from datetime import datetime
from itertools import accumulate

from tictactoe.match.records import COLUMNS, HEADERS, KINDS
from tictactoe.match.settings import SIZES
from tictactoe.workbook.addresses import LAST_ROW, address
from tictactoe.workbook.layout.palette import (
    BACKDROP,
    CREAM,
    HAIRLINE,
    HEADER,
    PAGE,
    PAINTS,
    RED,
    TITLE,
    Paint,
    Style,
)
from tictactoe.workbook.layout.pieces import (
    BACK,
    Box,
    Button,
    Panel,
    Shade,
    Shape,
    Sheet,
    place,
)

DATE_FORMAT = "yyyy-mm-dd hh:mm"
RULED = Style(fill="", underline=HAIRLINE)
NUMBER = RULED._replace(align="center")
TEXT = RULED._replace(fit="wrap", number_format="@")
DATE = RULED._replace(number_format=DATE_FORMAT)
STYLES = [DATE if kind == datetime | str else TEXT if kind is str else NUMBER for kind in KINDS]
EDGES = [0, *accumulate(column.width for column in COLUMNS)]
SMALL, PITCH = max(SIZES.values()), 26
FREE = "·"
BOARD = Box(EDGES[-1] + 12, 10, SMALL * PITCH, SMALL * PITCH)
SMALL_SQUARES = [f"Small{place}" for place in range(SMALL**2)]
BUTTONS = [
    Button(11, "First", "Show the first game", draws_play=False),
    Button(12, "Previous", "Show the game before", draws_play=False),
    Button(13, "Next", "Show the game after", draws_play=False),
    Button(14, "Last", "Show the last game", draws_play=False),
    Button(15, "Replay", "Show the next move of this game", draws_play=False),
    Button(16, "Delete", "Delete this game", "danger"),
    Button(17, "Clear", "Delete every game", "danger"),
    Button(20, "Standings", "Open the standings", opens="Standings"),
    BACK,
]


def _panels() -> Iterator[Panel]:
    for row, (style, text) in enumerate(
        (
            (TITLE._replace(size=18), "Games"),
            (BACKDROP._replace(size=12), '=RecordText&""'),
            (BACKDROP._replace(ink=RED), '=RecordNote&""'),
        )
    ):
        yield Panel(Box(EDGES[1], BOARD.y + row * PITCH, COLUMNS[1].width, PITCH), style, text)
    for i, name in enumerate(SMALL_SQUARES):
        row, column = divmod(i, SMALL)
        box = Box(BOARD.x + column * PITCH, BOARD.y + row * PITCH, PITCH, PITCH)
        yield Panel(box, BACKDROP._replace(align="center", size=13, border=PAGE), f'={name}&""')
    for (header, width), x, style in zip(COLUMNS, EDGES, STYLES, strict=False):
        box = Box(x, BOARD.bottom + 8, width, 26)
        yield Panel(box, HEADER._replace(align=style.align), header)


def _shades(sheet: Sheet) -> Iterator[Shade]:
    board, corner = sheet.ranges([BOARD]), sheet.ranges([BOARD]).split(":")[0]
    for mark, paint in (("X", Paint.ONE), ("O", Paint.TWO), (FREE, Paint.FREE)):
        yield Shade(board, f'{corner}="{mark}"', PAINTS[paint])
    current = 'IF(Record="",ROW()=RecordRow,INDEX($A:$A,ROW())&""=Record&"")'
    for first, last in ((1, 1), (2, len(HEADERS))):  # In bold, a wrapped name could be cut off.
        cells = address((sheet.last_cell[0], first), (LAST_ROW, last))
        yield Shade(cells, current, Style(CREAM, bold=last == 1))


SHEET = Sheet(
    "Games",
    panels=list(_panels()),
    shapes=[
        *place(BUTTONS, Box(8, 96, EDGES[-1] - 8, 40)),
        Shape("logo", "Logo", Box(8, 14, 40, 40)),
    ],
    shades=_shades,
    notes=["Record", "RecordRow", "RecordText", "RecordNote", *SMALL_SQUARES],
    columns=STYLES,
)
