"""Pure functions that say what each sheet shows for a match.

Each sheet has a module here, named in lower case, with a function `render(match, games)`.
"""

from importlib import import_module
from typing import NamedTuple

from tictactoe.match.actions import NO_GAMES, Games
from tictactoe.match.match_state import Match
from tictactoe.xlsx.addresses import Cell
from tictactoe.xlsx.cell_io import Block, CellValue


class Picture(NamedTuple):
    """Everything that has to be written for one sheet."""

    values: dict[str, CellValue]
    """Values for State, by key, which give the sheet its texts, its colours and its shapes."""
    spoken: str = ""
    """The text for a screen reader."""
    table: tuple[Cell, Block] | None = None
    """What is too large for State, and is written on the sheet: its first cell, and its rows."""


def picture(sheet: str, match: Match, games: Games = NO_GAMES) -> Picture:
    """Render a sheet. Its module is imported only now, which saves time on every click."""
    found: Picture = import_module(f"{__name__}.{sheet.lower()}").render(match, games)
    return found
