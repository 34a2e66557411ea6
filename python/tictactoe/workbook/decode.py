"""From the integers that the VBA sends to an action."""

from typing import Literal

from tictactoe.match.actions import Action, Click, Explore, Look, Press, Select
from tictactoe.match.match_state import Match
from tictactoe.match.tree import position_at_top
from tictactoe.workbook.layout import play, tree
from tictactoe.workbook.layout.sheets import BUTTONS, CLICK, EXPLORE, LOOK, SELECT

ANSWERS: dict[int, Literal["yes", "no"]] = {6: "yes", 7: "no"}
"""By VBA's vbYes and vbNo."""


def decode(event: int, argument: int, match: Match, selected_row: int) -> Action:
    if event == LOOK:
        return Look()
    if event == CLICK:
        return Click(play.square_at(match.game.size, argument))
    if event == EXPLORE:
        row, column = divmod(argument, play.CLICK_BASE)
        found = tree.board_at(match.game.size, len(position_at_top(match).free), (row, column))
        return Explore(found[0] == 1, found[1]) if found else Look()
    if event == SELECT:
        return Select(argument)
    return Press(BUTTONS[event].caption, ANSWERS.get(argument), selected_row)
