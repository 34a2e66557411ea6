"""The boards on Play. They stand side by side, and the columns of all but one are hidden."""

from collections.abc import Iterator
from functools import cache
from math import isqrt
from typing import NamedTuple

from tictactoe.game.grid import Line
from tictactoe.game.rules import RULES
from tictactoe.workbook.layout.palette import FRAME, MARK_FONT, RULE, Paint
from tictactoe.workbook.layout.pieces import Box, Panel, Shape
from tictactoe.xlsx.addresses import letters

RIM, FIELD, GAP, SMALLEST_SQUARE = 30, 473, 7, 25
"""In pixels. With these, every board fills the field, and Ultimate lines up with 3x3."""
FRAME_WIDTH = RIM + FIELD + RIM
FIRST_FRAME = Box(356, 42, FRAME_WIDTH, RIM + FIELD)
TILE = Paint.FREE.style._replace(font=MARK_FONT, align="center", fit="shrink")
POINTS_PER_PIXEL = 0.58
"""The font size of a mark, for each pixel of its square's side."""
LINES = {(0, 1): "LineAcross", (1, 0): "LineDown", (1, 1): "LineFalling", (1, -1): "LineRising"}
"""The win line for each direction, as a step down and a step across. All win lines pass through
the last move, so a game needs at most one line in each direction."""


class Board(NamedTuple):
    """How a board is drawn. Rules that are drawn alike, such as 3x3 and Vanishing, share one."""

    size: int
    small_size: int = 1
    """The side of each small board in squares, or 1 if the board is not divided."""

    @property
    def is_divided(self) -> bool:
        return self.small_size > 1

    @property
    def name(self) -> str:
        """The defined name of its columns, such as Board4. Beside Ultimate, 9x9 is Board9Plain."""
        has_twin = any(other.size == self.size and other.is_divided for other in ALL_BOARDS)
        return f"Board{self.size}{'Plain' if has_twin and not self.is_divided else ''}"

    @property
    def frame(self) -> Box:
        return FIRST_FRAME._replace(x=FIRST_FRAME.x + ALL_BOARDS.index(self) * FRAME_WIDTH)

    @property
    def squares(self) -> tuple[Box, ...]:
        return _squares(self)

    def square(self, square: int) -> Box:
        return self.squares[square]

    def coordinates(self, square: int) -> tuple[Box, Box]:
        """Return the boxes on the rim that hold the square's letter and its number."""
        box, frame = self.square(square), self.frame
        return box._replace(y=frame.y, height=RIM), box._replace(x=frame.x, width=RIM)

    def square_name(self, square: int) -> str:
        """Return the square's defined name: lblSquare4 on 3x3, and lblSquare5_4 on 5x5."""
        board = "" if self == Board(3) else f"{self.name.removeprefix('Board')}_"
        return f"lblSquare{board}{square}"

    def line_name(self, line: Line) -> str:
        (top, start), (bottom, end) = divmod(line[0], self.size), divmod(line[-1], self.size)
        return LINES[int(bottom > top), (end > start) - (end < start)]

    def captions(self) -> Iterator[tuple[Box, str]]:
        """Yield the letters along the top and the numbers down the side, each with its box."""
        for index in range(self.size):
            above, beside = self.coordinates(index * self.size + index)
            yield above, letters(index + 1).lower()
            yield beside, str(index + 1)

    def panels(self) -> Iterator[Panel]:
        yield Panel(self.frame, FRAME)
        yield from (Panel(box, FRAME, caption) for box, caption in self.captions())
        points = int(self.square(0).width * POINTS_PER_PIXEL)
        tile = TILE._replace(size=points, border=RULE if self.is_divided else "")
        for square, box in enumerate(self.squares):
            yield Panel(box, tile, name=self.square_name(square))


def board_for(rules: str) -> Board:
    """Return the board on which the rules of that name are played."""
    first = RULES[rules].first
    return Board(first.size, isqrt(len(first.regions[0])) if first.regions else 1)


@cache
def _squares(board: Board) -> tuple[Box, ...]:
    """Lay out the squares in reading order. The squares of a small board have no gaps between."""
    size, small_size = board
    pitch = (FIELD + GAP) // (size // small_size)
    side = (pitch - GAP) // small_size
    if side < SMALLEST_SQUARE:
        largest = (FIELD + GAP) // (SMALLEST_SQUARE + GAP)
        raise ValueError(f"Play has no room for {size}x{size}. Use {largest}x{largest} at most.")
    offsets = [RIM + i // small_size * pitch + i % small_size * side for i in range(size)]
    frame = board.frame
    return tuple(Box(frame.x + x, frame.y + y, side, side) for y in offsets for x in offsets)


def cover_name(player: int, region: int) -> str:
    """Return the name of the large mark that covers a small board which that player has won."""
    return f"Cover{player}_{region}"


def shapes(hiding_place: Box) -> Iterator[Shape]:
    """Yield the large marks and the win lines. The VBA moves each onto the board when needed."""
    most_regions = max(len(rules.first.regions) for rules in RULES.values())
    for region in range(most_regions):
        for player, paint in ((1, Paint.ONE), (2, Paint.TWO)):
            yield Shape("mark", cover_name(player, region), hiding_place, style=paint.style)
    for (_, across), name in LINES.items():
        yield Shape("rising" if across < 0 else "falling", name, hiding_place)


ALL_BOARDS = list(dict.fromkeys(map(board_for, RULES)))
BOARDS = FIRST_FRAME._replace(width=FRAME_WIDTH * len(ALL_BOARDS))
"""The box that holds all the boards."""
