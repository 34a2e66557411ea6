"""The Games sheet: buttons and the current record in frozen rows, above the table of records.

Players may move these cells, so Python writes only records here. The frozen rows have formulas
that show values from State. No cells are merged, because a merge stops a column from being moved.
"""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from tictactoe.match.event import Event, Row
from tictactoe.match.records import HEADERS
from tictactoe.workbook.layout import page
from tictactoe.workbook.layout.colouring import PaintMap, themes
from tictactoe.workbook.layout.page import BAND_HEIGHT, BUTTON_HEIGHT, BUTTON_WIDTH, GAP, IN_BAND
from tictactoe.workbook.layout.palette import (
    BACKDROP,
    BAND,
    COMMAND_BOX,
    CREAM,
    FRAME,
    HAIRLINE,
    HEADER,
    MARK_FONT,
    MUTED,
    NOTE,
    PAGE,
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
)
from tictactoe.xlsx.addresses import LAST_ROW, Cell, address


class Column(NamedTuple):
    header: str
    width: int


DATE_FORMAT = "yyyy-mm-dd hh:mm"
RULED = Style(fill="", underline=HAIRLINE, indent=1)
NUMBER = RULED._replace(align="center", indent=0)
TEXT = RULED._replace(number_format="@")
SPECIAL_COLUMNS = {
    "#": (64, NUMBER._replace(size=13, ink=MUTED)),  # Its size makes the rows a little taller.
    "Date": (140, RULED._replace(number_format=DATE_FORMAT)),
    **dict.fromkeys(("Player 1", "Player 2", "Winner", "Started"), (108, TEXT)),
    "Total moves": (112, NUMBER),
    "Moves": (208, TEXT._replace(fit="wrap")),
    "Note": (72, TEXT),
}
"""The width and the style of each column that differs from USUAL_COLUMN."""
USUAL_COLUMN = 88, TEXT
COLUMNS = [Column(header, SPECIAL_COLUMNS.get(header, USUAL_COLUMN)[0]) for header in HEADERS]
STYLES = [SPECIAL_COLUMNS.get(header, USUAL_COLUMN)[1] for header in HEADERS]
HEADING = HEADER._replace(indent=1)
"""The indent keeps a header away from the filter arrow of the column before it."""
EDGES = [0, *accumulate(column.width for column in COLUMNS)]
SMALL, PITCH = 5, BUTTON_HEIGHT
"""How many squares the small board has across, and the width of each square."""
FREE = "·"
BOARD = Box(EDGES[-1], BAND_HEIGHT, SMALL * PITCH, SMALL * PITCH)
SMALL_SQUARES = [f"Small{i}" for i in range(SMALL**2)]
SMALL_PAINTS = (Paint.ONE, Paint.TWO, Paint.ONE_LIT, Paint.TWO_LIT, Paint.FADING)
RIGHT = EDGES[-1] - PITCH
"""Where the buttons end, which leaves room for the numbers beside the small board."""


def _line(row: int) -> Box:
    """Return the cell of the second column that is level with that row of the small board."""
    return Box(EDGES[1], BOARD.y + row * PITCH, COLUMNS[1].width, PITCH)


BOX = _line(3)
BOX_LABEL = Shape(
    "label", "BoxLabel", BOX.rows(BOX.y - 20, BOX.y - 2), None, "Or type a button's name", NOTE
)
"""It is a shape, because Excel's AutoComplete would offer the text of a cell above the box."""


def _panels() -> Iterator[Panel]:
    yield Panel(Box(0, 0, BOARD.right, BAND_HEIGHT), BAND)
    yield Panel(BOX.rows(IN_BAND.y, BAND_HEIGHT), BAND._replace(vertical="top"), "Games")
    yield Panel(
        _line(0), BACKDROP._replace(size=13, bold=True, vertical="bottom"), '=RecordText&""'
    )
    yield Panel(_line(1), BACKDROP._replace(ink=RED), '=RecordNote&""')
    yield Panel(BOX, COMMAND_BOX, name="GamesCommand")
    square = BACKDROP._replace(align="center", size=13, fit="shrink", border=PAGE, font=MARK_FONT)
    for i, name in enumerate(SMALL_SQUARES):
        row, column = divmod(i, SMALL)
        box = Box(BOARD.x + column * PITCH, BOARD.y + row * PITCH, PITCH, PITCH)
        yield Panel(box, square, f'={name}&""')
    for i in range(SMALL):
        letter = BOARD.slice(i * PITCH, PITCH).rows(IN_BAND.y, BAND_HEIGHT)
        yield Panel(letter, FRAME._replace(vertical="bottom"), _label(i, chr(ord("a") + i)))
        number = Box(EDGES[-2], BOARD.y + i * PITCH, COLUMNS[-1].width, PITCH)
        yield Panel(number, NOTE._replace(align="right", indent=1), _label(i * SMALL, str(i + 1)))
    for (header, width), x in zip(COLUMNS, EDGES, strict=False):
        yield Panel(Box(x, BOARD.bottom, width, 30), HEADING, header)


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
        yield ConditionalFormat(cells, area.holds(paint), paint.style)
    for is_chosen, theme in themes():
        yield ConditionalFormat(
            cells, f"AND({is_chosen},{area.holds(Paint.FREE)})", Style(theme.tile)
        )


def _conditional_formats(sheet: Sheet) -> Iterator[ConditionalFormat]:
    yield from board_formats(sheet.cell(BOARD))
    yield from page.themed_page(sheet)
    current = 'IF(Record="",ROW()=RecordRow,INDEX($A:$A,ROW())&""=Record&"")'
    records = address((sheet.last_cell[0], 1), (LAST_ROW, len(HEADERS)))
    yield ConditionalFormat(records, current, Style(CREAM))


BROWSING = [*Row.BROWSING.buttons, Event.REVIEW]
SHEET = Sheet(
    "Games",
    panels=list(_panels()),
    shapes=[
        page.LOGO,
        BOX_LABEL,
        *page.buttons([Event.STANDINGS, Event.BACK], RIGHT),
        *page.buttons(BROWSING, BOX.right + len(BROWSING) * (BUTTON_WIDTH + GAP), BOX.y),
        *page.buttons(Row.DELETING.buttons, RIGHT, BOX.y),
    ],
    conditional_formats=_conditional_formats,
    own_keys=["Record", "RecordRow", "RecordText", "RecordNote", "ReplayPaint", *SMALL_SQUARES],
    columns=STYLES,
)
PAINT = paint_map(SHEET.cell(BOARD))
