"""All that is remembered between two events."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tictactoe.classroom.standings import Tally
from tictactoe.match import names
from tictactoe.match.actions import Label
from tictactoe.match.game_state import Game
from tictactoe.match.records import Record, Score
from tictactoe.match.settings import Settings
from tictactoe.match.tree import Tree


class Cursor(NamedTuple):
    """The current record. Its row only tells apart records whose # is missing or repeated."""

    number: int | None = None
    row: int = 0
    step: int = 0
    """How many moves Replay is showing; 0 shows the final board."""


YOUR_MOVE = "Click a square to play."


@dataclass(frozen=True)
class Match:
    settings: Settings = field(default_factory=Settings)
    game: Game = field(default_factory=Game)
    side: str = Settings().side
    """The Side that the marks last followed, so that OK can tell if it has changed."""
    last_first: int = 2
    """Who started the last game in which a person moved."""
    status: str = YOUR_MOVE
    values: bool = False
    labels: tuple[Label, ...] = ()
    """What Values shows, once it has been worked out."""
    hint: int | None = None
    tally: Tally = field(default_factory=Tally)
    score: Score = field(default_factory=Score)
    solved: int = 0
    players: tuple[str, ...] = ()
    """The pupils' players that the Level box lists after the levels."""
    tree_path: tuple[int, ...] = ()
    """The moves that have been explored on Tree, from where it opened."""
    pruning: bool = False
    tree: Tree | None = None
    recent_puzzles: tuple[str, ...] = ()
    cursor: Cursor = field(default_factory=Cursor)
    waiting: tuple[Record, ...] = ()
    """Finished games that are not on the Games sheet yet."""

    def name(self, player: int) -> str:
        first, second = self.settings.name1, self.settings.name2
        if self.game.is_computer(player):
            return names.COMPUTER
        if names.key(first) == names.key(second):  # Possible while Name2 is hidden.
            second = ""
        return (first if player == 1 else second) or names.default(player)

    def mark(self, player: int) -> str:
        return self.settings.mark1 if player == 1 else self.settings.mark2

    def telling(self, status: str) -> "Match":
        return replace(self, status=status)

    def playing(self, game: Game, status: str) -> "Match":
        """Put that game on the board, and forget what was worked out for the one before."""
        fresh = replace(self, labels=(), hint=None, tree_path=(), tree=None)
        return replace(fresh, game=game, status=status)
