"""All the sheets that a player sees, in the order of their tabs, and their buttons."""

from tictactoe.workbook.layout import games, play, standings, tree, welcome
from tictactoe.workbook.layout.pieces import Sheet

VISIBLE = (welcome.SHEET, play.SHEET, tree.SHEET, games.SHEET, standings.SHEET)
BUTTONS = {s.button.number: s.button for sheet in VISIBLE for s in sheet.shapes if s.button}

LOOK, CLICK, SELECT, EXPLORE = 1, 2, 19, 21
"""The numbers of the events that come from no button."""
DRAWS = {LOOK: "Play", CLICK: "Play", SELECT: "", EXPLORE: "Tree"}


def drawn_by(event: int) -> list[Sheet]:
    """The sheets, besides the tables, that Python writes on for an event. VBA unprotects them."""
    button = BUTTONS.get(event)
    names = (button.opens, button.draws) if button else (DRAWS[event],)
    return [sheet for sheet in VISIBLE if sheet.name in names and not sheet.columns]
