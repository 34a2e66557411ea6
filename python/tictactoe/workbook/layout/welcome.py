"""Welcome: the choice of X or O, and how to play."""

from collections.abc import Iterator

from tictactoe.game.position import SIDES
from tictactoe.workbook.layout.palette import BACKDROP, MARK_FONT, NOTE, PAGE, PAINTS, TITLE, Paint
from tictactoe.workbook.layout.pieces import (
    PARKING,
    Box,
    Button,
    Control,
    Panel,
    Shade,
    Shape,
    Sheet,
    place,
)

HOW_TO_PLAY = (
    "Take turns to click a square. Three in a row wins, or four in a row on the larger boards.\n"
    "Play the computer or a friend, or solve a puzzle. Stuck? Press Hint."
)
NO_MACROS = (
    "Macros are off, so nothing will happen: click Enable Content. If a downloaded file is "
    "blocked, close it and tick Unblock in its Properties. In LibreOffice, start it with the "
    'command "tictactoe". For other trouble, run "tictactoe doctor".'
)
LEFT, WIDTH, MIDDLE = 22, 800, 422
TROUBLE = Box(LEFT, 510, WIDTH, 48)
TILES = [Box(MIDDLE - 162 + 174 * i, 168, 150, 150) for i in range(len(SIDES))]


def _panels() -> Iterator[Panel]:
    yield PARKING
    title = TITLE._replace(size=36, align="center")
    yield Panel(Box(LEFT, 66, WIDTH, 60), title, "Welcome to Tic-Tac-Toe")
    # Whichever mark is picked becomes player 1's, so both have that player's colour.
    style = PAINTS[Paint.ONE]._replace(size=84, align="center", font=MARK_FONT)
    for side, tile in zip(SIDES, TILES, strict=True):
        yield Panel(tile, style, side, f"Tile{side}")
    yield Panel(Box(LEFT, 444, WIDTH, 60), NOTE._replace(size=13, align="center"), HOW_TO_PLAY)
    warning = PAINTS[Paint.LOSS]._replace(size=10, align="center", fit="wrap")
    yield Panel(TROUBLE, warning, NO_MACROS)
    yield Panel(Box(LEFT + WIDTH, TROUBLE.bottom, LEFT - 2, 6), BACKDROP)


def _controls() -> Iterator[Control]:
    frame = Box(MIDDLE - 186, 138, 372, 228)
    yield Control("GBox", "SideGroup", frame, "Select 'X' or 'O' and click OK")
    for side, tile in zip(SIDES, TILES, strict=True):
        yield Control("Radio", f"Side{side}", Box(tile.x + 51, 326, 54, 30), side, setting="Side")


def _shades(sheet: Sheet) -> Iterator[Shade]:
    yield Shade(sheet.ranges([TROUBLE]), "MacrosOn=1", BACKDROP._replace(ink=PAGE))
    for pick, tile in enumerate(TILES, 1):
        yield Shade(sheet.ranges([tile]), f'SidePick&""="{pick}"', PAINTS[Paint.ONE_LIT])


OK = Button(3, "OK", "Start playing", "lead", opens="Play")
LOGO = Shape("logo", "Logo", Box(MIDDLE - 28, 10, 56, 56))
SHEET = Sheet(
    "Welcome",
    panels=list(_panels()),
    controls=list(_controls()),
    shapes=[LOGO, *place([OK], Box(MIDDLE - 110, 382, 220, 52))],
    protected=True,
    shades=_shades,
)
