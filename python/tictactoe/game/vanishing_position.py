"""Vanishing's rules. A side's fourth mark removes its oldest, and then lines are checked."""

from dataclasses import dataclass, field, replace
from typing import Self

from tictactoe.game.base import BasePosition, Outcome, Side
from tictactoe.game.grid import Grid, grid_of

MARKS_KEPT = 3
MOST_MOVES = 60
COUNTDOWN = 10
"""The remark counts the last moves before the draw, up to this many."""

Marks = tuple[int, ...]
"""One side's squares, the oldest first."""


def placed(marks: Marks, square: int) -> Marks:
    """Return a side's marks after it has played that square."""
    return (*marks, square)[-MARKS_KEPT:]


@dataclass(frozen=True)
class VanishingPosition(BasePosition):
    grid: Grid = field(default=grid_of(3), repr=False)
    x: Marks = ()
    o: Marks = ()
    moves_made: int = 0

    def mark(self, square: int) -> str:
        return "X" if square in self.x else "O" if square in self.o else ""

    @property
    def turn(self) -> Side:
        return "O" if self.moves_made % 2 else "X"

    @property
    def sides(self) -> tuple[Marks, Marks]:
        """The marks of the side to move, and those of its opponent."""
        return (self.x, self.o) if self.turn == "X" else (self.o, self.x)

    @property
    def moves_left(self) -> int:
        return 0 if self.outcome() else MOST_MOVES - self.moves_made

    @property
    def free(self) -> tuple[int, ...]:
        return tuple(square for square in self.grid.squares if not self.mark(square))

    def _place(self, square: int) -> Self:
        if self.turn == "X":
            return replace(self, x=placed(self.x, square), moves_made=self.moves_made + 1)
        return replace(self, o=placed(self.o, square), moves_made=self.moves_made + 1)

    def outcome(self) -> Outcome | None:
        held = tuple(sorted(self.sides[1]))
        if held in self.grid.lines:
            return Outcome("O" if self.turn == "X" else "X", (held,))
        return None if self.moves_made < MOST_MOVES else Outcome(None, ())

    @property
    def fading(self) -> tuple[int, ...]:
        if self.outcome():
            return ()
        return tuple(marks[0] for marks in self.sides if len(marks) == MARKS_KEPT)

    @property
    def remark(self) -> str:
        if self.outcome():
            return ""
        if self.moves_left <= COUNTDOWN:
            return f"This is move {self.moves_made + 1}. After {MOST_MOVES} it is a draw."
        if self.moves_made in (2 * MARKS_KEPT, 2 * MARKS_KEPT + 1):
            oldest = self.grid.name(self.sides[0][0])
            return f"Each side keeps three marks, so {oldest} vanishes with the next move."
        return ""
