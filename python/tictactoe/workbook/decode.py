"""From the integers that the VBA sends to an action."""

from typing import Literal

from tictactoe.match.actions import Action, Click, Look, Press, Select
from tictactoe.workbook.layout import play
from tictactoe.workbook.layout.sheets import BUTTONS, CLICK, LOOK, SELECT

ANSWERS: dict[int, Literal["yes", "no"]] = {6: "yes", 7: "no"}
"""By VBA's vbYes and vbNo."""


def decode(event: int, argument: int, size: int, selected_row: int) -> Action:
    if event == LOOK:
        return Look()
    if event == CLICK:
        return Click(play.square_at(size, argument))
    if event == SELECT:
        return Select(argument)
    return Press(BUTTONS[event].caption, ANSWERS.get(argument), selected_row)
