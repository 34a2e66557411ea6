"""What the Tree sheet shows: boards, branches and captions, in the cells of its canvas."""

from dataclasses import replace
from itertools import pairwise

from tictactoe.match.actions import Games
from tictactoe.match.event import Row
from tictactoe.match.match_state import Match
from tictactoe.match.tree import MOVES, REPLIES, Tree, TreeScore
from tictactoe.workbook.layout.palette import Paint
from tictactoe.workbook.layout.tree import (
    LIT,
    PAINT,
    PLAIN,
    PLAYED,
    SHEET,
    Joint,
    TreePaint,
    on_sheet,
)
from tictactoe.workbook.layout.tree_plan import Plan
from tictactoe.workbook.render import Picture, tree_text
from tictactoe.workbook.render.tiles import Tile, marks_of, paint_of, won_regions
from tictactoe.xlsx.addresses import Cell, address
from tictactoe.xlsx.cell_io import Block, CellValue

WIDEST_LABEL = 7


class Canvas:
    """The texts and paints being drawn. A text is centred, and spills over empty neighbours."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.texts: dict[Cell, str] = {}
        self.paints: dict[Cell, TreePaint] = {}
        self.left_edges: dict[Cell, str] = {}
        self.bottom_edges: dict[Cell, str] = {}

    def put(self, cell: Cell, text: str, paint: TreePaint | None = None, width: int = 1) -> None:
        """Write a text, and paint `width` cells around it."""
        self.texts[cell] = text
        if paint:
            left = cell[1] - (width - 1) // 2
            for column in range(left, left + width):
                self.paints[cell[0], column] = paint

    def card(self, board: Cell, tiles: list[Tile], score: TreeScore | None, is_taken: bool) -> None:
        """Draw a board, and its score under it."""
        for square, tile in enumerate(tiles):
            self.put(
                self.plan.square(board, square), tile.text, tile.paint if score else Paint.PRUNED
            )
        under = board[0] + self.plan.span, self.middle(board)
        width = min(self.plan.span, WIDEST_LABEL)
        self.put(under, score_text(score, is_taken), _paint(score), width)

    def middle(self, board: Cell) -> int:
        """Return the column of a card's name and score. Its branch runs down its right edge."""
        return board[1] + (self.plan.span - 1) // 2

    def branch(self, corners: list[Cell], colour: str) -> None:
        """Draw straight lines between the top left corners of those cells."""
        for (top, left), (bottom, right) in map(sorted, pairwise(corners)):
            for row in range(top, bottom):
                self.left_edges[row, left] = colour
            for column in range(left, right):
                self.bottom_edges[top - 1, column] = colour

    def joints(self) -> dict[Cell, Joint]:
        """Return the paint of each cell that a branch runs along."""
        left, bottom = self.left_edges, self.bottom_edges
        return {cell: Joint(left.get(cell, ""), bottom.get(cell, "")) for cell in left | bottom}


def render(match: Match, games: Games) -> Picture:
    """Draw the match's tree. During a search, that is still the previous tree."""
    plan, tree = Plan.of(match.shown.start), match.tree
    canvas = Canvas(plan)
    if tree:
        _draw(canvas, match, tree)
    columns = range(PAINT.width)
    rows: Block = [[canvas.texts.get((r, c)) for c in columns] for r in range(plan.height)]
    switches = [switch.on_shape for switch in Row.TREE.buttons if match.is_on(switch)]
    paints = {on_sheet(cell): paint for cell, paint in (canvas.paints | canvas.joints()).items()}
    state_values: dict[str, CellValue] = {
        **PAINT.state(paints),
        "TreeMoves": tree_text.path(match, tree) if tree else "",
        "TreeFit": address((1, 2), on_sheet((plan.height, plan.width))),
        **SHEET.showing(switches),
    }
    return Picture(state_values, tree_text.spoken(match, tree) if tree else "", (PAINT.first, rows))


def tiles(match: Match, moves: tuple[int, ...]) -> list[Tile]:
    """Return the board after those moves. Small boards show their winner, or are playable."""
    game = replace(match.shown, moves=moves)
    board, regions = marks_of(match, game), game.position.regions
    if regions and not game.is_over:
        for square in game.position.free:
            board[square] = Tile(paint=Paint.PLAYABLE)
    for number, player in won_regions(game).items():
        for square in regions[number]:
            is_middle = square == regions[number][len(regions[number]) // 2]
            board[square] = Tile(match.mark(player) * is_middle, paint=paint_of(player, lit=True))
    return board


def score_text(score: TreeScore | None, is_taken: bool) -> str:
    return "cut" if score is None else f"► {score.label}" if is_taken else score.label


def _paint(score: TreeScore | None) -> Paint:
    """Return the colour of a score. Only a proved result is green or red."""
    if score is None or score.is_bound or not score.is_exact:
        return Paint.DRAW
    return {1.0: Paint.WIN, 0.0: Paint.DRAW, -1.0: Paint.LOSS}[score.number]


def _draw(canvas: Canvas, match: Match, tree: Tree) -> None:
    plan, path = canvas.plan, tree_text.path(match, tree)
    canvas.card(plan.top_board, tiles(match, tree.moves), tree.score, is_taken=False)
    beside = plan.top_board[1] // 2
    for row, text in enumerate([*tree_text.title(match, tree), path and f"You came by {path}"]):
        canvas.put((row, beside), text)
    for row, text in enumerate(tree_text.notes(match, tree)):
        canvas.put((row, plan.width - 1 - beside), text)
    for level, heading in enumerate(tree_text.headings(match, tree)):
        trunk = _trunk(canvas, tree, level)
        _draw_heading(canvas, level, trunk[-1][1], heading)
        _draw_level(canvas, match, tree, level, trunk)


def _draw_heading(canvas: Canvas, level: int, stem: int, heading: str) -> None:
    """Draw a level's heading beside the trunk, on the side that has more room."""
    width = canvas.plan.width
    left, right = (stem + 3, width - 1) if stem <= width // 2 + 1 else (1, stem - 3)
    middle = (left + right - 1) // 2
    canvas.put((canvas.plan.heading(level), middle), heading, Paint.BAR, right - left)


def _draw_level(canvas: Canvas, match: Match, tree: Tree, level: int, trunk: list[Cell]) -> None:
    plan, branches, taken = canvas.plan, tree.level(level), tree.taken(level)
    first_shelf = trunk[-1][0]
    lit = []
    for place, (square, score) in enumerate(branches):
        board = plan.board(level, place, len(branches))
        canvas.card(board, tiles(match, (*tree.moves_above(level), square)), score, square in taken)
        shelf, middle = board[0] - 1, canvas.middle(board)
        paint = Paint.HINT if (level, square) == (MOVES, tree.chosen) else None
        canvas.put((shelf, middle), match.shown.start.grid.name(square), paint)
        if tree.was_played(level, square):
            canvas.put((shelf, middle + 2), PLAYED, PLAYED)
        round_the_left = [(first_shelf, 0), (shelf, 0)] if shelf > first_shelf else []
        corners = [*trunk, *round_the_left, (shelf, middle + 1), (board[0], middle + 1)]
        canvas.branch(corners, PLAIN)
        if square in taken:
            lit.append(corners)
    for corners in lit:
        canvas.branch(corners, LIT)


def _trunk(canvas: Canvas, tree: Tree, level: int) -> list[Cell]:
    """Return the corners of the line from the parent's score down to the level's first shelf."""
    plan, board = canvas.plan, canvas.plan.top_board
    if level == REPLIES:
        place = [branch.square for branch in tree.branches].index(tree.moves_above(REPLIES)[-1])
        board = plan.board(MOVES, place, len(tree.branches))
    row, column, shelf = board[0] + plan.span + 1, canvas.middle(board) + 1, plan.heading(level) + 2
    if level == REPLIES and place < plan.across < len(tree.branches):  # Avoid the cards below.
        edge = plan.width - 1
        return [(row, column), (row + 1, column), (row + 1, edge), (shelf, edge)]
    return [(row, column), (shelf, column)]
