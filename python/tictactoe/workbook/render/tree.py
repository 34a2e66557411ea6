"""What Tree shows: boards, branches and captions, in the cells of its canvas."""

from itertools import product
from math import isqrt

from tictactoe.match.match_state import Match
from tictactoe.match.names import other
from tictactoe.match.tree import Tree
from tictactoe.workbook.addresses import Cell, address
from tictactoe.workbook.cell_io import Value
from tictactoe.workbook.games_parser import GamesTable
from tictactoe.workbook.layout.palette import Paint
from tictactoe.workbook.layout.tree import COLUMNS, ORIGIN, PAINT, ROWS, Plan
from tictactoe.workbook.render import THINKING, Picture
from tictactoe.workbook.render.tiles import Tile, marks

SCORES = {1: "+1", 0: "0", -1: "-1"}
PAINTS = {1: Paint.WIN, 0: Paint.DRAW, -1: Paint.LOSS}
# Each piece of a branch, by the ways in which it leaves its cell. It is wider than the cell, and
# is cut off at the edges, so that neighbours join up.
PIECES = {
    "lr": "───", "du": "│", "dr": "   ┌─", "dl": "─┐   ", "ru": "   └─", "lu": "─┘   ",
    "dlr": "─┬─", "lru": "─┴─", "dru": "   ├─", "dlu": "─┤   ", "dlru": "─┼─",
}  # fmt: skip
OPPOSITE = {"d": "u", "r": "l", "l": "r"}
STEPS = {"d": (1, 0), "r": (0, 1), "l": (0, -1)}


class Canvas:
    """Text is centred on its cell, and spills over the empty cells on either side."""

    def __init__(self) -> None:
        self.words: dict[Cell, str] = {}
        self.paints: dict[Cell, Paint] = {}
        self.ways: dict[Cell, set[str]] = {}

    def put(self, cell: Cell, words: str, paint: Paint | None = None, width: int = 1) -> None:
        self.words[cell] = words
        if paint:
            row, left = cell[0], cell[1] - (width - 1) // 2
            self.paints |= {(row, column): paint for column in range(left, left + width)}

    def board(self, top: int, middle: int, tiles: list[Tile], is_pruned: bool = False) -> None:
        size = isqrt(len(tiles))
        for square, tile in enumerate(tiles):
            down, across = divmod(square, size)
            paint = Paint.PRUNED if is_pruned else tile.paint
            self.put((top + down, middle - (size - 1) // 2 + across), tile.mark, paint)

    def branch(self, corners: list[Cell], is_lit: bool) -> None:
        """Draw a line from the score at the first corner, and down into a board at the last."""
        here = corners[0]
        for row, column in corners:
            while here != (row, column):
                way = "d" if here[0] < row else "r" if here[1] < column else "l"
                if here != corners[0]:
                    self.ways[here].add(way)
                here = here[0] + STEPS[way][0], here[1] + STEPS[way][1]
                self.ways.setdefault(here, set()).add(OPPOSITE[way])
                if is_lit:
                    self.paints[here] = Paint.PATH
        self.ways[here].add("d")


def title(match: Match, found: Tree) -> list[str]:
    """The sentences about the top, without their full stops."""
    mover, rival = _called(match, found)
    if found.chosen is None:
        return [f"The game is over: {f'{rival} has won' if found.score else 'it is a draw'}"]
    return [f"{mover} to move", f"Every score is for {mover}"]


def headings(match: Match, found: Tree) -> list[str]:
    """The words about the moves and the replies."""
    if found.chosen is None:
        return []
    (mover, rival), name = _called(match, found), match.game.position.grid.name
    lines = [f"MAX: {mover} takes the highest, {SCORES[found.score]}"]
    seen = [reply for reply in found.replies if not reply.is_pruned]
    if found.alpha is not None and len(seen) < len(found.replies):
        why = f"{name(seen[-1].square)} holds {name(found.chosen)} to {SCORES[seen[-1].score]}"
        lines.append(
            f"MIN: {why}, and an earlier move gets {SCORES[found.alpha]}. The rest are cut"
        )
    elif seen:
        lowest = SCORES[min(reply.score for reply in seen)]
        lines.append(f"MIN: after {name(found.chosen)}, {rival} takes the lowest, {lowest}")
    return lines


def counts(tree: Tree) -> list[str]:
    if not (found := tree.visited):
        return ["This board is too large to count", "how many positions each search looks at."]
    plain = f"Minimax looks at {found[0]:,} positions from here."
    return [plain, f"With pruning it looks at {found[1]:,}."]


def render(match: Match, games: GamesTable) -> Picture:
    canvas, plan = Canvas(), Plan(match.game.size)
    path = " ".join(map(match.game.position.grid.name, match.tree_path))
    if match.status == THINKING:
        canvas.put((1, plan.width // 2), THINKING)
    elif match.tree:
        _draw(canvas, match, match.tree, path)

    words_at = canvas.words | {c: PIECES["".join(sorted(ways))] for c, ways in canvas.ways.items()}
    cells: dict[Cell, Value] = {}
    for cell in product(range(ROWS), range(COLUMNS)):
        cells[ORIGIN[0] + cell[0], ORIGIN[1] + cell[1]] = words_at.get(cell, "")
    paints = {(ORIGIN[0] + r, ORIGIN[1] + c): paint for (r, c), paint in canvas.paints.items()}
    fit = address((1, 2), (ORIGIN[0] + plan.height, ORIGIN[1] + plan.width))
    notes: dict[str, Value] = {**PAINT.notes(paints), "TreeMoves": path, "TreeFit": fit}
    return Picture(cells, notes | {"TreeHide": "" if match.pruning else "PruneOn"})


def _draw(canvas: Canvas, match: Match, found: Tree, path: str) -> None:
    plan = Plan(match.game.size)
    canvas.board(0, plan.width // 2, marks(match, found.moves))
    canvas.put((plan.size, plan.width // 2), SCORES[found.score], PAINTS[found.score], plan.size)
    for row, sentence in enumerate([*title(match, found), path and f"You came down by {path}"]):
        canvas.put((row, plan.width // 4 - 2), sentence)
    for row, words in enumerate(counts(found) if match.pruning else ()):
        canvas.put((row, 3 * plan.width // 4 + 2), words)
    for level, words in enumerate(headings(match, found)):
        _draw_level(canvas, match, found, level, words)


def _called(match: Match, found: Tree) -> list[str]:
    """The player who moves at the top, and then the other."""
    return [f"{match.name(p)} ({match.mark(p)})" for p in (found.player, other(found.player))]


def _draw_level(canvas: Canvas, match: Match, found: Tree, level: int, caption: str) -> None:
    """Level 0 is the moves, and level 1 the replies to the chosen one."""
    plan, size = Plan(match.game.size), match.game.size
    branches, above = found.replies if level else found.branches, found.moves_above(level)
    trunk = _trunk(plan, found, level)
    stem, shelf = trunk[-1][1], plan.bar(level) + 1
    # The caption stands beside the trunk, on the side that has more room.
    side = (stem + plan.width) // 2 if stem <= plan.width // 2 else stem // 2
    canvas.put((plan.bar(level), side), caption, Paint.BAR, max(stem, plan.width - stem) - 3)
    taken = (min if level else max)(branch.score for branch in branches if not branch.is_pruned)
    for place, (square, score, is_pruned) in enumerate(branches):
        top, middle = plan.slot(level, place, len(branches))
        is_taken = score == taken and not is_pruned
        round_the_edge = [(shelf, 0), (top, 0)] if top > shelf else []
        canvas.branch([*trunk, (shelf, stem), *round_the_edge, (top, middle)], is_taken)
        lit = Paint.HINT if (level, square) == (0, found.chosen) else None
        canvas.put((top + 1, middle), match.game.position.grid.name(square), lit, size)
        canvas.board(top + 2, middle, marks(match, (*above, square)), is_pruned)
        words, paint = ("cut", Paint.PRUNED) if is_pruned else (SCORES[score], PAINTS[score])
        canvas.put((top + 2 + size, middle), f"► {words}" if is_taken else words, paint, size)


def _trunk(plan: Plan, found: Tree, level: int) -> list[Cell]:
    """The corners of the line that comes down to a level, from the score above it."""
    if not level:
        return [(plan.size, plan.width // 2)]
    place = [branch.square == found.chosen for branch in found.branches].index(True)
    top, column = plan.slot(0, place, len(found.branches))
    score, edge = top + plan.size + 2, column + plan.size // 2
    if place < plan.across < len(found.branches):  # Others stand under it, so go between them.
        return [(score, edge), (score, edge + 1)]
    return [(score, column)]
