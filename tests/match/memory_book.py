"""A stand-in for `Workbook` with no file: it runs the loop, and keeps Games in a dictionary."""

from dataclasses import replace
from math import isqrt
from random import Random

from harness.paints import paints_in
from tictactoe import loop
from tictactoe.match.actions import ClaimGames, Click, GamesRead, Press, ReadControls, Select
from tictactoe.match.event import Button
from tictactoe.match.match_state import Match
from tictactoe.match.records import renamed
from tictactoe.match.settings import CHOICES
from tictactoe.workbook import render
from tictactoe.workbook.games.parser import NO_GAMES
from tictactoe.workbook.input.commands import button_named
from tictactoe.workbook.layout import games, play, welcome
from tictactoe.workbook.render.tiles import tiles
from tictactoe.xlsx.cell_io import text


class MemoryBook:
    """It has the methods of `Workbook`, so the same helpers drive both."""

    def __init__(self, seed=1):
        self.match, self.rows, self.messages, self.rng = Match(), {}, [], Random(seed)
        self.picked = self.match.shown_settings

    def act(self, action):
        self.changes = []  # What the action has asked of Games.
        self.thoughts = []  # The match as it was shown before each slow search.
        host = loop.Host(self.rng, self._change_games, self.thoughts.append)
        self.match, self.orders = loop.run(self.match, action, self.picked, host)
        self.picked = self.match.shown_settings
        self.messages += filter(None, [self.orders.say])

    def _change_games(self, append, delete, rename):
        self.changes.append((append, delete))
        kept = [record for row, record in self.rows.items() if row not in delete]
        if rename:
            kept = [renamed(record, *rename) for record in kept]
        number = max((record.number or 0 for record in kept), default=0)
        new = [record._replace(number=n) for n, record in enumerate(append, number + 1)]
        self.rows = dict(enumerate(kept + new, 9))
        return GamesRead(self.rows, tuple(self.rows)[len(kept) :])

    def click(self, square):
        grid = self.match.shown.position.grid
        self.act(Click(grid.square(square) if isinstance(square, str) else square))

    def press(self, button, answer="cancel", row=0):
        button = (
            Button.REVIEW_RECORD if row and button == "Review" else button_named(button, self.match)
        )
        self.act(Press(button, row=row))
        if self.orders.ask and answer != "cancel":
            self.act(Press(button, answer))

    def pick(self, control, caption):
        self.picked = replace(self.picked, **{control.lower(): caption})
        if control != "Side":
            self.act(ReadControls())

    def type(self, box, name, answer="cancel"):
        self.pick(box, name)
        if self.orders.ask and answer != "cancel":
            self.act(ClaimGames(answer))

    def select(self, row):
        self.act(Select(row))

    def games(self):
        return NO_GAMES._replace(rows=self.rows)

    def read(self, name):
        if name in CHOICES:
            return self.picked.caption(name) or self.match.settings.side
        cells, notes, spoken = render.picture(play.SHEET, self.match, self.games())
        notes["OrderSpoken"] = spoken
        for sheet in (games.SHEET, welcome.SHEET):
            notes |= render.picture(sheet, self.match, self.games()).state
        value = notes[name] if name in notes else cells[play.SHEET.named[name]]
        return value if isinstance(value, int) else text(value).strip()

    def paints(self):
        """The paint of each named cell on Play."""
        painted = paints_in(play.PAINT, self.read("PlayPaint"))
        return {name: painted[cell] for name, cell in play.SHEET.named.items() if cell in painted}

    def shown(self):
        return set(self.read("OrderShow").split())

    @property
    def board(self):
        marks = [tile.mark for tile in tiles(self.match)]
        size = isqrt(len(marks))
        return [marks[start : start + size] for start in range(0, size**2, size)]
