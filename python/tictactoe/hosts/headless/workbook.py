"""Does to a workbook what a person and the VBA would, through the handlers that Excel runs."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Self

from tictactoe.hosts import xlwings_engine
from tictactoe.match.effects import Orders
from tictactoe.match.match_state import Match
from tictactoe.match.settings import MARKS
from tictactoe.match.tree import position_at_top
from tictactoe.storage.workbook_file import WorkbookFile
from tictactoe.workbook import state_codec
from tictactoe.workbook.cell_io import WorkbookError, text
from tictactoe.workbook.decode import ANSWERS
from tictactoe.workbook.games_parser import GamesTable
from tictactoe.workbook.layout import CALLBACK, boards, play, sheets, state, tree
from tictactoe.workbook.layout.names import defined_names

EVENTS = {button.caption: number for number, button in sheets.BUTTONS.items()}
REPLIES = {str(answer): number for number, answer in ANSWERS.items()} | {"cancel": 0}
NAME_BOXES = ("Name1", "Name2")


class Workbook:
    """Builds the file if it is missing, and saves it on leaving a `with` block.

    What the game refuses sets Status. What a person could not do raises ValueError.
    """

    def __init__(self, path: str | PathLike[str], seed: int | None = None) -> None:
        self._file = WorkbookFile(Path(path))
        self._file.seed(seed)
        self._document = self._file.document
        self._document.macros[CALLBACK] = self._done
        self._problem = ""
        self.path = self._file.path
        self.sheet = sheets.VISIBLE[0].name
        """The sheet that a player would be looking at."""
        self.messages = [" ".join(self._file.notices)] if self._file.notices else []
        """The text of each message box since the workbook was opened."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.save()

    def save(self) -> None:
        self._file.save()

    def click(self, square: int | str) -> None:
        """Click a square, given by its number or by its name, such as "b2"."""
        grid = self.match.game.position.grid
        number = grid.square(square) if isinstance(square, str) else square
        if not isinstance(number, int) or number not in grid.squares:
            cure = f"Use 0 to {grid.squares[-1]}, or a1 to {grid.name(grid.squares[-1])}."
            raise ValueError(f"There is no square {square!r}. {cure}")
        self._send(sheets.CLICK, play.click_on(grid.size, number))

    def press(self, button: str, answer: str = "cancel") -> None:
        event = EVENTS[_one_of(EVENTS, button, "button")]
        reply = REPLIES[_one_of(REPLIES, answer, "answer")]
        self._send(event)
        if self.orders.ask and reply and not self._problem:
            if (event, reply) == (EVENTS["Clear"], REPLIES["yes"]):
                self.save()
                self._file.back_up()
            self._send(event, reply)

    def pick(self, control: str, caption: str) -> None:
        control = self._visible(_one_of(state.LISTS, named(control), "control"))
        choices = state_codec.offered(self._document.keyed_values(state.NAME), control)
        self._file.set(state.PICKS[control], choices.index(_one_of(choices, caption, control)) + 1)
        if control != "Side":  # The radio buttons have no macro: OK reads them.
            self._send(sheets.LOOK)

    def type(self, box: str, words: str) -> None:
        box = self._visible(_one_of(NAME_BOXES, named(box), "name box"))
        self._document.set(box, str(words))
        self._send(sheets.LOOK)

    def explore(self, square: int | str) -> None:
        """Click the board of that move on Tree, to go down into it."""
        if self.sheet != tree.SHEET.name:
            self.press("Tree")
        position = position_at_top(self.match.game, self.match.tree_path)
        position.require_open()
        number = position.grid.square(square) if isinstance(square, str) else square
        if number is None or number not in position.free:
            free = " ".join(map(position.grid.name, position.free))
            raise ValueError(f"Tree shows no move {square!r}. Choose from: {free}.")
        place = position.free.index(number)
        top, column = tree.Plan(position.size).slot(0, place, len(position.free))
        row, column = tree.ORIGIN[0] + top + 2, tree.ORIGIN[1] + column
        self._send(sheets.EXPLORE, row * play.CLICK_BASE + column)

    def select(self, row: int) -> None:
        """Click that row of Games."""
        self._send(sheets.SELECT, row)

    def read(self, name: str) -> int | str:
        """A defined name's value, or the caption that a control shows."""
        name = named(name)
        if name in state.LISTS:
            return state_codec.choice(self._document.keyed_values(state.NAME), name)
        if name not in defined_names():
            raise ValueError(f"There is no control or defined name {name!r}.")
        value = self._document.get(name)
        return int(value) if isinstance(value, int | float) else text(value).strip()

    @property
    def board(self) -> list[list[str]]:
        """The marks shown, row by row, with "" for a free square."""
        size = self.match.game.size
        cells = map(play.SHEET.cell, boards.Board(size).squares)
        shown = [self._document.read(play.SHEET.name, cell, cell)[0][0] for cell in cells]
        marks = [text(value) if value in MARKS else "" for value in shown]
        return [marks[start : start + size] for start in range(0, size**2, size)]

    @property
    def match(self) -> Match:
        """All that the State sheet remembers of the game."""
        return self._file.loaded.match()

    @property
    def orders(self) -> Orders:
        """What the last action told the host to do."""
        return state_codec.decode_orders(self._document.keyed_values(state.NAME))

    def games(self) -> GamesTable:
        return self._file.loaded.table()

    def _visible(self, name: str) -> str:
        """The Level box, while it is shown, covers Name2."""
        if name == ("Level" if self.match.settings.two_players else "Name2"):
            mode = self.read("Mode")
            raise ValueError(f"{name} is hidden while Mode is {mode}. Pick the other mode first.")
        return name

    def _send(self, event: int, argument: int = 0) -> None:
        """Do as the VBA's Bridge does."""
        self._file.changed = True
        self._document.unprotected = [sheet.name for sheet in sheets.drawn_by(event)]
        xlwings_engine.run_python(self._document, event, argument, 0)
        if self._problem:
            self.messages.append(self._problem)
            return
        orders = self.orders
        self.sheet = orders.open or self.sheet
        self.messages += [orders.say] if orders.say else []
        if orders.save:
            try:
                self.save()
            except WorkbookError as error:
                self.messages.append(str(error))

    def _done(self, request: float, problem: str) -> None:
        self._document.unprotected = []
        self._problem = problem


def named(label: str) -> str:
    """The name of the control that Play shows under that label. Any other text comes back as is."""
    names = {words.casefold(): name for name, words in play.LABELS.items()}
    return names.get(str(label).strip().casefold(), label)


def _one_of(known: Iterable[str], given: str, kind: str) -> str:
    """The known caption that was meant, in any letter case."""
    for caption in known:
        if caption.casefold() == str(given).strip().casefold():
            return caption
    raise ValueError(f"There is no {kind} {given!r}. Choose from: {', '.join(known)}.")
