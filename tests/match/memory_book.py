"""A stand-in for `Workbook` with no file: it runs the loop, and keeps Games in a dictionary."""

from dataclasses import replace
from math import isqrt
from random import Random

from harness.paints import paints_in
from tictactoe import loop
from tictactoe.match.actions import Click, Games, Press, ReadControls, Reply, Select
from tictactoe.match.event import Event
from tictactoe.match.match_state import Match
from tictactoe.match.records import renamed
from tictactoe.match.settings import CHOICES
from tictactoe.workbook import render
from tictactoe.workbook.input.commands import CAPTIONS
from tictactoe.workbook.input.decode import home_of
from tictactoe.workbook.layout import play
from tictactoe.workbook.render.tiles import tiles
from tictactoe.xlsx.cell_io import text

FIRST_ROW = 9


class MemoryGames:
    """The Games sheet, as the loop needs it."""

    def __init__(self):
        self.rows, self.uses = {}, []

    def read(self):
        self.uses.append("read")
        number = max((record.number or 0 for record in self.rows.values()), default=0)
        return Games(self.rows, next_number=number + 1)

    def add(self, record, row):
        row = row or max(self.rows, default=FIRST_ROW - 1) + 1
        self.rows = self.rows | {row: record}
        return row

    def rename(self, old, new):
        self.rows = {row: renamed(record, old, new) for row, record in self.rows.items()}

    def delete(self, rows):
        kept = (record for row, record in self.rows.items() if row not in rows)
        self.rows = dict(enumerate(kept, FIRST_ROW))


class MemoryHost:
    def __init__(self, seed):
        self.rng, self.games = Random(seed), MemoryGames()
        self.thoughts = []  # The match as it was shown before each slow search.

    def show_thinking(self, match):
        self.thoughts.append(match)

    def store(self, match, orders):
        pass


class MemoryBook:
    """It has the methods of `Workbook`, so the same helpers drive both."""

    def __init__(self, seed=1):
        self.match, self.messages, self.sheet = Match(), [], "Play"
        self.host, self.picked = MemoryHost(seed), self.match.settings.as_shown

    @property
    def rows(self):
        return self.host.games.rows

    @rows.setter
    def rows(self, rows):
        self.host.games.rows = rows

    def act(self, action):
        self.thoughts = self.host.thoughts = []
        self.games_uses = self.host.games.uses = []
        self.match, self.orders = loop.run(self.match, action, self.picked, self.host)
        self.picked, self.sheet = self.match.settings.as_shown, self.orders.open or self.sheet
        self.messages += filter(None, [self.orders.say])

    def answer(self, answer):
        if self.orders.ask and answer != "cancel":
            self.act(Reply(answer == "yes"))

    def click(self, square):
        grid, self.sheet = self.match.shown.position.grid, "Play"
        self.act(Click(grid.square(square) if isinstance(square, str) else square))

    def press(self, button, answer="cancel", row=0):
        event, match = CAPTIONS[button], self.match
        if event is not Event.REVIEW:
            self.sheet = home_of(event)
        elif row or (match.cursor.row and not match.game.is_over):
            self.sheet = "Games"
        self.act(Press(event, self.sheet, row))
        self.answer(answer)

    def pick(self, control, caption):
        self.picked = replace(self.picked, **{control.lower(): caption})
        if control != "Side":
            self.act(ReadControls())

    def type(self, box, name, answer="cancel"):
        self.pick(box, name)
        self.answer(answer)

    def select(self, row):
        self.sheet = "Games"
        self.act(Select(row))

    def games(self):
        return Games(self.rows)

    def read(self, name):
        if name in (*CHOICES, "Name1", "Name2"):
            return self.picked.caption(name) or (self.match.settings.side if name == "Side" else "")
        values, spoken, _ = render.picture("Play", self.match)
        for sheet in ("Games", "Welcome") if name not in values else ():
            values |= render.picture(sheet, self.match, self.games()).values
        value = spoken if name == "OrderSpoken" else values[name]
        return value if isinstance(value, int) else text(value).strip()

    def paints(self):
        """The paint of each named cell on Play."""
        painted = paints_in(play.PAINT, self.read("PlayPaint"))
        return {name: painted[cell] for name, cell in play.SHEET.named.items() if cell in painted}

    def shown(self):
        return set(self.read("PlayShow").split())

    @property
    def board(self):
        marks = [tile.mark for tile in tiles(self.match)]
        size = isqrt(len(marks))
        return [marks[start : start + size] for start in range(0, size**2, size)]
