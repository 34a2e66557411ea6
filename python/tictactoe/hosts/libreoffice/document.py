"""A LibreOffice document as the xlwings engine needs it."""

import time
from collections.abc import Sequence
from typing import Any

from com.sun.star.awt.InvalidateStyle import CHILDREN
from com.sun.star.lang import Locale

from tictactoe.hosts.engine import Raw
from tictactoe.match.view import THINKING
from tictactoe.workbook.cells import Block
from tictactoe.workbook.parts import Cell

SCRIPT = "vnd.sun.star.script:VBAProject.{}?language=Basic&location=document"
FRAMES = 4
ENGLISH = Locale("en", "US", "")


class UnoDocument:
    def __init__(self, model: Any) -> None:
        self._model, self._sheets = model, model.Sheets
        self._scripts = model.getScriptProvider()
        self._is_held = False

    def sheet_names(self) -> list[str]:
        return list(self._sheets.getElementNames())

    def last_used(self, sheet: str) -> Cell:
        cursor = self._sheets.getByName(sheet).createCursor()
        cursor.gotoEndOfUsedArea(False)
        end = cursor.getRangeAddress()
        return end.EndRow + 1, end.EndColumn + 1

    def read(self, sheet: str, first: Cell, last: Cell) -> Block:
        rows = self._range(sheet, first, last).getDataArray()
        return [[None if value == "" else value for value in row] for row in rows]

    def write(self, sheet: str, first: Cell, rows: Raw) -> None:
        """setDataArray never parses text, so the apostrophe that stops Excel is dropped."""
        last = first[0] + len(rows) - 1, first[1] + len(rows[0]) - 1
        plain = [[v.removeprefix("'") if isinstance(v, str) else v for v in row] for row in rows]
        self._hold_painting(True)
        self._range(sheet, first, last).setDataArray(plain)
        if any(THINKING in row for row in plain):
            self._paint_now()

    def shift_rows(self, sheet: str, at: int, by: int) -> None:
        rows = self._sheets.getByName(sheet).Rows
        (rows.insertByIndex if by > 0 else rows.removeByIndex)(at - 1, abs(by))

    def number_format(self, sheet: str, cell: Cell) -> str:
        key = self._range(sheet, cell, cell).NumberFormat
        return str(self._model.NumberFormats.getByKey(key).FormatString)

    def set_number_format(self, sheet: str, cell: Cell, code: str) -> None:
        key = self._model.NumberFormats.addNewConverted(code, ENGLISH, ENGLISH)
        self._range(sheet, cell, cell).NumberFormat = key

    def run(self, macro: str, arguments: Sequence[Any]) -> None:
        self._hold_painting(False)
        self._scripts.getScript(SCRIPT.format(macro)).invoke(tuple(arguments), (), ())

    def _hold_painting(self, held: bool) -> None:
        """From an event's first write to its callback, so that the sheet is redrawn only once."""
        if held != self._is_held:
            (self._model.lockControllers if held else self._model.unlockControllers)()
            self._is_held = held

    def _paint_now(self) -> None:
        """The window is not painted while it waits for us, unless it is given a few frames."""
        self._hold_painting(False)
        window = self._model.CurrentController.ComponentWindow
        window.invalidate(CHILDREN)
        for _ in range(FRAMES):
            window.Toolkit.reschedule()
            time.sleep(1 / 60)

    def _range(self, sheet: str, first: Cell, last: Cell) -> Any:
        page = self._sheets.getByName(sheet)
        return page.getCellRangeByPosition(first[1] - 1, first[0] - 1, last[1] - 1, last[0] - 1)
