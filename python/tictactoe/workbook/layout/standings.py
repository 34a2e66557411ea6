"""The Standings sheet: a row for each player, and player 1's ladder beside them."""

from collections.abc import Iterator
from itertools import accumulate

from tictactoe.game.rules import RULES
from tictactoe.match.actions import Climb, ReadControls
from tictactoe.match.event import Event
from tictactoe.match.ladder import RUNGS
from tictactoe.match.match_state import Match
from tictactoe.match.standings import HEADERS
from tictactoe.workbook.layout.colouring import PaintMap, themed, themes
from tictactoe.workbook.layout.games import NUMBER, RULED, TEXT, Column
from tictactoe.workbook.layout.palette import (
    BACKDROP,
    BAND,
    BLUE,
    COMMAND_BOX,
    DEFAULT_THEME,
    HEADER,
    NOTE,
    PAINTS,
    RULE,
    Paint,
    Style,
)
from tictactoe.workbook.layout.pieces import Box, ConditionalFormat, Panel, Shape, Sheet, place
from tictactoe.xlsx.addresses import LAST_ROW, Cell, address

COUNT = NUMBER._replace(size=13)
PLAYERS = {
    Column("Rank", 60): NUMBER._replace(size=17, bold=True),  # Tall digits make the rows taller.
    Column(HEADERS[0], 226): TEXT._replace(size=13, bold=True, fit="shrink"),
    **{Column(header, 60): COUNT for header in HEADERS[1:]},
    Column("Points", 64): COUNT._replace(bold=True),
    Column("Share won", 88): COUNT._replace(number_format="0%"),
    Column("", 126): RULED._replace(size=10, ink=DEFAULT_THEME.frame),
}
"""The columns of the players' table, each with its style. The last one has the bars."""
COLUMNS = {
    **PLAYERS,
    Column("Board", 110): Style("", size=13, bold=True, indent=2),
    **{Column(level, 80): Style("", size=12, align="center") for level in RUNGS},
}
EDGES = [0, *accumulate(column.width for column in COLUMNS)]
LADDER_X, RIGHT = EDGES[len(PLAYERS)], EDGES[-1]
TYPING = "Type games or back in the box, and press Enter."
RANKING = "Ranked by points: 1 for a win and ½ for a draw."
CLICKING = "Click a cell to start a game on that board at that level."
PASSING = "Win without help to pass. Against a level that never loses, a draw is enough."
RUNG_PAINTS = (Paint.WIN, Paint.HINT, Paint.PLAYABLE)


def _panels() -> Iterator[Panel]:
    name_column = Box(EDGES[1], 0, EDGES[2] - EDGES[1], 64)
    yield Panel(Box(0, 0, RIGHT, 64), BAND)
    yield Panel(name_column, BAND, "Standings")
    # The cells around the box stay empty, so that Excel's AutoComplete has nothing to suggest.
    yield Panel(name_column.rows(94, 126), COMMAND_BOX, name="StandingsCommand")
    counts = Box(EDGES[3], 0, LADDER_X - EDGES[3], 0)
    yield Panel(counts.rows(94, 126), NOTE, TYPING)
    yield Panel(counts.rows(126, 152), NOTE, RANKING)
    ladder, note = Box(LADDER_X, 0, RIGHT - LADDER_X, 0), NOTE._replace(indent=2)
    title = BACKDROP._replace(size=14, bold=True, indent=2, fit="shrink", vertical="bottom")
    yield Panel(ladder.rows(64, 94), title, name="LadderTitle")
    yield Panel(ladder.rows(94, 126), note, CLICKING)
    yield Panel(ladder.rows(126, 152), note, PASSING)
    for x, (column, style) in zip(EDGES, COLUMNS.items(), strict=False):
        heading = HEADER._replace(align=style.align, indent=style.indent)
        yield Panel(Box(x, 152, column.width, 30), heading, column.header)


def _conditional_formats(sheet: Sheet) -> Iterator[ConditionalFormat]:
    """Give each cell of the ladder a colour and a border, so that it looks like a button."""
    yield from themed(sheet)
    ladder = address(*LADDER)
    for paint in RUNG_PAINTS:
        yield ConditionalFormat(ladder, PAINT.holds(paint), PAINTS[paint]._replace(border=RULE))
    bars = address((FIRST_ROW, len(PLAYERS)), (LAST_ROW, len(PLAYERS)))
    for is_chosen, theme in themes():
        yield ConditionalFormat(ladder, is_chosen, Style(theme.tile, BLUE, border=RULE))
        yield ConditionalFormat(bars, is_chosen, Style("", theme.frame))


SHEET = Sheet(
    "Standings",
    panels=list(_panels()),
    shapes=[
        Shape("logo", "Logo", Box(12, 12, 40, 40)),
        *place([Event.GAMES, Event.BACK], Box(RIGHT - 300, 12, 288, 40)),
    ],
    conditional_formats=_conditional_formats,
    own_keys=["LadderPaint", "StandingsHeight"],
    columns=list(COLUMNS.values()),
    refusal="Standings is calculated from Games, so anything typed here would be lost. "
    "Type on Games, or on a sheet of your own.",
)
FIRST_ROW = SHEET.last_cell[0] + 1
BOARD_COLUMN = len(PLAYERS) + 1
LADDER = (FIRST_ROW, BOARD_COLUMN + 1), (FIRST_ROW + len(RULES) - 1, len(COLUMNS))
"""The first and the last of the cells that start a game when they are clicked."""
GOAL_CELL = FIRST_ROW + len(RULES), BOARD_COLUMN
"""The next goal is under the ladder, where it is written in the same call as the table."""
PAINT = PaintMap("LadderPaint", *LADDER)
RUNG_CELLS = {
    (row, column): (board, level)
    for row, board in enumerate(RULES, FIRST_ROW)
    for column, level in enumerate(RUNGS, BOARD_COLUMN + 1)
}


def action_at(cell: Cell, match: Match) -> Climb | ReadControls:
    return Climb(*RUNG_CELLS[cell]) if cell in RUNG_CELLS else ReadControls()
