"""Tree's colours come through formulas and conditional formats, so only a screen shows them."""

import pytest

from harness.desktop import until
from harness.paints import paints_in
from tictactoe.workbook.layout import tree
from tictactoe.workbook.layout.palette import THEMES, Paint


@pytest.mark.long
def test_the_first_and_the_last_cell_of_each_paint_have_its_colour(start, played):
    player = start(played)
    for line in ("ok", "colour ocean", "a2", "tree", "explore a1", "prune"):
        player.enter(line)
    painted = paints_in(tree.PAINT, player.read("TreePaint"))
    fills = {paint: paint.style.fill for paint in painted.values() if isinstance(paint, Paint)}
    fills |= {Paint.FREE: THEMES["Ocean"].tile, Paint.BAR: THEMES["Ocean"].frame}
    del fills[Paint.HINT]  # Its one cell is full of text.
    assert len(fills) >= 8

    def shown(cell):
        square = player.view.ActiveSheet.getCellByPosition(cell[1] - 1, cell[0] - 1)
        return {player.colour_at(*player.point(square, share)) for share in (0.2, 0.35, 0.8)}

    for paint, fill in fills.items():
        cells = [cell for cell in painted if painted[cell] == paint]
        for cell in (cells[0], cells[-1]):
            until(lambda cell=cell, fill=fill: fill in shown(cell), seconds=10)
