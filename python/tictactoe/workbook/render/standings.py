"""What Standings shows: a row for each player."""

from math import ceil

from tictactoe.classroom.standings import Tally
from tictactoe.match.match_state import Match
from tictactoe.match.records import standings
from tictactoe.workbook.addresses import Cell
from tictactoe.workbook.cell_io import Value
from tictactoe.workbook.games_parser import GamesTable
from tictactoe.workbook.layout.standings import SHEET
from tictactoe.workbook.render import Picture

BAR, LONGEST_BAR = "█", 20


def render(match: Match, games: GamesTable) -> Picture:
    cells: dict[Cell, Value] = {}
    ranks: dict[Tally, int] = {}  # Players with the same results share a rank.
    for place, (name, tally) in enumerate(standings(games.rows.values()), 1):
        share = tally.won / tally.played
        values: list[Value] = [ranks.setdefault(tally, place), name, *tally, round(share, 4)]
        values.append(BAR * ceil(share * LONGEST_BAR))
        cells |= {(SHEET.last_cell[0] + place, column): v for column, v in enumerate(values, 1)}
    return Picture(cells, {})
