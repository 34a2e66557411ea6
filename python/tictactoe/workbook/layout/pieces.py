"""The pieces that a sheet is declared with. All sizes are pixels."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import NamedTuple

from tictactoe.match.event import Event
from tictactoe.workbook.layout.palette import BACKDROP, CARD, Style
from tictactoe.xlsx.addresses import Cell, address

REST = 0
"""In a list of sizes, this stands for an equal share of the room that the others leave."""


def _spans(start: int, room: int, sizes: Sequence[int], gap: int) -> Iterator[tuple[int, int]]:
    """Yield where each piece starts, and its size."""
    spare, shares = room - sum(sizes) - gap * (len(sizes) - 1), sizes.count(REST)
    for size in sizes:
        if size == REST:
            size = spare // shares
            spare, shares = spare - size, shares - 1
        yield start, size
        start += size + gap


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

    def columns(self, *widths: int, gap: int = 0) -> list["Box"]:
        """Cut the box into strips from left to right."""
        spans = _spans(self.x, self.width, widths, gap)
        return [self._replace(x=x, width=width) for x, width in spans]

    def stack(self, *heights: int, gap: int = 0) -> list["Box"]:
        """Cut the box into strips from top to bottom."""
        spans = _spans(self.y, self.height, heights, gap)
        return [self._replace(y=y, height=height) for y, height in spans]

    def inset(self, margin: int) -> "Box":
        """Return the box without that margin on its left and its right."""
        return self.slice(margin, self.width - 2 * margin)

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
    **dict.fromkeys((Event.OK, Event.NEW_GAME, Event.NEXT_MOVE, Event.BACK), "lead"),
    **dict.fromkeys((Event.DELETE, Event.CLEAR), "danger"),
    Event.NEXT_LEVEL: "on",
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
    """One of logo, label, banner, mark, falling and rising, or a key in BUTTON_STYLES."""
    name: str
    box: Box
    button: Event | None = None
    caption: str = ""
    style: Style = CARD
    """The colours of a label or a large mark."""


class ConditionalFormat(NamedTuple):
    """One rule. Of the rules that cover a cell, the first whose formula is true applies."""

    cells: str
    formula: str
    style: Style


def place(buttons: Sequence[Event], row: Box, gap: int = 8, kind: str = "") -> list[Shape]:
    """Share the row equally among the buttons. A switch has a second shape for when it is on."""
    shapes = []
    for button, box in zip(buttons, row.columns(*[REST] * len(buttons), gap=gap), strict=True):
        own_kind = kind or BUTTON_KINDS.get(button, "plain")
        shapes.append(Shape(own_kind, button.shape, box, button, button.caption))
        if button.is_switch:
            shapes.append(Shape("on", button.on_shape, box, button, button.on_caption))
    return shapes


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
    """The shapes and controls that are hidden unless State says to show them."""
    own_keys: Sequence[str] = ()
    """The cells on State that its formulas and its formats read, apart from those of `shown`."""
    columns: Sequence[Style] = ()
    """For a sheet that ends in a table: the style of each column, under the last row of panels."""
    charts: Mapping[str, Box] = field(default_factory=dict)
    """The place of each chart, by its name."""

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

    @cached_property
    def shown(self) -> dict[str, Cell]:
        """The named cells that Python fills. Each is a formula that shows its key on State."""
        panels = (p for p in self.panels if p.name and not p.text and not p.style.editable)
        return {panel.name: self.named[panel.name] for panel in panels}

    @property
    def state_keys(self) -> list[str]:
        lists = [f"{self.name}Show", f"{self.name}Hide"] if self.switched else []
        return [*self.own_keys, *lists, *self.shown]

    def showing(self, names: Sequence[str]) -> dict[str, str]:
        """Return the values on State that show those shapes and hide the others."""
        hidden = (name for name in self.switched if name not in names)
        return {f"{self.name}Show": " ".join(names), f"{self.name}Hide": " ".join(hidden)}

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
    def texts(self) -> dict[Cell, str]:
        return {self.cell(panel.box): panel.text for panel in self.panels if panel.text}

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
        """The cells that are fitted to the window. Column A of a protected sheet is a margin."""
        return (1, 2 if self.protected else 1), self.last_cell

    @property
    def last_cell(self) -> Cell:
        return len(self.ys) - 1, len(self.xs) - 1

    def cell(self, box: Box) -> Cell:
        """Return the top left cell of a box."""
        return self.ys.index(box.y) + 1, self.xs.index(box.x) + 1

    def corners(self, box: Box) -> tuple[Cell, Cell]:
        """Return the top left and the bottom right cell of a box."""
        return self.cell(box), (self.ys.index(box.bottom), self.xs.index(box.right))

    def ranges(self, boxes: Iterable[Box]) -> str:
        """Return the addresses of the boxes, with spaces between them."""
        return " ".join(address(*self.corners(box)) for box in boxes)
