"""Reads the State sheet once through xlwings, and writes it in one block."""

from __future__ import annotations

from functools import cache
from itertools import zip_longest
from typing import TYPE_CHECKING

from tictactoe.workbook.finding import REOPEN, using
from tictactoe.workbook.layout import FORMAT, state
from tictactoe.workbook.state.codec import Values
from tictactoe.xlsx import cell_io
from tictactoe.xlsx.addresses import address
from tictactoe.xlsx.cell_io import WorkbookError, text, whole

if TYPE_CHECKING:
    from xlwings.main import Sheets


class StateSheet:
    """State's values by key. Each key is written in the row where it was found."""

    def __init__(self, sheets: Sheets) -> None:
        with using(sheets, state.NAME) as self.sheet:
            rows = cell_io.read(self.sheet, (1, 1), (state.MOST_KEYS, state.VALUE_COLUMN))
        self._keys = [text(key) for key, _ in rows]
        self._rows = {key: row for row, key in enumerate(self._keys, 1)}
        self.values = {text(key): value for key, value in rows if key}
        if (found := whole(self.values.get("StateFormat")) or FORMAT) != FORMAT:
            advice = f"{REOPEN} to upgrade it" if found < FORMAT else "Update tictactoe to play it"
            raise WorkbookError(f"This workbook has format {found}, not {FORMAT}. {advice}.")
        self._range = cache(self.sheet.range)  # Asking Excel for a Range again costs a call.

    def write(self, values: Values) -> None:
        """Write the inputs that have changed, and then all the other values at once.

        A block that covered the inputs would undo a pick that was made while Python ran.
        """
        if not values.keys() <= self.values.keys():
            raise WorkbookError(f"The State sheet has been changed. {REOPEN} to repair it.")
        old, new = self.values, {**self.values, **values}
        for key in state.INPUTS:
            if text(new.get(key)) != text(old.get(key)):
                cell_io.write(self.sheet, (self._rows[key], state.VALUE_COLUMN), [[new[key]]])
        rows = [self._rows[key] for key in values if key not in state.INPUTS]
        first, last = (min(rows), state.VALUE_COLUMN), (max(rows), state.VALUE_COLUMN)
        block = [[cell_io.as_raw(new.get(key))] for key in self._keys[first[0] - 1 : last[0]]]
        self._range(address(first, last)).raw_value = block
        self.values = new

    def list_players(self, new: tuple[str, ...], old: tuple[str, ...]) -> None:
        """Replace the pupils' players, which follow the levels in the Level box's list."""
        corner = len(state.LISTS["Level"]) + 1, state.LIST_COLUMNS["Level"]
        cell_io.write(self.sheet, corner, [[name] for name, _ in zip_longest(new, old)])
