"""Everything that is remembered between two events."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import NamedTuple

from tictactoe.game.review import Lead, Mistake
from tictactoe.match import ladder, names
from tictactoe.match.event import Event
from tictactoe.match.game_state import Game
from tictactoe.match.records import Record, Score
from tictactoe.match.settings import PUZZLE, STARTERS, Settings
from tictactoe.match.standings import Tally
from tictactoe.match.tree import Tree

YOUR_MOVE = "Choose a square to play."


class Label(NamedTuple):
    """The value of one move, as Values shows it on the square."""

    square: int
    words: str
    result: str
    score: float = 0.0


class Cursor(NamedTuple):
    """The current record on Games."""

    number: int | None = None
    row: int = 0
    """The row tells records apart when their # is missing or repeated."""
    step: int = 0
    """How many moves Replay is showing. At 0 it shows the final board."""


class Review(NamedTuple):
    """A game that the player is stepping through."""

    game: Game
    """The game's level is always "", so that the computer does not move in it."""
    title: str
    names: tuple[str, ...]
    """The names of its player 1 and its player 2."""
    step: int = 0
    """How many of the game's moves are on the board."""
    mistakes: tuple[Mistake, ...] = ()
    status: str = ""
    """What Status shows during the review."""
    level: str = ""
    """The level that Play from here plays against, or "" for two players."""
    leads: tuple[Lead, ...] = ()
    result: str = ""
    """How the game ended, and when."""

    @property
    def mistake(self) -> Mistake | None:
        """The last move on the board, if that move is a mistake."""
        return next((mistake for mistake in self.mistakes if mistake.ply == self.step), None)


class Question(StrEnum):
    """What a message box is asking."""

    QUIT = auto()
    DELETE = auto()
    CLEAR = auto()
    OWN_GAMES = auto()


class Rival(NamedTuple):
    """Player 1's opponent."""

    name: str
    level: str


@dataclass(frozen=True)
class Match:
    settings: Settings = field(default_factory=Settings)
    game: Game = field(default_factory=Game)
    set_aside: Game | None = None
    """The game that New game or Play from here has replaced. Undo brings it back."""
    last_first: int = 2
    """The player who started the last game in which a person moved."""
    status: str = YOUR_MOVE
    switches: tuple[str, ...] = (Event.POP_UPS.name,)
    """The names of the switches that are on."""
    labels: tuple[Label, ...] = ()
    """The labels that Values shows, once they have been worked out."""
    hint: int | None = None
    tally: Tally = field(default_factory=Tally)
    score: Score = field(default_factory=Score)
    to_try: str = ""
    """Player 1's next goal on the ladder, such as "Classic on 4x4"."""
    solved: int = 0
    """How many puzzles have been solved without help."""
    players: tuple[str, ...] = ()
    """The pupils' players, which the Level box lists after the levels."""
    tree_path: tuple[int, ...] = ()
    """The moves that have been explored on Tree, from the position where it opened."""
    tree: Tree | None = None
    review: Review | None = None
    recent_puzzles: tuple[str, ...] = ()
    cursor: Cursor = field(default_factory=Cursor)
    question: Question | None = None
    asked: tuple[int, ...] = ()
    """The players who have been asked whether the games under their default name are theirs."""
    waiting: tuple[Record, ...] = ()
    """Finished games that are not on the Games sheet yet."""
    renaming: tuple[str, ...] = ()
    """A player's old name and new name, until they have been changed on Games."""
    is_interrupted: bool = False
    """Whether Python was about to change Games when it stored this match, and got no further."""

    def is_on(self, switch: Event) -> bool:
        if switch is Event.PUZZLES:  # The Opponent box can start a puzzle too.
            return bool(self.game.win_in)
        return switch.name in self.switches

    def switched(self, switch: Event) -> "Match":
        """Return the match with that switch turned on if it is off, and off if it is on."""
        return replace(self, switches=tuple(sorted({*self.switches} ^ {switch.name})))

    def name(self, player: int) -> str:
        """Return the player's name in the current game."""
        return names.COMPUTER if self.game.is_computer(player) else self.settings.name(player)

    def name_shown(self, player: int) -> str:
        """Return the player's name in the game on the board, which may be a review of others."""
        return self.review.names[player - 1] if self.review else self.name(player)

    def mark(self, player: int) -> str:
        """Return the player's mark in the game on the board."""
        return (self.whole_game.marks or (self.settings.mark1, self.settings.mark2))[player - 1]

    @property
    def rival(self) -> Rival:
        """The opponent in the settings. The score on Play is against this opponent."""
        if self.settings.two_players:
            return Rival(self.settings.name(2), "")
        return Rival(names.COMPUTER, self.settings.level)

    @property
    def whole_game(self) -> Game:
        """The game under review, with all its moves, or else the current game."""
        return self.review.game if self.review else self.game

    @property
    def shown(self) -> Game:
        """The game on the board: the review up to its step, or else the current game."""
        if not self.review:
            return self.game
        return replace(self.review.game, moves=self.review.game.moves[: self.review.step])

    @property
    def shown_status(self) -> str:
        return self.review.status if self.review else self.status

    @property
    def next_rung(self) -> ladder.Rung | None:
        """The game that Next level starts, or None if the current game has passed no level."""
        return ladder.rung_after(self.game, self.to_try)

    @property
    def next_game(self) -> str:
        """The notice of the choices that wait, such as "Next game: 4x4", or "" if none do."""
        settings, game = self.settings, self.game
        choices = [settings.size] if settings.size != game.rules else []
        if settings.mode != game.mode:
            choices.append(settings.mode)
        if settings.mode == names.COMPUTER and (game.win_in or settings.level != game.level):
            choices.append(settings.level)
        if settings.mode != PUZZLE and game.starter not in ("", settings.starter):
            choices.append(self._next_starter())
        return f"Next game: {', '.join(choices)}" if choices else ""

    def _next_starter(self) -> str:
        starter = self.settings.starter
        if starter not in STARTERS:
            return f"{starter} starter"
        name = self.settings.name(1) if STARTERS[starter] == 1 else self.rival.name
        return f"{names.short(name)} starts"

    def pop_up(self, text: str) -> str:
        """Return the text for a message box that only repeats Status, or "" if those are off."""
        return text if self.is_on(Event.POP_UPS) else ""

    def with_status(self, *sentences: str) -> "Match":
        """Return the match with those sentences in Status. Empty ones are left out."""
        status = " ".join(filter(None, sentences))
        if self.review:
            return replace(self, review=self.review._replace(status=status))
        return replace(self, status=status)

    def with_game(self, game: Game, *sentences: str) -> "Match":
        """Put that game on the board, and forget the hint, values, tree and review."""
        cleared = replace(self, labels=(), hint=None, tree_path=(), tree=None, review=None)
        return replace(cleared, game=game).with_status(*sentences)

    def with_help(self) -> "Match":
        """Mark the current game as helped, unless it is already over."""
        return self if self.game.is_over else replace(self, game=replace(self.game, helped=True))
