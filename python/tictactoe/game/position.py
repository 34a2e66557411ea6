"""The rules: whose turn it is, which moves are legal, and when the game is over."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import isqrt
from typing import Literal, NamedTuple

from tictactoe.game.grid import LINE_LENGTHS, Grid, Line, grid_of

Side = Literal["X", "O"]
SIDES: tuple[Side, ...] = ("X", "O")


class BadBoard(ValueError):
    """A board that is miswritten or cannot arise in a game."""


class IllegalMove(ValueError):
    """A move to a square that is taken or does not exist."""


class GameOver(IllegalMove):
    """A move made, or asked for, after the end."""


class Outcome(NamedTuple):
    winner: Side | None
    lines: tuple[Line, ...]


@dataclass(frozen=True, repr=False)
class Position:
    """The squares that X and O hold, as bits. X is whoever moved first."""

    grid: Grid
    x: int = 0
    o: int = 0

    @classmethod
    def empty(cls, size: int = 3, length: int | None = None) -> "Position":
        grid = grid_of(size, length)
        if not 3 <= grid.length <= size <= 26:
            raise BadBoard("A board is 3 to 26 squares wide, and a line is 3 up to that width.")
        return cls(grid)

    @classmethod
    def parse(cls, text: str) -> "Position":
        """Read a board such as "XO./.X./...". The slashes and the letter case are free."""
        rows = text.strip().upper().split("/")
        marks = "".join(rows)
        size = isqrt(len(marks))
        if stray := sorted(set(marks) - set("XO.")):
            raise BadBoard(f"{stray[0]!r} is not a square. Write X, O, or a dot for a free one.")
        if size not in LINE_LENGTHS or size**2 != len(marks):
            *smaller, largest = (str(size**2) for size in LINE_LENGTHS)
            counts = f"{', '.join(smaller)} or {largest}"
            raise BadBoard(f"A board has {counts} squares, not {len(marks)}. Try XO./.X./...")
        if any(len(row) % size for row in rows):
            raise BadBoard(f"Each row between slashes needs {size} squares.")
        x, o = (sum(1 << s for s, mark in enumerate(marks) if mark == side) for side in "XO")
        position = cls(grid_of(size), x, o)
        position._require_reachable()
        return position

    def __str__(self) -> str:
        return "/".join("".join(side or "." for side in row) for row in self.rows)

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r})"

    def __getitem__(self, square: int) -> str:
        """The side that holds the square, or "" if it is free."""
        if square not in self.grid.squares:
            raise IndexError(square)
        return "X" if self.x >> square & 1 else "O" if self.o >> square & 1 else ""

    @property
    def size(self) -> int:
        return self.grid.size

    @property
    def rows(self) -> list[list[str]]:
        sides = [self[square] for square in self.grid.squares]
        return [sides[start : start + self.size] for start in self.grid.squares[:: self.size]]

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

    def lines_of(self, held: int) -> tuple[Line, ...]:
        """The lines that lie wholly in those squares."""
        pairs = zip(self.grid.lines, self.grid.masks, strict=True)
        return tuple(line for line, mask in pairs if held & mask == mask)

    def outcome(self) -> Outcome | None:
        """How the game ended, or None if it has not."""
        if lines := self.lines_of(self.sides[1]):
            return Outcome("O" if self.turn == "X" else "X", lines)
        return None if self.free else Outcome(None, ())

    def can_be_won(self) -> bool:
        """Whether either side has an open line, and enough moves left to complete it."""
        (own, other), free = self.sides, len(self.free)
        return any(
            not line & blocked and (line & ~held).bit_count() <= moves
            for held, blocked, moves in ((own, other, (free + 1) // 2), (other, own, free // 2))
            for line in self.grid.masks
        )

    def require_open(self) -> None:
        if outcome := self.outcome():
            result = f"{outcome.winner} has won" if outcome.winner else "it is a draw"
            raise GameOver(f"The game is over: {result}. Start from an unfinished board.")

    def play(self, square: int) -> "Position":
        self.require_open()
        if not isinstance(square, int) or square not in self.grid.squares:
            raise IllegalMove(f"There is no square {square!r}. Use 0 to {self.grid.squares[-1]}.")
        if self[square]:
            raise IllegalMove(f"{self.grid.name(square)} is taken. Pick a free square.")
        if self.turn == "X":
            return Position(self.grid, self.x | 1 << square, self.o)
        return Position(self.grid, self.x, self.o | 1 << square)

    def after(self, moves: Iterable[int]) -> "Position":
        position = self
        for square in moves:
            position = position.play(square)
        return position

    def _require_reachable(self) -> None:
        xs, os = self.x.bit_count(), self.o.bit_count()
        if os == xs + 1 or (os == xs and self.lines_of(self.x) and not self.lines_of(self.o)):
            raise BadBoard("O seems to have moved first. X always does, so swap the letters.")
        if xs - os not in (0, 1):
            raise BadBoard(f"X has {xs} marks and O has {os}. X must have as many, or one more.")
        mover, waiter = self.sides
        won = [set(line) for line in self.lines_of(waiter)]
        if self.lines_of(mover) or (won and not set.intersection(*won)):
            raise BadBoard("Play went on after a line was complete. Take the later marks off.")
