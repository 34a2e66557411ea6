"""Tree: a canvas of small square cells, on which Python draws boards and captions."""

from collections.abc import Iterator

from tictactoe.match.settings import SIZES
from tictactoe.match.tree import LARGE_BOARD_BRANCHES
from tictactoe.workbook.layout.palette import BACKDROP, NOTE, PAGE, PAINTS, TITLE, Paint
from tictactoe.workbook.layout.pieces import BACK, Box, Panel, Shade, Shape, Sheet, painted, place

LARGEST = max(SIZES.values())
ROWS, COLUMNS, PITCH = 3 * (LARGEST + 4) - 1, max(53, LARGE_BOARD_BRANCHES * (LARGEST + 3) + 1), 24
CANVAS = Box(8, 66, COLUMNS * PITCH, ROWS * PITCH)
INK = BACKDROP._replace(align="center", size=10.5)
MINIMAX = (
    "Minimax plays every game out to its end, and scores it: +1 for a win, 0 for a draw, -1 for a "
    "loss. Then it works back up. On its own turn a player takes the highest score below; on the "
    "other's turn it expects the lowest. Between equal scores it takes the fastest win or the "
    "slowest loss. The top three levels are drawn here: read them from the bottom up."
)


def _shades(sheet: Sheet) -> Iterator[Shade]:
    squares = (Paint.FREE, Paint.ONE, Paint.TWO, Paint.ONE_LIT, Paint.TWO_LIT)
    for paint, style in PAINTS.items():
        if paint != Paint.EDGE_LIT:
            bordered = style._replace(border=PAGE if paint in squares else "")
            yield Shade(sheet.ranges([CANVAS]), painted(paint, "TreePaint"), bordered)


SHEET = Sheet(
    "Tree",
    panels=[
        Panel(Box(CANVAS.x + 2 * PITCH, 6, 4 * PITCH, 54), TITLE, "Tree"),
        Panel(Box(CANVAS.x + 6 * PITCH, 6, 40 * PITCH, 54), NOTE._replace(size=10), MINIMAX),
        *(Panel(CANVAS._replace(x=CANVAS.x + i * PITCH, width=PITCH), INK) for i in range(COLUMNS)),
        *(Panel(Box(0, CANVAS.y + i * PITCH, CANVAS.x, PITCH), BACKDROP) for i in range(ROWS)),
    ],
    shapes=[
        *place([BACK], Box(CANVAS.right - 126, 14, 118, 40)),
        Shape("logo", "Logo", Box(8, 14, 40, 40)),
    ],
    shades=_shades,
    notes=["TreePaint"],
    blocks=[CANVAS],
)
