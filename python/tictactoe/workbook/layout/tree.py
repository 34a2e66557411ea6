"""The Tree sheet: a canvas of small square cells, where Python draws boards and branches."""

from collections.abc import Iterator
from itertools import chain, product
from typing import NamedTuple

from tictactoe.game.rules import RULES
from tictactoe.match.actions import Explore
from tictactoe.match.event import Event, Row
from tictactoe.match.match_state import Match
from tictactoe.match.tree import MOVES, REPLIES
from tictactoe.workbook.layout import THINKING, page
from tictactoe.workbook.layout.colouring import PaintMap, themes
from tictactoe.workbook.layout.page import BAND_HEIGHT, IN_BAND, MARGIN
from tictactoe.workbook.layout.palette import (
    BACKDROP,
    BAND,
    BLUE,
    CARD,
    COMMAND_BOX,
    INK,
    MUTED,
    NOTE,
    RED,
    RULE,
    WHITE,
    Paint,
    Style,
    Theme,
)
from tictactoe.workbook.layout.pieces import (
    Box,
    ConditionalFormat,
    Panel,
    Sheet,
)
from tictactoe.workbook.layout.tree_plan import NARROWEST, Plan
from tictactoe.xlsx.addresses import Cell, address

PITCH = 18
"""The width and the height of a cell of the canvas."""
TYPING = "Type explore b2, up, prune or back, and press Enter"
MINIMAX = (
    "Minimax scores each finished game: +1 for a win, 0 for a draw and -1 for a loss. A player "
    "picks the highest score, and expects the opponent to pick the lowest. "
    "Click a board to explore it."
)


class Joint(NamedTuple):
    """The colours of the branches along two edges of a cell.

    Branches are cell borders, because box-drawing characters leave gaps in some fonts.
    """

    left: str = ""
    bottom: str = ""


PLAIN, LIT = INK, RED
JOINTS = [Joint(*edges) for edges in product(("", PLAIN, LIT), repeat=2) if any(edges)]
MARKS = (Paint.ONE, Paint.TWO, Paint.ONE_LIT, Paint.TWO_LIT)
SQUARES = (Paint.FREE, *MARKS, Paint.PLAYABLE, Paint.PRUNED, Paint.FADING)
SCORES = (Paint.LOSS, Paint.DRAW, Paint.WIN)
PLAYED = "played"
"""The label beside a move that was really played, and also the paint of that label."""
TreePaint = Paint | Joint | str
COMMONEST: tuple[TreePaint, ...] = (
    *(Paint.FREE, Joint(bottom=LIT), Paint.DRAW, Joint(bottom=PLAIN), Paint.PRUNED),
    *(Paint.BAR, Joint(left=LIT), Joint(left=PLAIN)),
)
ALL_PAINTS = tuple(dict.fromkeys((*COMMONEST, *SQUARES, *SCORES, *JOINTS, Paint.HINT, PLAYED)))
"""LibreOffice tries the rules in this order for every cell in view, so the commonest are first."""

PLANS = [Plan.of(rules.first) for rules in RULES.values()]
ROWS = max(plan.height for plan in PLANS)
COLUMNS = max(plan.width for plan in PLANS)
CANVAS = Box(MARGIN, 108, COLUMNS * PITCH, ROWS * PITCH)


def _strip(first: int, last: int, y: int, height: int) -> Box:
    """Return a box that is above those columns of the canvas."""
    return Box(CANVAS.x + first * PITCH, y, (last - first) * PITCH, height)


def _panels() -> Iterator[Panel]:
    yield from page.band(CANVAS.right)
    yield Panel(_strip(3, 8, IN_BAND.y, IN_BAND.height), BAND._replace(indent=0), "Tree")
    yield Panel(_strip(8, 30, IN_BAND.y, IN_BAND.height), page.BOX_LABEL, TYPING)
    yield Panel(_strip(31, 40, IN_BAND.y, IN_BAND.height), COMMAND_BOX, name="TreeCommand")
    yield Panel(_strip(0, NARROWEST - 14, BAND_HEIGHT, 44), NOTE, MINIMAX)
    busy = BACKDROP._replace(size=13, bold=True, align="right")
    thinking = f'=IF(Status="{THINKING}",Status,"")'
    yield Panel(_strip(NARROWEST - 10, NARROWEST, BAND_HEIGHT, 44), busy, thinking, "TreeBusy")
    yield Panel(Box(0, 0, CANVAS.right, 0).rows(BAND_HEIGHT + 44, CANVAS.bottom), CARD)
    for column in range(COLUMNS):
        yield Panel(CANVAS.slice(column * PITCH, PITCH), CARD._replace(align="center"))
    invisible = CARD._replace(number_format=";;;")
    for row in range(ROWS):
        padded = f'MID(TreePaint,{row * COLUMNS + 1},{COLUMNS})&REPT("-",{COLUMNS})'
        letters = f"=LEFT({padded},{COLUMNS})"
        yield Panel(Box(2, CANVAS.y + row * PITCH, CANVAS.x - 2, PITCH), invisible, letters)


def _style(paint: TreePaint, theme: Theme) -> Style:
    if isinstance(paint, Joint):
        return Style(WHITE, "", left=paint.left, underline=paint.bottom)
    if not isinstance(paint, Paint):
        return Style(WHITE, BLUE, bold=True)
    style = paint.style._replace(border=RULE if paint in SQUARES else "")
    fill = {Paint.FREE: theme.tile, Paint.BAR: theme.frame}.get(paint, style.fill)
    return style._replace(fill=fill, ink=theme.muted if style.ink == MUTED else style.ink)


def _conditional_formats(sheet: Sheet) -> Iterator[ConditionalFormat]:
    """Colour each cell of the canvas by its letter in the text TreePaint on State.

    The invisible cell at the left of each row has the letters of that row. LibreOffice finds a
    letter there five times faster than in the whole text.
    """
    yield from page.themed_page(sheet)
    canvas, (top, left) = sheet.ranges([CANVAS]), ORIGIN
    letter = f"MID(${address((top, left - 1))},COLUMN()-{left - 1},1)"
    yield ConditionalFormat(canvas, f'{letter}="-"', Style(WHITE, ""))
    rules = {paint: _rules_for(paint, canvas, letter) for paint in ALL_PAINTS}
    yield from (rules[paint].pop(0) for paint in COMMONEST)  # Those of the default theme.
    yield from chain.from_iterable(rules.values())


def _rules_for(paint: TreePaint, canvas: str, letter: str) -> list[ConditionalFormat]:
    """Return a rule for each theme, or just one rule if the paint is the same in all themes."""
    has_paint = f'{letter}="{PAINT.letters[paint]}"'
    rules = [
        ConditionalFormat(canvas, f"IF({is_chosen},{has_paint})", _style(paint, theme))
        for is_chosen, theme in themes()
    ]
    is_themed = len({rule.style for rule in rules}) > 1
    return rules if is_themed else [rules[0]._replace(formula=has_paint)]


BUTTONS = page.buttons([*Row.TREE.buttons, Event.BACK], CANVAS.x + NARROWEST * PITCH)
SHEET = Sheet(
    "Tree",
    panels=list(_panels()),
    shapes=[page.LOGO, *BUTTONS],
    protected=True,
    conditional_formats=_conditional_formats,
    switched=[button.on_shape for button in Row.TREE.buttons if button.is_switch],
    own_keys=["TreePaint", "TreeMoves", "TreeFit", "TreeHeight"],
)
ORIGIN = SHEET.cell(CANVAS)
PAINT = PaintMap("TreePaint", *SHEET.corners(CANVAS), kinds=ALL_PAINTS)


def on_sheet(cell: Cell) -> Cell:
    """Convert a cell of the canvas, counted from 0, to a cell of the sheet."""
    return ORIGIN[0] + cell[0], ORIGIN[1] + cell[1]


def action_at(cell: Cell, match: Match) -> Explore:
    """Return the action that goes down to the card at that cell, if there is one."""
    plan, tree = Plan.of(match.shown.start), match.tree
    if not tree:
        return Explore(())
    for level in (MOVES, REPLIES):
        for number, branch in enumerate(tree.level(level)):
            board = plan.board(level, number, len(tree.level(level)))
            if plan.is_on_card(on_sheet(board), cell):
                return Explore((*tree.moves_above(level)[len(tree.moves) :], branch.square))
    return Explore(())
