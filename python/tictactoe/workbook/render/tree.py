"""The decision tree as cells on the Tree sheet's canvas."""

from itertools import product
from math import isqrt

from tictactoe.game.verdicts import Verdict
from tictactoe.match.match_state import Match
from tictactoe.match.names import other
from tictactoe.match.tree import Branch, Tree, tree
from tictactoe.workbook.addresses import Cell
from tictactoe.workbook.cell_io import Value
from tictactoe.workbook.games_parser import Table
from tictactoe.workbook.layout.palette import Paint
from tictactoe.workbook.layout.pieces import paint_list
from tictactoe.workbook.layout.tree import CANVAS, COLUMNS, ROWS, SHEET
from tictactoe.workbook.render import Picture
from tictactoe.workbook.render.play import Tile, marks

ORIGIN = SHEET.cell(CANVAS)
MIDDLE = COLUMNS // 2


class Canvas:
    """Text is centred on its cell, and spills over the empty cells on either side."""

    def __init__(self) -> None:
        places = product(range(ORIGIN[0], ORIGIN[0] + ROWS), range(ORIGIN[1], ORIGIN[1] + COLUMNS))
        self.cells: dict[Cell, Value] = dict.fromkeys(places, "")
        self.paints: list[tuple[Cell, str]] = []

    def put(self, row: int, column: int, words: str, paint: str = "", width: int = 1) -> None:
        self.cells[ORIGIN[0] + row, ORIGIN[1] + column] = words
        left = ORIGIN[1] + column - (width - 1) // 2
        self.paints += [((ORIGIN[0] + row, left + i), paint) for i in range(width) if paint]

    def board(self, top: int, column: int, tiles: list[Tile], verdict: Verdict | None) -> None:
        """A small board, with its score under it."""
        size = isqrt(len(tiles))
        for square, tile in enumerate(tiles):
            down, across = divmod(square, size)
            self.put(top + down, column - (size - 1) // 2 + across, tile.mark, tile.paint)
        if verdict:
            self.put(top + size, column, scored(verdict), verdict.result, size + 2)


def scored(verdict: Verdict) -> str:
    return f"{verdict.score:+d}  {verdict.label}".replace("+0", "0")


def headings(match: Match, found: Tree) -> list[str]:
    """The words above the root, above the moves, and above the replies."""
    if not found.branches:
        return ["The game is over, so no move follows. Press Undo or New game on Play."]
    mover, rival = (
        f"{match.name(p)} ({match.mark(p)})" for p in (found.player, other(found.player))
    )
    is_whole = len(found.branches) == found.choices
    moves = "these moves" if is_whole else f"all {found.choices} moves (a few are drawn)"
    return [
        f"{mover} to move. Every score here is for {mover}.",
        f"MAX: of {moves}, the best for {mover} has the highest score",
        f"MIN: to each move, the best reply for {rival} has the lowest score",
    ]


def render(match: Match, games: Table) -> Picture:
    found, size, canvas = tree(match), match.game.size, Canvas()
    root, *bars = headings(match, found)
    verdict = found.branches[0].verdict if found.branches else None
    canvas.put(0, MIDDLE, root)
    canvas.board(1, MIDDLE, marks(match, found.moves), verdict)
    for depth, words in enumerate(bars, 1):
        canvas.put(depth * (size + 4) - 1, MIDDLE, words, Paint.BAR, COLUMNS)
    if found.branches:
        canvas.put(size + 2, MIDDLE, "↑")
    for place, branch in enumerate(found.branches):
        column = MIDDLE + (2 * place + 1 - len(found.branches)) * (size + 3) // 2
        _branch(canvas, match, (*found.moves, branch.square), branch, column)
    return Picture(canvas.cells, {"TreePaint": paint_list(canvas.paints)})


def _branch(
    canvas: Canvas, match: Match, moves: tuple[int, ...], branch: Branch, column: int
) -> None:
    size, name = match.game.size, match.game.position.grid.name
    level = size + 4
    if branch.played:
        canvas.put(level, column, f"played {name(branch.square)}", Paint.HINT, size + 2)
    else:
        canvas.put(level, column, name(branch.square))
    canvas.board(level + 1, column, marks(match, moves), branch.verdict)
    if not branch.replies:
        canvas.put(2 * level, column, "game over")
        return
    reply, *equals = branch.replies
    canvas.put(2 * level - 2, column, "↑")
    canvas.put(2 * level, column, name(reply))
    same_score = branch.verdict._replace(plies=None)  # It is where the move's score comes from.
    canvas.board(2 * level + 1, column, marks(match, (*moves, reply)), same_score)
    for line, start in enumerate(range(0, len(equals), 4)):
        words = " ".join(map(name, equals[start : start + 4]))
        canvas.put(3 * level - 2 + line, column, words if line else f"or {words}")
