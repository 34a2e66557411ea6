"""Play: the board in the middle, choices and scores on its left, and the game on its right.

Every edge of a panel cuts the whole sheet into one more row or column, and LibreOffice takes
longer to paint a move for each of them. So the side panels reuse the boards' edges where they can.
"""

from collections.abc import Iterator

from tictactoe.match.actions import Click
from tictactoe.match.event import PLAY_AGAIN, Event, Row
from tictactoe.match.match_state import Match
from tictactoe.match.settings import CHOICES
from tictactoe.workbook.layout import boards, palette
from tictactoe.workbook.layout.boards import ALL_BOARDS, BOARDS, board_for
from tictactoe.workbook.layout.colouring import PaintMap, ranges, themed, themes
from tictactoe.workbook.layout.palette import (
    BACKDROP,
    BAND,
    CAPTION,
    CARD,
    COUNT,
    FRAME,
    LABEL,
    PAINTS,
    SMALL_PRINT,
    STRONG,
    WHITE,
    Paint,
    Style,
)
from tictactoe.workbook.layout.pieces import (
    PARKING,
    Box,
    ConditionalFormat,
    Panel,
    Shape,
    Sheet,
    combo,
    place,
)
from tictactoe.xlsx.addresses import Cell

TOP, BOTTOM, MARGIN, PAD, WIDTH, COUNTER_WIDTH = 6, 594, 12, 12, 304, 70
LEFT, RIGHT = Box(MARGIN, TOP, WIDTH, 0), Box(BOARDS.right + MARGIN, TOP, WIDTH, 0)
HEADING = LEFT.rows(TOP, 72)
SETTINGS = LEFT.rows(72, 345)
SCORES = LEFT.rows(353, 552)
TURN = RIGHT.rows(TOP, 72)
STATUS = RIGHT.rows(72, 225)
MOVES = RIGHT.rows(225, 403)
NEXT_GAME = RIGHT.rows(410, 432)
TYPING = RIGHT.rows(522, BOTTOM)
IN_LEFT, IN_RIGHT = (side.slice(PAD, WIDTH - 2 * PAD) for side in (LEFT, RIGHT))

OPTIONS = {"Mode": "Opponent", "Starter": "Who starts", "Size": "Board", "Colour": "Colour"}
LABELS = {
    **OPTIONS,
    "Name1": "Player 1's name",
    "Name2": "Player 2's name",
    "Level": "Computer's level",
}
STARTER_ITEMS = [f"StarterItem{n}" for n, _ in enumerate(CHOICES["Starter"], 1)]
"""The cells on State that the Who starts box lists. Its wording depends on the opponent."""

# For each of two rows: the top of its labels, and the top and the bottom of its boxes.
PLAYER_ROWS = {1: (72, 94, 123), 2: (123, 145, 174)}
OPTION_ROWS = ((210, 232, 261), (264, 283, 312))


def name_box(player: int) -> Box:
    return IN_LEFT.rows(*PLAYER_ROWS[player][1:]).slice(36, 168)


def _mark_box(player: int) -> Box:
    return name_box(player).slice(174, COUNTER_WIDTH)


def _option_box(index: int) -> Box:
    row = IN_LEFT.rows(*OPTION_ROWS[index // 2][1:])
    return row.slice(140, 140) if index % 2 else row.slice(0, 134)


def _four(row: Box) -> list[Box]:
    return [row.slice(COUNTER_WIDTH * index, COUNTER_WIDTH) for index in range(4)]


def _settings() -> Iterator[Panel]:
    yield Panel(HEADING, BAND._replace(indent=6), "Tic-Tac-Toe")
    yield Panel(SETTINGS, CARD)
    label = LABEL._replace(vertical="bottom")
    badge = STRONG._replace(align="center", font=palette.MARK_FONT)
    for player, (label_top, top, bottom) in PLAYER_ROWS.items():
        yield Panel(IN_LEFT.rows(top, bottom).slice(0, 30), badge, name=f"Badge{player}")
        title = Panel(name_box(player).rows(label_top, top), label, LABELS[f"Name{player}"].upper())
        yield title if player == 1 else title._replace(name="Title2", text="")
        yield Panel(name_box(player), palette.NAME_BOX, name=f"Name{player}")
        yield Panel(_mark_box(player).rows(label_top, top), label, "MARK")
    about = IN_LEFT.rows(174, 210).slice(36, 244)
    yield Panel(about, SMALL_PRINT._replace(fit="wrap"), name="About")
    for index, text in enumerate(OPTIONS.values()):
        labels = IN_LEFT.rows(*OPTION_ROWS[index // 2][:2])
        yield Panel(labels.slice(140 * (index % 2), 140), label, text.upper())


def _scores() -> Iterator[Panel]:
    """Yield the score against this opponent, and under it the counts of all player 1's games."""
    title = STRONG._replace(size=12)
    yield Panel(SCORES, CARD)
    yield Panel(IN_LEFT.rows(360, 385).slice(0, 210), title, name="ScoreTitle")
    *captions, streak = _four(IN_LEFT.rows(385, 403))
    for box, name in zip(captions, ("WinsTitle1", "WinsTitle2", "TiedTitle"), strict=True):
        yield Panel(box, CAPTION, name=name)
    yield Panel(streak.rows(353, 403), CAPTION._replace(fit="wrap"), name="StreakTitle")
    yield from _counts(IN_LEFT.rows(403, 432), "Score1", "Score2", "ScoreTied", "Streak")
    yield Panel(IN_LEFT.rows(432, 443), CARD._replace(underline=palette.HAIRLINE))

    yield Panel(IN_LEFT.rows(449, 476), title, name="TallyTitle")
    names = ("Played", "Won", "Lost", "Tied")
    for box, name in zip(_four(IN_LEFT.rows(476, 494)), names, strict=True):
        yield Panel(box, CAPTION, name)
    yield from _counts(IN_LEFT.rows(494, 522), *names)
    puzzles = IN_LEFT.rows(522, 545)
    yield Panel(puzzles.slice(0, 210), SMALL_PRINT._replace(align="right"), "Puzzles solved")
    yield Panel(_four(puzzles)[-1], COUNT._replace(size=12), name="Solved")


def _counts(row: Box, *names: str, style: Style = COUNT) -> Iterator[Panel]:
    return (Panel(box, style, name=name) for box, name in zip(_four(row), names, strict=True))


def _game() -> Iterator[Panel]:
    yield Panel(TURN.slice(0, 82), BAND._replace(size=10, fit="wrap"), name="TurnTitle")
    yield Panel(TURN.slice(82, WIDTH - 82), BAND._replace(size=15, indent=0), name="NextPlayer")
    yield Panel(STATUS, palette.STATUS)
    yield Panel(IN_RIGHT.rows(STATUS.y, STATUS.bottom), palette.STATUS, name="Status")

    yield Panel(MOVES, CARD)
    title = IN_RIGHT.rows(232, 257)
    yield Panel(title.slice(0, 210), LABEL._replace(fit="shrink"), name="MovesTitle")
    yield Panel(_four(title)[-1], CARD._replace(size=10, bold=True, align="center"), name="Helped")
    move_list = CARD._replace(size=10, fit="wrap", vertical="top")
    yield Panel(IN_RIGHT.rows(257, 353), move_list, name="MoveList")
    one, two, total, left = _four(IN_RIGHT.rows(353, 374))
    yield from (Panel(one, CAPTION, name="MoverName1"), Panel(two, CAPTION, name="MoverName2"))
    yield from (Panel(total, CAPTION, "All moves"), Panel(left, CAPTION, "Moves left"))
    names = ("Moves1", "Moves2", "TotalMoves", "MovesLeft")
    yield from _counts(IN_RIGHT.rows(374, 403), *names, style=COUNT._replace(size=13))
    notice = BACKDROP._replace(bold=True, align="center", fit="shrink")
    yield Panel(NEXT_GAME, notice, name="NextGame")

    # The box is lower than every square, so that no arrow key can jump from it to a square.
    # The row above it is empty, so that Excel's AutoComplete has no text to finish a line with.
    yield Panel(TYPING, CARD)
    advice = "Type a square such as b2, or help, and press Enter"
    yield Panel(IN_RIGHT.rows(TYPING.y, 545), SMALL_PRINT._replace(vertical="bottom"), advice)
    yield Panel(IN_RIGHT.rows(552, 582), palette.COMMAND_BOX, name="Command")
    yield Panel(Box(RIGHT.right, BOTTOM, MARGIN, TOP), BACKDROP)


def _buttons() -> Iterator[Shape]:
    main, second = RIGHT.rows(436, 476), RIGHT.rows(482, 515)
    corner = TURN.slice(WIDTH - PAD - 112, 112).rows(21, 57)
    yield from place([Event.NEW_GAME], main)
    yield Shape("lead", "PlayAgain", main.slice(0, 206), Event.NEW_GAME, PLAY_AGAIN)
    yield from place([Event.REVIEW], main.slice(212, 92))
    yield from place([Event.NEXT_LEVEL], corner)
    yield from place(Row.COACH.buttons, second, gap=6)
    yield from place(Row.REVIEW_STEPS.buttons, main, gap=6)
    yield from place(Row.REVIEW_TOOLS.buttons, second, gap=6)
    yield from place([Event.BACK], corner, kind="plain")
    yield from place(Row.MENU.buttons, LEFT.rows(560, BOTTOM), gap=6, kind="quiet")
    yield from place(Row.OPTIONS.buttons, IN_LEFT.rows(318, 339).slice(0, 104))


def _conditional_formats(sheet: Sheet) -> Iterator[ConditionalFormat]:
    squares = [sheet.cell(box) for board in ALL_BOARDS for box in board.squares]
    squares += [sheet.named["Badge1"], sheet.named["Badge2"]]
    coordinates = [sheet.cell(box) for board in ALL_BOARDS for box, _ in board.captions()]
    yield from _square_formats(ranges(squares))
    yield from _coordinate_formats(ranges(coordinates))
    yield from themed(sheet, but_for={*squares, *coordinates})
    for name in ("Helped", "NextGame"):
        yield ConditionalFormat(ranges([sheet.named[name]]), f'{name}<>""', PAINTS[Paint.PLAYABLE])
    is_unused = f'Title2<>"{LABELS["Name2"].upper()}"'
    invisible = Style(WHITE, WHITE, border=WHITE)
    yield ConditionalFormat(sheet.ranges([name_box(2)]), is_unused, invisible)


def _square_formats(cells: str) -> Iterator[ConditionalFormat]:
    """Yield the commonest rules first: LibreOffice tries them in turn, for each row of a square."""
    is_pressed = "AND(PressedRow=ROW(),PressedColumn=COLUMN())"
    is_free = f"AND({PAINT.holds(Paint.FREE)},NOT({is_pressed}))"
    default, *others = (
        ConditionalFormat(cells, f"IF({is_chosen},{is_free})", Style(theme.tile, ""))
        for is_chosen, theme in themes()
    )
    yield default
    for paint in MARK_PAINTS:
        yield ConditionalFormat(cells, PAINT.holds(paint), PAINTS[paint])
    yield from others
    # This comes after the marks, so that a square that is taken does not light up.
    yield ConditionalFormat(cells, is_pressed, palette.PRESSED)
    for paint in OTHER_PAINTS:
        yield ConditionalFormat(cells, PAINT.holds(paint), PAINTS[paint])


def _coordinate_formats(cells: str) -> Iterator[ConditionalFormat]:
    """Yield the rules that light the letter and the number of the last move."""
    for is_chosen, theme in themes():
        is_plain = f"IF({is_chosen},NOT({PAINT.holds(Paint.EDGE_LIT)}))"
        yield ConditionalFormat(cells, is_plain, Style(theme.frame, ""))
        yield ConditionalFormat(cells, is_chosen, PAINTS[Paint.EDGE_LIT]._replace(fill=theme.frame))


MARK_PAINTS = (Paint.ONE, Paint.TWO, Paint.ONE_LIT, Paint.TWO_LIT, Paint.FADING)
OTHER_PAINTS = (
    *palette.ESTIMATE_PAINTS,
    *(Paint.HINT, Paint.WIN, Paint.DRAW, Paint.LOSS, Paint.ONE_TAKEN, Paint.TWO_TAKEN),
)
WHILE_PLAYING = [button.shape for button in Row.COACH.buttons]
WHILE_REVIEWING = [
    button.shape for button in (*Row.REVIEW_STEPS.buttons, *Row.REVIEW_TOOLS.buttons, Event.BACK)
]
BUTTONS = list(_buttons())
SWITCHES = [shape.button for shape in BUTTONS if shape.button and shape.name.endswith("On")]
ON_THE_BOARD = [*boards.shapes(HEADING), Shape("banner", "Flash", HEADING)]
RULE, BANNER = BOARDS.rows(TOP, BOARDS.y), BOARDS.rows(BOARDS.bottom, BOTTOM)
SHEET = Sheet(
    "Play",
    panels=[
        PARKING,
        *_settings(),
        *_scores(),
        Panel(RULE, FRAME._replace(size=15, bold=True, fit="shrink"), name="Rule"),
        *(panel for board in ALL_BOARDS for panel in board.panels()),
        Panel(BANNER, Style(FRAME.fill, palette.GOLD, 22, True, "center", "shrink"), name="Banner"),
        *_game(),
    ],
    controls=[
        *(combo(f"Mark{player}", _mark_box(player)) for player in (1, 2)),
        combo("Level", name_box(2)),
        *(combo(setting, _option_box(index)) for index, setting in enumerate(OPTIONS)),
    ],
    shapes=[Shape("logo", "Logo", Box(LEFT.x + 10, TOP + 13, 40, 40)), *BUTTONS, *ON_THE_BOARD],
    protected=True,
    conditional_formats=_conditional_formats,
    switched=[
        *("Level", "PlayAgain", *(switch.on_shape for switch in SWITCHES)),
        *(button.shape for button in (Event.NEW_GAME, Event.REVIEW, Event.NEXT_LEVEL)),
        *WHILE_PLAYING,
        *WHILE_REVIEWING,
        *(shape.name for shape in ON_THE_BOARD),
    ],
    own_keys=["PlayPaint", *STARTER_ITEMS],
)
PAINT = PaintMap("PlayPaint", (1, 1), SHEET.corners(BOARDS)[1])


def cell_of(rules: str, square: int) -> Cell:
    """Return the cell of a square, on the board of those rules."""
    return SHEET.cell(board_for(rules).square(square))


def action_at(cell: Cell, match: Match) -> Click:
    """Return the action for a click on that cell."""
    game = match.shown
    squares = {cell_of(game.rules, square): square for square in game.start.grid.squares}
    return Click(squares.get(cell))
