"""How many positions the two searches of minimax.py look at."""

from functools import cache

from tictactoe.game.base import BasePosition
from tictactoe.game.minimax import minimax
from tictactoe.game.position import Position
from tictactoe.game.symmetry import canonical

COUNTED = 7
"""Beyond 3x3, the searches are counted only with up to this many free squares."""


def visited(position: BasePosition) -> tuple[int, ...]:
    """Those of plain minimax and of alpha-beta, or nothing if they are too many."""
    if not isinstance(position, Position):
        return ()
    if position.size > 3 and len(position.free) > COUNTED and not position.outcome():
        return ()
    return _size(canonical(position)[0]), minimax(position, prune=True).visited


@cache
def _size(position: Position) -> int:
    """Plain minimax looks at the whole tree, and like positions have trees of one size."""
    below = () if position.outcome() else position.free
    return 1 + sum(_size(canonical(position.play(square))[0]) for square in below)
