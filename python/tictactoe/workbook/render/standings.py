"""What Standings shows: a row for each player."""

from tictactoe.match.match_state import Match
from tictactoe.match.records import standings
from tictactoe.workbook.addresses import Cell
from tictactoe.workbook.cell_io import Value
from tictactoe.workbook.games_parser import Table
from tictactoe.workbook.layout.standings import FIRST_CELL
from tictactoe.workbook.render import Picture


def render(match: Match, games: Table) -> Picture:
    cells: dict[Cell, Value] = {}
    for row, (name, tally) in enumerate(standings(games.rows.values()), FIRST_CELL[0]):
        values: list[Value] = [name, *tally]
        cells |= {(row, column): value for column, value in enumerate(values, FIRST_CELL[1])}
    return Picture(cells, {})
