"""Play: the board, with cards on either side, in 1280 by 450 pixels."""

from collections.abc import Iterator

from tictactoe.workbook.addresses import address
from tictactoe.workbook.layout.boards import ALL_BOARDS, BOARDS, Board
from tictactoe.workbook.layout.palette import (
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
    STATUS,
    STRONG,
    THEMES,
    TITLE,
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
    painted,
    place,
)

TOP, BOTTOM, MARGIN, PAD = BOARDS.y, 438, 20, 16
LEFT, RIGHT = MARGIN, BOARDS.right + MARGIN
CARD_WIDTH = BOARDS.x - 2 * MARGIN
INNER = CARD_WIDTH - 2 * PAD
BANNER = BOARDS._replace(y=BOARDS.bottom, height=BOTTOM - BOARDS.bottom)

MAIN_BUTTONS = [Button(4, "New game", "Start a new game", "lead")]
MOVE_BUTTONS = [
    Button(5, "Undo", "Take back the last move"),
    Button(6, "Hint", "Show the best move"),
]
OTHER_BUTTONS = [
    Button(7, "Values", "Show where each free square leads"),
    Button(8, "Tree", "Open the minimax tree", opens="Tree"),
    Button(9, "Report", "Open the list of games", opens="Games"),
    Button(10, "Quit", "Save and close"),
]
CLICK_BASE = 1000
"""The VBA sends a clicked cell as one integer: its row times this, plus its column."""
OPTIONS = {"Mode": "Opponent", "Starter": "Who starts", "Size": "Board", "Colour": "Colour"}
LABELS = {
    **OPTIONS,
    "Name1": "Player 1's name",
    "Name2": "Player 2's name",
    "Level": "Computer's level",
}


def _badge(player: int) -> Box:
    return Box(LEFT + PAD, 42 + 60 * player, 30, 30)


def name_box(player: int) -> Box:
    return _badge(player)._replace(x=LEFT + PAD + 38, width=198)


def _mark_box(player: int) -> Box:
    return _badge(player)._replace(x=LEFT + PAD + 244, width=60)


def _option_box(place: int) -> Box:
    return Box(RIGHT + PAD + 184 * (place % 2), 42 + 60 * (place // 2), 176, 30)


def _above(box: Box) -> Box:
    return box._replace(y=box.y - 18, height=18)


def _counter(box: Box, caption: str, name: str) -> list[Panel]:
    return [Panel(_above(box), CAPTION, caption), Panel(box, COUNT, name=name)]


def _game_cards() -> Iterator[Panel]:
    yield Panel(Box(LEFT + 54, TOP, CARD_WIDTH - 54, 48), TITLE, "Tic-Tac-Toe")
    yield Panel(Box(LEFT, 72, CARD_WIDTH, 138), CARD)
    for player in (1, 2):
        badge = STRONG._replace(align="center", font=MARK_FONT)
        yield Panel(_badge(player), badge, name=f"Badge{player}")
        yield Panel(
            _above(name_box(player)),
            LABEL,
            LABELS["Name1"].upper(),
            "Title2" if player == 2 else "",
        )
        yield Panel(name_box(player), NAME_BOX, name=f"Name{player}")
        yield Panel(_above(_mark_box(player)), LABEL, "MARK")
        moves = _badge(player)._replace(x=LEFT + PAD + 304, width=56)
        yield from _counter(moves, "MOVES", f"Moves{player}")
    yield Panel(Box(LEFT, 222, CARD_WIDTH, BOTTOM - 222), CARD)
    turn = Box(LEFT + PAD, 252, 236, 36)
    yield from (Panel(_above(turn), LABEL, "NEXT TO PLAY"), Panel(turn, STRONG, name="NextPlayer"))
    yield from _counter(Box(LEFT + PAD + 244, 252, 60, 36), "TOTAL", "TotalMoves")
    yield from _counter(Box(LEFT + PAD + 304, 252, 56, 36), "LEFT", "MovesLeft")
    yield Panel(Box(LEFT + PAD, 300, INNER, 120), STATUS, name="Status")


def _option_cards() -> Iterator[Panel]:
    yield Panel(Box(RIGHT, TOP, CARD_WIDTH, 138), CARD)
    for i, label in enumerate(OPTIONS.values()):
        yield Panel(_above(_option_box(i)), LABEL, label.upper())
    yield Panel(Box(RIGHT, 162, CARD_WIDTH, 126), CARD)
    yield Panel(Box(RIGHT + PAD, 174, INNER, 30), STRONG, name="TallyTitle")
    for i, name in enumerate(("Played", "Won", "Lost", "Tied")):
        yield from _counter(Box(RIGHT + PAD + 92 * i, 234, 84, 42), name.upper(), name)
    yield Panel(Box(RIGHT, 300, CARD_WIDTH, BOTTOM - 300), CARD)


def _shades(sheet: Sheet) -> Iterator[Shade]:
    """Python writes which paint each cell has, and these rules colour it.

    LibreOffice works every rule out again after each write, so each covers as few cells as it can.
    """
    squares = [box for board in ALL_BOARDS for box in board.squares]
    marked = " ".join(address(sheet.cell(box)) for box in (*squares, _badge(1), _badge(2)))
    edges = " ".join(address(sheet.cell(box)) for b in ALL_BOARDS for box, _ in b.captions())
    frame = sheet.ranges([*(box for board in ALL_BOARDS for box in board.bare_frame()), BANNER])
    for paint, style in PAINTS.items():
        if paint == Paint.HINT:  # After the marks: a square that is taken does not light up.
            yield Shade(marked, f"Pressed=ROW()*{CLICK_BASE}+COLUMN()", PRESSED)
        if paint not in (Paint.FREE, Paint.EDGE_LIT, Paint.BAR):
            yield Shade(marked, painted(paint, "PlayPaint"), style)
    for pick, theme in enumerate(THEMES.values(), 1):
        chosen = f"ColourPick={pick}"
        lit = f"IF({chosen},{painted(Paint.EDGE_LIT, 'PlayPaint')})"
        yield Shade(edges, lit, PAINTS[Paint.EDGE_LIT]._replace(fill=theme.frame))
        if theme != DEFAULT_THEME:
            yield Shade(marked, chosen, Style(theme.tile))
            yield from (Shade(cells, chosen, Style(theme.frame, "")) for cells in (edges, frame))
    yield Shade(sheet.ranges([name_box(2)]), "ModePick=1", Style(WELL, WELL, border=WHITE))


SHEET = Sheet(
    "Play",
    panels=[
        PARKING,
        *_game_cards(),
        *(panel for board in ALL_BOARDS for panel in board.panels()),
        Panel(BANNER, FRAME._replace(ink=GOLD, size=20, bold=True, fit="shrink"), name="Banner"),
        *_option_cards(),
    ],
    controls=[
        *(combo(f"Mark{player}", _mark_box(player)) for player in (1, 2)),
        combo("Level", name_box(2)),
        *(combo(setting, _option_box(i)) for i, setting in enumerate(OPTIONS)),
    ],
    shapes=[
        *place(MAIN_BUTTONS, Box(RIGHT + PAD, 318, 176, 48)),
        *place(MOVE_BUTTONS, Box(RIGHT + PAD + 184, 318, 176, 48)),
        *place(OTHER_BUTTONS, Box(RIGHT + PAD, 372, INNER, 48)),
        Shape("logo", "Logo", Box(LEFT, TOP + 2, 44, 44)),
        *(line for board in ALL_BOARDS for line in board.lines()),
        Shape("banner", "Flash", Box(BOARDS.x - 10, 168, BOARDS.width + 20, 102)),
    ],
    protected=True,
    shades=_shades,
    notes=["PlayPaint"],
    blocks=[
        *(board.frame for board in ALL_BOARDS),
        Box(LEFT + PAD + 304, 102, 56, 90),  # Each player's moves.
        Box(LEFT + PAD, 252, INNER, 168),  # The turn, the counts and the status.
        Box(RIGHT + PAD, 174, INNER, 102),  # The tally.
    ],
)
SWITCHED = [
    "Level",
    *(shape.name for shape in SHEET.shapes if shape.kind != "logo" and not shape.button),
]
"""What is hidden unless State says to show it."""


def click_on(size: int, square: int) -> int:
    row, column = SHEET.cell(Board(size).square(square))
    return row * CLICK_BASE + column


def square_at(size: int, click: int) -> int | None:
    """The square that was clicked, or None for the frame."""
    return next((square for square in range(size**2) if click_on(size, square) == click), None)
