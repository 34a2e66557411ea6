"""Play: the board in the middle, choices and scores on its left, and the game on its right.

Every edge of a panel cuts the whole sheet into one more row or column, and LibreOffice takes
longer to paint a move for each of them. So the side panels reuse the boards' edges where they can.
"""

from collections.abc import Iterator
from itertools import chain

from tictactoe.match.actions import Click, PlayerAction, ReadControls, ShowMove
from tictactoe.match.event import PLAY_AGAIN, Event, Row
from tictactoe.match.match_state import Match
from tictactoe.match.settings import CHOICES
from tictactoe.workbook.layout import boards, moves, palette
from tictactoe.workbook.layout.boards import ALL_BOARDS, BOARDS, board_for
from tictactoe.workbook.layout.colouring import PaintMap, ranges, themed, themes
from tictactoe.workbook.layout.page import BUTTON_HEIGHT, BUTTON_WIDTH, GAP, MARGIN, WIDE_BUTTON
from tictactoe.workbook.layout.palette import (
    BACKDROP,
    BAND,
    CAPTION,
    CARD,
    COUNT,
    FRAME,
    LABEL,
    SMALL_PRINT,
    STRONG,
    WHITE,
    Paint,
    Style,
)
from tictactoe.workbook.layout.pieces import (
    PARKING,
    REST,
    Box,
    ConditionalFormat,
    Control,
    Panel,
    Shape,
    Sheet,
    cells_in,
    combo,
    place,
)
from tictactoe.xlsx.addresses import Cell

TOP, BOTTOM, WIDTH = 6, 594, 332
PAD, BAND_HEIGHT, BOX_HEIGHT = 12, 66, 29
LEFT = Box(MARGIN, TOP, WIDTH, BOTTOM - TOP)
RIGHT = LEFT._replace(x=BOARDS.right + MARGIN)
TOP_CARD, SCORES, MENU = LEFT.stack(326, REST, BUTTON_HEIGHT, gap=GAP)
HEADING, SETTINGS = TOP_CARD.stack(BAND_HEIGHT, REST)
TURN, STATUS, MOVES, NEXT_GAME, LOWER = RIGHT.stack(BAND_HEIGHT, 113, 240, 24, REST)
MAIN_BUTTONS, MORE_BUTTONS, TYPING = LOWER.stack(BUTTON_HEIGHT, BUTTON_HEIGHT, REST, gap=GAP)

PLAYER1, PLAYER2, ABOUT, *OPTION_ROWS = SETTINGS.inset(PAD).stack(51, 51, 38, REST, REST)
OPTION_BOXES = [box for row in OPTION_ROWS for box in row.columns(REST, REST, gap=GAP)]
_, MOVES_TITLE, LIST, STRIP_TITLE, STRIP, MOVE_COUNTS = MOVES.inset(PAD).stack(
    7, 20, 120, 21, 21, REST
)
LIST_BOXES = [
    box for row in LIST.stack(*[REST] * moves.LIST_ROWS) for box in row.columns(REST, REST)
]
STRIP_BOXES = [
    line.columns(*[REST] * moves.STRIP_COLUMNS) for line in STRIP.stack(*[REST] * moves.STRIP_LINES)
]

OPTIONS = {"Mode": "Opponent", "Starter": "Who starts", "Size": "Board", "Colour": "Colour"}
LABELS = {
    **OPTIONS,
    "Name1": "Player 1's name",
    "Name2": "Player 2's name",
    "Level": "Computer's level",
}
STARTER_ITEMS = [f"StarterItem{n}" for n, _ in enumerate(CHOICES["Starter"], 1)]
"""The cells on State that the Who starts box lists. Its wording depends on the opponent."""

FIELD_LABEL = LABEL._replace(vertical="bottom")


def _player_row(player: int) -> list[list[Box]]:
    """Return the labels and the boxes of a player's badge, name and mark."""
    labels, boxes = (PLAYER1 if player == 1 else PLAYER2).stack(REST, BOX_HEIGHT)
    return [row.columns(28, REST, 77, gap=GAP) for row in (labels, boxes)]


def name_box(player: int) -> Box:
    return _player_row(player)[1][1]


def _settings() -> Iterator[Panel]:
    yield Panel(HEADING, BAND._replace(indent=6), "Tic-Tac-Toe")
    yield Panel(SETTINGS, CARD)
    badge = STRONG._replace(align="center", font=palette.MARK_FONT)
    for player in (1, 2):
        (_, name_label, mark_label), (badge_box, name, _) = _player_row(player)
        title = Panel(name_label, FIELD_LABEL, LABELS["Name1"].upper())
        yield title if player == 1 else title._replace(name="Title2", text="")
        yield Panel(mark_label, FIELD_LABEL, "MARK")
        yield Panel(badge_box, badge, name=f"Badge{player}")
        yield Panel(name, palette.NAME_BOX, name=f"Name{player}")
    about = ABOUT.columns(36, REST)[1]
    yield Panel(about, SMALL_PRINT._replace(fit="wrap"), name="About")
    for box, text in zip(OPTION_BOXES, OPTIONS.values(), strict=True):
        yield Panel(box.stack(20, REST)[0], FIELD_LABEL, text.upper())


def _controls() -> Iterator[Control]:
    yield from (combo(f"Mark{player}", _player_row(player)[1][2]) for player in (1, 2))
    yield combo("Level", name_box(2))
    for box, setting in zip(OPTION_BOXES, OPTIONS, strict=True):
        yield combo(setting, box.stack(20, BOX_HEIGHT, REST)[1])


def _scores() -> Iterator[Panel]:
    """Yield the score against this opponent, and under it the counts of all player 1's games."""
    title, score, streak, all_title, tally, _ = SCORES.inset(PAD).stack(34, 51, 24, 45, 51, REST)
    yield Panel(SCORES, CARD)
    yield Panel(title, STRONG, name="ScoreTitle")
    names = {"Score1": "WinsTitle1", "Score2": "WinsTitle2", "ScoreTied": "TiedTitle"}
    yield from _counters(score, names, COUNT)
    yield Panel(streak, CAPTION._replace(size=11, vertical="top"), name="StreakTitle")
    yield Panel(all_title, STRONG, name="TallyTitle")
    names = {name: name for name in ("Played", "Won", "Lost", "Tied")}
    yield from _counters(tally, {**names, "Solved": "Puzzles"}, COUNT)


def _counters(row: Box, captions: dict[str, str], style: Style) -> Iterator[Panel]:
    """Yield named numbers under their captions. A caption with Title in it is a name too."""
    boxes = row.columns(*[REST] * len(captions))
    for box, (name, caption) in zip(boxes, captions.items(), strict=True):
        above, below = box.stack(18, REST)
        is_named = "Title" in caption
        yield Panel(above, CAPTION, name=caption) if is_named else Panel(above, CAPTION, caption)
        yield Panel(below, style, name=name)


def _moves() -> Iterator[Panel]:
    yield Panel(MOVES, CARD)
    title, helped = MOVES_TITLE.columns(REST, 77)
    yield Panel(title, LABEL._replace(fit="shrink"), name="MovesTitle")
    yield Panel(helped, CARD._replace(size=9, bold=True, align="center"), name="Helped")
    for box, name in zip(LIST_BOXES, moves.ENTRIES, strict=True):
        yield Panel(box, CARD._replace(indent=1), name=name)
    yield Panel(STRIP_TITLE, SMALL_PRINT, name="StripTitle")
    yield from (Panel(box, Style(palette.WELL)) for line in STRIP_BOXES for box in line)
    names = {"Moves1": "MoverTitle1", "Moves2": "MoverTitle2"}
    names |= {"TotalMoves": "All moves", "MovesLeft": "Moves left"}
    yield from _counters(MOVE_COUNTS, names, COUNT._replace(size=13))


def _game() -> Iterator[Panel]:
    title, player = TURN.columns(89, REST)
    yield Panel(title, BAND._replace(size=9), name="TurnTitle")
    yield Panel(player, BAND._replace(size=13, indent=0), name="NextPlayer")
    yield Panel(STATUS, palette.STATUS)
    yield Panel(STATUS.inset(PAD), palette.STATUS, name="Status")
    yield from _moves()
    notice = BACKDROP._replace(bold=True, align="center", fit="shrink")
    yield Panel(NEXT_GAME, notice, name="NextGame")

    # The box is lower than every square, so that no arrow key can jump from it to a square.
    # The row above it is empty, so that Excel's AutoComplete has no text to finish a line with.
    label, _, box, _ = TYPING.inset(PAD).stack(16, 9, 30, REST)
    yield Panel(TYPING, CARD)
    advice = "Type a square such as b2, or help, and press Enter"
    yield Panel(label, SMALL_PRINT._replace(vertical="bottom"), advice)
    yield Panel(box, palette.COMMAND_BOX, name="Command")
    yield Panel(Box(RIGHT.right, BOTTOM, MARGIN, TOP), BACKDROP)


def _corner(band: Box, width: int) -> Box:
    """Return the place for a button at the right end of a band."""
    return band.inset(PAD).stack(REST, BUTTON_HEIGHT, REST)[1].columns(REST, width)[1]


def _buttons() -> Iterator[Shape]:
    play_again, review = MAIN_BUTTONS.columns(REST, REST, gap=GAP)
    yield from place([Event.NEW_GAME], MAIN_BUTTONS)
    yield Shape("lead", "PlayAgain", play_again, Event.NEW_GAME, PLAY_AGAIN)
    yield from place([Event.REVIEW], review)
    yield from place([Event.NEXT_LEVEL], _corner(TURN, WIDE_BUTTON))
    yield from place(Row.COACH.buttons, MORE_BUTTONS)
    yield from place(Row.REVIEW_STEPS.buttons, MAIN_BUTTONS)
    yield from place(Row.REVIEW_TOOLS.buttons, MORE_BUTTONS)
    yield from place([Event.BACK], _corner(TURN, BUTTON_WIDTH), kind="plain")
    yield from place(Row.MENU.buttons, MENU, kind="quiet")
    yield from place(Row.OPTIONS.buttons, _corner(HEADING, BUTTON_WIDTH))


def _conditional_formats(sheet: Sheet) -> Iterator[ConditionalFormat]:
    squares = [sheet.cell(box) for board in ALL_BOARDS for box in board.squares]
    squares += [sheet.named["Badge1"], sheet.named["Badge2"]]
    coordinates = [sheet.cell(box) for board in ALL_BOARDS for box, _ in board.captions()]
    yield from _square_formats(ranges(squares))
    yield from _coordinate_formats(ranges(coordinates))
    yield from themed(sheet, but_for={*squares, *coordinates})
    for boxes, paint, styles in (
        (LIST_BOXES, LIST_PAINT, moves.LIST_STYLES),
        (chain(*STRIP_BOXES), STRIP_PAINT, moves.STRIP_STYLES),
    ):
        cells = ranges(cell for box in boxes for cell in cells_in(*sheet.corners(box)))
        yield from (ConditionalFormat(cells, paint.holds(key), styles[key]) for key in styles)
    for name in ("Helped", "NextGame"):
        yield ConditionalFormat(ranges([sheet.named[name]]), f'{name}<>""', Paint.PLAYABLE.style)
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
        yield ConditionalFormat(cells, PAINT.holds(paint), paint.style)
    yield from others
    # This comes after the marks, so that a square that is taken does not light up.
    yield ConditionalFormat(cells, is_pressed, palette.PRESSED)
    for paint in OTHER_PAINTS:
        yield ConditionalFormat(cells, PAINT.holds(paint), paint.style)


def _coordinate_formats(cells: str) -> Iterator[ConditionalFormat]:
    """Yield the rules that light the letter and the number of the last move."""
    for is_chosen, theme in themes():
        is_plain = f"IF({is_chosen},NOT({PAINT.holds(Paint.EDGE_LIT)}))"
        yield ConditionalFormat(cells, is_plain, Style(theme.frame, ""))
        yield ConditionalFormat(cells, is_chosen, Paint.EDGE_LIT.style._replace(fill=theme.frame))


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
        Panel(RULE, FRAME._replace(size=13, bold=True, fit="shrink"), name="Rule"),
        *(panel for board in ALL_BOARDS for panel in board.panels()),
        Panel(BANNER, Style(FRAME.fill, palette.GOLD, 20, True, "center", "shrink"), name="Banner"),
        *_game(),
    ],
    controls=list(_controls()),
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
    own_keys=["PlayPaint", "ListPaint", "StripPaint", "Streak", *STARTER_ITEMS],
)
PAINT = PaintMap("PlayPaint", (1, 1), SHEET.corners(BOARDS)[1])
LIST_PAINT = PaintMap("ListPaint", *SHEET.corners(LIST), tuple(moves.LIST_STYLES))
STRIP_PAINT = PaintMap("StripPaint", *SHEET.corners(STRIP), tuple(moves.STRIP_STYLES))


def cell_of(rules: str, square: int) -> Cell:
    """Return the cell of a square, on the board of those rules."""
    return SHEET.cell(board_for(rules).square(square))


def cells_of_moves(match: Match) -> tuple[dict[int, Cell], dict[int, list[Cell]]]:
    """Return the cell of each move in the list, and its cells in the strip, by its number."""
    entries = zip(moves.listed(match), LIST_BOXES, strict=False)
    blocks = moves.blocks(match).items()
    return (
        {ply: SHEET.cell(box) for ply, box in entries},
        {ply: [SHEET.cell(STRIP_BOXES[y][x]) for y, x in block] for ply, block in blocks},
    )


def action_at(cell: Cell, match: Match) -> PlayerAction:
    """Return the action for a click on that cell."""
    if cell in cells_in(*SHEET.corners(MOVES)):
        entries, blocks = cells_of_moves(match)
        plies = {entry: ply for ply, entry in entries.items()}
        plies |= {part: ply for ply, block in blocks.items() for part in block}
        return ShowMove(plies[cell]) if cell in plies else ReadControls()
    game = match.shown
    squares = {cell_of(game.rules, square): square for square in game.start.grid.squares}
    return Click(squares.get(cell))
