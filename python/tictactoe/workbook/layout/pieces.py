"""The pieces that a sheet is declared with. All sizes are pixels."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tictactoe.match.actions import Event
from tictactoe.workbook.layout.palette import BACKDROP, Style

Cell = tuple[int, int]
"""A row and a column, from 1."""
LAST_ROW = 1_048_576


def letters(column: int) -> str:
    return letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column else ""


def address(first: Cell, last: Cell | None = None) -> str:
    corners = (first,) if last in (None, first) else (first, last)
    return ":".join(f"{letters(corner[1])}{corner[0]}" for corner in corners if corner)


def corners_of(address: str) -> tuple[Cell, Cell]:
    """The first and the last cell of a range such as $A$1:$C$3. Whole rows give column 0."""
    corners = [
        (int(row), sum((ord(letter) - ord("@")) * 26**i for i, letter in enumerate(column[::-1])))
        for column, row in re.findall(r"([A-Z]*)\$?(\d+)", address)
    ]
    return corners[0], corners[-1]


class Box(NamedTuple):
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


class Panel(NamedTuple):
    """Cells in one style. With a text or a name they are merged into one."""

    box: Box
    style: Style
    text: str = ""
    name: str = ""


PARKING = Panel(Box(0, 0, 2, 2), BACKDROP)
"""A tiny first cell, for the cursor to rest in almost unseen."""


class Control(NamedTuple):
    """A form control. Its kind is Excel's word for it: Button, Drop, Radio or GBox."""

    kind: str
    name: str
    box: Box
    caption: str = ""
    macro: str = ""
    event: Event | None = None
    setting: str = ""


class Shape(NamedTuple):
    """A drawing: a logo, the banner, or a line that falls or rises across its box."""

    kind: str
    name: str
    box: Box


class Shade(NamedTuple):
    """A conditional format. Of those that cover a cell, the first whose formula holds applies."""

    cells: str
    formula: str
    style: Style


def button(event: Event, box: Box) -> Control:
    """Event.NEW_GAME is captioned "New game" and runs the macro PressNewGame."""
    caption = "OK" if event == Event.OK else event.name.replace("_", " ").capitalize()
    macro = "Press" + event.name.title().replace("_", "")
    return Control("Button", macro.replace("Press", "btn"), box, caption, macro, event)


def buttons(events: Sequence[Event], row: Box, gap: int = 8) -> list[Control]:
    """Buttons of one width that fill the row."""
    pitch = (row.width + gap) // len(events)
    first = row._replace(width=pitch - gap)
    return [button(event, first._replace(x=row.x + i * pitch)) for i, event in enumerate(events)]


def combo(setting: str, box: Box) -> Control:
    return Control("Drop", setting, box, macro="Look", event=Event.LOOK, setting=setting)


def painted(paint: str, source: str) -> str:
    """A formula that holds in each cell that `source` gives that paint, as in " K7=win "."""
    return f'ISNUMBER(FIND(" "&ADDRESS(ROW(),COLUMN(),4)&"={paint} ",{source}))'


def paint_list(paints: Iterable[tuple[Cell, str]]) -> str:
    return "paint " + "".join(f"{address(cell)}={paint} " for cell, paint in paints) + "end"


@dataclass(frozen=True)
class Sheet:
    """Rows and columns are not declared: the sheet is cut wherever a panel has an edge."""

    name: str
    panels: Sequence[Panel]
    controls: Sequence[Control]
    shapes: Sequence[Shape]
    protected: bool = False
    blocks: Sequence[Box] = ()
    """Areas that are written whole, in one call, when any cell in them changes."""

    @cached_property
    def xs(self) -> list[int]:
        return sorted({0, *(x for p in self.panels for x in (p.box.x, p.box.right))})

    @cached_property
    def ys(self) -> list[int]:
        return sorted({0, *(y for p in self.panels for y in (p.box.y, p.box.bottom))})

    @cached_property
    def named(self) -> dict[str, Cell]:
        return {panel.name: self.cell(panel.box) for panel in self.panels if panel.name}

    @property
    def last_cell(self) -> Cell:
        return len(self.ys) - 1, len(self.xs) - 1

    def cell(self, box: Box) -> Cell:
        return self.ys.index(box.y) + 1, self.xs.index(box.x) + 1

    def corners(self, box: Box) -> tuple[Cell, Cell]:
        return self.cell(box), (self.ys.index(box.bottom), self.xs.index(box.right))

    def block_of(self, cell: Cell) -> tuple[Cell, Cell]:
        """The corners of the block that the cell is written with, which may be the cell alone."""
        for first, last in map(self.corners, self.blocks):
            if first[0] <= cell[0] <= last[0] and first[1] <= cell[1] <= last[1]:
                return first, last
        return cell, cell

    def ranges(self, boxes: Iterable[Box]) -> str:
        return " ".join(address(*self.corners(box)) for box in boxes)
