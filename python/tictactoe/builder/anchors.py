"""Where a control or a shape stands: Excel fixes its two corners to cells."""

from itertools import pairwise
from typing import NamedTuple

from openpyxl.worksheet.worksheet import Worksheet

from tictactoe.builder.sheets import PIXELS_PER_CHARACTER, POINTS_PER_PIXEL
from tictactoe.workbook.addresses import letters
from tictactoe.workbook.layout.pieces import Box, Sheet

EMU_PER_PIXEL = 9525
DEFAULT_WIDTH, DEFAULT_HEIGHT = 64, 20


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

    def __init__(self, page: Worksheet, sheet: Sheet) -> None:
        self._columns = [(DEFAULT_WIDTH, False)] * 256
        self._rows = [(DEFAULT_HEIGHT, False)] * 256
        for i in range(256):
            if (column := page.column_dimensions.get(letters(i + 1))) and column.width:
                self._columns[i] = round(column.width * PIXELS_PER_CHARACTER), column.hidden
            if (row := page.row_dimensions.get(i + 1)) and row.height:
                self._rows[i] = round(row.height / POINTS_PER_PIXEL), row.hidden
        if sheet.protected:  # Nobody resizes these, but another program may round their widths.
            for i, (left, right) in enumerate(pairwise(sheet.xs)):
                self._columns[i] = right - left, page.column_dimensions[letters(i + 1)].hidden

    def anchor(self, box: Box) -> Anchor:
        across, down = self._columns, self._rows
        return Anchor(
            _spot(across, box.x),
            _spot(down, box.y),
            _spot(across, box.right),
            _spot(down, box.bottom),
        )


def _spot(lines: list[tuple[int, bool]], pixels: int) -> Spot:
    shown = 0
    for line, (size, hidden) in enumerate(lines):
        if pixels < size:
            return Spot(line, pixels, shown + (0 if hidden else pixels))
        pixels -= size
        shown += 0 if hidden else size
    return Spot(len(lines), 0, shown)
