"""Looking back over a lost game."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from tictactoe.game.levels import hint
from tictactoe.game.position import Position
from tictactoe.game.verdicts import best, can_achieve


class Mistake(NamedTuple):
    ply: int
    played: int
    better: int
    missed: str
    """What the better move would have led to: "win" or "draw"."""


def losing_move(start: Position, moves: Sequence[int]) -> Mistake | None:
    """The loser's last move that had a better alternative than losing, in a game that was won."""
    for ply in range(len(moves) - 2, -1, -2):
        before = start.after(moves[:ply])
        if can_achieve(before, 0):
            better = hint(before, Random(0)).square
            return Mistake(ply + 1, moves[ply], better, best(before)[0].result)
    return None
