"""Everything that goes into `update`: what a player does, and the answers to effects."""

from collections.abc import Mapping
from datetime import datetime
from typing import Literal, NamedTuple

from tictactoe.game.review import Mistake
from tictactoe.game.values import Choice
from tictactoe.match.event import Button
from tictactoe.match.records import Rows
from tictactoe.match.settings import Settings
from tictactoe.match.tree import Tree

YesOrNo = Literal["yes", "no"]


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

    typed: str = ""
    """The name of the control, if a typed line has set it."""


class Click(NamedTuple):
    """The player clicked the board on Play."""

    square: int | None
    """None if the click was on the board's frame."""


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


class Press(NamedTuple):
    """The player pressed a button."""

    button: Button
    answer: YesOrNo | None = None
    """A button that asks a question is pressed a second time, with the answer."""
    row: int = 0
    """The row of Games that the player has selected since the last action, or 0."""


class ClaimGames(NamedTuple):
    """The player answered whether the games under the default name are theirs."""

    answer: YesOrNo


PlayerAction = ReadControls | Click | Select | Explore | Climb | Press | ClaimGames

# The answers to effects.


class GamesRead(NamedTuple):
    """The records on Games, after any change has been made."""

    rows: Rows | None
    """None if the sheet could not be read."""
    appended: tuple[int, ...] = ()
    """The rows in which the waiting games were written."""
    problem: str = ""
    columns: Mapping[str, str] = {}
    """The column letter of each header, for a message that names a cell."""


class Browse(NamedTuple):
    """An action on Games, together with the records that it needs."""

    action: Press | Select
    games: GamesRead


class DefaultGamesFound(NamedTuple):
    """The number of games that are recorded under a player's default name."""

    player: int
    games: int


class PlayersListed(NamedTuple):
    """The names of the pupils' players."""

    names: tuple[str, ...]


class MoveChosen(NamedTuple):
    """The computer's move."""

    choice: Choice
    boast: str = ""
    """Expert's remark, if the person has just fallen into its trap."""


class HintFound(NamedTuple):
    """The best move for the player whose turn it is."""

    choice: Choice


class Label(NamedTuple):
    """The value of one move, as Values shows it on the square."""

    square: int
    words: str
    result: str
    score: float = 0.0


class ValuesFound(NamedTuple):
    """The value of every move that may be played."""

    labels: tuple[Label, ...]


class TreeGrown(NamedTuple):
    """The part of the minimax tree that Tree is to show."""

    tree: Tree


class PuzzleFound(NamedTuple):
    """The moves that set up a new puzzle."""

    moves: tuple[int, ...]


class PuzzleMoveChecked(NamedTuple):
    """The verdict on a move that the player tried in a puzzle."""

    square: int
    objection: str
    """Why the move does not solve the puzzle, or "" if it does."""


class MistakesFound(NamedTuple):
    """Every mistake in the game that is being reviewed."""

    mistakes: tuple[Mistake, ...]


class AdviceFound(NamedTuple):
    """The mistakes to point out to the person who has just lost."""

    mistakes: tuple[Mistake, ...]


Answer = (
    GamesRead
    | Browse
    | DefaultGamesFound
    | PlayersListed
    | MoveChosen
    | HintFound
    | ValuesFound
    | TreeGrown
    | PuzzleFound
    | PuzzleMoveChecked
    | MistakesFound
    | AdviceFound
)
Action = PlayerAction | Answer
