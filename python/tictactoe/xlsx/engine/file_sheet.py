"""The impl of xlwings' Sheet, for a workbook file."""

from __future__ import annotations

import re
from collections.abc import Sequence
from numbers import Real
from typing import TYPE_CHECKING, Any, NoReturn

from tictactoe.xlsx import formula_places
from tictactoe.xlsx.addresses import LAST_COLUMN, LAST_ROW, Cell, corners_of
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.engine.file_names import NamesImpl, split_sheet
from tictactoe.xlsx.engine.file_range import FileRangeImpl
from tictactoe.xlsx.engine.impls import RangeImpl, SheetImpl, unsupported
from tictactoe.xlsx.markup import TRUE, Element, change, fragment
from tictactoe.xlsx.worksheet import Worksheet, by_column

if TYPE_CHECKING:
    from tictactoe.xlsx.engine.file_engine import FileBookImpl


def check_sheet_name(book: Book, name: str) -> None:
    if name in book or not re.fullmatch(r"(?!'|history$)[^][:\\/?*]{1,31}(?<!')", name.lower()):
        rule = "It must be new, and have from 1 to 31 characters, without any of []:\\/?*"
        raise ValueError(f"Excel does not allow the sheet name {name!r}. {rule}")


class FileSheetImpl(SheetImpl):
    SETTABLE = ("name", "visible", "show_gridlines")
    book: FileBookImpl
    tab: Element
    """The sheet's entry in the workbook's list of sheets."""

    @property
    def page(self) -> Worksheet:
        self.book.document.grid.rows(self.name)  # This reports a damaged sheet.
        return self.book.document.book.sheet(self.name)

    @property
    def name(self) -> str:
        if self.tab.getparent() is None:
            raise ValueError(f"The sheet {self.tab.get('name')} has been deleted.")
        return self.tab.attrib["name"]

    @name.setter
    def name(self, name: str) -> None:
        file = self.book.document.book
        if name.casefold() != self.name.casefold():
            check_sheet_name(file, name)
        self._prepare_to_go("Renaming")
        self.tab.set("name", name)
        file.set_tabs(list(file.tabs.values()))
        self.book.document.reload(trusts_results=True)

    def delete(self) -> None:
        file = self.book.document.book
        self._prepare_to_go("Deleting")
        self.visible = False
        active = file.active_sheet()
        file.set_tabs([tab for tab in file.tabs.values() if tab is not self.tab])
        file.open_on(active)
        self.book.document.reload(trusts_results=True)

    def _prepare_to_go(self, action: str) -> None:
        """Check that nothing needs the sheet's name, and keep the results that are known."""
        document = self.book.document
        document.check_structure()
        if formula_places.mentions(document.book, self.name) or document.tables(self.name):
            unsupported(f"{action} {self.name}, which has a Table or is named in a reference,")
        document.calculator.store()

    @property
    def visible(self) -> bool:
        return self.tab.get("state", "visible") == "visible"

    @visible.setter
    def visible(self, is_visible: bool) -> None:
        document = self.book.document
        document.check_structure()
        tabs = (tab for tab in document.book.tabs.values() if tab is not self.tab)
        others = [tab.attrib["name"] for tab in tabs if tab.get("state", "visible") == "visible"]
        if not (is_visible or others):
            raise ValueError("A workbook needs at least one visible sheet.")
        change(self.tab, state=None if is_visible else "hidden")
        if not is_visible and document.book.active_sheet() == self.name:
            document.activate(others[0])

    @property
    def show_gridlines(self) -> bool:
        views = self.page.listed("sheetViews")
        return all(view.get("showGridLines", "1") in TRUE for view in views)

    @show_gridlines.setter
    def show_gridlines(self, are_shown: bool) -> None:
        views = self.page.listed("sheetViews") or [fragment('<sheetView workbookViewId="0"/>')]
        self.page.put_list("sheetViews", [change(v, showGridLines=int(are_shown)) for v in views])

    @property
    def index(self) -> int:
        return self.book.document.sheet_names().index(self.name) + 1

    @property
    def names(self) -> NamesImpl:
        return NamesImpl(book=self.book, scope=self.name)

    @property
    def cells(self) -> FileRangeImpl:
        return self.between((1, 1), (LAST_ROW, LAST_COLUMN))

    @property
    def used_range(self) -> FileRangeImpl:
        """The block around all that has a value, a formula or a format."""
        page, used, formatted_rows = self.page, self.cells.filled_cells(), []
        used += [corner for merge in page.merges() for corner in merge]
        for number in page.rows:
            row = page.row(number)
            for column, item in by_column(row):
                if not len(item) and int(item.get("s", 0)) != page.style_at(number, column):
                    used.append((number, column))
            if any(row.get(key) in TRUE for key in ("customFormat", "customHeight", "hidden")):
                formatted_rows.append(number)
        used += [(number, used[0][1] if used else 1) for number in formatted_rows]
        return self._around(used or [(1, 1)])

    @property
    def tables(self) -> NoReturn:
        unsupported("Sheet.tables")

    def clear_contents(self) -> None:
        self.cells.clear_contents()

    def clear_formats(self) -> None:
        self.cells.clear_formats()

    def clear(self) -> None:
        self.cells.clear()

    def between(self, first: Cell, last: Cell) -> FileRangeImpl:
        if not (1 <= first[0] <= last[0] <= LAST_ROW and 1 <= first[1] <= last[1] <= LAST_COLUMN):
            raise IndexError(f"There is no range from {first} to {last}. Cells count from (1, 1).")
        self.book.document.grid.rows(self.name)  # A sheet is parsed when its first range is made.
        return FileRangeImpl(sheet=self, first=first, last=last)

    def range(self, one: Any, other: Any) -> FileRangeImpl:
        """Return the range for the arguments of `Sheet.range`, in any form that xlwings takes."""
        if isinstance(one, Real) and isinstance(other, Real):
            one, other = (one, other), None
        if isinstance(one, tuple) and len(one) == 4:  # xlwings asks for a slice in this way.
            top, left, height, width = one
            return self.between((top, left), (top + height - 1, left + width - 1))
        others = () if other is None else self._corners(other)
        return self._around([*self._corners(one), *others])

    def _around(self, cells: Sequence[Cell]) -> FileRangeImpl:
        rows, columns = zip(*cells, strict=True)
        return self.between((min(rows), min(columns)), (max(rows), max(columns)))

    def _corners(self, key: RangeImpl | Cell | str) -> tuple[Cell, Cell]:
        if isinstance(key, tuple):
            cell = int(key[0]), int(key[1])  # A number that was read from a cell is a float.
            return cell, cell
        cells = key if isinstance(key, RangeImpl) else self._look_up(key)
        if cells.sheet.name != self.name:
            raise ValueError(f"{key!r} is on the sheet {cells.sheet.name}, not on {self.name}.")
        return cells.first, cells.last

    def _look_up(self, key: str) -> RangeImpl:
        """Return the range with that address or defined name. The sheet's own names come first."""
        sheet, cells = split_sheet(key)
        try:
            corners = corners_of(cells)
        except ValueError:
            if name := self.names.find(key) or self.book.names.find(cells):
                return name.refers_to_range
            if "," in cells or "[" in cells:
                unsupported(f"A range of several areas or of a Table's columns, such as {key!r},")
            problem = f"{key!r} is neither an address nor a defined name."
            raise ValueError(f"{problem} A Table's name is not supported without Excel.") from None
        return (self.book.sheets(sheet) if sheet else self).between(*corners)
