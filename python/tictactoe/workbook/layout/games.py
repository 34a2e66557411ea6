"""The Games sheet: buttons and the current record in frozen rows, above the table of records.

Players may move these cells, so Python writes only records here. The frozen rows have formulas
that show values from State. No cells are merged, because a merge stops a column from being moved.
"""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from tictactoe.match.event import Event, Row
from tictactoe.match.records import HEADERS
from tictactoe.workbook.layout.colouring import PaintMap, themed, themes
from tictactoe.workbook.layout.palette import (
    BACKDROP,
    BAND,
    COMMAND_BOX,
    CREAM,
    HAIRLINE,
    HEADER,
    MARK_FONT,
    NOTE,
    PAGE,
    PAINTS,
    RED,
    Paint,
    Style,
)
from tictactoe.workbook.layout.pieces import (
    Box,
    ConditionalFormat,
    Panel,
    Shape,
    Sheet,
    place,
)
from tictactoe.xlsx.addresses import LAST_ROW, Cell, address


class Column(NamedTuple):
    header: str
    width: int


DATE_FORMAT = "yyyy-mm-dd hh:mm"
RULED = Style(fill="", size=12, underline=HAIRLINE, indent=1)
NUMBER = RULED._replace(align="center", indent=0)
TEXT = RULED._replace(number_format="@")
SPECIAL_COLUMNS = {
    "#": (64, NUMBER._replace(size=17)),  # Tall digits make the rows taller.
    "Date": (140, RULED._replace(number_format=DATE_FORMAT)),
    **dict.fromkeys(("Player 1", "Player 2", "Winner", "Started"), (108, TEXT)),
    "Total moves": (112, NUMBER),
    "Moves": (208, TEXT._replace(fit="wrap", size=11)),
    "Note": (72, TEXT),
}
"""The width and the style of each column that differs from USUAL_COLUMN."""
USUAL_COLUMN = 88, TEXT
COLUMNS = [Column(header, SPECIAL_COLUMNS.get(header, USUAL_COLUMN)[0]) for header in HEADERS]
STYLES = [SPECIAL_COLUMNS.get(header, USUAL_COLUMN)[1] for header in HEADERS]
HEADING = HEADER._replace(indent=1)
"""The indent keeps a header away from the filter arrow of the column before it."""
EDGES = [0, *accumulate(column.width for column in COLUMNS)]
SMALL, PITCH = 5, 40
"""How many squares the small board has across, and the width of each square."""
FREE = "·"
BOARD = Box(EDGES[-1], 24, SMALL * PITCH, SMALL * PITCH)
SMALL_SQUARES = [f"Small{i}" for i in range(SMALL**2)]
SMALL_PAINTS = (Paint.ONE, Paint.TWO, Paint.ONE_LIT, Paint.TWO_LIT, Paint.FADING)
TYPING = "Click a button, or type its name in the box on the left and press Enter."


def _line(row: int) -> Box:
    """Return the cell of the second column that is level with that row of the small board."""
    return Box(EDGES[1], BOARD.y + row * PITCH, COLUMNS[1].width, PITCH)


HINT = _line(3)._replace(x=EDGES[3], width=COLUMNS[3].width)
"""It is away from the command box, so that Excel's AutoComplete has nothing to suggest there."""


def _panels() -> Iterator[Panel]:
    yield Panel(Box(0, 0, EDGES[-2], BOARD.y + PITCH), BAND)
    yield Panel(_line(0), BAND._replace(vertical="top"), "Games")
    yield Panel(_line(1), BACKDROP._replace(size=14), '=RecordText&""')
    yield Panel(_line(2), BACKDROP._replace(ink=RED), '=RecordNote&""')
    yield Panel(HINT, NOTE._replace(size=12, fit="", vertical="bottom"), TYPING)
    yield Panel(_line(4), COMMAND_BOX, name="GamesCommand")
    square = BACKDROP._replace(align="center", size=20, fit="shrink", border=PAGE, font=MARK_FONT)
    for i, name in enumerate(SMALL_SQUARES):
        row, column = divmod(i, SMALL)
        box = Box(BOARD.x + column * PITCH, BOARD.y + row * PITCH, PITCH, PITCH)
        yield Panel(box, square, f'={name}&""')
    for i in range(SMALL):
        letter = Box(BOARD.x + i * PITCH, 0, PITCH, BOARD.y)
        yield Panel(letter, NOTE._replace(align="center"), _label(i, chr(ord("a") + i)))
        number = Box(EDGES[-2], BOARD.y + i * PITCH, COLUMNS[-1].width, PITCH)
        yield Panel(number, NOTE._replace(align="right", indent=1), _label(i * SMALL, str(i + 1)))
    for (header, width), x in zip(COLUMNS, EDGES, strict=False):
        yield Panel(Box(x, BOARD.bottom + 20, width, 30), HEADING, header)


def _label(square: int, label: str) -> str:
    """Return a formula that shows a row's or a column's label only while that square is in use."""
    return f'=IF(Small{square}&""="","","{label}")'


def paint_map(corner: Cell) -> PaintMap:
    """Return the paint map of a small board whose top left square is in that cell."""
    return PaintMap("ReplayPaint", corner, (corner[0] + SMALL - 1, corner[1] + SMALL - 1))


def board_formats(corner: Cell) -> Iterator[ConditionalFormat]:
    """Yield the formats that colour a small board whose top left square is in that cell."""
    area = paint_map(corner)
    cells = address(area.first, area.last)
    for paint in SMALL_PAINTS:
        yield ConditionalFormat(cells, area.holds(paint), PAINTS[paint])
    for is_chosen, theme in themes():
        yield ConditionalFormat(
            cells, f"AND({is_chosen},{area.holds(Paint.FREE)})", Style(theme.tile)
        )


def _conditional_formats(sheet: Sheet) -> Iterator[ConditionalFormat]:
    yield from board_formats(sheet.cell(BOARD))
    yield from themed(sheet)
    current = 'IF(Record="",ROW()=RecordRow,INDEX($A:$A,ROW())&""=Record&"")'
    records = address((sheet.last_cell[0], 1), (LAST_ROW, len(HEADERS)))
    yield ConditionalFormat(records, current, Style(CREAM))


SHEET = Sheet(
    "Games",
    panels=list(_panels()),
    shapes=[
        Shape("logo", "Logo", Box(12, 14, 40, 40)),
        *place([Event.STANDINGS, Event.BACK], Box(EDGES[-2] - 300, 12, 288, 40)),
        *place([*Row.BROWSING.buttons, Event.REVIEW], Box(EDGES[2] + 12, _line(4).y, 636, PITCH)),
        *place(Row.DELETING.buttons, Box(EDGES[-2] - 220, _line(4).y, 208, PITCH)),
    ],
    conditional_formats=_conditional_formats,
    own_keys=["Record", "RecordRow", "RecordText", "RecordNote", "ReplayPaint", *SMALL_SQUARES],
    columns=STYLES,
)
HINT_CELL = SHEET.cell(HINT)
PAINT = paint_map(SHEET.cell(BOARD))
