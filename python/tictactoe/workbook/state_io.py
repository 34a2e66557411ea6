"""The State and Play sheets, through xlwings: each is read once, and only changes are written."""

from collections.abc import Mapping
from random import Random

import xlwings as xw

from tictactoe.match.match_state import Match
from tictactoe.match.settings import Settings
from tictactoe.workbook import cell_io, state_codec
from tictactoe.workbook.cell_io import Value, WorkbookError, text, whole
from tictactoe.workbook.layout import FORMAT, play, state
from tictactoe.workbook.layout.pieces import Cell

MEND = 'Close this workbook and run "tictactoe play" on it'


class Screen:
    def __init__(self, book: xw.Book) -> None:
        try:
            sheets = book.sheets
            self._state, self._play = sheets[state.NAME], sheets[play.SHEET.name]
            rows = cell_io.read(self._state, (1, 1), (len(state.KEYS), state.VALUE_COLUMN))
            self._shown = cell_io.read(self._play, (1, 1), play.SHEET.last_cell)
        except Exception:  # Each platform has its own error for a missing sheet.
            for name in {state.NAME, play.SHEET.name} - set(book.sheet_names):
                raise WorkbookError(f"The {name} sheet is missing. {MEND} to mend it.") from None
            raise
        self._values = {text(key): value for key, value in rows}
        self._is_intact = tuple(self._values) == state.KEYS
        if (found := whole(self._values.get("StateFormat")) or FORMAT) != FORMAT:
            cure = f"{MEND} to upgrade it" if found < FORMAT else "Update tictactoe to play it"
            raise WorkbookError(f"This workbook has format {found}, not {FORMAT}. {cure}.")
        span = state_codec.waiting_span(self._values)
        self._waiting = cell_io.read(self._state, *span) if span else []

    def match(self) -> Match:
        return state_codec.recall(self._values, self._waiting)

    def picked(self, match: Match) -> Settings:
        name1, name2 = (self._on_play(play.SHEET.named[name]) for name in ("Name1", "Name2"))
        return state_codec.picked(self._values, name1, name2, match.settings)

    def rng(self) -> tuple[Random, dict[str, Value]]:
        """This event's randomness. A seeded workbook also gets the seed for its next event."""
        seed = text(self._values.get("Seed"))
        rng = Random(seed or None)
        return rng, {"Seed": seed and rng.getrandbits(40)}

    def keep(self, match: Match, more: Mapping[str, Value]) -> None:
        values = {**self._values, **state_codec.remember(match), **more}
        waiting = state_codec.waiting_cells(match)
        if not self._is_intact or not state_codec.choice(values, "Colour"):
            cell_io.write(self._state, (1, 1), state_codec.whole_sheet(values, waiting))
            return
        if waiting and (column := [[cell] for cell in waiting]) != self._waiting:
            cell_io.write(self._state, (1, state.WAITING_COLUMN), column)
        changed = [key for key in state.KEYS if text(values[key]) != text(self._values[key])]
        # A linked cell is written alone, so as not to undo a pick made while Python was running.
        alone = [key for key in changed if state.ROWS[key] < state.ROWS["Seed"]]
        rest = changed[len(alone) :]
        spans = [(key, key) for key in alone] + ([(rest[0], rest[-1])] if rest else [])
        for first, last in spans:
            keys = state.KEYS[state.ROWS[first] - 1 : state.ROWS[last]]
            corner = state.ROWS[first], state.VALUE_COLUMN
            cell_io.write(self._state, corner, [[values[key]] for key in keys])

    def show(self, wanted: Mapping[Cell, Value]) -> None:
        changed = [cell for cell in wanted if text(wanted[cell]) != text(self._on_play(cell))]
        for row, column in changed:
            self._shown[row - 1][column - 1] = wanted[row, column]
        for (top, left), (bottom, right) in dict.fromkeys(map(play.SHEET.block_of, changed)):
            rows = [row[left - 1 : right] for row in self._shown[top - 1 : bottom]]
            cell_io.write(self._play, (top, left), rows)

    def _on_play(self, cell: Cell) -> Value:
        return self._shown[cell[0] - 1][cell[1] - 1]
