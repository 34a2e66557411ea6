"""The part of the impl of xlwings' Range that concerns how cells look, and the impl of Font."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from itertools import product
from typing import TYPE_CHECKING, Any

from tictactoe.xlsx import formats
from tictactoe.xlsx.addresses import LAST_COLUMN, LAST_ROW, Cell, address, overlap
from tictactoe.xlsx.engine.calculated_document import CalculatedDocument
from tictactoe.xlsx.engine.file_values import to_rgb
from tictactoe.xlsx.engine.impls import Impl, RangeImpl, unsupported
from tictactoe.xlsx.markup import TRUE, element
from tictactoe.xlsx.worksheet import PIXELS_PER_CHARACTER, Worksheet

if TYPE_CHECKING:
    from tictactoe.xlsx.engine.file_sheet import FileSheetImpl

MOST_CELLS = 5_000_000
"""The largest range that is read or written at once. A whole column has about a million cells."""
WIDEST_COLUMN, TALLEST_ROW = 255, 409
PADDING = 5
"""The pixels by which a column is wider than the characters that it holds."""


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
    SETTABLE = (*RangeImpl.SETTABLE, "color", "number_format", "wrap_text", "column_width")
    SETTABLE += ("row_height", "row_hidden", "column_hidden")
    sheet: FileSheetImpl
    color, number_format, wrap_text = map(_setting, ("color", "number_format", "wrap_text"))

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

    def clear_formats(self) -> None:
        self.unmerge()
        formats.restyle(self._page_to_change(), self.first, self.last, lambda _: 0)

    @property
    def column_width(self) -> Any:
        return shared(map(self._width, self.columns))

    @column_width.setter
    def column_width(self, width: float) -> None:
        if not 1 <= width <= WIDEST_COLUMN:
            unsupported(f"A column's width that is not from 1 to {WIDEST_COLUMN}")
        stored = (round(width * PIXELS_PER_CHARACTER) + PADDING) / PIXELS_PER_CHARACTER
        self._page_to_change().set_columns(self.column, self.last[1], width=stored, customWidth=1)

    def _width(self, column: int) -> float:
        settings = self.sheet.page.column(column)
        usual = self.sheet.page.settings("sheetFormatPr").get("defaultColWidth", 9.14)
        pixels = round(float(settings.get("width", usual)) * PIXELS_PER_CHARACTER) - PADDING
        return 0.0 if settings.get("hidden") in TRUE else round(pixels / PIXELS_PER_CHARACTER, 2)

    @property
    def row_height(self) -> Any:
        rows = list(map(self.sheet.page.row, self._sample_rows()))
        if not all(row.get("customHeight") in TRUE for row in rows):
            unsupported("The height of a row that fits itself to its text")
        return shared(0.0 if row.get("hidden") in TRUE else float(row.attrib["ht"]) for row in rows)

    @row_height.setter
    def row_height(self, height: float) -> None:
        if not 1 <= height <= TALLEST_ROW:
            unsupported(f"A row's height that is not from 1 to {TALLEST_ROW}")
        self._set_rows(ht=height, customHeight=1)

    @property
    def row_hidden(self) -> Any:
        return shared(self.sheet.page.row(n).get("hidden") in TRUE for n in self._sample_rows())

    @row_hidden.setter
    def row_hidden(self, is_hidden: bool) -> None:
        self._set_rows(hidden=bool(is_hidden))

    @property
    def column_hidden(self) -> Any:
        return shared(self.sheet.page.column(n).get("hidden") in TRUE for n in self.columns)

    @column_hidden.setter
    def column_hidden(self, is_hidden: bool) -> None:
        self._page_to_change().set_columns(self.column, self.last[1], hidden=bool(is_hidden))

    @property
    def merge_area(self) -> RangeImpl:
        cell, merges = (self.first, self.first), self.sheet.page.merges()
        return self.sheet.between(*next((each for each in merges if overlap(each, cell)), cell))

    def merge(self, across: bool) -> None:
        """Merge the cells, or those of each row. Excel's rules for losing values are left out."""
        rows = [((row, self.column), (row, self.last[1])) for row in self.rows if across]
        areas = rows or [(self.first, self.last)]
        filled = self.document.filled(self.sheet.name, self.first, self.last)
        in_table = self.document.grid.table_at(self.sheet.name, *self.first)
        if in_table or set(filled) - {first for first, _ in areas}:
            unsupported("Merging cells in a Table, or with a value in any but the first cell,")
        self._replace_merges([(first, last) for first, last in areas if first != last])

    def unmerge(self) -> None:
        self._replace_merges([])

    def _replace_merges(self, new: list[tuple[Cell, Cell]]) -> None:
        page = self._page_to_change()
        kept = [each for each in page.merges() if not overlap(each, (self.first, self.last))]
        page.put_list("mergeCells", [element("mergeCell", ref=address(*m)) for m in kept + new])

    def _sample_rows(self) -> set[int]:
        """Return the rows that the file lists. The others all look alike, so 0 stands for them."""
        return {row if row in self.sheet.page.rows else 0 for row in self.rows}

    def _set_rows(self, **values: object) -> None:
        if self.shape[0] == LAST_ROW:
            unsupported("Changing every row of a sheet")
        page = self._page_to_change()
        for row in self.rows:
            page.set_row(row, **values)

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
