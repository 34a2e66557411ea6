"""Every event that the workbook can send to Python. Most of them are buttons."""

from enum import Enum, auto, unique
from typing import Self

SWITCH = True


class Row(Enum):
    """A row of buttons, which a sheet's layout gives a place."""

    COACH = auto()
    MENU = auto()
    OPTIONS = auto()
    REVIEW_STEPS = auto()
    REVIEW_TOOLS = auto()
    TREE = auto()
    BROWSING = auto()
    DELETING = auto()

    @property
    def buttons(self) -> list["Event"]:
        return [event for event in Event if event.row is self]


@unique
class Event(Enum):
    """The VBA sends an event's number. Saved workbooks send it too, so a number never changes.

    A button also has a caption, a description for screen readers, and perhaps a row. A switch is
    a button that is either on or off.
    """

    READ_CONTROLS = 1
    CLICK = 2
    TYPE = 3
    YES = 4
    NO = 5

    OK = 6, "OK", "Start playing"
    NEW_GAME = 7, "New game", "Start a new game"
    NEXT_LEVEL = 8, "Next level", "Play the next level"
    REVIEW = 9, "Review", "Step through this game, and see its mistakes"
    STANDINGS = 10, "Standings", "Open the standings"
    BACK = 11, "Back", "Go back to the game"
    SPEAK = 12, "Speak", "Read the replies aloud", None, SWITCH
    POP_UPS = 13, "Pop-ups", "Say in a message who starts and who won", Row.OPTIONS, SWITCH
    UNDO = 14, "Undo", "Take back the last move", Row.COACH
    HINT = 15, "Hint", "Show the best move", Row.COACH
    VALUES = 16, "Values", "Show where each free square leads", Row.COACH, SWITCH
    TREE = 17, "Tree", "Open the minimax tree", Row.COACH
    RULES = 18, "Rules", "Explain the rules of this board", Row.MENU
    PUZZLES = 19, "Puzzles", "Start solving puzzles, or stop", Row.MENU, SWITCH
    GAMES = 20, "Games", "Open the list of games", Row.MENU
    QUIT = 21, "Quit", "Save and close", Row.MENU
    PREVIOUS_MOVE = 22, "Previous move", "Show the previous move", Row.REVIEW_STEPS
    NEXT_MOVE = 23, "Next move", "Show the next move", Row.REVIEW_STEPS
    NEXT_MISTAKE = 24, "Next mistake", "Show the next mistake, and a better move", Row.REVIEW_TOOLS
    PLAY_FROM_HERE = 25, "Play from here", "Practise from the position shown", Row.REVIEW_TOOLS
    UP = 26, "Up", "Go back up the tree", Row.TREE
    PRUNE = 27, "Prune", "Show what alpha-beta skips", Row.TREE, SWITCH
    FIRST = 28, "First", "Show the first game", Row.BROWSING
    PREVIOUS = 29, "Previous", "Show the previous game", Row.BROWSING
    NEXT = 30, "Next", "Show the next game", Row.BROWSING
    LAST = 31, "Last", "Show the last game", Row.BROWSING
    REPLAY = 32, "Replay", "Show the next move of this game", Row.BROWSING
    DELETE = 33, "Delete", "Delete this game", Row.DELETING
    CLEAR = 34, "Clear", "Delete every game", Row.DELETING

    def __new__(cls, number: int, *_: object) -> Self:
        event = object.__new__(cls)
        event._value_ = number  # So @unique refuses a number that is used twice.
        return event

    def __init__(
        self,
        number: int,
        caption: str = "",
        about: str = "",
        row: Row | None = None,
        is_switch: bool = False,
    ) -> None:
        self.caption, self.about, self.row, self.is_switch = caption, about, row, is_switch

    @property
    def on_caption(self) -> str:
        """The text of a switch while it is on."""
        return f"{self.caption}: on"

    @property
    def macro(self) -> str:
        """The name of a button's VBA macro, such as PressNewGame."""
        return f"Press{self._joined_name}"

    @property
    def shape(self) -> str:
        """The name of a button's shape on a sheet, such as btnNewGame."""
        return f"btn{self._joined_name}"

    @property
    def on_shape(self) -> str:
        """The name of the shape that covers a switch while it is on."""
        return f"{self.shape}On"

    @property
    def _joined_name(self) -> str:
        return self.name.title().replace("_", "")


BUTTONS = [event for event in Event if event.caption]
PLAY_AGAIN = "Play again"
"""The caption of New game once the game is over."""
