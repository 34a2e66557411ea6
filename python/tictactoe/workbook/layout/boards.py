"""The boards on Play: one for each size, side by side. The columns of all but one are hidden."""

from collections.abc import Iterator
from functools import cache
from math import isqrt
from typing import NamedTuple

from tictactoe.game.grid import Line
from tictactoe.game.rules import RULES
from tictactoe.workbook.addresses import letters
from tictactoe.workbook.layout.palette import FRAME, MARK_FONT, PAINTS, RULE, Paint
from tictactoe.workbook.layout.pieces import Box, Panel, Shape

REGIONS = {rules.first.size: rules.first.regions for rules in RULES.values()}
"""Each size of board, with the squares of the small boards that it is made of, if any."""
RIM, FIELD, GAP, SMALLEST_SQUARE = 30, 474, 6, 26
TILE = PAINTS[Paint.FREE]._replace(font=MARK_FONT, align="center", fit="shrink")
POINTS_PER_PIXEL = 0.58
"""The size of a mark, for the size of its square."""
FRAME_WIDTH = RIM + FIELD + RIM
BOARDS = Box(330, 42, FRAME_WIDTH * len(REGIONS), RIM + FIELD)
LINES = {(0, 1): "LineAcross", (1, 0): "LineDown", (1, 1): "LineFalling", (1, -1): "LineRising"}
"""By the step, down and across, from one square to the next. All lines pass through the last move,
so a game needs at most one of each."""


class Board(NamedTuple):
    size: int

    @property
    def name(self) -> str:
        """The defined name of its columns."""
        return f"Board{self.size}"

    @property
    def frame(self) -> Box:
        place = list(REGIONS).index(self.size)
        return BOARDS._replace(x=BOARDS.x + place * FRAME_WIDTH, width=FRAME_WIDTH)

    @property
    def squares(self) -> list[Box]:
        return [self.square(square) for square in range(self.size**2)]

    def square(self, square: int) -> Box:
        offsets, side = _measures(self.size)
        row, column = divmod(square, self.size)
        return Box(self.frame.x + offsets[column], BOARDS.y + offsets[row], side, side)

    def edges(self, square: int) -> tuple[Box, Box]:
        """Where the square's letter and its number stand."""
        box = self.square(square)
        return box._replace(y=BOARDS.y, height=RIM), box._replace(x=self.frame.x, width=RIM)

    def square_name(self, square: int) -> str:
        return f"lblSquare{square}" if self.size == 3 else f"lblSquare{self.size}_{square}"

    def line_name(self, line: Line) -> str:
        (top, start), (bottom, end) = divmod(line[0], self.size), divmod(line[-1], self.size)
        return LINES[int(bottom > top), (end > start) - (end < start)]

    def captions(self) -> Iterator[tuple[Box, str]]:
        """The letters along the top, and the numbers down the side."""
        for place in range(self.size):
            above, beside = self.edges(place * self.size + place)
            yield above, letters(place + 1).lower()
            yield beside, str(place + 1)

    def panels(self) -> Iterator[Panel]:
        yield Panel(self.frame, FRAME)
        yield from (Panel(box, FRAME, caption) for box, caption in self.captions())
        points = int(self.square(0).width * POINTS_PER_PIXEL)
        tile = TILE._replace(size=points, border=RULE if REGIONS[self.size] else "")
        for square, box in enumerate(self.squares):
            yield Panel(box, tile, name=self.square_name(square))


@cache
def _measures(size: int) -> tuple[list[int], int]:
    """How far from the frame's edge each row or column begins, and a square's side.

    The squares of a small board touch, and the gaps between small boards are wide.
    """
    together, gap = (isqrt(len(REGIONS[size][0])), 2 * GAP) if REGIONS[size] else (1, GAP)
    pitch = (FIELD + gap) // (size // together)
    side = (pitch - gap) // together
    if side < SMALLEST_SQUARE:
        largest = (FIELD + GAP) // (SMALLEST_SQUARE + GAP)
        raise ValueError(f"Play has no room for {size}x{size}. Use {largest}x{largest} at most.")
    return [RIM + i // together * pitch + i % together * side for i in range(size)], side


def cover_name(player: int, region: int) -> str:
    return f"Cover{player}_{region}"


def shapes(hiding_place: Box) -> Iterator[Shape]:
    """The large marks for small boards, and then the lines. The VBA lays each when it is needed."""
    for region in range(max(map(len, REGIONS.values()))):
        for player, paint in ((1, Paint.ONE), (2, Paint.TWO)):
            yield Shape("mark", cover_name(player, region), hiding_place, look=PAINTS[paint])
    for (_, across), name in LINES.items():
        yield Shape("rising" if across < 0 else "falling", name, hiding_place)


ALL_BOARDS = [Board(size) for size in REGIONS]
