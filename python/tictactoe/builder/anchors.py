"""Converts a box in pixels to an anchor: Excel fixes a shape's two corners to cells."""

from typing import NamedTuple

from tictactoe.workbook.layout.pieces import Box, Sheet
from tictactoe.xlsx.markup import TRUE
from tictactoe.xlsx.worksheet import PIXELS_PER_CHARACTER, POINTS_PER_PIXEL, Worksheet

DEFAULT_WIDTH, DEFAULT_HEIGHT = 64, 20
SPARE = 20
"""How many more columns and rows than the layout has are measured, since a shape can reach them."""


class Edge(NamedTuple):
    """Where one edge of a shape is."""

    number: int
    """The column or row that it lies in, counted from 0."""
    offset: int
    """The pixels from the start of that column or row."""
    on_screen: int
    """The pixels from the start of the sheet, without hidden columns and rows."""


class Anchor(NamedTuple):
    left: Edge
    top: Edge
    right: Edge
    bottom: Edge

    @property
    def box(self) -> Box:
        """The box on the screen."""
        x, y = self.left.on_screen, self.top.on_screen
        return Box(x, y, self.right.on_screen - x, self.bottom.on_screen - y)


class Ruler:
    """Measures a worksheet as it is now, since a player may have resized the columns of Games."""

    def __init__(self, page: Worksheet, sheet: Sheet, rows_above: int = 0) -> None:
        """`rows_above` is how many rows the player has inserted above those of the layout."""
        self._columns, self._rows = [], []
        for number in range(1, len(sheet.xs) + SPARE):
            column = page.column(number)
            width = float(column.get("width", 0)) * PIXELS_PER_CHARACTER or DEFAULT_WIDTH
            if sheet.protected and number < len(sheet.xs):  # Another program may have rounded it.
                width = sheet.xs[number] - sheet.xs[number - 1]
            self._columns.append((round(width), column.get("hidden") in TRUE))
        for number in range(1, rows_above + len(sheet.ys) + SPARE):
            row = page.row(number)
            height = float(row.get("ht", 0)) / POINTS_PER_PIXEL or DEFAULT_HEIGHT
            self._rows.append((round(height), row.get("hidden") in TRUE))
        self._top = sum(height for height, _ in self._rows[:rows_above])

    def anchor(self, box: Box) -> Anchor:
        left, right = _edge(self._columns, box.x), _edge(self._columns, box.right)
        top, bottom = (_edge(self._rows, self._top + y) for y in (box.y, box.bottom))
        return Anchor(left, top, right, bottom)


def _edge(sizes: list[tuple[int, bool]], pixels: int) -> Edge:
    """Find a distance among columns or rows, each given as its size and whether it is hidden."""
    on_screen = 0
    for number, (size, is_hidden) in enumerate(sizes):
        if pixels < size:
            return Edge(number, pixels, on_screen + (0 if is_hidden else pixels))
        pixels -= size
        on_screen += 0 if is_hidden else size
    return Edge(len(sizes), 0, on_screen)
