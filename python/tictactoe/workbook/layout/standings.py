"""Standings: a row for each player."""

from itertools import accumulate

from tictactoe.workbook.layout.games import NUMBER, RULED, TEXT
from tictactoe.workbook.layout.palette import BLUE, HEADER, TITLE
from tictactoe.workbook.layout.pieces import BACK, Box, Panel, Shape, Sheet, place

COLUMNS = {
    "Rank": (64, NUMBER._replace(bold=True)),
    "Player": (280, TEXT._replace(bold=True)),
    **dict.fromkeys(("Played", "Won", "Lost", "Tied"), (80, NUMBER)),
    "Share won": (100, NUMBER._replace(number_format="0%")),
    "": (300, RULED._replace(ink=BLUE)),
}
"""The width and the style under each header. The last has the bars."""
EDGES = [0, *accumulate(width for width, _ in COLUMNS.values())]

SHEET = Sheet(
    "Standings",
    panels=[
        Panel(Box(EDGES[1], 10, COLUMNS["Player"][0], 48), TITLE, "Standings"),
        *(
            Panel(Box(x, 72, width, 26), HEADER._replace(align=style.align), header)
            for x, (header, (width, style)) in zip(EDGES, COLUMNS.items(), strict=False)
        ),
    ],
    shapes=[
        Shape("logo", "Logo", Box(12, 14, 40, 40)),
        *place([BACK], Box(EDGES[-1] - 140, 14, 140, 44)),
    ],
    columns=[style._replace(size=13) for _, style in COLUMNS.values()],
)
