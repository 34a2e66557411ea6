"""A player at the board with no workbook: it calls `update`, and keeps Games in a dictionary."""

from dataclasses import replace
from datetime import datetime
from math import isqrt
from random import Random

from tictactoe.match.actions import Click, GamesRead, Look, Press, Select
from tictactoe.match.match_state import Match
from tictactoe.match.settings import CHOICES
from tictactoe.match.update import update
from tictactoe.match.world import World
from tictactoe.workbook import render
from tictactoe.workbook.cell_io import text
from tictactoe.workbook.games_parser import NO_GAMES
from tictactoe.workbook.layout import games, play
from tictactoe.workbook.render.play import tiles


class Sitting:
    """It has the methods of `Workbook`, so the same helpers drive both."""

    def __init__(self, seed=1):
        self.match, self.rows, self.messages, self.rng = Match(), {}, [], Random(seed)
        self.picked = self.match.settings

    def act(self, action):
        world = World(self.picked, self.rng, datetime.now(), self.rows, tuple, None)
        self.step = step = update(self.match, action, world)
        self.match = step.match
        if step.recount:
            kept = [record for row, record in self.rows.items() if row not in step.delete]
            number = max((record.number for record in kept), default=0)
            new = [record._replace(number=n) for n, record in enumerate(step.append, number + 1)]
            self.rows = dict(enumerate(kept + new, 9))
            appended = tuple(self.rows)[len(kept) :]
            self.match = update(self.match, GamesRead(self.rows, appended), world).match
        self.picked = self.match.settings
        self.messages += filter(None, [step.orders.say])

    def click(self, square):
        grid = self.match.game.position.grid
        self.act(Click(grid.square(square) if isinstance(square, str) else square))

    def press(self, button, answer="cancel", row=0):
        self.act(Press(button, row=row))
        if self.step.orders.ask and answer != "cancel":
            self.act(Press(button, answer))

    def pick(self, control, caption):
        self.picked = replace(self.picked, **{control.lower(): caption})
        if control != "Side":
            self.act(Look())

    type = pick

    def select(self, row):
        self.act(Select(row))

    def games(self):
        return NO_GAMES._replace(rows=self.rows)

    def read(self, name):
        if name in CHOICES:
            return self.picked.caption(name)
        cells, notes = render.picture(play.SHEET, self.match, self.games())
        notes |= render.picture(games.SHEET, self.match, self.games()).notes
        value = notes[name] if name in notes else cells[play.SHEET.named[name]]
        return value if isinstance(value, int) else text(value).strip()

    @property
    def board(self):
        marks = [tile.mark for tile in tiles(self.match)]
        size = isqrt(len(marks))
        return [marks[start : start + size] for start in range(0, size**2, size)]
