"""One game: the settings that it began with, and its moves. The rest is derived from them."""

from dataclasses import dataclass
from functools import cached_property

from tictactoe.game.base import BasePosition
from tictactoe.game.position import Position
from tictactoe.game.rules import RULES
from tictactoe.match.event import PLAY_AGAIN, Event
from tictactoe.match.names import COMPUTER, other
from tictactoe.match.settings import PUZZLE, TWO_PLAYERS, Settings


@dataclass(frozen=True)
class Game:
    rules: str = Settings().size
    """The name of the rules, such as "4x4"."""
    level: str = Settings().level
    """The computer's level, or "" if two people play."""
    first: int = 1
    """The player who moves first."""
    moves: tuple[int, ...] = ()
    practice: bool = False
    """A practice game is not recorded. Play from here starts one, and so does Undo at the end."""
    helped: bool = False
    """The player has asked for help in this game, or has been shown Values."""
    set_up: int = 0
    """How many of the moves were already on the board, in a puzzle or after Play from here."""
    win_in: int = 0
    """In a puzzle, how many moves player 1 has for the win. It is 0 in any other game."""
    number: int = 0
    """In a puzzle, the number in its title."""
    starter: str = ""
    """The choice in Who starts when the game began, or "" if that is not known."""
    advice: str = ""
    """What the person who has lost this game was told."""
    opening: str = ""
    """The position that the game starts from, such as "X../.O./..X", or "" for an empty board."""
    marks: tuple[str, ...] = ()
    """The marks of player 1 and player 2, if this game does not use those in the Mark boxes."""

    @classmethod
    def under(cls, settings: Settings, first: int = 1) -> "Game":
        """Return a new game with those settings."""
        level = "" if settings.two_players else settings.level
        return cls(settings.size, level, first, starter=settings.starter)

    @property
    def mode(self) -> str:
        """The choice in the Opponent box that describes this game."""
        if self.win_in:
            return PUZZLE
        return COMPUTER if self.level else TWO_PLAYERS

    @cached_property
    def start(self) -> BasePosition:
        """The position before the first move."""
        return Position.parse(self.opening) if self.opening else RULES[self.rules].first

    @property
    def size(self) -> int:
        return self.start.size

    @cached_property
    def position(self) -> BasePosition:
        return self.start.after(self.moves)

    @property
    def is_over(self) -> bool:
        return self.position.outcome() is not None

    def player(self, ply: int) -> int:
        """Return the player who makes the move with that index."""
        return other(self.first) if ply % 2 else self.first

    def player_of(self, side: str) -> int:
        """Return the player on that side, X or O, of a position."""
        return self.first if side == self.start.turn else other(self.first)

    def is_computer(self, player: int) -> bool:
        return player == 2 and bool(self.level)

    @property
    def next_player(self) -> int:
        return self.player(len(self.moves))

    @property
    def winner(self) -> int | None:
        outcome = self.position.outcome()
        return self.player_of(outcome.winner) if outcome and outcome.winner else None

    @property
    def is_sure_draw(self) -> bool:
        """Whether there are still free squares, but nobody can complete a line any more."""
        return not self.is_over and self.position.is_sure_draw

    @property
    def is_computers_turn(self) -> bool:
        return self.is_computer(self.next_player) and not self.is_over

    @property
    def has_begun(self) -> bool:
        """Whether a person has moved."""
        return bool(self.plies(by_computer=False))

    @property
    def is_under_way(self) -> bool:
        """Whether a person has moved and the game is not over."""
        return self.has_begun and not self.is_over

    @property
    def is_exercise(self) -> bool:
        """Whether this is a puzzle or a practice game. Neither of them goes on Games."""
        return self.practice or bool(self.win_in)

    def plies(self, *, by_computer: bool) -> list[int]:
        """Return the indexes of the computer's moves, or of the people's moves."""
        every = range(self.set_up, len(self.moves))
        return [ply for ply in every if self.is_computer(self.player(ply)) == by_computer]

    @property
    def restart_caption(self) -> str:
        """The caption that the New game button has at this point."""
        return PLAY_AGAIN if self.is_over or self.is_sure_draw else Event.NEW_GAME.caption
