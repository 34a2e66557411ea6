"""Everything that the player sees, through xlwings: renders the sheets and writes the changes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from tictactoe.match.effects import Orders
from tictactoe.match.match_state import Match
from tictactoe.match.settings import Settings
from tictactoe.workbook import render
from tictactoe.workbook.games.sheet import GamesSheet
from tictactoe.workbook.layout import games, play, standings, welcome
from tictactoe.workbook.layout.pieces import Sheet
from tictactoe.workbook.layout.state import PICKS, PLAY_ORDERS
from tictactoe.workbook.render import THINKING, Picture
from tictactoe.workbook.shown_sheet import MissingSheet, ShownSheet
from tictactoe.workbook.state import codec
from tictactoe.workbook.state.sheet import StateSheet
from tictactoe.xlsx.cell_io import CellValue, text

if TYPE_CHECKING:
    from xlwings.main import Sheets

LONGEST_SPOKEN = 255
"""The length of the longest text that a cell's input message can hold."""


class Screen:
    """The visible sheets during one event."""

    def __init__(
        self,
        sheets: Sheets,
        state: StateSheet,
        drawn: Sequence[Sheet],
        redraw: Callable[[], object],
    ) -> None:
        """Read Play. `drawn` lists the protected sheets that this event may change.

        `redraw` asks the VBA to arrange Play's board and shapes now, before the event has ended.
        """
        self._sheets, self._state, self._drawn, self._redraw = sheets, state, drawn, redraw
        self._shown = {play.SHEET: ShownSheet(sheets, play.SHEET)}
        self._is_thinking = False
        self.games = GamesSheet(sheets)

    def picked(self) -> Settings:
        """Return the settings that the controls and the name boxes hold."""
        name1, name2 = map(self._shown[play.SHEET].named, ("Name1", "Name2"))
        return codec.picked(self._state.values, name1, name2, self._state.match.settings)

    def enter(self, control: str, value: str) -> None:
        """Choose an item in a control, or fill in a name box, as the player would."""
        if control in PICKS:
            place = codec.offered(self._state.values, control).index(value) + 1
            self._state.write_values({PICKS[control]: place})
        else:
            self._shown[play.SHEET].show({play.SHEET.named[control]: value})

    def show(self, match: Match, orders: Orders, in_view: str) -> None:
        """Draw the match, and keep it on State for the next event."""
        drawn = list(self._drawn)
        if self.games.was_read:
            drawn += [welcome.SHEET, games.SHEET, standings.SHEET]
        pictures = self._pictures(match, drawn)
        spoken = {sheet.name: picture.spoken for sheet, picture in pictures.items()}
        orders = orders._replace(spoken=spoken.get(orders.open or in_view, "")[:LONGEST_SPOKEN])
        self._state.write(match, _state_values(pictures) | codec.encode_orders(orders))
        self._write(pictures)

    def show_thinking(self, match: Match) -> None:
        """Draw the match before a slow search. It is not stored, because the search may fail."""
        self._is_thinking = True
        self._draw_without_storing(match.with_status(THINKING))

    def redraw_stored_match(self) -> None:
        """After a failure, draw the match that is stored on State again."""
        if self._is_thinking:
            self._draw_without_storing(self._state.match)

    def _draw_without_storing(self, match: Match) -> None:
        pictures = self._pictures(match, self._drawn)
        before = self._arrangement()
        self._state.write_values(_state_values(pictures))
        if self._arrangement() != before:  # Or the last game's win line would stay in view.
            with suppress(Exception):  # The callback at the end of the event arranges them too.
                self._redraw()
        self._write(pictures)

    def _arrangement(self) -> list[str]:
        """Return the orders on State that say which board and which shapes Play shows."""
        keys = PLAY_ORDERS.board, PLAY_ORDERS.show, PLAY_ORDERS.lines, PLAY_ORDERS.covers
        return [text(self._state.values.get(key)) for key in keys]

    def _pictures(self, match: Match, drawn: Sequence[Sheet]) -> dict[Sheet, Picture]:
        return {sheet: render.picture(sheet, match, self.games.table) for sheet in drawn}

    def _write(self, pictures: dict[Sheet, Picture]) -> None:
        for sheet, picture in pictures.items():
            if not picture.cells:  # Its formulas show values on State.
                continue
            try:
                if sheet not in self._shown:
                    self._shown[sheet] = ShownSheet(self._sheets, sheet, max(picture.cells)[0])
            except MissingSheet:
                if sheet is standings.SHEET:  # A game can be played without it.
                    continue
                raise
            self._shown[sheet].show(picture.cells)


def _state_values(pictures: dict[Sheet, Picture]) -> dict[str, CellValue]:
    return {key: value for picture in pictures.values() for key, value in picture.state.items()}
