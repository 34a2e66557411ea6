"""The boards on Play: one for each size, side by side. The columns of all but one are hidden."""

from collections.abc import Iterator
from typing import NamedTuple

from tictactoe.game.grid import Line, grid_of
from tictactoe.game.rules import RULES
from tictactoe.workbook.layout.palette import FRAME, MARK_FONT, PAINTS, Paint
from tictactoe.workbook.layout.pieces import Box, Panel, Shape

SIZES = sorted({rules.first.size for rules in RULES.values()})
RIM, FIELD, GAP = 30, 474, 6
TILE = PAINTS[Paint.FREE]._replace(font=MARK_FONT, align="center", fit="shrink")
FRAME_WIDTH = RIM + FIELD + RIM
BOARDS = Box(330, 42, FRAME_WIDTH * len(SIZES), RIM + FIELD)


class Board(NamedTuple):
    size: int

    @property
    def name(self) -> str:
        """The defined name of its columns."""
        return f"Board{self.size}"

    @property
    def frame(self) -> Box:
        place = SIZES.index(self.size)
        return BOARDS._replace(x=BOARDS.x + place * FRAME_WIDTH, width=FRAME_WIDTH)

    def square(self, square: int) -> Box:
        pitch = (FIELD + GAP) // self.size
        row, column = divmod(square, self.size)
        x, y = self.frame.x + RIM + column * pitch, BOARDS.y + RIM + row * pitch
        return Box(x, y, pitch - GAP, pitch - GAP)

    @property
    def squares(self) -> list[Box]:
        return [self.square(square) for square in range(self.size**2)]

    def edges(self, square: int) -> tuple[Box, Box]:
        """Where the square's letter and its number stand."""
        box = self.square(square)
        return box._replace(y=BOARDS.y, height=RIM), box._replace(x=self.frame.x, width=RIM)

    def square_name(self, square: int) -> str:
        return f"lblSquare{square}" if self.size == 3 else f"lblSquare{self.size}_{square}"

    def line_name(self, line: Line) -> str:
        return f"Line{self.size}_{line[0]}_{line[-1]}"

    def captions(self) -> Iterator[tuple[Box, str]]:
        """The letters along the top, and the numbers down the side."""
        for square in range(0, self.size**2, self.size + 1):
            yield from zip(self.edges(square), grid_of(self.size).name(square), strict=True)

    def bare_frame(self) -> Iterator[Box]:
        """All but the squares and the captions: LibreOffice misdraws rules that overlap."""
        frame = self.frame
        yield frame._replace(width=RIM, height=RIM)
        for i in range(self.size):
            box, is_last = self.square(i * self.size + i), i == self.size - 1
            yield frame._replace(x=box.right, width=frame.right - box.right if is_last else GAP)
            if box.bottom < frame.bottom:
                height = frame.bottom - box.bottom if is_last else GAP
                yield frame._replace(y=box.bottom, height=height)

    def panels(self) -> Iterator[Panel]:
        yield Panel(self.frame, FRAME)
        yield from (Panel(box, FRAME, caption) for box, caption in self.captions())
        tile = TILE._replace(size=270 // self.size)
        for square, box in enumerate(self.squares):
            yield Panel(box, tile, name=self.square_name(square))

    def lines(self) -> Iterator[Shape]:
        """Each line runs from centre to centre, and a little further."""
        for line in grid_of(self.size).lines:
            first, last = self.square(line[0]), self.square(line[-1])
            half, more = first.width // 2, first.width // 3
            wide, high = abs(last.x - first.x), last.y - first.y
            dx, dy = more * bool(wide), more * bool(high)
            x, y = min(first.x, last.x) + half - dx, first.y + half - dy
            kind = "rising" if last.x < first.x else "falling"
            yield Shape(kind, self.line_name(line), Box(x, y, wide + 2 * dx, high + 2 * dy))


ALL_BOARDS = [Board(size) for size in SIZES]
