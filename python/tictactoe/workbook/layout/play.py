"""Play: the board in the middle, the players on its left, and the game's story on its right."""

from collections.abc import Iterator

from tictactoe.match.settings import CHOICES, TWO_PLAYERS
from tictactoe.workbook.addresses import address
from tictactoe.workbook.layout.boards import ALL_BOARDS, BOARDS, Board
from tictactoe.workbook.layout.palette import (
    BACKDROP,
    BAND,
    CAPTION,
    CARD,
    COUNT,
    DEFAULT_THEME,
    FRAME,
    GOLD,
    LABEL,
    MARK_FONT,
    NAME_BOX,
    PAINTS,
    PRESSED,
    SMALL_PRINT,
    STATUS,
    STRONG,
    THEMES,
    WELL,
    WHITE,
    Paint,
    Style,
)
from tictactoe.workbook.layout.pieces import (
    PARKING,
    Box,
    Button,
    Panel,
    Shade,
    Shape,
    Sheet,
    combo,
    overlay,
    painted,
    place,
)

CLICK_BASE = 1000
"""The VBA sends a clicked cell as one integer: its row times this, plus its column."""
TOP, BOTTOM, MARGIN, PAD, WIDTH = 6, 594, 12, 12, 306
LEFT, RIGHT, INNER = MARGIN, BOARDS.right + MARGIN, WIDTH - 2 * PAD
RULE = BOARDS._replace(y=TOP, height=BOARDS.y - TOP)
BANNER = BOARDS._replace(y=BOARDS.bottom, height=BOTTOM - BOARDS.bottom)
HEADING = Box(LEFT, TOP, WIDTH, 54)
TURN = HEADING._replace(x=RIGHT)
STORY = Box(RIGHT, TURN.bottom, WIDTH, 156)
SCORE = Box(LEFT, 234, WIDTH, 30)

NEW_GAME = Button(4, "New game", "Start a new game", "lead")
QUIT = Button(10, "Quit", "Save and close")
COACH = [
    Button(5, "Undo", "Take back the last move"),
    Button(6, "Hint", "Show the best move"),
    Button(7, "Values", "Show where each free square leads"),
]
ELSEWHERE = [
    Button(8, "Tree", "Open the minimax tree", opens="Tree"),
    Button(9, "Report", "Open the list of games", opens="Games"),
    QUIT,
]
OPTIONS = {"Mode": "Opponent", "Starter": "Who starts", "Size": "Board", "Colour": "Colour"}
COUNTERS = {"Moves1": "PLAYER 1", "Moves2": "PLAYER 2", "TotalMoves": "TOTAL", "MovesLeft": "LEFT"}
LABELS = {
    **OPTIONS,
    "Name1": "Player 1's name",
    "Name2": "Player 2's name",
    "Level": "Computer's level",
}


def _badge(player: int) -> Box:
    return Box(LEFT + PAD, 24 + 66 * player, 30, 30)


def name_box(player: int) -> Box:
    return _badge(player).slice(36, 138)


def _mark_box(player: int) -> Box:
    return _badge(player).slice(180, 54)


def _option_box(i: int) -> Box:
    return Box(LEFT + PAD + 144 * (i % 2), 480 + 60 * (i // 2), 138, 30)


def _above(box: Box) -> Box:
    return box._replace(y=box.y - 18, height=18)


def _counter(box: Box, caption: str, name: str, points: int = 20) -> Iterator[Panel]:
    yield Panel(_above(box), CAPTION, caption)
    yield Panel(box, COUNT._replace(size=points), name=name)


def _players() -> Iterator[Panel]:
    yield Panel(HEADING, BAND._replace(indent=6), "Tic-Tac-Toe")
    yield Panel(Box(LEFT, HEADING.bottom, WIDTH, 204), CARD)
    badge = STRONG._replace(align="center", font=MARK_FONT)
    for player, title in ((1, ""), (2, "Title2")):
        yield Panel(_badge(player), badge, name=f"Badge{player}")
        yield Panel(_above(name_box(player)), LABEL, LABELS["Name1"].upper(), title)
        yield Panel(name_box(player), NAME_BOX, name=f"Name{player}")
        yield Panel(_above(_mark_box(player)), LABEL, "MARK")
        yield from _counter(_badge(player).slice(234, 48), "WINS", f"Score{player}")
    yield Panel(Box(LEFT + PAD + 36, 186, 246, 42), SMALL_PRINT._replace(fit="wrap"), name="About")
    strip = STATUS._replace(size=10, fit="shrink", bold=True)
    yield Panel(SCORE.slice(0, 48), strip, "Tied")
    yield Panel(SCORE.slice(48, 36), strip._replace(size=13), name="ScoreTied")
    yield Panel(SCORE.slice(84, 162), strip._replace(align="right"), name="StreakTitle")
    yield Panel(SCORE.slice(246, 60), strip._replace(size=13), name="Streak")


def _totals_and_options() -> Iterator[Panel]:
    yield Panel(Box(LEFT, 276, WIDTH, 162), CARD)
    yield Panel(Box(LEFT + PAD, 288, INNER, 30), STRONG, name="TallyTitle")
    for i, name in enumerate(("Played", "Won", "Lost", "Tied")):
        box = Box(LEFT + PAD + 72 * i, 342, 66, 42)
        yield from _counter(box, name.upper(), name)
    yield Panel(Box(LEFT + PAD, 396, 216, 30), SMALL_PRINT._replace(size=11), "Puzzles solved")
    yield Panel(Box(LEFT + PAD + 216, 396, 66, 30), COUNT._replace(size=14), name="Solved")
    yield Panel(Box(LEFT, 450, WIDTH, BOTTOM - 450), CARD)
    for i, label in enumerate(OPTIONS.values()):
        yield Panel(_above(_option_box(i)), LABEL, label.upper())


def _story() -> Iterator[Panel]:
    yield Panel(TURN.slice(0, 78), BAND._replace(size=10), name="TurnTitle")
    yield Panel(TURN.slice(78, WIDTH - 78), BAND._replace(indent=0), name="NextPlayer")
    yield Panel(STORY, STATUS, name="Status")
    yield Panel(Box(RIGHT, STORY.bottom, WIDTH, 438 - STORY.bottom), CARD)
    yield Panel(Box(RIGHT + PAD, 228, INNER, 18), LABEL, name="MovesTitle")
    moves = Box(RIGHT + PAD, 246, INNER, 120)
    yield Panel(moves, CARD._replace(size=12, fit="wrap"), name="MoveList")
    for i, (name, caption) in enumerate(COUNTERS.items()):
        yield from _counter(Box(RIGHT + PAD + 72 * i, 396, 66, 30), caption, name, 14)
    yield Panel(Box(RIGHT + WIDTH, BOTTOM, MARGIN, TOP), BACKDROP)


def _buttons() -> Iterator[Shape]:
    first_row = Box(RIGHT, 450, WIDTH, 48)
    yield from place([NEW_GAME], first_row)
    yield from (coach := place(COACH, Box(RIGHT, 506, WIDTH, 40), gap=6))
    yield from place(ELSEWHERE, Box(RIGHT, 554, WIDTH, 40), gap=6)
    yield overlay(coach[-1], "ValuesOn", "on", "Values: on")
    # These two take the place of New game once a game has ended.
    yield Shape("lead", "PlayAgain", first_row.slice(0, 202), NEW_GAME, "Play again")
    yield Shape("plain", "Close", first_row.slice(208, 98), QUIT, "Close")


def _shades(sheet: Sheet) -> Iterator[Shade]:
    """Python writes which paint each cell has, and these rules colour it.

    LibreOffice works every rule out again after each write, so each covers as few cells as it can.
    """

    def firsts(*boxes: Box) -> str:
        return " ".join(address(sheet.cell(box)) for box in boxes)

    marked = firsts(*(box for board in ALL_BOARDS for box in board.squares), _badge(1), _badge(2))
    edges = firsts(*(box for board in ALL_BOARDS for box, _ in board.captions()))
    headings = (p.box for p in sheet.panels if (p.box.y, p.box.height) == (TOP, HEADING.height))
    bands = firsts(RULE, BANNER, *headings)
    frame = f"{sheet.ranges(box for board in ALL_BOARDS for box in board.bare_frame())} {bands}"
    tinted = firsts(STORY, *(p.box for p in sheet.panels if p.box[1::2] == SCORE[1::2]))
    for paint, style in PAINTS.items():
        if paint == Paint.HINT:  # After the marks: a square that is taken does not light up.
            yield Shade(marked, f"Pressed=ROW()*{CLICK_BASE}+COLUMN()", PRESSED)
        if paint not in (Paint.FREE, Paint.EDGE_LIT, Paint.BAR, Paint.PATH, Paint.PRUNED):
            yield Shade(marked, painted(paint, "PlayPaint"), style)
    for pick, theme in enumerate(THEMES.values(), 1):
        chosen = f"ColourPick={pick}"
        lit = f"IF({chosen},{painted(Paint.EDGE_LIT, 'PlayPaint')})"
        yield Shade(edges, lit, PAINTS[Paint.EDGE_LIT]._replace(fill=theme.frame))
        if theme != DEFAULT_THEME:
            yield from (Shade(cells, chosen, Style(theme.tile, "")) for cells in (marked, tinted))
            yield from (Shade(cells, chosen, Style(theme.frame, "")) for cells in (edges, frame))
    is_covered = f"ModePick<>{CHOICES['Mode'].index(TWO_PLAYERS) + 1}"
    yield Shade(sheet.ranges([name_box(2)]), is_covered, Style(WELL, WELL, border=WHITE))


SWITCHED = ("Level", "btnNewGame", "ValuesOn", "PlayAgain", "Close", "Flash")
LINES = [line for board in ALL_BOARDS for line in board.lines()]
SHEET = Sheet(
    "Play",
    panels=[
        PARKING,
        *_players(),
        *_totals_and_options(),
        Panel(RULE, FRAME._replace(size=15, bold=True, fit="shrink"), name="Rule"),
        *(panel for board in ALL_BOARDS for panel in board.panels()),
        Panel(BANNER, FRAME._replace(ink=GOLD, size=22, bold=True, fit="shrink"), name="Banner"),
        *_story(),
    ],
    controls=[
        *(combo(f"Mark{player}", _mark_box(player)) for player in (1, 2)),
        combo("Level", name_box(2)),
        *(combo(setting, _option_box(i)) for i, setting in enumerate(OPTIONS)),
    ],
    shapes=[
        Shape("logo", "Logo", Box(LEFT + 8, TOP + 7, 40, 40)),
        *_buttons(),
        *LINES,
        Shape("banner", "Flash", Box(BOARDS.x, 258, BOARDS.width, 102)),
    ],
    protected=True,
    shades=_shades,
    switched=[*SWITCHED, *(line.name for line in LINES)],
    notes=["PlayPaint"],
    blocks=[
        *(board.frame for board in ALL_BOARDS),
        Box(RIGHT, TOP, WIDTH, 438 - TOP),
        Box(LEFT, 186, WIDTH, 438 - 186),
    ],
)


def click_on(size: int, square: int) -> int:
    row, column = SHEET.cell(Board(size).square(square))
    return row * CLICK_BASE + column


def square_at(size: int, click: int) -> int | None:
    """The square that was clicked, or None for the frame."""
    return next((square for square in range(size**2) if click_on(size, square) == click), None)
