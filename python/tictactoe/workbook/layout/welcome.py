"""Welcome: the logo, the choice of X or O, and how to play."""

from tictactoe.match.settings import SIDES
from tictactoe.workbook.layout.palette import BACKDROP, CARD, MUTED, NOTE, RED, TITLE
from tictactoe.workbook.layout.pieces import (
    PARKING,
    Box,
    Button,
    Control,
    Panel,
    Shape,
    Sheet,
    place,
)

HOW_TO_PLAY = (
    "Take turns to click a square. A full line of your marks wins.",
    "Play the computer or a friend, on three sizes of board.",
    "Stuck? Press Hint, Values or Tree. Report lists your games.",
)
NO_MACROS = (
    "Does OK do nothing? Macros are off: click Enable Content. If a downloaded file is blocked, "
    "close it and tick Unblock in its Properties. In LibreOffice, start it with the command "
    '"tictactoe". For other trouble, run "tictactoe doctor".'
)
LEFT, WIDTH = 560, 560
LOGO = Box(150, 54, 342, 342)
STEP = BACKDROP._replace(ink=RED, size=16, bold=True)

SHEET = Sheet(
    "Welcome",
    panels=[
        PARKING,
        Panel(LOGO, BACKDROP),
        Panel(Box(LEFT, 42, WIDTH, 66), TITLE._replace(size=36), "Welcome to Tic-Tac-Toe"),
        *(
            panel
            for i, text in enumerate(HOW_TO_PLAY)
            for panel in (
                Panel(Box(LEFT, 120 + 32 * i, 28, 32), STEP, str(i + 1)),
                Panel(Box(LEFT + 28, 120 + 32 * i, WIDTH - 28, 32), NOTE._replace(size=14), text),
            )
        ),
        Panel(Box(LEFT, 234, WIDTH, 114), CARD),
        Panel(Box(LEFT, 360, WIDTH, 60), NOTE._replace(size=10, ink=MUTED), NO_MACROS),
    ],
    controls=[
        Control(
            "GBox", "SideGroup", Box(LEFT + 24, 252, 320, 76), "Select 'X' or 'O' and click OK"
        ),
        *(
            Control("Radio", f"Side{s}", Box(LEFT + 104 + 120 * i, 282, 48, 30), s, setting="Side")
            for i, s in enumerate(SIDES)
        ),
    ],
    shapes=[
        *place(
            [Button(3, "OK", "Start playing", "lead", opens="Play")], Box(LEFT + 368, 266, 168, 56)
        ),
        Shape("logo", "Logo", LOGO),
    ],
    protected=True,
)
