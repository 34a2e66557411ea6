"""The conversions between Python values and cells that xlwings leaves to its engine."""

import math
import re
import sys
from collections.abc import Callable
from datetime import date, datetime, time
from decimal import Decimal
from numbers import Real
from typing import Any

from tictactoe.xlsx.cell_io import Block, CellValue
from tictactoe.xlsx.cell_values import ErrorValue
from tictactoe.xlsx.engine.impls import Impl
from tictactoe.xlsx.fills import Rgb

LONGEST_TEXT = 32_767
FIRST_YEAR = 1900


class EngineImpl(Impl):
    """xlwings calls these two methods, by these names, at the ends of its converters."""

    LABEL = "Engine"
    name, type = "headless", "desktop"

    def prepare_xl_data_element(self, value: object, options: object) -> CellValue:
        return to_cell(value)

    def clean_value_data(
        self,
        rows: Block,
        make_date: Callable[..., object],
        empty: object,
        make_number: Callable[[float], object] | None,
        err_to_str: bool,
    ) -> list[list[object]]:
        """Apply the options `dates`, `empty`, `numbers` and `err_to_str` to what was read."""

        def cleaned(value: CellValue) -> object:
            if isinstance(value, ErrorValue):
                return str(value) if err_to_str else None
            if isinstance(value, datetime):
                fields = ("year", "month", "day", "hour", "minute", "second", "microsecond")
                return make_date(**{field: getattr(value, field) for field in fields}, tzinfo=None)
            if isinstance(value, float) and make_number:
                return make_number(value)
            return empty if value in (None, "") else value

        return [[cleaned(value) for value in row] for row in rows]


def to_cell(value: Any) -> CellValue:
    """Convert a Python, NumPy or pandas value to a cell's. None and NaN make the cell empty."""
    pandas = sys.modules.get("pandas")
    if value is None or (pandas and pandas.isna(value) is True):
        return ""
    if hasattr(value, "dtype"):  # NumPy's dates convert to datetime only from microseconds.
        is_date = value.dtype.kind == "M"
        return to_cell((value.astype("datetime64[us]") if is_date else value).item())
    if isinstance(value, bool):
        return value
    if isinstance(value, str):
        if len(value) > LONGEST_TEXT:
            raise ValueError(f"A cell holds at most {LONGEST_TEXT:,} characters.")
        return value
    if isinstance(value, date):
        if value.year < FIRST_YEAR:
            raise ValueError(f"A cell cannot hold {value}: Excel's dates start in {FIRST_YEAR}.")
        return datetime.combine(value, value.time() if isinstance(value, datetime) else time())
    if isinstance(value, Real | Decimal):
        if math.isinf(value):
            raise ValueError(f"A cell cannot hold {value}.")
        return "" if math.isnan(value) else float(value)
    raise TypeError(f"A cell cannot hold a {type(value).__name__}. Use a text, a number or a date.")


def to_rgb(colour: Any) -> Rgb | None:
    """Convert any form of colour that `Range.color` takes. None stands for no colour."""
    match colour:
        case None:
            return None
        case str() if re.fullmatch("#?[0-9A-Fa-f]{6}", colour):
            return tuple(bytes.fromhex(colour.removeprefix("#")))
        case int() if 0 <= colour <= 0xFFFFFF:
            return tuple(colour.to_bytes(3, "little"))  # Excel has red in the lowest byte.
        case (red, green, blue) if all(level in range(256) for level in (red, green, blue)):
            return int(red), int(green), int(blue)
    raise ValueError(f'{colour!r} is not a colour. Use a form like (255, 0, 0) or "#FF0000".')
