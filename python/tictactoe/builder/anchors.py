"""Where a control or a shape stands: Excel fixes its two corners to cells."""

from typing import NamedTuple

from tictactoe.workbook.layout.pieces import Box, Sheet
from tictactoe.xlsx.markup import TRUE
from tictactoe.xlsx.worksheet import PIXELS_PER_CHARACTER, POINTS_PER_PIXEL, Worksheet

EMU_PER_PIXEL = 9525
DEFAULT_WIDTH, DEFAULT_HEIGHT = 64, 20
SPARE = 20


class Spot(NamedTuple):
    """A place along one axis: the column or row from 0, the pixels into it, and those on screen."""

    line: int
    offset: int
    shown: int


class Anchor(NamedTuple):
    left: Spot
    top: Spot
    right: Spot
    bottom: Spot

    @property
    def box(self) -> Box:
        x, y = self.left.shown, self.top.shown
        return Box(x, y, self.right.shown - x, self.bottom.shown - y)

    def xml(self, prefix: str) -> str:
        return "".join(
            f"<{prefix}{tag}><xdr:col>{x.line}</xdr:col>"
            f"<xdr:colOff>{x.offset * EMU_PER_PIXEL}</xdr:colOff><xdr:row>{y.line}</xdr:row>"
            f"<xdr:rowOff>{y.offset * EMU_PER_PIXEL}</xdr:rowOff></{prefix}{tag}>"
            for tag, x, y in (("from", self.left, self.top), ("to", self.right, self.bottom))
        )


class Ruler:
    """Measures the sheet as it is, since a player may have changed the columns of Games."""

    def __init__(self, page: Worksheet, sheet: Sheet, down: int = 0) -> None:
        """`down` is how many rows stand above those of the layout."""
        self._columns, self._rows = [], []
        for number in range(1, len(sheet.xs) + SPARE):
            column = page.column(number)
            width = float(column.get("width", 0)) * PIXELS_PER_CHARACTER or DEFAULT_WIDTH
            if sheet.protected and number < len(sheet.xs):  # Another program may have rounded it.
                width = sheet.xs[number] - sheet.xs[number - 1]
            self._columns.append((round(width), column.get("hidden") in TRUE))
        for number in range(1, down + len(sheet.ys) + SPARE):
            row = page.row(number)
            height = float(row.get("ht", 0)) / POINTS_PER_PIXEL or DEFAULT_HEIGHT
            self._rows.append((round(height), row.get("hidden") in TRUE))
        self._top = sum(height for height, _ in self._rows[:down])

    def anchor(self, box: Box) -> Anchor:
        left, right = _spot(self._columns, box.x), _spot(self._columns, box.right)
        top, bottom = (_spot(self._rows, self._top + y) for y in (box.y, box.bottom))
        return Anchor(left, top, right, bottom)


def _spot(lines: list[tuple[int, bool]], pixels: int) -> Spot:
    shown = 0
    for line, (size, hidden) in enumerate(lines):
        if pixels < size:
            return Spot(line, pixels, shown + (0 if hidden else pixels))
        pixels -= size
        shown += 0 if hidden else size
    return Spot(len(lines), 0, shown)
