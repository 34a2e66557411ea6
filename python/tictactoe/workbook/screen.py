"""The workbook during one event, as the loop needs it: it stores a match, and draws it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from tictactoe.match.actions import NO_GAMES
from tictactoe.match.effects import Orders
from tictactoe.match.event import Event
from tictactoe.match.match_state import Match
from tictactoe.match.settings import Settings
from tictactoe.workbook import render
from tictactoe.workbook.finding import using
from tictactoe.workbook.input.decode import decode
from tictactoe.workbook.layout import REDRAW, THINKING, play, state
from tictactoe.workbook.render import Picture
from tictactoe.workbook.state import codec
from tictactoe.workbook.state.sheet import StateSheet
from tictactoe.xlsx import cell_io
from tictactoe.xlsx.addresses import Cell
from tictactoe.xlsx.cell_io import CellValue, text, whole

if TYPE_CHECKING:
    import xlwings as xw

    from tictactoe.workbook.games.sheet import GamesSheet

LONGEST_SPOKEN = 255
"""The length of the longest text that a cell's input message can hold."""


class Screen:
    def __init__(
        self, book: xw.Book, event: int, cell: Cell, request: int, log: Callable[[Exception], None]
    ) -> None:
        """Read State, and work out what the player did."""
        self._book, self._request, self._log = book, request, log
        self._sheets = book.sheets
        self._state = StateSheet(self._sheets)
        values = self._state.values
        self.match = codec.decode(values)
        """The match that State holds."""
        self.input = decode(Event(event), cell, self.match, values)
        self.picked: Settings = codec.picked({**values, **self.input.entered}, self.match)
        self.rng = Random(text(values.get("Seed")) or None)
        self._next_seed = text(values.get("Seed")) and self.rng.getrandbits(40)
        self._is_thinking = self._has_used_games = False

    @cached_property
    def games(self) -> GamesSheet:
        from tictactoe.workbook.games.sheet import GamesSheet  # Most clicks do not need it.

        self._has_used_games = True
        return GamesSheet(self._sheets, bool(self._state.values.get("GamesIsProtected")), self._log)

    def store(self, match: Match, orders: Orders) -> None:
        """Draw the match and keep it. The last write does both, so it decides whether it counts."""
        orders = self.input.orders.then(orders)
        in_view = orders.open or self.input.sheet
        pictures = self._pictures(match, in_view)
        values: dict[str, CellValue] = dict(self.input.entered)
        for name, picture in pictures.items():
            values |= picture.values | self._write_table(name, picture)
        spoken = pictures[in_view].spoken[:LONGEST_SPOKEN] if in_view in pictures else ""
        orders = orders._replace(spoken=spoken, speak=match.is_on(Event.SPEAK))
        values |= codec.encode(match) | codec.encode_orders(orders)
        self._write_name_boxes(values)
        if match.players != self.match.players:
            self._state.list_players(match.players, self.match.players)
        self._state.write(values | {"Seed": self._next_seed, "Answered": self._request})
        self.match, self._is_thinking = match, False

    def show_thinking(self, match: Match) -> None:
        """Draw Play before a slow search. The match is not stored, because the search may fail."""
        self._is_thinking = True
        self._state.write(render.picture("Play", match.with_status(THINKING)).values)
        self._book.macro(REDRAW)(float(self._request))

    def stop_thinking(self) -> None:
        """After a failure, draw the match that is stored again."""
        if self._is_thinking:
            self._state.write(render.picture("Play", self.match).values)

    def _pictures(self, match: Match, in_view: str) -> dict[str, Picture]:
        """Render each sheet that may have changed. A large one waits until it comes into view."""
        games = self.games.known if self._has_used_games else None
        names = ["Welcome", "Play", "Games"] if games else ["Welcome", "Play"]
        if games or in_view not in ("Games", "Standings"):  # Those two are drawn from the records.
            names.append(in_view)
        return {name: render.picture(name, match, games or NO_GAMES) for name in set(names)}

    def _write_table(self, name: str, picture: Picture) -> dict[str, CellValue]:
        """Write a sheet's own cells, over all that it had before. Return their height, by key."""
        if not picture.table:
            return {}
        corner, rows = picture.table
        old_height = whole(self._state.values.get(f"{name}Height")) or 0
        blank: list[CellValue] = [None] * len(rows[0])
        with using(self._sheets, name) as sheet:
            cell_io.write(sheet, corner, rows + [blank] * (old_height - len(rows)))
        return {f"{name}Height": len(rows)}

    def _write_name_boxes(self, values: codec.Values) -> None:
        """Write a name that was refused or typed in a line. Any other box may be being typed in."""
        for box, key in state.NAME_COPIES.items():
            if text(values[key]) != text(self._state.values.get(key)):
                with using(self._sheets, play.SHEET.name) as sheet:
                    cell_io.write(sheet, play.SHEET.named[box], [[values[key]]])
