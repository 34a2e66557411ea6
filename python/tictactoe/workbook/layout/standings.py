"""Standings: a row for each player."""

from tictactoe.match.records import STANDINGS_HEADERS
from tictactoe.workbook.layout.games import NUMBER, TEXT
from tictactoe.workbook.layout.palette import HEADER, TITLE
from tictactoe.workbook.layout.pieces import BACK, Box, Panel, Shape, Sheet, place

NAMES = Box(56, 72, 340, 26)
HEADS = [NAMES, *(Box(NAMES.right + 90 * i, 72, 90, 26) for i in range(len(STANDINGS_HEADERS) - 1))]
COLUMNS = (NUMBER, TEXT, *[NUMBER] * (len(HEADS) - 1))

SHEET = Sheet(
    "Standings",
    panels=[
        Panel(Box(NAMES.x, 10, NAMES.width, 48), TITLE, "Standings"),
        Panel(NAMES._replace(x=0, width=NAMES.x), HEADER),
        *(
            Panel(box, HEADER._replace(align=style.align), header)
            for header, box, style in zip(STANDINGS_HEADERS, HEADS, COLUMNS[1:], strict=True)
        ),
    ],
    shapes=[
        *place([BACK], Box(HEADS[-1].right - 118, 14, 118, 40)),
        Shape("logo", "Logo", Box(8, 14, 40, 40)),
    ],
    columns=COLUMNS,
)
FIRST_CELL = SHEET.last_cell[0] + 1, SHEET.cell(NAMES)[1]
