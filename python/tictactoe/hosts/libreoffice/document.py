"""A LibreOffice document as the xlwings engine needs it."""

import re
import time
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache, lru_cache
from typing import Any

from com.sun.star.awt.InvalidateStyle import CHILDREN
from com.sun.star.lang import Locale
from com.sun.star.sheet.CellFlags import DATETIME, FORMULA, STRING, VALUE
from com.sun.star.util.NumberFormat import DATE

from tictactoe.workbook.layout import REDRAW, play, state
from tictactoe.workbook.layout.games import DATE_FORMAT
from tictactoe.xlsx.addresses import LAST_ROW, Cell, address, corners_of
from tictactoe.xlsx.cell_io import Block, Raw

SCRIPT = "vnd.sun.star.script:VBAProject.{}?language=Basic&location=document"
FRAMES = 4
ENGLISH = Locale("en", "US", "")


class UnoDocument:
    """Reads and writes the open workbook through UNO, LibreOffice's programming interface."""

    def __init__(self, model: Any) -> None:
        self._model, self._sheets = model, model.Sheets
        # Each new object from LibreOffice takes Python some milliseconds to get to know.
        self._script = cache(model.getScriptProvider().getScript)
        self._fixed_range = lru_cache(256)(self._new_range)

    def sheet_names(self) -> list[str]:
        return list(self._sheets.getElementNames())

    def last_used(self, sheet: str) -> Cell:
        cursor = self._sheets.getByName(sheet).createCursor()
        cursor.gotoEndOfUsedArea(False)
        end = cursor.getRangeAddress()
        return end.EndRow + 1, end.EndColumn + 1

    def read(self, sheet: str, first: Cell, last: Cell) -> Block:
        return list(map(list, self._range(sheet, first, last).getDataArray()))

    def formulas(self, sheet: str, first: Cell, last: Cell) -> Block:
        rows = self._range(sheet, first, last).getFormulaArray()
        return [[typed or None for typed in row] for row in rows]

    def next_used(self, sheet: str, cell: Cell) -> int:
        below = self._range(sheet, (min(cell[0] + 1, LAST_ROW), cell[1]), (LAST_ROW, cell[1]))
        found = below.queryContentCells(VALUE | DATETIME | STRING | FORMULA).getRangeAddresses()
        return int(found[0].StartRow + 1) if found else LAST_ROW

    def has_merged_cells(self, sheet: str, first: Cell, last: Cell) -> bool:
        cursor = self._sheets.getByName(sheet).createCursorByRange(self._range(sheet, first, last))
        cursor.collapseToMergedArea()  # It takes in a merge that begins outside the range.
        return bool(cursor.getIsMerged())

    def tables(self, sheet: str) -> list[tuple[str, bool]]:
        return [(cells, table.TotalsRow) for cells, table in self._tables(sheet).items()]

    def resize_table(self, sheet: str, old: str, new: str) -> None:
        self._tables(sheet)[old].setDataArea(self._range(sheet, *corners_of(new)).RangeAddress)

    def _tables(self, sheet: str) -> dict[str, Any]:
        """Return the sheet's Tables by address. LibreOffice calls them database ranges."""
        number, found = self._sheets.getByName(sheet).RangeAddress.Sheet, {}
        for name in self._model.DatabaseRanges.getElementNames():
            area = (table := self._model.DatabaseRanges.getByName(name)).DataArea
            if area.Sheet == number:
                first = area.StartRow + 1, area.StartColumn + 1
                found[address(first, (area.EndRow + 1, area.EndColumn + 1))] = table
        return found

    def write(self, sheet: str, first: Cell, rows: Raw) -> None:
        """Write a block. Text is never parsed here, so its leading apostrophe is removed."""
        last = first[0] + len(rows) - 1, first[1] + len(rows[0]) - 1
        cells = self._range(sheet, first, last)
        plain = [[v.removeprefix("'") if isinstance(v, str) else v for v in row] for row in rows]
        if first == last and re.match(r"\d{4}-", str(rows[0][0])):
            plain = [[self._as_date(cells, datetime.fromisoformat(str(rows[0][0])))]]
        if first == last and str(rows[0][0]).startswith("="):
            cells.setFormulaArray(rows)
        else:
            cells.setDataArray(plain)

    def _as_date(self, cell: Any, moment: datetime) -> float:
        """Format the cell as a date, as Excel would, and return the date's serial number."""
        formats, null = self._model.NumberFormats, self._model.NullDate
        if not formats.getByKey(cell.NumberFormat).Type & DATE:
            known = formats.queryKey(DATE_FORMAT.upper(), ENGLISH, False)
            cell.NumberFormat = known if known >= 0 else formats.addNew(DATE_FORMAT, ENGLISH)
        return (moment - datetime(null.Year, null.Month, null.Day)) / timedelta(days=1)

    def shift_rows(self, sheet: str, at: int, by: int) -> None:
        rows = self._sheets.getByName(sheet).Rows
        (rows.insertByIndex if by > 0 else rows.removeByIndex)(at - 1, abs(by))

    def run(self, macro: str, arguments: Sequence[Any]) -> None:
        self._script(SCRIPT.format(macro)).invoke(tuple(arguments), (), ())
        if macro == REDRAW:
            self._paint_now()

    def _paint_now(self) -> None:
        """Let LibreOffice paint a few frames, which it does not do while it waits for Python."""
        window = self._model.CurrentController.ComponentWindow
        window.invalidate(CHILDREN)
        for _ in range(FRAMES):
            window.Toolkit.reschedule()
            time.sleep(1 / 60)

    def _range(self, sheet: str, first: Cell, last: Cell) -> Any:
        is_fixed = sheet in (play.SHEET.name, state.NAME)  # Nobody moves the cells of those.
        return (self._fixed_range if is_fixed else self._new_range)(sheet, first, last)

    def _new_range(self, sheet: str, first: Cell, last: Cell) -> Any:
        page = self._sheets.getByName(sheet)
        return page.getCellRangeByPosition(first[1] - 1, first[0] - 1, last[1] - 1, last[0] - 1)
