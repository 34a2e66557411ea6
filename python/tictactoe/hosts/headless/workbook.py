"""Plays in a workbook file without Excel, through the same handlers that Excel runs."""

from functools import partial
from os import PathLike
from pathlib import Path
from typing import Self

from tictactoe import python_process
from tictactoe.hosts.run_python import run_python
from tictactoe.match.effects import Orders
from tictactoe.match.event import Event
from tictactoe.match.match_state import Match
from tictactoe.match.settings import MARKS
from tictactoe.storage.workbook_file import WorkbookFile
from tictactoe.workbook.games.parser import GamesTable
from tictactoe.workbook.input import commands
from tictactoe.workbook.input.commands import CAPTIONS, NAME_BOXES, named, one_of
from tictactoe.workbook.layout import CALLBACK, REDRAW, boards, play, sheets, state, tree
from tictactoe.workbook.layout.names import defined_names
from tictactoe.workbook.state import codec, failure_log
from tictactoe.xlsx.addresses import Cell
from tictactoe.xlsx.cell_io import WorkbookError, text
from tictactoe.xlsx.engine.impls import as_book

REPLIES = {"yes": Event.YES, "no": Event.NO, "cancel": None}
COMMAND_BOXES = {sheet.command: sheet.name for sheet in sheets.VISIBLE if sheet.command}
NO_SPEECH = "Speech is only available in Excel. The replies will be read aloud there."


class Workbook:
    """A game workbook. A missing file is built, and a `with` block saves the file at its end.

    If the game refuses an action, Status says why. An action that a person could not do in
    Excel, such as using a hidden control, raises ValueError.
    """

    def __init__(self, path: str | PathLike[str], seed: int | None = None) -> None:
        python_process.remove_exit_hooks()
        self._file = WorkbookFile(Path(path))
        self._file.seed(seed)
        self._document = self._file.document
        self._document.macros |= {CALLBACK: self._done, REDRAW: lambda request: None}
        self._problem = ""
        self._is_asking = False
        self.path = self._file.path
        self.sheet = text(self._document.get("FirstSheet")) or sheets.VISIBLE[0].name
        """The sheet that a player would be looking at."""
        self.messages = [" ".join(self._file.notices)] if self._file.notices else []
        """The text of each message box since the workbook was opened."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.save()

    def save(self) -> None:
        self._file.save(partial(failure_log.record, as_book(self._document)))

    def click(self, square: int | str) -> None:
        """Click a square, given by its number or by its name, such as "b2"."""
        grid = self.match.shown.position.grid
        number = grid.square(square) if isinstance(square, str) else square
        if not isinstance(number, int) or number not in grid.squares:
            advice = f"Use 0 to {grid.squares[-1]}, or a1 to {grid.name(grid.squares[-1])}."
            raise ValueError(f"There is no square {square!r}. {advice}")
        self.click_cell("Play", play.cell_of(self.match.shown.rules, number))

    def click_cell(self, sheet: str, cell: Cell) -> None:
        """Click a cell of one of the game's sheets."""
        self.sheet = sheet
        self._send(Event.CLICK, cell)

    def press(self, button: str, answer: str = "cancel") -> None:
        """Press the button with that caption. `answer` answers any question that it asks."""
        event, match = CAPTIONS[one_of(CAPTIONS, button, "button")], self.match
        if event is Event.REVIEW and match.cursor.row and not match.game.is_over:
            self.sheet = "Games"  # Play hides its Review button until the game is over.
        self._ask(event, answer)

    def pick(self, control: str, caption: str) -> None:
        """Pick a choice in a combo box, or a side on Welcome."""
        control = one_of(state.LISTS, named(control), "control")
        choices = codec.lists(self.match.players)[control]
        caption = commands.entry(control, str(caption), self.match).value
        self._file.set(state.PICKS[control], choices.index(caption) + 1)
        if control != "Side":  # The radio buttons have no macro: OK reads them.
            self.sheet = "Play"
            self._send(Event.READ_CONTROLS)

    def type(self, box: str, words: str, answer: str = "cancel") -> None:
        """Type a name, or a line in a sheet's Command box. `answer` answers any question."""
        box = one_of([*NAME_BOXES, *COMMAND_BOXES], named(box), "box")
        if box in COMMAND_BOXES:
            self.sheet = COMMAND_BOXES[box]
            self._document.set("Typed", str(words))
            self._ask(Event.TYPE, answer)
        else:
            self.sheet = "Play"
            self._document.set(*commands.entry(box, str(words), self.match))
            self._ask(Event.READ_CONTROLS, answer)

    def answer(self, answer: str) -> None:
        """Answer the question that the last action asked, with "yes", "no" or "cancel"."""
        reply = REPLIES[one_of(REPLIES, answer, "answer")]
        if not self._is_asking:
            raise ValueError("The last action did not ask a question.")
        self._is_asking = False
        if self.orders.back_up and reply is Event.YES:
            self.save()
            self._file.back_up()
        if reply:
            self._send(reply)

    def explore(self, square: int | str) -> None:
        """Go down into that move on Tree."""
        if self.sheet != tree.SHEET.name:
            self.press(Event.TREE.caption)
        [move] = commands.explore(square, self.match).moves
        self.type(tree.SHEET.command, f"explore {self.match.shown.position.grid.name(move)}")

    def select(self, row: int) -> None:
        """Click that row of Games."""
        self.click_cell("Games", (row, 1))

    def read(self, name: str) -> int | str:
        """Return a defined name's value, or the caption that a control shows."""
        name = named(name)
        if name in state.LISTS:
            choice = codec.choice(self._values(), name, self.match.players)
            return choice or (self.match.settings.side if name == "Side" else "")
        if name not in defined_names():
            raise ValueError(f"There is no control or defined name {name!r}.")
        value = self._document.get(name)
        return int(value) if isinstance(value, int | float) else text(value).strip()

    @property
    def board(self) -> list[list[str]]:
        """The marks shown, row by row, with "" for a free square."""
        size = self.match.shown.size
        names = map(boards.board_for(self.match.shown.rules).square_name, range(size**2))
        shown = map(self._document.get, names)
        unbracketed = (text(value).strip("()") for value in shown)
        marks = [words if words in MARKS else "" for words in unbracketed]
        return [marks[start : start + size] for start in range(0, size**2, size)]

    @property
    def match(self) -> Match:
        """The match that is stored on the State sheet."""
        return codec.decode(self._values())

    @property
    def orders(self) -> Orders:
        """The orders that the last action left for the VBA."""
        return codec.decode_orders(self._values())

    def games(self) -> GamesTable:
        """Read the records on the Games sheet."""
        return self._file.loaded.table()

    def _values(self) -> codec.Values:
        return self._document.keyed_values(state.NAME)

    def _ask(self, event: Event, answer: str) -> None:
        """Send an event, and then the answer if it brings a question."""
        answer = one_of(REPLIES, answer, "answer")
        self._send(event)
        if self._is_asking and answer != "cancel":
            self.answer(answer)

    def _send(self, event: Event, cell: Cell = (0, 0)) -> None:
        """Send an event to Python and carry out its orders, as the VBA's Bridge does."""
        document = self._document
        self._file.changed, self._is_asking = True, False
        was_speaking = document.get("OrderSpeak")
        document.set("EventSheet", self.sheet)
        for box, key in state.NAME_COPIES.items():
            document.set(key, text(document.get(box)))
        is_protected = "Games" in document.book and document.is_protected("Games")
        document.set("GamesIsProtected", "yes" if is_protected else "")
        document.unprotected = ["Tree", "Standings"]
        run_python(document, event.value, cell, 0)
        if self._problem:
            self.messages.append(self._problem)
            return
        orders = self.orders
        self.sheet = orders.open or self.sheet
        self.messages += [orders.say] if orders.say else []
        self._is_asking = orders.ask
        if orders.speak and not was_speaking:
            self.messages.append(NO_SPEECH)
        if orders.save:
            try:
                self.save()
            except WorkbookError as error:
                self.messages.append(str(error))

    def _done(self, request: float, problem: str) -> None:
        self._document.unprotected = []
        self._problem = problem
