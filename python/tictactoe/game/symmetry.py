"""Turned and mirrored boards are the same problem, so one of the eight stands for them all."""

from functools import lru_cache

from tictactoe.game.grid import Line
from tictactoe.game.position import Position


@lru_cache(1024)
def canonical(position: Position) -> tuple[Position, Line]:
    """The image that stands for the position, and where each square goes in it."""
    squares = position.grid.squares
    xs = [square for square in squares if position.x >> square & 1]
    os = [square for square in squares if position.o >> square & 1]
    x, o, image = min(
        (sum([1 << image[s] for s in xs]), sum([1 << image[s] for s in os]), image)
        for image in position.grid.symmetries
    )
    return type(position)(position.grid, x, o), image
