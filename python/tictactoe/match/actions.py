"""Everything that goes into `update`: what a player does, and the answers to effects."""

from collections.abc import Mapping
from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple

from tictactoe.game.mistake_kinds import Kind
from tictactoe.game.position import Position
from tictactoe.game.values import Choice
from tictactoe.match.event import Event
from tictactoe.match.records import Record, Rows
from tictactoe.match.settings import Settings


class World(NamedTuple):
    """The facts from outside that come with every action, so that `update` can stay pure."""

    picked: Settings
    """The values that the controls and the name boxes hold now."""
    now: datetime
    coin: int
    """1 or 2, at random: the player who starts, if Who starts is Random."""


# What a player does.


class ReadControls(NamedTuple):
    """The player changed a control or a name box. The new value is in `World.picked`."""


class Click(NamedTuple):
    """The player clicked the board on Play."""

    square: int | None
    """None if the click was on the board's frame."""


class ShowMove(NamedTuple):
    """The player clicked a move in the list on Play."""

    ply: int


class Select(NamedTuple):
    """The player clicked the number of a game on Games."""

    row: int


class Explore(NamedTuple):
    """The player clicked a board on Tree."""

    moves: tuple[int, ...]
    """The moves that lead from the top of Tree to that board."""


class Climb(NamedTuple):
    """The player clicked a cell of the ladder on Standings."""

    board: str
    level: str


class SetUp(NamedTuple):
    """The player typed a position to play from."""

    position: Position


class ShowExample(NamedTuple):
    """The player chose a kind of mistake on Standings."""

    kind: Kind | None
    """None stands for the kind that the player makes most often."""


class Press(NamedTuple):
    """The player pressed a button."""

    button: Event
    sheet: str = "Play"
    """The sheet that the player was looking at."""
    row: int = 0
    """The row of Games that the player has selected since the last action, or 0."""


class Reply(NamedTuple):
    """The player answered the question in a message box."""

    is_yes: bool


PlayerAction = (
    ReadControls | Click | ShowMove | Select | Explore | Climb | SetUp | ShowExample | Press | Reply
)

# The answers to effects.


class Games(NamedTuple):
    """What the Games sheet holds."""

    rows: Rows
    uncounted: Mapping[int, Record] = {}
    """The rows that hold something, but no complete game."""
    next_number: int = 1
    columns: Mapping[str, str] = {}
    """The column letter of each header, for a message that names a cell."""
    note: str = ""
    """A sentence that names the rows that are not counted."""


NO_GAMES = Games({})


class NameGiven(NamedTuple):
    """That player has replaced their default name, such as "Player 1"."""

    player: int


NeedsGames = Press | Select | Reply | ShowExample | NameGiven


class GamesRead(NamedTuple):
    """The records, and the action that was waiting for them, if there is one."""

    games: Games
    action: NeedsGames | None = None


class GameAdded(NamedTuple):
    """The first of the waiting games is now in that row."""

    games: Games
    row: int


class PlayerRenamed(NamedTuple):
    """The renaming that was waiting has been done."""

    games: Games


class GamesFailed(NamedTuple):
    """Games could not be read or changed. `games` is None if it could not be read."""

    games: Games | None
    problem: str


class PlayersListed(NamedTuple):
    """The names of the pupils' players."""

    names: tuple[str, ...]


class MoveChosen(NamedTuple):
    """The computer's move."""

    choice: Choice
    boast: str = ""
    """Expert's remark, if the person has just fallen into its trap."""


class Search(Enum):
    """A search that can take long, so `update` asks the loop to show "Thinking…" first."""

    MOVE = auto()
    HINT = auto()
    VALUES = auto()
    TREE = auto()
    PUZZLE = auto()
    MISTAKES = auto()


class SearchNow(NamedTuple):
    """The search can begin. Its random choices follow from the seed."""

    search: Search
    seed: int


Answer = (
    GamesRead | GameAdded | PlayerRenamed | GamesFailed | PlayersListed | MoveChosen | SearchNow
)
Action = PlayerAction | Answer
