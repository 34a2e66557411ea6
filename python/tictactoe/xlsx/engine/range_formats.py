"""The part of the impl of xlwings' Range that concerns how cells look, and the impl of Font."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from itertools import product
from typing import TYPE_CHECKING, Any

from tictactoe.xlsx import formats
from tictactoe.xlsx.addresses import LAST_COLUMN, LAST_ROW
from tictactoe.xlsx.engine.calculated_document import CalculatedDocument
from tictactoe.xlsx.engine.file_values import to_rgb
from tictactoe.xlsx.engine.impls import Impl, RangeImpl, unsupported
from tictactoe.xlsx.worksheet import Worksheet

if TYPE_CHECKING:
    from tictactoe.xlsx.engine.file_sheet import FileSheetImpl

MOST_CELLS = 5_000_000
"""The largest range that is read or written at once. A whole column has about a million cells."""


def _setting(name: str) -> property:
    """Return a property for one setting of the cell formats in a range."""
    return property(
        lambda impl: impl.read_format(name), lambda impl, value: impl.change_format(name, value)
    )


class FontImpl(Impl):
    LABEL = "Font"
    SETTABLE = ("bold", "italic", "size", "color")
    bold, italic, size, color = (_setting(f"font.{name}") for name in SETTABLE)


class FormattedRangeImpl(RangeImpl):
    SETTABLE = (*RangeImpl.SETTABLE, "color", "number_format")
    sheet: FileSheetImpl
    color, number_format = map(_setting, ("color", "number_format"))

    @property
    def document(self) -> CalculatedDocument:
        return self.sheet.book.document

    @property
    def rows(self) -> range:
        return range(self.first[0], self.last[0] + 1)

    @property
    def columns(self) -> range:
        return range(self.first[1], self.last[1] + 1)

    def __len__(self) -> int:
        return self.shape[0] * self.shape[1]

    def check_size(self) -> None:
        if len(self) > MOST_CELLS:
            raise ValueError(f"{self.address} has over {MOST_CELLS:,} cells. Use a smaller range.")

    @property
    def font(self) -> FontImpl:
        return FontImpl(read_format=self.read_format, change_format=self.change_format)

    def read_format(self, setting: str) -> Any:
        self.check_size()
        styles = set(map(self.sheet.page.style_of, product(self._sample_rows(), self.columns)))
        values = {formats.read(self.document.book, style, setting) for style in styles}
        if len(values) > 1 and setting.endswith("color"):
            unsupported(f"Range.{setting} of cells that differ in colour")
        return shared(values)

    def change_format(self, setting: str, value: Any) -> None:
        value = to_rgb(value) if setting.endswith("color") else value
        new_style = partial(formats.changed, self.document.book, setting=setting, value=value)
        formats.restyle(self._page_to_change(), self.first, self.last, new_style)

    def _sample_rows(self) -> set[int]:
        """Return the rows that the file lists. The others all look alike, so 0 stands for them."""
        return {row if row in self.sheet.page.rows else 0 for row in self.rows}

    def _page_to_change(self) -> Worksheet:
        if self.shape[0] < LAST_ROW and self.shape[1] < LAST_COLUMN:
            self.check_size()
        if self.document.is_protected(self.sheet.name):
            raise PermissionError(f"{self.sheet.name} is protected")
        self.document.calculator.changed()  # SUBTOTAL, for one, leaves out hidden rows.
        return self.sheet.page


def shared(values: Iterable[Any]) -> Any:
    """Return the value that all cells have. As in Excel, it is None if they differ."""
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None
