"""What each move is worth, in any game."""

from tictactoe.game.base import BasePosition
from tictactoe.game.engine import engine_of, values
from tictactoe.game.values import Value


def analyse(position: BasePosition) -> dict[int, Value]:
    """The value of every free square, for the side to move: a Verdict, or else an Estimate."""
    position.require_open()
    return dict(values(engine_of(position), position))
