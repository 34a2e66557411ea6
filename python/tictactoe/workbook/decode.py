"""From the integers that the VBA sends to an action."""

from typing import Literal, NamedTuple

from tictactoe.match.actions import Click, Explore, Look, PlayerAction, Press, Select
from tictactoe.match.match_state import Match
from tictactoe.workbook.cell_io import whole
from tictactoe.workbook.layout import play, tree
from tictactoe.workbook.layout.pieces import Sheet
from tictactoe.workbook.layout.sheets import BUTTONS, CLICK, EXPLORE, LOOK, SELECT, drawn_by
from tictactoe.workbook.state_codec import Values

ANSWERS: dict[int, Literal["yes", "no"]] = {6: "yes", 7: "no"}
"""By VBA's vbYes and vbNo."""


class Event(NamedTuple):
    action: PlayerAction
    opens: str
    """The sheet that it brings into view, if any."""
    drawn: list[Sheet]


def decode(event: int, argument: int, match: Match, state: Values) -> Event:
    opens = BUTTONS[event].opens if event in BUTTONS else ""
    return Event(_action(event, argument, match, state), opens, drawn_by(event))


def _action(event: int, argument: int, match: Match, state: Values) -> PlayerAction:
    if event == LOOK:
        return Look()
    if event == CLICK:
        return Click(play.square_at(match.game.size, argument))
    if event == EXPLORE:
        cell = divmod(argument, play.CLICK_BASE)
        return Explore(tree.moves_at(match.game.size, match.tree, cell) if match.tree else ())
    if event == SELECT:
        return Select(argument)
    selected_row = whole(state.get("SelectedRow")) or 0
    return Press(BUTTONS[event].caption, ANSWERS.get(argument), selected_row)
