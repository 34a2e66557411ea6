"""A form control as it is to be saved. templates/controls.xml writes it."""

from typing import NamedTuple

from tictactoe.builder.anchors import Anchor
from tictactoe.workbook.layout import state
from tictactoe.workbook.layout.pieces import Control
from tictactoe.workbook.layout.play import STARTER_ITEMS
from tictactoe.workbook.layout.sheets import on_state
from tictactoe.xlsx.addresses import reference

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
