"""Games: buttons and the current record in frozen rows, above the table of records.

Players move these cells about, so Python writes only records here. The rest are formulas that
show cells of State.
"""

from collections.abc import Iterator
from itertools import accumulate

from tictactoe.match.event import Event
from tictactoe.match.records import HEADERS
from tictactoe.match.settings import SIZES
from tictactoe.match.view import Paint
from tictactoe.workbook.palette import (
    BACKDROP,
    CARD,
    CREAM,
    HAIRLINE,
    HEADER,
    INK,
    PAGE,
    PAINTS,
    RED,
    TITLE,
    Style,
)
from tictactoe.workbook.parts import Box, Panel, Shade, Shape, Sheet, buttons, letters

DATE_FORMAT = "yyyy-mm-dd hh:mm"
NUMBER = CARD._replace(fill="", align="center")
TEXT = CARD._replace(fill="", fit="wrap", number_format="@")
DATE = CARD._replace(fill="", number_format=DATE_FORMAT)
RULED = Style(fill="", ink="", underline=HAIRLINE)
COLUMNS = (
    *((56, NUMBER), (140, DATE), (120, TEXT), (120, TEXT), (120, TEXT)),
    *((120, NUMBER), (84, TEXT), (72, TEXT), (110, TEXT), (192, TEXT)),
)
"""The width and the style under each of HEADERS."""

EDGES = [0, *accumulate(width for width, _ in COLUMNS)]
SMALL, PITCH = max(SIZES.values()), 24
FREE = "·"
BOARD = Box(EDGES[-1] + 12, 10, SMALL * PITCH, SMALL * PITCH)
SMALL_SQUARES = [f"Small{place}" for place in range(SMALL**2)]
BUTTONS = (
    *(Event.FIRST, Event.PREVIOUS, Event.NEXT, Event.LAST, Event.REPLAY),
    *(Event.DELETE, Event.CLEAR, Event.STANDINGS, Event.BACK),
)


def _panels() -> Iterator[Panel]:
    yield Panel(Box(EDGES[1], 10, COLUMNS[1][0], 2 * PITCH), TITLE, "Games")
    text = Box(EDGES[2], 10, COLUMNS[2][0], PITCH)
    yield Panel(text, BACKDROP._replace(bold=True), '=RecordText&""')
    yield Panel(text._replace(y=text.bottom), BACKDROP._replace(ink=RED), '=RecordNote&""')
    for place, name in enumerate(SMALL_SQUARES):
        row, column = divmod(place, SMALL)
        box = Box(BOARD.x + column * PITCH, BOARD.y + row * PITCH, PITCH, PITCH)
        yield Panel(box, BACKDROP._replace(align="center", size=13), f'={name}&""')
    for header, x, (width, style) in zip(HEADERS, EDGES, COLUMNS, strict=False):
        box = Box(x, BOARD.bottom + 8, width, 26)
        yield Panel(box, HEADER._replace(align=style.align), header)


SHEET = Sheet(
    "Games",
    panels=list(_panels()),
    controls=buttons(BUTTONS, Box(8, 82, EDGES[-1] - 8, 40)),
    shapes=[Shape("logo", "Logo", Box(8, 14, 40, 40))],
)


def shades() -> Iterator[Shade]:
    board, corner = SHEET.ranges([BOARD]), SHEET.ranges([BOARD]).split(":")[0]
    for mark, paint in (("X", Paint.ONE), ("O", Paint.TWO), (FREE, Paint.FREE)):
        yield Shade(board, f'{corner}="{mark}"', PAINTS[paint]._replace(border=PAGE))
    table = f"A{SHEET.last_cell[0]}:{letters(len(HEADERS))}1048576"
    current = 'IF(Record="",ROW()=RecordRow,INDEX($A:$A,ROW())&""=Record&"")'
    yield Shade(table, current, Style(CREAM, bold=True, underline=INK))
    yield Shade(table, f'$C{SHEET.last_cell[0]}<>""', RULED)
