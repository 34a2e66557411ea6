"""Welcome never changes."""

from tictactoe.match.match_state import Match
from tictactoe.workbook.games_parser import GamesTable
from tictactoe.workbook.render import Picture


def render(match: Match, games: GamesTable) -> Picture:
    return Picture({}, {})
