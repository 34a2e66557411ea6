"""The rules of 3x3, 4x4 and 5x5: marks stay, and the first to complete a line wins."""

from dataclasses import dataclass
from functools import lru_cache
from math import isqrt
from typing import Self

from tictactoe.game.base import BadBoard, BasePosition, Outcome, Side
from tictactoe.game.grid import LINE_LENGTHS, Line, grid_of


@dataclass(frozen=True, repr=False)
class Position(BasePosition):
    """A position. `x` and `o` hold each side's squares, as bits. X always moves first."""

    x: int = 0
    o: int = 0

    @classmethod
    def empty(cls, size: int = 3, length: int | None = None) -> Self:
        """Return an empty board of that size, on which `length` marks in a row win."""
        grid = grid_of(size, length)
        if not 3 <= grid.length <= size <= 26:
            raise BadBoard("A board is 3 to 26 squares wide, and a line is 3 up to that width.")
        return cls(grid)

    @classmethod
    def parse(cls, text: str, length: int | None = None) -> Self:
        """Read a board such as "XO./.X./...", in either letter case, with or without the slashes.

        Excel's AutoCorrect turns three dots into an ellipsis, so that stands for three squares.
        Give `length` for a board whose size or whose lines are not the usual ones.
        """
        rows = text.strip().upper().replace("\N{HORIZONTAL ELLIPSIS}", "...").split("/")
        marks = "".join(rows)
        size = isqrt(len(marks))
        if stray := sorted(set(marks) - set("XO.")):
            raise BadBoard(f"{stray[0]!r} is not a square. Write X, O, or a dot for a free one.")
        if (size not in LINE_LENGTHS and not length) or size**2 != len(marks):
            *smaller, largest = (str(size**2) for size in LINE_LENGTHS)
            counts = f"{', '.join(smaller)} or {largest}"
            raise BadBoard(f"A board has {counts} squares, not {len(marks)}. Try XO./.X./...")
        if any(len(row) % size for row in rows):
            raise BadBoard(f"Each row between slashes needs {size} squares.")
        x, o = (sum(1 << s for s, mark in enumerate(marks) if mark == side) for side in "XO")
        position = cls(cls.empty(size, length).grid, x, o)
        position._require_reachable()
        return position

    def __repr__(self) -> str:
        is_usual = LINE_LENGTHS.get(self.size) == self.grid.length
        length = "" if is_usual else f", length={self.grid.length}"
        return f"{type(self).__name__}.parse({str(self)!r}{length})"

    def mark(self, square: int) -> str:
        return "X" if self.x >> square & 1 else "O" if self.o >> square & 1 else ""

    @property
    def turn(self) -> Side:
        return "X" if self.x.bit_count() == self.o.bit_count() else "O"

    @property
    def sides(self) -> tuple[int, int]:
        """The squares of the side to move, and those of its opponent."""
        return (self.x, self.o) if self.turn == "X" else (self.o, self.x)

    @property
    def free(self) -> tuple[int, ...]:
        taken = self.x | self.o
        return tuple(square for square in self.grid.squares if not taken >> square & 1)

    def moves_to_here(self) -> tuple[int, ...]:
        """Return one list of moves that leads to this position, which must be unfinished."""
        xs, os = ([s for s in self.grid.squares if self.mark(s) == side] for side in "XO")
        return tuple((os if ply % 2 else xs)[ply // 2] for ply in range(len(xs) + len(os)))

    def lines_of(self, held: int) -> tuple[Line, ...]:
        """Return the lines whose squares are all in `held`."""
        pairs = zip(self.grid.lines, self.grid.masks, strict=True)
        return tuple(line for line, mask in pairs if held & mask == mask)

    def outcome(self) -> Outcome | None:
        if lines := self.lines_of(self.sides[1]):
            return Outcome("O" if self.turn == "X" else "X", lines)
        return Outcome(None, ()) if (self.x | self.o).bit_count() == self.size**2 else None

    def can_be_won(self) -> bool:
        """Return whether either side has an open line, and enough moves left to complete it."""
        (own, other), free = self.sides, len(self.free)
        return any(
            not line & blocked and (line & ~held).bit_count() <= moves
            for held, blocked, moves in ((own, other, (free + 1) // 2), (other, own, free // 2))
            for line in self.grid.masks
        )

    @property
    def is_sure_draw(self) -> bool:
        return not self.can_be_won()

    def _place(self, square: int) -> Self:
        if self.turn == "X":
            return type(self)(self.grid, self.x | 1 << square, self.o)
        return type(self)(self.grid, self.x, self.o | 1 << square)

    def _require_reachable(self) -> None:
        """Raise BadBoard if no game can lead to this position."""
        xs, os = self.x.bit_count(), self.o.bit_count()
        if os == xs + 1 or (os == xs and self.lines_of(self.x) and not self.lines_of(self.o)):
            raise BadBoard("O seems to have moved first. X always does, so swap the letters.")
        if xs - os not in (0, 1):
            counts = f"{'X' if xs > os else 'O'} has too many marks: X has {xs} and O has {os}."
            raise BadBoard(f"{counts} X must have as many as O, or one more.")
        to_move, just_moved = self.sides
        won = [set(line) for line in self.lines_of(just_moved)]
        if self.lines_of(to_move) or (won and not set.intersection(*won)):
            raise BadBoard("Play went on after a line was complete. Take the later marks off.")


@lru_cache(1024)
def canonical(position: Position) -> tuple[Position, Line]:
    """Return one standard form for the position's eight rotations and reflections.

    They are all the same problem, so a search needs to solve only one. The second result says
    where each square goes in the standard form.
    """
    squares = position.grid.squares
    xs = [square for square in squares if position.x >> square & 1]
    os = [square for square in squares if position.o >> square & 1]
    x, o, image = min(
        (sum([1 << image[s] for s in xs]), sum([1 << image[s] for s in os]), image)
        for image in position.grid.symmetries
    )
    return type(position)(position.grid, x, o), image
