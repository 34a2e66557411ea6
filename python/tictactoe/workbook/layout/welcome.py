"""Welcome: the choice of X or O, and how to play."""

from collections.abc import Iterator

from tictactoe.game.base import SIDES
from tictactoe.match.event import Event
from tictactoe.workbook.layout import page
from tictactoe.workbook.layout.page import BAND_HEIGHT, BUTTON_HEIGHT, IN_BAND, MARGIN, WIDE_BUTTON
from tictactoe.workbook.layout.palette import (
    BACKDROP,
    BAND,
    CAPTION,
    CARD,
    COMMAND_BOX,
    HAIRLINE,
    MARK_FONT,
    PAGE,
    STATUS,
    STRONG,
    WELL,
    Paint,
    Style,
)
from tictactoe.workbook.layout.pieces import (
    Box,
    ConditionalFormat,
    Control,
    Panel,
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
TYPING = "Or press Enter to start. To choose with the keyboard, first type x or o."
CONTENT, MIDDLE = Box(MARGIN, 0, 640, 0), MARGIN + 320
BOX = Box(MIDDLE - WIDE_BUTTON // 2, 444, WIDE_BUTTON, BUTTON_HEIGHT)
TROUBLE = CONTENT.rows(556, 592)
TILES = [Box(x, 152, 150, 150) for x in (MIDDLE - 204, MIDDLE + 54)]
OWN_TILE = Box(MIDDLE - 42, 185, 84, 84)
"""Between X and O, it shows player 1's mark if that is something else, such as a star."""


def _panels() -> Iterator[Panel]:
    yield from page.band(CONTENT.right + MARGIN)
    title = CONTENT.rows(IN_BAND.y, IN_BAND.bottom)
    yield Panel(title, BAND._replace(align="center", indent=0), "Welcome to Tic-Tac-Toe")
    yield Panel(CONTENT.rows(BAND_HEIGHT + MARGIN, 492), CARD)
    greeting = '=IF(Greeting="","Choose your mark.",Greeting)'
    yield Panel(CONTENT.rows(80, 116), STRONG._replace(align="center"), greeting)
    # Whichever mark is picked becomes player 1's, so all have that player's colour.
    mark = Paint.ONE.style._replace(size=84, align="center", font=MARK_FONT)
    for side, tile in zip(SIDES, TILES, strict=True):
        yield Panel(tile, mark._replace(fill=WELL, border=HAIRLINE), side, f"Tile{side}")
    yield Panel(OWN_TILE, mark._replace(size=48), '=OwnMark&""', "TileOwn")
    under_own = OWN_TILE.rows(OWN_TILE.bottom, TILES[0].bottom)
    yield Panel(under_own, CAPTION._replace(vertical="center"), '=IF(OwnMark="","","Your mark")')

    # The rows above and below the box are empty, so Excel's AutoComplete has no text to offer.
    yield Panel(CONTENT.rows(414, BOX.y - 4), CAPTION, TYPING)
    yield Panel(BOX, COMMAND_BOX, name="WelcomeCommand")
    # Enter moves the cursor from the box to this thin cell, which is how the VBA learns of it.
    below = BOX.rows(BOX.bottom, BOX.bottom + 2)
    yield Panel(below, CARD._replace(editable=True), name="WelcomeEnter")
    yield Panel(CONTENT.rows(492, 548), STATUS._replace(align="center"), HOW_TO_PLAY)
    warning = Paint.BEHIND.style._replace(size=9, align="center", fit="wrap")
    yield Panel(TROUBLE, warning, NO_MACROS)
    yield Panel(Box(CONTENT.right, TROUBLE.bottom, MARGIN, 6), BACKDROP)


def _controls() -> Iterator[Control]:
    frame = Box(MIDDLE - 228, 126, 456, 218)
    yield Control("GBox", "SideGroup", frame, "Select 'X' or 'O' and click OK")
    for side, tile in zip(SIDES, TILES, strict=True):
        yield Control("Radio", f"Side{side}", Box(tile.x + 51, 308, 54, 30), side, setting="Side")


def _conditional_formats(sheet: Sheet) -> Iterator[ConditionalFormat]:
    yield ConditionalFormat(sheet.ranges([TROUBLE]), "MacrosOn=1", BACKDROP._replace(ink=PAGE))
    # LibreOffice's radio buttons store their number as text.
    lit, own = Paint.ONE_LIT.style, sheet.ranges([OWN_TILE])
    for pick, tile in enumerate(TILES, 1):
        yield ConditionalFormat(sheet.ranges([tile]), f'SidePick&""="{pick}"', lit)
    yield ConditionalFormat(own, 'AND(OwnMark<>"",SidePick&""="0")', lit)
    yield ConditionalFormat(own, 'OwnMark<>""', Style(WELL, "", border=HAIRLINE))
    yield from page.themed_page(sheet)


LOGO = page.LOGO._replace(box=page.LOGO.box._replace(x=MIDDLE - 204))
SHEET = Sheet(
    "Welcome",
    panels=list(_panels()),
    controls=list(_controls()),
    shapes=[LOGO, *place([Event.OK], BOX._replace(y=368))],
    protected=True,
    conditional_formats=_conditional_formats,
    own_keys=["Greeting", "OwnMark"],
)
