"""The pieces that a sheet is declared with. All sizes are pixels."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise, product
from typing import NamedTuple

from tictactoe.match.event import Button
from tictactoe.workbook.layout.palette import BACKDROP, CARD, Style
from tictactoe.xlsx.addresses import Cell, address


class Box(NamedTuple):
    """A rectangle on a sheet, measured from the sheet's top left corner."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def slice(self, offset: int, width: int) -> "Box":
        """Return an upright strip of this box, which starts that far from its left edge."""
        return self._replace(x=self.x + offset, width=width)

    def rows(self, top: int, bottom: int) -> "Box":
        """Return a box in the same columns, between those two heights on the sheet."""
        return self._replace(y=top, height=bottom - top)


class Panel(NamedTuple):
    """A box of cells in one style. If it has a text or a defined name, the cells are merged."""

    box: Box
    style: Style
    text: str = ""
    name: str = ""


PARKING = Panel(Box(0, 0, 2, 2), BACKDROP)
"""A tiny first cell. Its column is the margin, which the VBA widens to centre the sheet."""


BUTTON_KINDS = {
    **dict.fromkeys((Button.OK, Button.NEW_GAME, Button.NEXT_MOVE, Button.BACK), "lead"),
    **dict.fromkeys((Button.DELETE, Button.CLEAR), "danger"),
    Button.NEXT_LEVEL: "on",
}
"""The key in BUTTON_STYLES of each button that is not "plain"."""


class Control(NamedTuple):
    """A form control. Its kind is Excel's word for it: Drop, Radio or GBox."""

    kind: str
    name: str
    box: Box
    caption: str = ""
    macro: str = ""
    setting: str = ""


class Shape(NamedTuple):
    """Something that is drawn over the cells, such as a button or a win line."""

    kind: str
    """One of logo, banner, mark, falling and rising; for a button, its key in BUTTON_STYLES."""
    name: str
    box: Box
    button: Button | None = None
    caption: str = ""
    style: Style = CARD
    """The colours of a large mark."""


class ConditionalFormat(NamedTuple):
    """One rule. Of the rules that cover a cell, the first whose formula is true applies."""

    cells: str
    formula: str
    style: Style


def place(
    buttons: Sequence[Button], row: Box, gap: int = 8, kind: str = "", by_caption: bool = False
) -> list[Shape]:
    """Share the row among the buttons: equally, or else by the lengths of their captions."""
    shares = [len(button.caption) + 2 if by_caption else 1 for button in buttons]
    edges = [(row.width + gap) * share // sum(shares) for share in accumulate(shares, initial=0)]
    boxes = [row.slice(left, right - left - gap) for left, right in pairwise(edges)]
    return [
        Shape(kind or BUTTON_KINDS.get(button, "plain"), button.shape, box, button, button.caption)
        for button, box in zip(buttons, boxes, strict=True)
    ]


def overlay(shape: Shape, name: str, kind: str, caption: str) -> Shape:
    """Return the same button in another state, to be shown over it or in its place."""
    return shape._replace(kind=kind, name=name, caption=caption)


def combo(setting: str, box: Box) -> Control:
    """Return the combo box for a setting."""
    return Control("Drop", setting, box, macro="Look", setting=setting)


def cells_in(first: Cell, last: Cell) -> list[Cell]:
    return list(product(range(first[0], last[0] + 1), range(first[1], last[1] + 1)))


@dataclass(frozen=True, eq=False)
class Sheet:
    """The layout of a sheet. It has a new row or column wherever a panel has an edge."""

    name: str
    panels: Sequence[Panel]
    controls: Sequence[Control] = ()
    shapes: Sequence[Shape] = ()
    protected: bool = False
    conditional_formats: Callable[["Sheet"], Iterable[ConditionalFormat]] = lambda sheet: ()
    switched: Sequence[str] = ()
    """The shapes and controls that are hidden unless the orders say to show them."""
    state_keys: Sequence[str] = ()
    """The cells on State that its formulas and its formats read."""
    columns: Sequence[Style] = ()
    """For a sheet that ends in a table: the style of each column, under the last row of panels."""
    refusal: str = ""
    """The error message for typing on a sheet that cannot be protected, but is not for typing."""
    blocks: Sequence[Box] = ()
    """Areas that are written whole, in one call, when any cell in them changes."""

    @cached_property
    def xs(self) -> list[int]:
        """The edges of the columns."""
        return sorted({0, *(x for p in self.panels for x in (p.box.x, p.box.right))})

    @cached_property
    def ys(self) -> list[int]:
        """The edges of the rows."""
        return sorted({0, *(y for p in self.panels for y in (p.box.y, p.box.bottom))})

    @cached_property
    def named(self) -> dict[str, Cell]:
        """The cell of each defined name."""
        return {panel.name: self.cell(panel.box) for panel in self.panels if panel.name}

    @property
    def command(self) -> str:
        """The defined name of its command box, where the cursor rests, or "" if it has none."""
        return next((name for name in self.named if name.endswith("Command")), "")

    @cached_property
    def styles(self) -> dict[Cell, Style]:
        """The style of each cell, which is that of the last panel that covers it."""
        styles = dict.fromkeys(cells_in((1, 1), self.last_cell), BACKDROP)
        for panel in self.panels:
            styles |= dict.fromkeys(cells_in(*self.corners(panel.box)), panel.style)
        return styles

    @cached_property
    def merges(self) -> list[tuple[Cell, Cell]]:
        boxes = (self.corners(panel.box) for panel in self.panels if panel.text or panel.name)
        return [(first, last) for first, last in boxes if first != last]

    @cached_property
    def visible_styles(self) -> dict[Cell, Style]:
        """The style of each cell, without those that a merge hides."""
        hidden = {cell for corners in self.merges for cell in cells_in(*corners)[1:]}
        return {cell: style for cell, style in self.styles.items() if cell not in hidden}

    @property
    def area(self) -> tuple[Cell, Cell]:
        """The cells that are fitted to the window. Column A is a margin, except in a table."""
        return (1, 1 if self.columns else 2), self.last_cell

    @property
    def last_cell(self) -> Cell:
        return len(self.ys) - 1, len(self.xs) - 1

    def cell(self, box: Box) -> Cell:
        """Return the top left cell of a box."""
        return self.ys.index(box.y) + 1, self.xs.index(box.x) + 1

    def corners(self, box: Box) -> tuple[Cell, Cell]:
        """Return the top left and the bottom right cell of a box."""
        return self.cell(box), (self.ys.index(box.bottom), self.xs.index(box.right))

    @cached_property
    def _block_corners(self) -> list[tuple[Cell, Cell]]:
        return [self.corners(block) for block in self.blocks]

    def block_of(self, cell: Cell) -> tuple[Cell, Cell]:
        """Return the corners of the first block that holds the cell, or else of the cell alone."""
        for first, last in self._block_corners:
            if first[0] <= cell[0] <= last[0] and first[1] <= cell[1] <= last[1]:
                return first, last
        return cell, cell

    def ranges(self, boxes: Iterable[Box]) -> str:
        """Return the addresses of the boxes, with spaces between them."""
        return " ".join(address(*self.corners(box)) for box in boxes)
