"""A board as a terminal shows it."""

from collections.abc import Sequence
from itertools import product
from math import isqrt
from textwrap import wrap

from rich.text import Text

from tictactoe.game.base import BasePosition
from tictactoe.workbook.layout.games import FREE
from tictactoe.workbook.layout.palette import DEFAULT_THEME, Paint, Theme
from tictactoe.workbook.render.tiles import Tile

WIDTH, HEIGHT = 7, 3
"""The size of a square in characters. In Ultimate's small boards, a square has only one line."""
SHORTER = {"loses in": "lose", "win in": "win", "► ": "►", "≈ ": "≈", " ": ""}
"""Abbreviations, which are applied in this order until a label fits in its square."""


def ruled_board(position: BasePosition, tiles: Sequence[Tile], theme: Theme) -> Text:
    """Draw the board, with lines around each square or, on Ultimate, around each small board."""
    size, name = position.size, position.grid.name
    group_size = isqrt(len(position.regions[0])) if position.regions else 1
    height = 1 if position.regions else HEIGHT
    groups = [range(start, start + group_size) for start in range(0, size, group_size)]

    def rule(left: str, joint: str, right: str) -> str:
        return f"\n   {left}{joint.join('─' * WIDTH * group_size for _ in groups)}{right}"

    board = Text(" " * 4, no_wrap=True)
    board.append(" ".join("".join(name(c)[0].center(WIDTH) for c in group) for group in groups))
    for rows in groups:
        board.append(rule(*"┌┬┐") if rows is groups[0] else rule(*"├┼┤"))
        for row, line in product(rows, range(height)):
            board.append(f"\n{row + 1 if line == height // 2 else '':>2} │")
            for columns in groups:
                for tile in (tiles[row * size + column] for column in columns):
                    board.append(_lines(tile, height)[line].center(WIDTH), _colours(tile, theme))
                board.append("│")
    return board.append(rule(*"└┴┘"))


def small_board(tiles: Sequence[Tile]) -> Text:
    """Draw a board with three characters for each square, and no lines."""
    size, board = isqrt(len(tiles)), Text()
    for square, tile in enumerate(tiles):
        board.append("\n" if square and square % size == 0 else "")
        board.append((tile.text or FREE).center(3), _colours(tile, DEFAULT_THEME))
    return board


def _lines(tile: Tile, height: int) -> list[str]:
    """Return a square's lines. A highlighted mark gets brackets, so it shows without colour."""
    label = f"[{tile.mark}]" if tile.paint in (Paint.ONE_LIT, Paint.TWO_LIT) else tile.text
    for long, short in SHORTER.items():
        if len(wrap(label, WIDTH)) > height:
            label = label.replace(long, short)
    lines = wrap(label, WIDTH)
    return [""] * ((height - len(lines) + 1) // 2) + lines + [""] * height


def _colours(tile: Tile, theme: Theme) -> str:
    style = tile.paint.style
    return f"bold #{style.ink} on #{theme.tile if tile.paint == Paint.FREE else style.fill}"
