"""Trees of every board, and a way to read their pictures."""

from functools import cache
from random import Random

from harness.paints import cells_of, paints_in
from harness.positions import random_game
from tictactoe.game.rules import RULES
from tictactoe.match.game_state import Game
from tictactoe.match.match_state import Match
from tictactoe.match.tree import grow
from tictactoe.workbook.layout import tree as layout
from tictactoe.workbook.layout.tree_plan import Plan
from tictactoe.workbook.render.tree import render

ULTIMATE = tuple(random_game(RULES["Ultimate"].first, Random(1)))
GAMES = [
    Game("3x3", "", moves=()),
    Game("3x3", "", moves=(0, 3, 1, 4, 2)),
    Game("4x4", "Random", moves=(5, 0)),
    Game("4x4", "Random", moves=(5, 15)),
    Game("5x5", "Random", moves=(12, 0)),
    Game("Vanishing", "", moves=(0, 3, 1, 4, 8, 6)),
    Game("Ultimate", "Random", moves=ULTIMATE[:36]),
]


@cache
def grown(game, pruning=False, **more):
    return Match(game=game, switches=("PRUNE",) * pruning, tree=grow(game, (), pruning), **more)


class Drawing:
    """The picture, read back as a person would: by its cards, and along its lines."""

    def __init__(self, match):
        self.tree, self.plan = match.tree, Plan.of(match.shown.start)
        self.state, self.spoken, table = render(match, None)
        self.cells = cells_of(table)
        self.paints = paints_in(layout.PAINT, self.state["TreePaint"])

    def boards(self, level):
        branches = self.tree.level(level)
        for place, (square, _) in enumerate(branches):
            yield square, layout.on_sheet(self.plan.board(level, place, len(branches)))

    def squares(self, board):
        return [self.plan.square(board, square) for square in range(self.plan.size**2)]

    def painted(self, row, paint):
        """The columns of that row that have that paint."""
        return [cell[1] for cell, own in self.paints.items() if (cell[0], own) == (row, paint)]

    def under(self, board):
        return board[0] + self.plan.span, board[1] + (self.plan.span - 1) // 2

    def scores(self, level):
        return {square: self.cells[self.under(board)] for square, board in self.boards(level)}

    def lines(self, colours):
        """Each stretch of a branch, by the two corners that it joins."""
        lines = []
        for (r, c), paint in self.paints.items():
            if isinstance(paint, layout.Joint):
                lines += [{(r, c), (r + 1, c)}] * (paint.left in colours)
                lines += [{(r + 1, c), (r + 1, c + 1)}] * (paint.bottom in colours)
        return lines

    def reached(self, level, colours):
        """The cards that lines of those colours join to the score above the level."""
        above = layout.on_sheet(self.plan.top_board)
        row, column = self.under(dict(self.boards(0))[self.tree.chosen] if level else above)
        lines, joined = self.lines(colours), {(row + 1, column + 1)}
        while further := [line for line in lines if len(line & joined) == 1]:
            joined = joined.union(*further)
        return {
            (end, square)
            for end in (0, 1)
            for square, board in self.boards(end)
            if (board[0], self.under(board)[1] + 1) in joined
        }
