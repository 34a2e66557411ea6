"""Everything that can happen to a match."""

from dataclasses import dataclass
from typing import Literal

from tictactoe.match.records import Rows


@dataclass(frozen=True)
class Look:
    """A control was picked, or a name typed. Every action takes those in, so this does no more."""


@dataclass(frozen=True)
class Click:
    square: int | None
    """None for the board's frame."""


@dataclass(frozen=True)
class Select:
    row: int
    """The row of Games whose number was clicked."""


@dataclass(frozen=True)
class Explore:
    """A board on Tree was clicked."""

    is_reply: bool
    place: int
    """In its row, from 0."""


@dataclass(frozen=True)
class Press:
    button: str
    answer: Literal["yes", "no"] | None = None
    """A button that asks a question is pressed again, with the answer."""
    row: int = 0
    """The row of Games that the player has selected since the last action, if any."""


@dataclass(frozen=True)
class GamesRead:
    """Games has been read, after any change that the last step asked for."""

    rows: Rows | None
    """None if the sheet could not be read."""
    appended: tuple[int, ...] = ()
    """The rows in which waiting games now stand."""
    problem: str = ""


Action = Look | Click | Select | Explore | Press | GamesRead
