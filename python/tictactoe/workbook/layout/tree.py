"""Tree: a canvas of small square cells, on which Python draws boards, branches and captions."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from tictactoe.game.rules import RULES
from tictactoe.match.tree import Tree
from tictactoe.workbook.addresses import Cell
from tictactoe.workbook.layout.colouring import PaintMap
from tictactoe.workbook.layout.palette import (
    BACKDROP,
    COMMAND_BOX,
    NOTE,
    PAGE,
    PAINTS,
    TITLE,
    Paint,
)
from tictactoe.workbook.layout.pieces import (
    BACK,
    PARKING,
    Box,
    Button,
    Panel,
    Shade,
    Shape,
    Sheet,
    overlay,
    place,
)

PITCH, NARROWEST, MOST_ACROSS = 18, 55, 13
TYPING = "Or type explore b2, up, prune or back, and Enter."
MINIMAX = (
    "Minimax scores the end of every game: +1 a win, 0 a draw, -1 a loss. Going back up, a player "
    "takes the highest score, and expects the other to take the lowest. Click a board to go down."
)


class Plan(NamedTuple):
    """Where things stand for one size of board, in rows and columns of the canvas, from 0."""

    size: int

    @property
    def shelves(self) -> int:
        """A level with many boards takes several rows of them."""
        return ceil(self.size**2 / MOST_ACROSS)

    @property
    def across(self) -> int:
        return ceil(self.size**2 / self.shelves)

    @property
    def width(self) -> int:
        return max(NARROWEST, self.across * (self.size + 1) + 1)

    @property
    def height(self) -> int:
        return self.bar(2) - 1

    def bar(self, level: int) -> int:
        """The row above the moves, which are level 0, or above the replies."""
        return self.size + 2 + level * (2 + self.shelves * (self.size + 3))

    def slot(self, level: int, place: int, count: int) -> Cell:
        """Where a branch ends. Under it come a name, a board and a score."""
        shelf, along = divmod(place, self.across)
        pitch = (self.width - 1) // self.across
        left = (self.width - pitch * min(count, self.across)) // 2
        return self.bar(level) + 1 + shelf * (self.size + 3), left + along * pitch + pitch // 2


SIZES = {rules.first.size for rules in RULES.values()}
ROWS = max(Plan(size).height for size in SIZES)
COLUMNS = max(Plan(size).width for size in SIZES)
CANVAS = Box(8, 98, COLUMNS * PITCH, ROWS * PITCH)
CENTRED = BACKDROP._replace(align="center")
UP = Button(22, "Up", "Go back up the tree", draws="Tree")
PRUNE = Button(23, "Prune", "Show what alpha-beta skips", draws="Tree")
BUTTONS = place([UP, PRUNE, BACK], Box(CANVAS.x + (NARROWEST - 17) * PITCH, 10, 17 * PITCH, 40))


def _shades(sheet: Sheet) -> Iterator[Shade]:
    squares = (Paint.FREE, Paint.ONE, Paint.TWO, Paint.ONE_LIT, Paint.TWO_LIT, Paint.PRUNED)
    for paint, style in PAINTS.items():
        if paint != Paint.EDGE_LIT:
            bordered = style._replace(border=PAGE if paint in squares else "")
            yield Shade(sheet.ranges([CANVAS]), PAINT.holds(paint), bordered)


SHEET = Sheet(
    "Tree",
    panels=[
        PARKING,
        Panel(Box(CANVAS.x + 3 * PITCH, 2, 4 * PITCH, 54), TITLE, "Tree"),
        Panel(Box(CANVAS.x + 7 * PITCH, 2, 30 * PITCH, 54), NOTE._replace(size=10), MINIMAX),
        Panel(Box(CANVAS.x, 60, 10 * PITCH, 30), COMMAND_BOX, name="TreeCommand"),
        Panel(Box(CANVAS.x + 11 * PITCH, 60, 26 * PITCH, 30), NOTE, TYPING),
        *(Panel(CANVAS.slice(i * PITCH, PITCH), CENTRED) for i in range(COLUMNS)),
        *(Panel(Box(2, CANVAS.y + i * PITCH, CANVAS.x - 2, PITCH), BACKDROP) for i in range(ROWS)),
    ],
    shapes=[
        Shape("logo", "Logo", Box(8, 10, 40, 40)),
        *BUTTONS,
        overlay(BUTTONS[1], "PruneOn", "on", "Prune: on"),
    ],
    protected=True,
    shades=_shades,
    notes=["TreePaint", "TreeMoves", "TreeFit", "TreeHide"],
    blocks=[CANVAS],
)
ORIGIN = SHEET.cell(CANVAS)
PAINT = PaintMap("TreePaint", *SHEET.corners(CANVAS))


def board_at(size: int, free: int, cell: Cell) -> tuple[int, int] | None:
    """The level and the place of the board that was clicked, with `free` moves at the top."""
    row, column = cell[0] - ORIGIN[0], cell[1] - ORIGIN[1]
    for level, count in enumerate((free, free - 1)):
        for number in range(count):
            top, middle = Plan(size).slot(level, number, count)
            if top < row <= top + size + 2 and 0 <= column - middle + (size - 1) // 2 < size:
                return level, number
    return None


def moves_at(size: int, tree: Tree, cell: Cell) -> tuple[int, ...]:
    """The moves that lead from the top to the board at that cell. None do if there is no board."""
    found = board_at(size, len(tree.branches), cell)
    if not found:
        return ()
    level, number = found
    above, branches = tree.moves_above(level), tree.replies if level else tree.branches
    return (*above[len(tree.moves) :], branches[number].square) if number < len(branches) else ()
