"""What Excel, in US English, makes of a value or a formula that is entered in a cell."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from types import SimpleNamespace
from typing import Any

from pyopenvba._a1 import Area
from pyopenvba.apps.excel import _formula_format, _typing
from pyopenvba.exceptions import VBAUnsupportedError
from pyopenvba.formula import ExcelError, FormulaError, _parse, _prefixes, _spell, _structured
from pyopenvba.formula._calc import FormulaSyntaxError, parse
from pyopenvba.formula._calc.cells import CellError
from pyopenvba.formula._calc.evaluator import Context, PendingCellsError, TableShape
from pyopenvba.formula._calc.values import EMPTY, Scalar
from pyopenvba.formula._deep import deep
from pyopenvba.interpreter._values import VBADate

from tictactoe.xlsx import CellValue, formats
from tictactoe.xlsx.calculation.grid import Grid, Place
from tictactoe.xlsx.cell_io import EPOCH
from tictactoe.xlsx.markup import Element, change, find_all, fragment
from tictactoe.xlsx.worksheet import escaped

LONGEST_FORMULA = 8_192
DAYS_TO_1904 = 1_462
OLD_ERRORS = ("#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A")
"""The errors that a cell's XML can hold."""


def entered_value(raw: CellValue, code: str, grid: Grid) -> tuple[Scalar, str | None]:
    """Return the value for a cell with the number format `code`, and its new format if any."""
    given = VBADate((raw - EPOCH) / timedelta(days=1)) if isinstance(raw, datetime) else raw
    try:
        typed = _typing.typed(given, code)
    except VBAUnsupportedError:
        raise NotImplementedError(f"Entering {raw!r} is not supported without Excel.") from None
    value = CellError(typed.value.name) if isinstance(typed.value, ExcelError) else typed.value
    if grid.epoch_1904 and isinstance(value, float):
        is_date = _typing.is_date_format(_typing.typed(given).number_format or "")
        value -= DAYS_TO_1904 if is_date else 0
    if raw == "" or not isinstance(value, str | float | CellError | bool):
        return EMPTY, None
    return value, typed.number_format


def entered_formula(typed: str, grid: Grid, place: Place, is_array: bool = False) -> str:
    """Return a formula as the file holds it. Raise ValueError if Excel would refuse it."""
    try:
        if len(typed) > LONGEST_FORMULA:
            raise FormulaError(f"it has over {LONGEST_FORMULA:,} characters")
        unprefixed = _prefixes.from_file(typed)
        spelled = _spell.spelled(unprefixed, _Names(grid, place), whole=is_array, at=True)
        if any(t.kind == "name" and t.text.endswith("'") for t in _parse.tokenize(spelled[1:])):
            raise FormulaError("a text needs double quotes")
        stored = _prefixes.in_file(_structured.in_file(spelled, grid.tables))[1:]
        deep(lambda: parse(stored))
    except _spell.UnmodelledFormulaError:
        raise NotImplementedError(f"Entering {typed!r} is not supported without Excel.") from None
    except (FormulaError, FormulaSyntaxError) as error:
        advice = "Correct it, or put an apostrophe before it if it is meant as text."
        problem = f"Excel would refuse the formula {typed[:200]!r}: {error}"
        raise ValueError(f"{problem}. {advice}") from None
    return stored


def format_from(formula: str, grid: Grid, place: Place) -> str:
    """Return the number format that a formula gives a General cell: =A1+1 takes that of A1."""

    def sheet_named(name: str) -> SimpleNamespace:
        def style_at(row: int, column: int) -> SimpleNamespace:
            style = grid.book.sheet(name).style_of((row, column))
            return SimpleNamespace(number_format=formats.read(grid.book, style, "number_format"))

        return SimpleNamespace(style_at=style_at)

    # pyOpenVBA asks for one of its own sheets, but uses only this much of it.
    sheet: Any = SimpleNamespace(book=SimpleNamespace(sheet_named=sheet_named))
    context = Context(grid, *place)
    with suppress(PendingCellsError):  # A defined name needs a cell that is stale.
        return deep(lambda: _formula_format._format_of(parse(formula), context, sheet))
    return ""


def put_value(item: Element, value: Scalar) -> None:
    """Replace the value in a cell's XML."""
    item[:] = find_all(item, "f")
    change(item, t=None, vm=None)
    match value:
        case bool():
            kind, text = "b", f"{value:d}"
        case str():
            kind, text = "str", escaped(value)
        case float():
            kind, text = "", repr(value).removesuffix(".0")
        case CellError(code) if code in OLD_ERRORS:
            kind, text = "e", code
        case _:
            return
    stored = fragment("<v/>" if text == text.strip() else '<v xml:space="preserve"/>')
    stored.text = text
    change(item, t=kind).append(stored)


@dataclass
class _Names:
    """Tells `spelled` how the workbook spells its names. Its protocol `Names` has the details."""

    grid: Grid
    place: Place

    def __post_init__(self) -> None:
        self.home = self.place[0]

    def sheet(self, name: str) -> str | None:
        if name not in self.grid.book:
            raise FormulaError(f"there is no sheet {name!r}")
        return self.grid.sheet_key(name)

    def defined(self, name: str, sheet: str) -> str | None:
        spellings = (each for _, each in self.grid.book.names())
        return next((each for each in spellings if each.casefold() == name.casefold()), None)

    def remembered(self, name: str) -> str:
        return name

    def table(self, name: str) -> _structured.TableShape | None:
        return _shape(self.grid.table(name))

    def here(self) -> _structured.TableShape | None:
        return _shape(self.grid.table_at(*self.place))


def _shape(table: TableShape | None) -> _structured.TableShape | None:
    if not table:
        return None
    area = Area(table.top, table.left, table.bottom, table.right, table.sheet)
    return _structured.TableShape(
        table.name, area, bool(table.headers), bool(table.totals), table.columns
    )
