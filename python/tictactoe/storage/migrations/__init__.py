"""How each released format differs from the next one. Format 3 has the file `format3.py`.

To release a new format, raise FORMAT, add the file for the format that it replaces, and save a
workbook in tests/storage. These files describe released workbooks, so they never follow the layout.
"""

from collections.abc import Callable, Mapping
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from tictactoe.workbook.layout import FORMAT
from tictactoe.xlsx import CellValue
from tictactoe.xlsx.cell_io import WorkbookError


class SavedState(NamedTuple):
    """The State sheet of an older format. A migration changes it in place."""

    values: dict[str, CellValue]
    column_c: list[str]
    """Up to format 4, this column holds the games that are waiting for Games."""


class Migration(NamedTuple):
    """What an upgrade needs to know about a format. Names have spaces between them."""

    convert_state: Callable[[SavedState], None] = lambda state: None
    """Turns its State into that of the next format."""
    retired: str = ""
    """Its shapes, defined names and VBA modules that the next format lacks. * and ? are wild."""
    new_modules: str = ""
    """The VBA modules that the next format adds. A player's module may have such a name."""
    columns: int = 0
    """How many columns its Games sheet has. From format 5, the file says so itself."""
    widths: Mapping[str, int] = {}
    font_sizes: tuple[int, ...] = ()
    """The column widths, in pixels, and the font sizes on Games, if the next format has others."""
    standings_texts: str = ""
    standings_table: str = ""
    """The cells that the game wrote on its Standings sheet, if that sheet was not protected."""


def since(format: int) -> list[Migration]:
    """Return the migrations that lead from that format to today's."""
    return [_from_format(number) for number in range(format, FORMAT)]


def _from_format(number: int) -> Migration:
    if not find_spec(module := f"{__name__}.format{number}"):
        raise WorkbookError(
            f"FORMAT is {FORMAT}, but nothing upgrades a workbook of format {number}. Add the file "
            f"storage/migrations/format{number}.py, which sets MIGRATION to a Migration()."
        )
    migration: Migration = import_module(module).MIGRATION
    return migration
