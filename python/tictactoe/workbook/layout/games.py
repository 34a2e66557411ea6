"""Games: buttons and the current record in frozen rows, above the table of records.

Players move these cells about, so Python writes only records here. The rest are formulas that
show cells of State. No cells are merged, since that would stop a column from being moved.
"""

from collections.abc import Iterator
from datetime import datetime
from itertools import accumulate

from tictactoe.match.records import COLUMNS, HEADERS, KINDS
from tictactoe.workbook.addresses import LAST_ROW, Cell, address, reference
from tictactoe.workbook.layout.palette import (
    BACKDROP,
    CREAM,
    HAIRLINE,
    HEADER,
    MARK_FONT,
    NOTE,
    PAGE,
    PAINTS,
    RED,
    TITLE,
    Paint,
    Style,
)
from tictactoe.workbook.layout.pieces import BACK, Box, Button, Panel, Shade, Shape, Sheet, place

DATE_FORMAT = "yyyy-mm-dd hh:mm"
RULED = Style(fill="", underline=HAIRLINE)
NUMBER = RULED._replace(align="center")
TEXT = RULED._replace(fit="wrap", number_format="@")
DATE = RULED._replace(number_format=DATE_FORMAT)
STYLES = [DATE if kind == datetime | str else TEXT if kind is str else NUMBER for kind in KINDS]
EDGES = [0, *accumulate(column.width for column in COLUMNS)]
SMALL, PITCH = 5, 40
FREE = "·"
BOARD = Box(EDGES[-1], 24, SMALL * PITCH, SMALL * PITCH)
SMALL_SQUARES = [f"Small{i}" for i in range(SMALL**2)]
REPLAY_PAINTS = {".": Paint.FREE, "a": Paint.ONE, "b": Paint.TWO}
REPLAY_PAINTS |= {"A": Paint.ONE_LIT, "B": Paint.TWO_LIT}
"""ReplayPaint has one of these letters for each small square, or a dash for none."""
BROWSING = [
    Button(11, "First", "Show the first game", draws=""),
    Button(12, "Previous", "Show the game before", draws=""),
    Button(13, "Next", "Show the game after", draws=""),
    Button(14, "Last", "Show the last game", draws=""),
    Button(15, "Replay", "Show the next move of this game", draws=""),
]
DELETING = [
    Button(16, "Delete", "Delete this game", "danger"),
    Button(17, "Clear", "Delete every game", "danger"),
]
STANDINGS = Button(20, "Standings", "Open the standings", opens="Standings")


def _panels() -> Iterator[Panel]:
    line = Box(EDGES[1], BOARD.y, COLUMNS[1].width, PITCH)
    yield Panel(line, TITLE, "Games")
    yield Panel(line._replace(y=line.y + PITCH), BACKDROP._replace(size=14), '=RecordText&""')
    yield Panel(line._replace(y=line.y + 2 * PITCH), BACKDROP._replace(ink=RED), '=RecordNote&""')
    square = BACKDROP._replace(align="center", size=20, border=PAGE, font=MARK_FONT)
    for i, name in enumerate(SMALL_SQUARES):
        row, column = divmod(i, SMALL)
        box = Box(BOARD.x + column * PITCH, BOARD.y + row * PITCH, PITCH, PITCH)
        yield Panel(box, square, f'={name}&""')
    label = '=IF(Small{}&""="","","{}")'.format  # It shows only beside a square that is in use.
    for i in range(SMALL):
        letter = Box(BOARD.x + i * PITCH, 0, PITCH, BOARD.y)
        yield Panel(letter, NOTE._replace(align="center"), label(i, chr(ord("a") + i)))
        number = Box(EDGES[-2], BOARD.y + i * PITCH, COLUMNS[-1].width, PITCH)
        yield Panel(number, NOTE._replace(align="right", indent=1), label(i * SMALL, i + 1))
    for (header, width), x, style in zip(COLUMNS, EDGES, STYLES, strict=False):
        box = Box(x, BOARD.bottom + 8, width, 26)
        yield Panel(box, HEADER._replace(align=style.align), header)


def board_shades(corner: Cell) -> Iterator[Shade]:
    """They count from the board's corner, so they go on working if the player moves it."""
    cells = address(corner, (corner[0] + SMALL - 1, corner[1] + SMALL - 1))
    first = reference("Games", corner, corner).partition("!")[2]
    letter = f"MID(ReplayPaint,(ROW()-ROW({first}))*{SMALL}+COLUMN()-COLUMN({first})+1,1)"
    for code, paint in REPLAY_PAINTS.items():
        yield Shade(cells, f'EXACT({letter},"{code}")', PAINTS[paint])


def _shades(sheet: Sheet) -> Iterator[Shade]:
    yield from board_shades(sheet.cell(BOARD))
    current = 'IF(Record="",ROW()=RecordRow,INDEX($A:$A,ROW())&""=Record&"")'
    for first, last in ((1, 1), (2, len(HEADERS))):  # In bold, a wrapped name could be cut off.
        cells = address((sheet.last_cell[0], first), (LAST_ROW, last))
        yield Shade(cells, current, Style(CREAM, bold=last == 1))


SHEET = Sheet(
    "Games",
    panels=list(_panels()),
    shapes=[
        Shape("logo", "Logo", Box(8, 24, 40, 40)),
        *place([STANDINGS, BACK], Box(EDGES[-2] - 288, 18, 288, 44)),
        *place(BROWSING, Box(EDGES[1], 172, 560, 44)),
        *place(DELETING, Box(EDGES[-2] - 208, 172, 208, 44)),
    ],
    shades=_shades,
    notes=["Record", "RecordRow", "RecordText", "RecordNote", "ReplayPaint", *SMALL_SQUARES],
    columns=STYLES,
)
