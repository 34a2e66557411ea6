"""Ultimate's rules: each move sends the other player to a small board."""

from dataclasses import dataclass
from functools import cache
from typing import Self

from tictactoe.game.base import BasePosition, Outcome, Side
from tictactoe.game.grid import Grid, Line, grid_of

LINES = grid_of(3).lines
"""The eight lines of a small board, and of the large one."""
SQUARES = tuple(
    tuple((board // 3 * 3 + place // 3) * 9 + board % 3 * 3 + place % 3 for place in range(9))
    for board in range(9)
)
"""The squares of each board."""
NAMES = (
    *("top left", "top middle", "top right"),
    *("middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
)
EMPTY, OPEN, FULL = "." * 9, ".", "-"
TAUGHT_MOVES = 6
"""For the first moves of a game, up to this many, the remark says why a board must be played."""


def locate(square: int) -> tuple[int, int]:
    """Return the small board that a square lies in, and the square's place in that board."""
    row, column = divmod(square, 9)
    return row // 3 * 3 + column // 3, row % 3 * 3 + column % 3


def marked(marks: str, place: int, mark: str) -> str:
    """Return a board's marks, with `mark` put in that place."""
    return marks[:place] + mark + marks[place + 1 :]


@cache
def lines_of(marks: str) -> tuple[str, ...]:
    """Return the three marks on each line of a board, such as "X.O"."""
    return tuple(marks[a] + marks[b] + marks[c] for a, b, c in LINES)


@cache
def won_lines(marks: str) -> tuple[Line, ...]:
    """Return the lines of a board, small or large, that one side holds completely."""
    return tuple(
        (a, b, c) for a, b, c in LINES if marks[a] == marks[b] == marks[c] and marks[a] in "XO"
    )


def state(marks: str) -> str:
    """Return "X" or "O" if that side has won the board. Otherwise return OPEN or FULL."""
    if lines := won_lines(marks):
        return marks[lines[0][0]]
    return OPEN if OPEN in marks else FULL


@cache
def winning_places(marks: str, side: str) -> tuple[int, ...]:
    """Return the places where one more mark would win a board, small or large, for that side."""
    places = {
        line[held.index(OPEN)]
        for line, held in zip(LINES, lines_of(marks), strict=True)
        if held.count(side) == 2 and OPEN in held
    }
    return () if won_lines(marks) else tuple(sorted(places))


@dataclass(frozen=True, repr=False)
class UltimatePosition(BasePosition):
    grid: Grid = grid_of(9, 3)  # noqa: RUF009 (a grid is frozen)
    boards: tuple[str, ...] = (EMPTY,) * 9
    """Each small board's marks, such as "X...O...."."""
    large: str = EMPTY
    """The state of each small board: X or O if it is won, - if it is full, a dot if it is open."""
    last: int | None = None
    """The square that was just played."""
    plies: int = 0

    def __repr__(self) -> str:
        return f"<Ultimate {self}, {self.turn} to play in boards {self.playable}>"

    def mark(self, square: int) -> str:
        board, place = locate(square)
        return self.boards[board][place].strip(OPEN)

    @property
    def turn(self) -> Side:
        return "O" if self.plies % 2 else "X"

    @property
    def sent_to(self) -> int | None:
        """The board that must be played in, or None if any open one may be."""
        if self.last is None:
            return None
        _, place = locate(self.last)
        return place if self.large[place] == OPEN else None

    @property
    def playable(self) -> tuple[int, ...]:
        """The boards that may be played in."""
        if won_lines(self.large):
            return ()
        if (board := self.sent_to) is not None:
            return (board,)
        return tuple(board for board in range(9) if self.large[board] == OPEN)

    @property
    def free(self) -> tuple[int, ...]:
        squares: list[int] = []
        for board in self.playable:
            squares += _empty_squares(board, self.boards[board])
        return tuple(sorted(squares))

    def _place(self, square: int) -> Self:
        board, place = locate(square)
        marks = marked(self.boards[board], place, self.turn)
        boards = (*self.boards[:board], marks, *self.boards[board + 1 :])
        large = marked(self.large, board, state(marks))
        return type(self)(self.grid, boards, large, square, self.plies + 1)

    def outcome(self) -> Outcome | None:
        if lines := won_lines(self.large):
            middles = tuple(tuple(SQUARES[board][4] for board in line) for line in lines)
            return Outcome("X" if self.turn == "O" else "O", middles)
        return None if OPEN in self.large else Outcome(None, ())

    @property
    def moves_left(self) -> int:
        if self.outcome():
            return 0
        return sum(marks.count(OPEN) for marks in self.boards if state(marks) == OPEN)

    @property
    def regions(self) -> tuple[Line, ...]:
        return SQUARES

    @property
    def closed(self) -> dict[Line, str]:
        states = zip(SQUARES, self.large, strict=True)
        return {squares: held.strip(FULL) for squares, held in states if held != OPEN}

    @property
    def is_sure_draw(self) -> bool:
        """Whether neither side could make a line, even if it were given every empty square."""
        for side in "XO":
            best_case = (
                state(marks.replace(OPEN, side)) if held == OPEN else held
                for marks, held in zip(self.boards, self.large, strict=True)
            )
            if won_lines("".join(best_case)):
                return False
        return True

    @property
    def remark(self) -> str:
        if self.outcome():
            return ""
        if self.last is None:
            return "Start anywhere. Your square's place in its small board picks the next board."
        if self.sent_to is None:
            _, board = locate(self.last)
            return (
                f"The {NAMES[board]} board is {self._why_closed(board)}, so play in any open board."
            )
        return f"{self._sending(self.last)}." if self.plies <= TAUGHT_MOVES else ""

    def _refusal(self, square: int) -> str:
        if self.last is not None and self.sent_to is not None:
            return f"Not there. {self._sending(self.last)}."
        board, _ = locate(square)
        return f"The {NAMES[board]} board is {self._why_closed(board)}. Play in any open board."

    def _sending(self, square: int) -> str:
        name, where = self.grid.name(square), NAMES[locate(square)[1]]
        return f"{name} is a {where} square, so the next move is in the {where} board"

    def _why_closed(self, board: int) -> str:
        return "full" if self.large[board] == FULL else "won"


@cache
def _empty_squares(board: int, marks: str) -> tuple[int, ...]:
    return tuple(square for square, mark in zip(SQUARES[board], marks, strict=True) if mark == OPEN)
