"""Welcome: the choice of X or O, and how to play."""

from collections.abc import Iterator

from tictactoe.game.base import SIDES
from tictactoe.match.event import Event
from tictactoe.workbook.layout.colouring import themed
from tictactoe.workbook.layout.palette import (
    BACKDROP,
    COMMAND_BOX,
    MARK_FONT,
    NOTE,
    PAGE,
    PAINTS,
    TITLE,
    Paint,
)
from tictactoe.workbook.layout.pieces import (
    PARKING,
    Box,
    ConditionalFormat,
    Control,
    Panel,
    Shape,
    Sheet,
    place,
)

HOW_TO_PLAY = (
    "Take turns to click a square. Make a row before the other player does.\n"
    "Play the computer or a friend, or solve a puzzle. Stuck? Press Hint."
)
NO_MACROS = (
    "Macros are off, so nothing will happen: click Enable Content. If a downloaded file is "
    "blocked, close it and tick Unblock in its Properties. In LibreOffice, start it with the "
    'command "tictactoe". For other trouble, run "tictactoe doctor".'
)
TYPING = "With the keyboard: press Enter to start, or first type x or o."
CONTENT, MIDDLE = Box(22, 0, 800, 0), 422
BOX = Box(MIDDLE - 110, 472, 220, 30)
TROUBLE = CONTENT.rows(556, 592)
TILES = [Box(x, 184, 150, 150) for x in (MIDDLE - 204, MIDDLE + 54)]
OWN_TILE = Box(MIDDLE - 42, 217, 84, 84)
"""Between X and O, it shows player 1's mark if that is something else, such as a star."""


def _panels() -> Iterator[Panel]:
    yield PARKING
    title = TITLE._replace(size=36, align="center")
    yield Panel(CONTENT.rows(66, 120), title, "Welcome to Tic-Tac-Toe")
    note = NOTE._replace(size=13, align="center")
    yield Panel(CONTENT.rows(120, 146), note._replace(fit="shrink"), '=Greeting&""')
    # Whichever mark is picked becomes player 1's, so all have that player's colour.
    mark = PAINTS[Paint.ONE]._replace(size=84, align="center", font=MARK_FONT)
    for side, tile in zip(SIDES, TILES, strict=True):
        yield Panel(tile, mark, side, f"Tile{side}")
    yield Panel(OWN_TILE, mark._replace(size=48, fill=PAGE), '=OwnMark&""', "TileOwn")
    under_own = OWN_TILE.rows(OWN_TILE.bottom, 334)
    yield Panel(under_own, note._replace(size=11), '=IF(OwnMark="","","Your mark")')

    # The rows above and below the box are empty, so Excel's AutoComplete has no text to offer.
    yield Panel(CONTENT.rows(446, BOX.y - 4), note._replace(size=10), TYPING)
    yield Panel(BOX, COMMAND_BOX, name="WelcomeCommand")
    # Enter moves the cursor from the box to this thin cell, which is how the VBA learns of it.
    below = BOX.rows(BOX.bottom, BOX.bottom + 2)
    yield Panel(below, BACKDROP._replace(editable=True), name="WelcomeEnter")
    yield Panel(CONTENT.rows(508, 556), note, HOW_TO_PLAY)
    warning = PAINTS[Paint.BEHIND]._replace(size=10, align="center", fit="wrap")
    yield Panel(TROUBLE, warning, NO_MACROS)
    yield Panel(Box(CONTENT.right, TROUBLE.bottom, 20, 6), BACKDROP)


def _controls() -> Iterator[Control]:
    frame = Box(MIDDLE - 228, 158, 456, 218)
    yield Control("GBox", "SideGroup", frame, "Select 'X' or 'O' and click OK")
    for side, tile in zip(SIDES, TILES, strict=True):
        yield Control("Radio", f"Side{side}", Box(tile.x + 51, 340, 54, 30), side, setting="Side")


def _conditional_formats(sheet: Sheet) -> Iterator[ConditionalFormat]:
    yield ConditionalFormat(sheet.ranges([TROUBLE]), "MacrosOn=1", BACKDROP._replace(ink=PAGE))
    # LibreOffice's radio buttons store their number as text.
    lit, own = PAINTS[Paint.ONE_LIT], sheet.ranges([OWN_TILE])
    for pick, tile in enumerate(TILES, 1):
        yield ConditionalFormat(sheet.ranges([tile]), f'SidePick&""="{pick}"', lit)
    yield ConditionalFormat(own, 'AND(OwnMark<>"",SidePick&""="0")', lit)
    yield ConditionalFormat(own, 'OwnMark<>""', PAINTS[Paint.ONE])
    yield from themed(sheet)


LOGO = Shape("logo", "Logo", Box(MIDDLE - 28, 8, 56, 56))
SHEET = Sheet(
    "Welcome",
    panels=list(_panels()),
    controls=list(_controls()),
    shapes=[LOGO, *place([Event.OK], BOX.rows(390, 438))],
    protected=True,
    conditional_formats=_conditional_formats,
    own_keys=["Greeting", "OwnMark"],
)
