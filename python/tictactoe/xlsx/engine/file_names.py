"""The impls of xlwings' Names and Name, for a workbook file."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from tictactoe.xlsx import formulas
from tictactoe.xlsx.addresses import corners_of, looks_like_address, quoted
from tictactoe.xlsx.calculation.entry import entered_value
from tictactoe.xlsx.calculation.grid import as_typed
from tictactoe.xlsx.engine.impls import Impl, RangeImpl, unsupported

if TYPE_CHECKING:
    from tictactoe.xlsx.engine.file_engine import FileBookImpl

BUILT_IN = "_xlnm."
"""The file has this prefix on Excel's own names, such as Print_Area."""


def split_sheet(text: str) -> tuple[str, str]:
    """Split "'My sheet'!A1" into the sheet's name and the rest. The name is "" if there is none."""
    sheet, _, rest = text.rpartition("!")
    return sheet.strip("'").replace("''", "'"), rest


class NamesImpl(Impl):
    LABEL = "Names"
    book: FileBookImpl
    scope: str
    """The sheet whose own names these are, or "" for all the names of the workbook."""

    def snapshot(self) -> list[tuple[str, NameImpl]]:
        """Return each name's text and impl, in alphabetical order."""
        keys = (
            key for key in self.book.document.book.names() if self.scope.casefold() in ("", key[0])
        )
        names = [NameImpl(book=self.book, key=key) for key in keys]
        return sorted(((each.name, each) for each in names), key=lambda pair: pair[0].casefold())

    def find(self, text: str) -> NameImpl | None:
        sheet, name = split_sheet(text)
        wanted = (sheet or self.scope).casefold(), name.casefold()
        for key in self.book.document.book.names():
            if (key[0], key[1].removeprefix(BUILT_IN).casefold()) == wanted:
                return NameImpl(book=self.book, key=key)
        return None

    def contains(self, text: str) -> bool:
        return self.find(text) is not None

    def __call__(self, text: str) -> NameImpl:
        if found := self.find(text):
            return found
        raise KeyError(f"There is no defined name {text!r}.")

    def add(self, text: str, refers_to: str) -> NameImpl:
        sheet, name = split_sheet(text)
        if not re.fullmatch(r"[^\W\d][\w.]{0,254}", name) or looks_like_address(name):
            raise ValueError(f"Excel does not allow the name {name!r}. Use a word, such as Total.")
        scope = self.book.sheets(sheet).name if sheet else self.scope
        added = self.find(text) or NameImpl(book=self.book, key=(scope.casefold(), name))
        added.refers_to = refers_to
        return added


class NameImpl(Impl):
    LABEL = "Name"
    SETTABLE = ("refers_to",)
    book: FileBookImpl
    key: tuple[str, str]
    """The key in `Book.names()`: a sheet or "", and the name as the file has it."""

    @property
    def name(self) -> str:
        scope, name = self.key
        prefix = f"{quoted(self.book.sheets(scope).name)}!" if scope else ""
        return prefix + name.removeprefix(BUILT_IN)

    @property
    def refers_to(self) -> str:
        return as_typed("=" + self.book.document.book.names()[self.key])

    @refers_to.setter
    def refers_to(self, formula: str) -> None:
        if not formula.startswith("="):  # Excel takes it for a constant.
            value, _ = entered_value(formula, "General", self.book.document.grid)
            is_text = isinstance(value, str)
            formula = '="' + formula.replace('"', '""') + '"' if is_text else f"={formula}"
        self.book.document.define(self.key, formula)

    @property
    def refers_to_range(self) -> RangeImpl:
        formula = self.refers_to[1:]
        sheet = formulas.sheet_of(formula)
        if sheet not in self.book.sheets:
            unsupported(f"Finding the range of {self.name}, which refers to ={formula},")
        return self.book.sheets(sheet).between(*corners_of(split_sheet(formula)[1]))

    def delete(self) -> None:
        self.book.document.define(self.key, "")
