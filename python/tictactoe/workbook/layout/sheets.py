"""The sheets that a player sees, in the order of their tabs, and the events that they send."""

from tictactoe.match.event import Button
from tictactoe.workbook.layout import games, play, standings, tree, welcome
from tictactoe.workbook.layout.pieces import Sheet

VISIBLE = (welcome.SHEET, play.SHEET, tree.SHEET, games.SHEET, standings.SHEET)
BUTTONS = {button.number: button for button in Button}

READ_CONTROLS, CLICK, SELECT, EXPLORE, TYPE, LADDER = 1, 2, 19, 21, 24, 36
"""The numbers of the events that come from no button."""

OPENS = {
    Button.OK: "Play",
    Button.BACK: "Play",
    Button.TREE: "Tree",
    Button.GAMES: "Games",
    Button.STANDINGS: "Standings",
}
"""The sheet that a button brings into view. Clicking that sheet's tab sends the same event."""

DRAWS = {
    **dict.fromkeys((READ_CONTROLS, CLICK, LADDER, *BUTTONS), "Play"),
    **dict.fromkeys((TYPE, Button.TREE.number), "Play Tree"),
    **dict.fromkeys((EXPLORE, Button.UP.number, Button.PRUNE.number), "Tree"),
    **dict.fromkeys((SELECT, Button.FIRST.number, Button.LAST.number), ""),
    **dict.fromkeys((Button.PREVIOUS.number, Button.NEXT.number), ""),
}
"""The protected sheets that each event may change. The VBA unprotects only these."""


def drawn_by(event: int) -> list[Sheet]:
    """Return the protected sheets that the event may change."""
    return [sheet for sheet in VISIBLE if sheet.name in DRAWS[event].split()]


def home_of(button: Button) -> str:
    """Return the name of the sheet that is in view once the button has been pressed."""
    homes = (sheet.name for sheet in VISIBLE if any(s.button is button for s in sheet.shapes))
    return OPENS.get(button) or next(homes, play.SHEET.name)
