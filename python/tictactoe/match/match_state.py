"""All that is remembered between two events."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from tictactoe.game.position import Position
from tictactoe.match import names
from tictactoe.match.names import other
from tictactoe.match.records import Record, Score, Tally
from tictactoe.match.settings import SIZES, Settings


@dataclass(frozen=True)
class Game:
    size: int = 3
    level: str = Settings().level
    """Empty for two players."""
    first: int = 1
    moves: tuple[int, ...] = ()
    practice: bool = False
    """Taken back after its end. It is on record as it first ended, and is not recorded again."""
    helped: bool = False
    """Hint, Values, Tree or Undo has been used."""
    set_up: int = 0
    """In a puzzle, how many of the moves were on the board from the start."""
    win_in: int = 0
    """In a puzzle, how many moves player 1 has for the win."""

    @classmethod
    def under(cls, settings: Settings, first: int = 1) -> "Game":
        return cls(SIZES[settings.size], "" if settings.two_players else settings.level, first)

    @cached_property
    def position(self) -> Position:
        return Position.empty(self.size).after(self.moves)

    def player(self, ply: int) -> int:
        """Who makes the move with that index."""
        return other(self.first) if ply % 2 else self.first

    def is_computer(self, player: int) -> bool:
        return player == 2 and bool(self.level)

    @property
    def next_player(self) -> int:
        return self.player(len(self.moves))

    @property
    def winner(self) -> int | None:
        outcome = self.position.outcome()
        return other(self.next_player) if outcome and outcome.winner else None

    @property
    def is_sure_draw(self) -> bool:
        """A large board can have free squares long after its last line has been blocked."""
        return self.size > 3 and not self.position.outcome() and not self.position.can_be_won()

    @property
    def has_begun(self) -> bool:
        """Whether a person has moved."""
        return bool(self.plies(by_computer=False))

    def plies(self, *, by_computer: bool) -> list[int]:
        """The indexes of the computer's moves, or of the people's."""
        every = range(self.set_up, len(self.moves))
        return [ply for ply in every if self.is_computer(self.player(ply)) == by_computer]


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
    hint: int | None = None
    tally: Tally = field(default_factory=Tally)
    score: Score = field(default_factory=Score)
    solved: int = 0
    players: tuple[str, ...] = ()
    """The pupils' players that the Level box lists after the levels."""
    tree_path: tuple[int, ...] = ()
    """The moves that have been explored on Tree, from where it opened."""
    pruning: bool = False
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
