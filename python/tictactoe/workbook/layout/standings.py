"""The Standings sheet: two charts and what to work on, above the table and player 1's ladder."""

from collections.abc import Iterator
from itertools import accumulate

from tictactoe.game.mistake_kinds import Kind
from tictactoe.game.rules import RULES
from tictactoe.match.actions import Climb, ReadControls, ShowExample
from tictactoe.match.event import Event
from tictactoe.match.ladder import RUNGS
from tictactoe.match.match_state import Match
from tictactoe.match.standings import HEADERS
from tictactoe.workbook.layout import charts, page
from tictactoe.workbook.layout.colouring import PaintMap, themes
from tictactoe.workbook.layout.page import BAND_HEIGHT, HEADING, IN_BAND, MARGIN, SUBHEADING
from tictactoe.workbook.layout.palette import (
    BACKDROP,
    BAND,
    BLUE,
    CARD,
    COMMAND_BOX,
    CREAM,
    DEFAULT_THEME,
    HAIRLINE,
    PAGE,
    RULE,
    WHITE,
    Paint,
    Style,
)
from tictactoe.workbook.layout.pieces import REST, Box, ConditionalFormat, Panel, Sheet, cells_in
from tictactoe.xlsx.addresses import LAST_ROW, Cell, address

NUMBER = Style(align="center", underline=HAIRLINE)
NAME = Style(bold=True, indent=1, underline=HAIRLINE)
PLAYER_COLUMNS = {
    "Rank": (56, NUMBER),
    HEADERS[0]: (276, NAME._replace(fit="shrink", number_format="@")),
    **dict.fromkeys(HEADERS[1:], (72, NUMBER)),
    "Points": (72, NUMBER._replace(bold=True)),
    "Share won": (100, NUMBER._replace(number_format="0%")),
}
LADDER_COLUMNS = {"Board": (92, NAME), **dict.fromkeys(RUNGS, (68, NUMBER))}
"""The width and the style of each column of the table and of the ladder, by its header."""
TABLE_XS = list(accumulate((width for width, _ in PLAYER_COLUMNS.values()), initial=MARGIN))
LADDER_XS = list(accumulate((w for w, _ in LADDER_COLUMNS.values()), initial=TABLE_XS[-1] + MARGIN))
"""The edges of those columns. The cards above them have no other edges, since a panel's edge
would split a column."""


def _between(left: int, right: int) -> Box:
    return Box(left, 0, right - left, 0)


LEFT, RIGHT = _between(TABLE_XS[0], TABLE_XS[-1]), _between(LADDER_XS[0], LADDER_XS[-1])
WIDTH, ROW_HEIGHT = RIGHT.right + MARGIN, 26
TOP, CHARTS_TOP, CHARTS_BOTTOM = BAND_HEIGHT + MARGIN, 120, 338
LOWER_TOP, HEADER_TOP = CHARTS_BOTTOM + MARGIN, 412
ROW_TOPS = [HEADER_TOP + ROW_HEIGHT * row for row in range(1, len(RULES) + 2)]
"""The rows of the ladder, and one for the next goal. A longer table goes on under them."""
BOTTOM = ROW_TOPS[-1] + ROW_HEIGHT
CHARTS = {
    charts.RESULTS_CHART: _between(LEFT.x, TABLE_XS[3]).rows(CHARTS_TOP, CHARTS_BOTTOM),
    charts.FORM_CHART: _between(TABLE_XS[3], LEFT.right).rows(CHARTS_TOP, CHARTS_BOTTOM),
}
HABIT_ROWS = {kind: RIGHT.rows(162 + 30 * n, 192 + 30 * n) for n, kind in enumerate(Kind)}
HABIT_KEYS = {kind: f"Habit_{number}" for number, kind in enumerate(Kind, 1)}
HABIT_LABELS = {
    Kind.MISSED_WIN: "Missed wins",
    Kind.MISSED_BLOCK: "Missed blocks",
    Kind.MISSED_FORK: "Missed forks",
    Kind.FORK_ALLOWED: "Forks allowed",
    Kind.DEEPER: "Deeper mistakes",
}

TYPING = "Type example, games or back, and press Enter"
RANKING = "Ranked by points: 1 for a win and ½ for a draw."
PASSING = (
    "Click a cell to play that level on that board. Win without help to pass.\n"
    "Against a level that never loses, a draw is enough."
)
RUNG_PAINTS = (Paint.WIN, Paint.HINT, Paint.PLAYABLE)


def _band() -> Iterator[Panel]:
    yield from page.band(WIDTH)
    yield Panel(
        _between(TABLE_XS[1], TABLE_XS[2]).rows(IN_BAND.y, IN_BAND.bottom), BAND, "Standings"
    )
    label = _between(TABLE_XS[2], LEFT.right).rows(IN_BAND.y, IN_BAND.bottom)
    yield Panel(label, page.BOX_LABEL, TYPING)
    box = _between(RIGHT.x, LADDER_XS[2]).rows(IN_BAND.y, IN_BAND.bottom)
    yield Panel(box, COMMAND_BOX, name="StandingsCommand")


def _charts() -> Iterator[Panel]:
    """Yield the cells around the charts. A chart is transparent, so the theme's tile shows."""
    tile = Style(DEFAULT_THEME.tile, align="center", fit="wrap")
    for name, box in CHARTS.items():
        yield Panel(box.rows(TOP, TOP + 30), HEADING, name=f"{name}Title")
        yield Panel(box.rows(TOP + 30, box.y), SUBHEADING, name=f"{name}Note")
        yield Panel(box, tile)
        yield Panel(
            box.rows(box.y, HABIT_ROWS[Kind.MISSED_BLOCK].bottom), tile, name=f"{name}Empty"
        )


def _habits() -> Iterator[Panel]:
    first, *_, last = HABIT_ROWS.values()
    yield Panel(RIGHT.rows(TOP, TOP + 30), HEADING, "What to work on")
    yield Panel(RIGHT.rows(TOP + 30, first.y), CARD._replace(indent=1, fit="wrap"), name="Advice")
    bar, link = (
        NAME._replace(size=9, bold=False),
        NAME._replace(ink=BLUE, align="right", fit="shrink"),
    )
    for kind, row in HABIT_ROWS.items():
        label, middle, end = row.columns(LADDER_XS[2] - RIGHT.x, REST, REST)
        yield Panel(label, NAME._replace(bold=False), HABIT_LABELS[kind])
        yield Panel(middle, bar, name=f"{HABIT_KEYS[kind]}_Count")
        yield Panel(end, link, name=f"{HABIT_KEYS[kind]}_Link")
    note = SUBHEADING._replace(vertical="center")
    yield Panel(RIGHT.rows(last.bottom, CHARTS_BOTTOM), note, name="AdviceNote")


def _tables() -> Iterator[Panel]:
    yield Panel(LEFT.rows(LOWER_TOP, LOWER_TOP + 30), HEADING, "All players")
    yield Panel(LEFT.rows(LOWER_TOP + 30, HEADER_TOP), SUBHEADING, RANKING)
    yield Panel(RIGHT.rows(LOWER_TOP, LOWER_TOP + 30), HEADING, name="LadderTitle")
    yield Panel(RIGHT.rows(LOWER_TOP + 30, HEADER_TOP), SUBHEADING, PASSING)
    for xs, columns in ((TABLE_XS, PLAYER_COLUMNS), (LADDER_XS, LADDER_COLUMNS)):
        for x, (header, (width, style)) in zip(xs, columns.items(), strict=False):
            heading = Style(DEFAULT_THEME.tile, size=9, bold=True, align=style.align)
            cell = Box(x, HEADER_TOP, width, ROW_HEIGHT)
            yield Panel(cell, heading._replace(indent=style.indent), header)
            yield from (Panel(cell._replace(y=y), style) for y in ROW_TOPS)
    yield Panel(RIGHT.rows(ROW_TOPS[-1], BOTTOM), NAME._replace(underline=""))


def _conditional_formats(sheet: Sheet) -> Iterator[ConditionalFormat]:
    yield from page.themed_page(sheet)
    for kind, row in HABIT_ROWS.items():
        yield ConditionalFormat(sheet.ranges([row]), f'CommonestHabit="{kind}"', Style(CREAM, ""))
    ladder = address(*LADDER)
    for paint in RUNG_PAINTS:
        yield ConditionalFormat(ladder, PAINT.holds(paint), paint.style._replace(border=RULE))
    for is_chosen, theme in themes():
        yield ConditionalFormat(ladder, is_chosen, Style(theme.tile, BLUE, border=RULE))
    below = address((sheet.last_cell[0] + 1, FIRST_COLUMN), (LAST_ROW, BOARD_COLUMN - 2))
    has_player = f"ROW()<{FIRST_ROW}+StandingsHeight"
    yield ConditionalFormat(below, has_player, Style(WHITE, "", underline=HAIRLINE))


SHEET = Sheet(
    "Standings",
    panels=[*_band(), *_charts(), *_habits(), *_tables()],
    shapes=[page.LOGO, *page.buttons([Event.GAMES, Event.BACK], RIGHT.right)],
    charts=CHARTS,
    protected=True,
    conditional_formats=_conditional_formats,
    own_keys=[*charts.KEYS, "CommonestHabit", "LadderPaint", "StandingsHeight"],
    columns=[
        *(BACKDROP, BACKDROP),
        *(style._replace(fill=PAGE, underline="") for _, style in PLAYER_COLUMNS.values()),
    ],
)
FIRST_ROW, FIRST_COLUMN = SHEET.cell(LEFT.rows(ROW_TOPS[0], BOTTOM))
_, BOARD_COLUMN = SHEET.cell(RIGHT)
LADDER = (FIRST_ROW, BOARD_COLUMN + 1), (FIRST_ROW + len(RULES) - 1, BOARD_COLUMN + len(RUNGS))
"""The first and the last of the cells that start a game when they are clicked."""
HABITS = SHEET.cell(HABIT_ROWS[Kind.MISSED_WIN]), SHEET.corners(HABIT_ROWS[Kind.DEEPER])[1]
"""The first and the last of the cells that open a review when they are clicked."""
GOAL_CELL = FIRST_ROW + len(RULES), BOARD_COLUMN
"""The next goal is under the ladder, where it is written in the same call as the table."""
PAINT = PaintMap("LadderPaint", *LADDER)
RUNG_CELLS = {
    (row, column): (board, level)
    for row, board in enumerate(RULES, FIRST_ROW)
    for column, level in enumerate(RUNGS, BOARD_COLUMN + 1)
}


def action_at(cell: Cell, match: Match) -> Climb | ShowExample | ReadControls:
    """Return the action for a click on that cell."""
    for kind, row in HABIT_ROWS.items():
        if cell in cells_in(*SHEET.corners(row)):
            return ShowExample(kind)
    return Climb(*RUNG_CELLS[cell]) if cell in RUNG_CELLS else ReadControls()
