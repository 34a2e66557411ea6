"""All the sheets, in the order of their tabs."""

from tictactoe.match.actions import Event
from tictactoe.workbook.layout import conf, games, play, standings, state, tree, welcome

VISIBLE = (welcome.SHEET, play.SHEET, tree.SHEET, games.SHEET, standings.SHEET)
NAMES = (*(sheet.name for sheet in VISIBLE), state.NAME, conf.NAME)

OPENS = {
    Event.OK: play.SHEET.name,
    Event.BACK: play.SHEET.name,
    Event.TREE: tree.SHEET.name,
    Event.REPORT: games.SHEET.name,
    Event.STANDINGS: standings.SHEET.name,
}
"""The sheet that each of these events leaves in view."""
