"""What Tree shows: boards, branches and captions, in the cells of its canvas."""

from itertools import product
from math import isqrt

from tictactoe.game.position import Position
from tictactoe.match.match_state import Match
from tictactoe.match.names import other
from tictactoe.match.tree import Branch, Tree, position_at_top, tree, visited
from tictactoe.workbook.addresses import Cell, address
from tictactoe.workbook.cell_io import Value
from tictactoe.workbook.games_parser import Table
from tictactoe.workbook.layout.palette import Paint
from tictactoe.workbook.layout.tree import COLUMNS, LETTERS, ORIGIN, ROWS, Plan
from tictactoe.workbook.render import Picture
from tictactoe.workbook.render.play import Tile, marks

SCORES = {1: ("+1", Paint.WIN), 0: ("0", Paint.DRAW), -1: ("-1", Paint.LOSS)}
# Each piece of a branch, by the ways in which it leaves its cell. It is wider than the cell, and
# is cut off at the edges, so that neighbours join up.
PIECES = {
    "lr": "───", "du": "│", "dr": "   ┌─", "dl": "─┐   ", "ru": "   └─", "lu": "─┘   ",
    "dlr": "─┬─", "lru": "─┴─", "dru": "   ├─", "dlu": "─┤   ", "dlru": "─┼─",
}  # fmt: skip


class Canvas:
    """Text is centred on its cell, and spills over the empty cells on either side."""

    def __init__(self) -> None:
        self.words: dict[Cell, str] = {}
        self.paints: dict[Cell, Paint] = {}
        self.ways: dict[Cell, set[str]] = {}

    def put(
        self, row: int, column: int, words: str, paint: Paint | None = None, width: int = 1
    ) -> None:
        self.words[row, column] = words
        for left in range(width) if paint else ():
            self.paints[row, column - (width - 1) // 2 + left] = paint or Paint.FREE

    def board(self, top: int, middle: int, tiles: list[Tile], is_pruned: bool = False) -> None:
        size = isqrt(len(tiles))
        for square, tile in enumerate(tiles):
            down, across = divmod(square, size)
            paint = Paint.PRUNED if is_pruned else tile.paint
            self.put(top + down, middle - (size - 1) // 2 + across, tile.mark, paint)

    def branch(self, corners: list[Cell], is_lit: bool) -> None:
        """Draw a line down from a score, through those corners, and down into a board."""
        here = corners[0]
        self.ways.setdefault(here, set()).add("u")
        for row, column in corners:
            while here != (row, column):
                step, out, back = (
                    ((1, 0), "d", "u")
                    if here[0] < row
                    else ((0, 1), "r", "l")
                    if here[1] < column
                    else ((0, -1), "l", "r")
                )
                self.ways[here].add(out)
                here = here[0] + step[0], here[1] + step[1]
                self.ways.setdefault(here, set()).add(back)
                if is_lit:
                    self.paints[here] = self.paints[corners[0]] = Paint.PATH
        self.ways[here].add("d")


def headings(match: Match, found: Tree) -> list[str]:
    """The words about the top, the moves and the replies."""
    mover, rival = (
        f"{match.name(p)} ({match.mark(p)})" for p in (found.player, other(found.player))
    )
    if found.chosen is None:
        return [f"The game is over: {f'{rival} has won' if found.score else 'it is a draw'}."]
    name = match.game.position.grid.name
    lines = [
        f"{mover} to move. Every score is for {mover}.",
        f"MAX: {mover} takes the highest, {SCORES[found.score][0]}",
    ]
    if found.replies:
        lowest = min(reply.score for reply in found.replies if not reply.is_pruned)
        lines.append(
            f"MIN: after {name(found.chosen)}, {rival} takes the lowest, {SCORES[lowest][0]}"
        )
    if found.alpha is not None and any(reply.is_pruned for reply in found.replies):
        cut = [reply for reply in found.replies if not reply.is_pruned][-1]
        held, earlier = SCORES[cut.score][0], SCORES[found.alpha][0]
        why = f"{name(cut.square)} holds {name(found.chosen)} to {held}"
        lines[2] = f"MIN: {why}, and an earlier move gets {earlier}. The rest are cut"
    return lines


def counts(position: Position) -> list[str]:
    if found := visited(position):
        return [
            f"Minimax looks at {found[0]:,} positions from here.",
            f"With pruning it looks at {found[1]:,}.",
        ]
    return ["This board is too large to count", "how many positions each search looks at."]


def render(match: Match, games: Table) -> Picture:
    found, plan, canvas = tree(match), Plan(match.game.size), Canvas()
    size, name = plan.size, match.game.position.grid.name
    middle, left, right = plan.width // 2, plan.width // 4 - 2, 3 * plan.width // 4 + 2
    title, *bars = headings(match, found)
    path = " ".join(map(name, match.tree_path))
    canvas.board(0, middle, marks(match, found.moves))
    canvas.put(size, middle, *SCORES[found.score], size)
    for row, sentence in enumerate(
        [*title.split(". "), f"You came down by {path}" if path else ""]
    ):
        canvas.put(row, left, sentence.rstrip("."))
    for row, words in enumerate(counts(position_at_top(match)) if match.pruning else ()):
        canvas.put(row, right, words)

    trunk = [(size + 1, middle)]
    for level, (branches, words) in enumerate(
        zip((found.branches, found.replies), bars, strict=False)
    ):
        source = trunk[-1]
        above = found.moves if level == 0 or found.chosen is None else (*found.moves, found.chosen)
        scores = [branch.score for branch in branches if not branch.is_pruned]
        taken = min(scores) if level else max(scores)
        # The caption stands beside the trunk, on the side that has more room.
        side = (source[1] + plan.width) // 2 if source[1] <= middle else source[1] // 2
        canvas.put(
            plan.bar(level), side, words, Paint.BAR, max(source[1], plan.width - source[1]) - 3
        )
        for place, branch in enumerate(branches):
            end = plan.slot(level, place, len(branches))
            shelf = plan.slot(level, 0, len(branches))[0]
            detour = [(shelf, 0), (end[0], 0)] if end[0] > shelf else []
            is_taken = branch.score == taken and not branch.is_pruned
            canvas.branch([*trunk, (shelf, source[1]), *detour, end], is_taken)
            _board(
                canvas,
                match,
                above,
                branch,
                end,
                level == 0 and branch.square == found.chosen,
                is_taken,
            )
        if level == 0 and found.chosen is not None:
            top, column = plan.slot(
                0, [b.square for b in branches].index(found.chosen), len(branches)
            )
            trunk = [(top + size + 3, column)]
            if trunk[0][0] < plan.bar(1) - 1:  # Other moves stand under it, so go between them.
                trunk.append((top + size + 3, column + size // 2 + 1))
    for cell, ways in canvas.ways.items():
        canvas.words[cell] = PIECES["".join(sorted(ways))]

    every = list(product(range(ROWS), range(COLUMNS)))
    cells: dict[Cell, Value] = {
        (ORIGIN[0] + r, ORIGIN[1] + c): canvas.words.get((r, c), "") for r, c in every
    }
    notes: dict[str, Value] = {
        "TreePaint": "".join(
            LETTERS[canvas.paints[c]] if c in canvas.paints else "-" for c in every
        ),
        "TreeMoves": path,
        "TreeFit": address((1, 2), (ORIGIN[0] + plan.height, ORIGIN[1] + plan.width)),
        "TreeHide": "" if match.pruning else "PruneOn",
    }
    return Picture(cells, notes)


def _board(
    canvas: Canvas,
    match: Match,
    above: tuple[int, ...],
    branch: Branch,
    end: Cell,
    is_chosen: bool,
    is_taken: bool,
) -> None:
    (top, middle), size = end, match.game.size
    name = match.game.position.grid.name(branch.square)
    canvas.put(top + 1, middle, name, Paint.HINT if is_chosen else None, size)
    canvas.board(top + 2, middle, marks(match, (*above, branch.square)), branch.is_pruned)
    score, paint = ("cut", Paint.PRUNED) if branch.is_pruned else SCORES[branch.score]
    canvas.put(top + 2 + size, middle, f"► {score}" if is_taken else score, paint, size)
