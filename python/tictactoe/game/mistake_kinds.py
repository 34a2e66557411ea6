"""The five kinds of mistake, which Standings counts and the audit teaches."""

from enum import StrEnum

from tictactoe.game.base import BasePosition
from tictactoe.game.engine import engine_of


class Kind(StrEnum):
    """The most basic comes first. They take one move to see, then two, three, four, and more."""

    MISSED_WIN = "missed win"
    MISSED_BLOCK = "missed block"
    MISSED_FORK = "missed fork"
    FORK_ALLOWED = "fork allowed"
    DEEPER = "deeper"


def kind_of(position: BasePosition, square: int) -> Kind:
    """Return the kind of a move that is already known to be a mistake."""
    after = position.play(square)
    if _can_win_within(position, moves=1):
        return Kind.MISSED_WIN
    if _can_win_within(after, moves=1):
        return Kind.MISSED_BLOCK
    if _can_win_within(position, moves=2):
        return Kind.MISSED_FORK
    if _can_win_within(after, moves=2):
        return Kind.FORK_ALLOWED
    return Kind.DEEPER


def _can_win_within(position: BasePosition, moves: int) -> bool:
    engine = engine_of(position)
    squares = () if position.outcome() else position.free
    return any(engine.wins_within(position, square, moves) for square in squares)
