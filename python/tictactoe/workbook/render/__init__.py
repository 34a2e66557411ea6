"""Pure functions that say what each sheet shows for a match.

Each sheet has a module here, named in lower case, with a function `render(match, games)`.
"""

from importlib import import_module
from typing import NamedTuple

from tictactoe.match.match_state import Match
from tictactoe.workbook.games.parser import GamesTable
from tictactoe.workbook.layout.pieces import Sheet
from tictactoe.xlsx import CellValue
from tictactoe.xlsx.addresses import Cell

THINKING = "Thinking…"


class Picture(NamedTuple):
    """Everything that has to be written for one sheet."""

    cells: dict[Cell, CellValue]
    state: dict[str, CellValue]
    """Values for State, by key, which give the sheet its colours and its shapes."""
    spoken: str = ""
    """The text for a screen reader."""


def picture(sheet: Sheet, match: Match, games: GamesTable) -> Picture:
    """Render a sheet. Its module is imported only now, which saves time on every click."""
    found: Picture = import_module(f"{__name__}.{sheet.name.lower()}").render(match, games)
    return found
