"""Writes a form control's properties, and its entry in the worksheet.

Excel stores each control in four places. vml.py and drawing.py write the other two.
"""

from typing import NamedTuple

from tictactoe.builder.anchors import Anchor
from tictactoe.workbook.layout import state
from tictactoe.workbook.layout.pieces import Control
from tictactoe.workbook.layout.play import STARTER_ITEMS
from tictactoe.workbook.layout.sheets import on_state
from tictactoe.xlsx.addresses import reference
from tictactoe.xlsx.markup import DECLARATION, MC, element

X14 = "http://schemas.microsoft.com/office/spreadsheetml/2009/9/main"
FONT_POINTS = {"Radio": 14, "GBox": 11}
MOST_LINES = 12
"""The most lines that an open combo box shows. A longer list scrolls."""


class Placed(NamedTuple):
    """A control as it is to be saved. The shape id links the four places that store it."""

    control: Control
    shape_id: int
    anchor: Anchor
    hidden: bool
    picked: int
    """The position of the current choice in `choices`, from 1, or 0 if there is none."""
    choices: tuple[str, ...]

    @property
    def is_first_radio(self) -> bool:
        return self._is_radio_for(1)

    @property
    def is_checked(self) -> bool:
        return self._is_radio_for(self.picked)

    @property
    def link(self) -> str:
        """The cell on State that holds the choice. Of radio buttons, only the first has it."""
        if self.control.kind != "Drop" and not self.is_first_radio:
            return ""
        return on_state(state.PICKS[self.control.setting])

    @property
    def items(self) -> str:
        """The cells on State that a combo box lists."""
        if self.control.setting == "Starter":
            return on_state(*STARTER_ITEMS)
        column = state.LIST_COLUMNS[self.control.setting]
        return reference(state.NAME, (1, column), (len(self.choices), column))

    @property
    def lines(self) -> int:
        return min(len(self.choices), MOST_LINES)

    @property
    def macro(self) -> str:
        return self.control.macro and f"[0]!{self.control.macro}"

    def _is_radio_for(self, position: int) -> bool:
        is_radio = self.control.kind == "Radio"
        return is_radio and self.choices.index(self.control.caption) + 1 == position


def properties(placed: Placed) -> str:
    """Return the XML of the control's own part, in xl/ctrlProps."""
    kind = placed.control.kind
    details: dict[str, object] = {
        "checked": placed.is_checked and "Checked",
        "firstButton": placed.is_first_radio,
        "fmlaLink": placed.link,
        "lockText": kind == "Radio",
    }
    if kind == "Drop":
        details = {"dropLines": placed.lines, "dropStyle": "combo", "dx": 16}
        details |= {"fmlaLink": placed.link, "fmlaRange": placed.items}
        details |= {"sel": placed.picked, "val": 0}
    return DECLARATION + element("formControlPr", xmlns=X14, objectType=kind, **details, noThreeD=1)


def entry(placed: Placed, relationship: str) -> str:
    """Return the control's element for the worksheet's list of controls."""
    kind = placed.control.kind
    details = element(
        "controlPr",
        element("anchor", placed.anchor.xml(""), moveWithCells=1),
        defaultSize=0,
        autoFill=None if kind == "Drop" else 0,
        autoLine=None if kind == "GBox" else 0,
        autoPict=0,
        macro=placed.macro,
    )
    names = {"shapeId": placed.shape_id, "r:id": relationship, "name": placed.control.name}
    return needing_x14(element("control", details, **names))


def needing_x14(xml: str) -> str:
    """Wrap XML that only Excel 2010 and later can read."""
    return (
        f'<mc:AlternateContent xmlns:mc="{MC}"><mc:Choice Requires="x14">{xml}</mc:Choice>'
        "</mc:AlternateContent>"
    )
