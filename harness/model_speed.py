"""Makes pyOpenVBA's model of Excel quicker on our workbook."""

from functools import cache

from pyopenvba.apps.excel._dimensions import SheetDimensions
from pyopenvba.apps.excel._model import Names
from pyopenvba.apps.excel._styles import Style
from pyopenvba.interpreter import _runtime

LAST_COLUMN = 600
"""Neither the game nor a test looks further right than this."""


def speed_up():
    # It keeps a record for each column that has a background, and all 16,384 of ours have one.
    load = SheetDimensions._load_column
    SheetDimensions._load_column = lambda sheet, column: load(
        sheet, column | {"max": min(int(column["max"]), LAST_COLUMN)}
    )
    # On opening, it works out the height that each row would take. Our rows have fixed heights.
    SheetDimensions.settle_growth = lambda sheet: None
    # It hashes every part of a format, for each cell.
    Style.__hash__ = lambda style: hash((style.number_format, style.font.size))
    # It parses the same modules for each test.
    _runtime.parse_module = cache(_runtime.parse_module)
    # It sorts all the defined names before it looks one up, though that needs no order.
    get = Names.vba_get

    def get_without_sorting(names, member, arguments=(), *rest):
        if member in ("", "Item") and len(arguments) == 1 and isinstance(arguments[0], str):
            return names.vba_lookup(arguments[0], [])
        return get(names, member, arguments, *rest)

    Names.vba_get = get_without_sorting
