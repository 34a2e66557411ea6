"""A form control's own part, and its entry in the sheet. Its VML and its drawing stand apart."""

from typing import NamedTuple
from xml.sax.saxutils import quoteattr

from tictactoe.builder.anchors import Anchor
from tictactoe.builder.sheets import reference
from tictactoe.workbook.layout import state
from tictactoe.workbook.layout.pieces import Control

DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n'
MC = "http://schemas.openxmlformats.org/markup-compatibility/2006"
X14 = "http://schemas.microsoft.com/office/spreadsheetml/2009/9/main"
FONT_POINTS = {"Button": 12, "Radio": 14, "GBox": 11}


class Placed(NamedTuple):
    """A control as it is to be saved. Its four pieces share the shape id."""

    control: Control
    shape_id: int
    anchor: Anchor
    hidden: bool
    picked: int
    """The place of its setting's choice, from 1."""

    @property
    def choices(self) -> tuple[str, ...]:
        return state.LISTS[self.control.setting]

    @property
    def is_first_radio(self) -> bool:
        return self.control.kind == "Radio" and self.control.caption == self.choices[0]

    @property
    def is_checked(self) -> bool:
        return (
            self.control.kind == "Radio" and self.control.caption == self.choices[self.picked - 1]
        )

    @property
    def link(self) -> str:
        if self.control.kind != "Drop" and not self.is_first_radio:
            return ""
        cell = state.ROWS[state.PICKS[self.control.setting]], state.VALUE_COLUMN
        return reference(state.NAME, cell, cell)

    @property
    def items(self) -> str:
        column = state.LIST_COLUMNS[self.control.setting]
        return reference(state.NAME, (1, column), (len(self.choices), column))

    @property
    def macro(self) -> str:
        return self.control.macro and f"[0]!{self.control.macro}"


def attributes(**values: object) -> str:
    """XML attributes, leaving out those that are empty or false. True is written as 1."""
    texts = {name: "1" if value is True else str(value) for name, value in values.items() if value}
    return "".join(f" {name}={quoteattr(text)}" for name, text in texts.items())


def properties(placed: Placed) -> str:
    kind = placed.control.kind
    if kind == "Drop":
        details = attributes(dropLines=len(placed.choices), dropStyle="combo", dx=16)
        details += attributes(fmlaLink=placed.link, fmlaRange=placed.items, noThreeD=True)
        details += attributes(sel=placed.picked, val="0")
    else:
        details = attributes(
            checked=placed.is_checked and "Checked",
            firstButton=placed.is_first_radio,
            fmlaLink=placed.link,
            lockText=kind != "GBox",
            noThreeD=kind != "Button",
        )
    return f'{DECLARATION}<formControlPr xmlns="{X14}" objectType="{kind}"{details}/>'


def entry(placed: Placed, relationship: str) -> str:
    kind = placed.control.kind
    details = attributes(
        defaultSize="0",
        print=kind == "Button" and "0",
        autoFill=kind != "Drop" and "0",
        autoLine=kind in ("Drop", "Radio") and "0",
        autoPict="0",
        macro=placed.macro,
    )
    return needing_x14(
        f'<control shapeId="{placed.shape_id}" r:id="{relationship}" name="{placed.control.name}">'
        f'<controlPr{details}><anchor moveWithCells="1">{placed.anchor.xml("")}</anchor>'
        "</controlPr></control>"
    )


def needing_x14(xml: str) -> str:
    return (
        f'<mc:AlternateContent xmlns:mc="{MC}"><mc:Choice Requires="x14">{xml}</mc:Choice>'
        "</mc:AlternateContent>"
    )
