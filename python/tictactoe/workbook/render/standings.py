"""What the Standings sheet shows: a row for each player, and player 1's ladder."""

from math import ceil

from tictactoe.game.rules import RULES
from tictactoe.match import ladder
from tictactoe.match.actions import Games
from tictactoe.match.match_state import Match
from tictactoe.match.records import standings
from tictactoe.match.standings import Tally
from tictactoe.workbook.layout import standings as layout
from tictactoe.workbook.layout.palette import Paint
from tictactoe.workbook.render import Picture
from tictactoe.xlsx.addresses import Cell
from tictactoe.xlsx.cell_io import CellValue

BAR, LONGEST_BAR = "█", 10
NEXT, PLAY = "next", "play"
"""What a rung says if it is the next one on its board, and if it is neither that nor passed."""
RUNG_PAINTS = {ladder.BEATEN: Paint.WIN, ladder.HELD: Paint.WIN, NEXT: Paint.PLAYABLE}


def render(match: Match, games: Games) -> Picture:
    players = standings(games.rows.values())
    passed = ladder.passed(games.rows.values(), match.name(1))
    cells = _player_cells(players)
    cells[layout.GOAL_CELL] = goal_text(passed)
    cells |= {(row, layout.BOARD_COLUMN): name for row, name in enumerate(RULES, layout.FIRST_ROW)}
    goal, paints = ladder.to_try(passed), {}
    for cell, (board, level) in layout.RUNG_CELLS.items():
        cells[cell] = label = rung_label(passed, board, level)
        is_goal = goal == f"{level} on {board}"
        paints[cell] = Paint.HINT if is_goal else RUNG_PAINTS.get(label, Paint.FREE)
    leaders = [f"{name}, {tally.points:g} out of {tally.played}." for name, tally in players[:3]]
    spoken = " ".join(["Standings.", *leaders, f"{goal_text(passed)}."])
    rows = range(layout.FIRST_ROW, max(cells)[0] + 1)
    table = [[cells.get((r, c)) for c in range(1, len(layout.COLUMNS) + 1)] for r in rows]
    values = {"LadderTitle": ladder_title(match), **layout.PAINT.state(paints)}
    return Picture({**values}, spoken, ((layout.FIRST_ROW, 1), table))


def ladder_title(match: Match) -> str:
    return f"Ladder of {match.name(1)}"


def goal_text(passed: ladder.Passed) -> str:
    goal = ladder.to_try(passed)
    return f"Next goal: {goal}" if goal else "You have finished every ladder"


def rung_label(passed: ladder.Passed, board: str, level: str) -> str:
    return passed.get((board, level)) or (NEXT if level == ladder.next_on(board, passed) else PLAY)


def _player_cells(players: list[tuple[str, Tally]]) -> dict[Cell, CellValue]:
    cells: dict[Cell, CellValue] = {}
    ranks: dict[Tally, int] = {}  # Players with the same results share a rank.
    for place, (name, tally) in enumerate(players):
        rank, share = ranks.setdefault(tally, place + 1), tally.won / tally.played
        bar = BAR * ceil(share * LONGEST_BAR)
        values: list[CellValue] = [rank, name, *tally, tally.points, round(share, 4), bar]
        for column, value in enumerate(values, 1):
            cells[layout.FIRST_ROW + place, column] = value
    return cells
