"""Every button: its event number, its caption, and the other words that press it."""

from enum import Enum


class Button(Enum):
    """A sheet's layout places a button, and `update` says what it does.

    The button's macro sends `number` to Python. Saved workbooks send these numbers too, so a
    number is never changed or reused. `about` is the alternative text for a screen reader.
    The aliases are earlier captions and other words that a player may type.
    """

    OK = 3, "OK", "Start playing"
    NEW_GAME = 4, "New game", "Start a new game", "Play again"
    UNDO = 5, "Undo", "Take back the last move"
    HINT = 6, "Hint", "Show the best move"
    VALUES = 7, "Values", "Show where each free square leads"
    TREE = 8, "Tree", "Open the minimax tree"
    GAMES = 9, "Games", "Open the list of games", "Report"
    QUIT = 10, "Quit", "Save and close", "Exit"
    FIRST = 11, "First", "Show the first game"
    PREVIOUS = 12, "Previous", "Show the previous game"
    NEXT = 13, "Next", "Show the next game"
    LAST = 14, "Last", "Show the last game"
    REPLAY = 15, "Replay", "Show the next move of this game"
    DELETE = 16, "Delete", "Delete this game"
    CLEAR = 17, "Clear", "Delete every game"
    BACK = 18, "Back", "Go back to the game", "Play"
    STANDINGS = 20, "Standings", "Open the standings"
    UP = 22, "Up", "Go back up the tree"
    PRUNE = 23, "Prune", "Show what alpha-beta skips"
    POP_UPS = 25, "Pop-ups", "Switch the messages that say who starts and who won", "Popups"
    REVIEW = 26, "Review", "Step through this game, and see its mistakes", "Look back"
    NEXT_LEVEL = 27, "Next level", "Play the next level"
    PREVIOUS_MOVE = 28, "Previous move", "Show the previous move", "Step back"
    NEXT_MOVE = 29, "Next move", "Show the next move", "Step on"
    NEXT_MISTAKE = 30, "Next mistake", "Show the next mistake, and a better move"
    REVIEW_RECORD = 31, "Review", "Step through this game on the large board, and see its mistakes"
    RULES = 32, "Rules", "Explain the rules of this board"
    PLAY_FROM_HERE = 33, "Play from here", "Start a practice game from the position shown"
    PUZZLES = 34, "Puzzles", "Start solving puzzles, or stop"
    SPEAK = 35, "Speak", "Switch reading the replies aloud"

    def __init__(self, number: int, caption: str, about: str, *aliases: str) -> None:
        self.number = number
        self.caption = caption
        self.about = about
        self.aliases = aliases

    @property
    def macro(self) -> str:
        """The name of its VBA macro, such as PressNewGame."""
        return f"Press{self._joined_name}"

    @property
    def shape(self) -> str:
        """The name of its shape on a sheet, such as btnNewGame."""
        return f"btn{self._joined_name}"

    @property
    def _joined_name(self) -> str:
        return self.name.title().replace("_", "")


PLAY_AGAIN = Button.NEW_GAME.aliases[0]
"""The caption of New game once the game is over."""
