"""Reads the State sheet once through xlwings, and writes back only what has changed."""

from __future__ import annotations

from itertools import zip_longest
from random import Random
from typing import TYPE_CHECKING

from tictactoe.match.match_state import Match
from tictactoe.workbook.layout import FORMAT, state
from tictactoe.workbook.shown_sheet import REOPEN, needing
from tictactoe.workbook.state import codec, typed_json
from tictactoe.workbook.state.codec import Values
from tictactoe.xlsx import cell_io
from tictactoe.xlsx.cell_io import WorkbookError, text, whole

if TYPE_CHECKING:
    from xlwings.main import Sheets


class StateSheet:
    """The match, the other values and the random generator that an event starts from."""

    def __init__(self, sheets: Sheets) -> None:
        with needing(sheets, state.NAME):
            self._sheet = sheets[state.NAME]
            rows = cell_io.read(self._sheet, (1, 1), (len(state.KEYS), state.VALUE_COLUMN))
        self.values = {text(key): value for key, value in rows}
        if (found := whole(self.values.get("StateFormat")) or FORMAT) != FORMAT:
            advice = f"{REOPEN} to upgrade it" if found < FORMAT else "Update tictactoe to play it"
            raise WorkbookError(f"This workbook has format {found}, not {FORMAT}. {advice}.")
        span = codec.waiting_span(self.values)
        waiting = cell_io.read(self._sheet, *span) if span else []
        self.match = codec.decode(self.values, waiting)
        self.rng = Random(text(self.values.get("Seed")) or None)
        self._next_seed = text(self.values.get("Seed")) and self.rng.getrandbits(40)

    def write(self, match: Match, values: Values) -> None:
        """Store the match for the next event, with the orders and the other given values."""
        new = {**self.values, **codec.encode(match), **values, "Seed": self._next_seed}
        is_damaged = tuple(self.values) != state.KEYS or not codec.choice(new, "Colour")
        if is_damaged:
            cell_io.write(self._sheet, (1, 1), codec.whole_sheet(new, match))
            return
        if match.waiting and match.waiting != self.match.waiting:
            column = [[typed_json.dump(record)] for record in match.waiting]
            cell_io.write(self._sheet, (1, state.WAITING_COLUMN), column)
        if match.players != self.match.players:
            names = zip_longest(match.players, self.match.players)  # A shorter list ends in blanks.
            corner = len(state.LISTS["Level"]) + 1, state.LIST_COLUMNS["Level"]
            cell_io.write(self._sheet, corner, [[name] for name, _ in names])
        self.write_values(new)

    def write_values(self, values: Values) -> None:
        """Write those values that differ from what State holds."""
        if tuple(self.values) != state.KEYS:  # State is damaged. `write` will repair it.
            return
        old, self.values = self.values, {**self.values, **values}
        changed = [key for key in state.KEYS if text(self.values[key]) != text(old[key])]
        # The controls' linked cells come before Seed, and are written one by one. Writing them as
        # a block would undo a pick that the player made while Python was running.
        singly = [key for key in changed if state.ROWS[key] < state.ROWS["Seed"]]
        for key in singly:
            self._write_from(key, key)
        if together := [key for key in changed if key not in singly]:
            self._write_from(together[0], together[-1])

    def _write_from(self, first: str, last: str) -> None:
        keys = state.KEYS[state.ROWS[first] - 1 : state.ROWS[last]]
        corner = state.ROWS[first], state.VALUE_COLUMN
        cell_io.write(self._sheet, corner, [[self.values[key]] for key in keys])
