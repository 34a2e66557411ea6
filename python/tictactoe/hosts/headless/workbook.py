"""Plays in a workbook file without Excel, through the same handlers that Excel runs."""

from os import PathLike
from pathlib import Path
from typing import Self

from tictactoe.hosts.run_python import run_python
from tictactoe.match.effects import Orders
from tictactoe.match.event import Button
from tictactoe.match.match_state import Match
from tictactoe.match.settings import MARKS
from tictactoe.storage.workbook_file import WorkbookFile
from tictactoe.workbook.games.parser import GamesTable
from tictactoe.workbook.input import commands
from tictactoe.workbook.input.commands import NAME_BOXES, named, one_of
from tictactoe.workbook.input.decode import ANSWERS
from tictactoe.workbook.layout import CALLBACK, boards, play, sheets, state, tree
from tictactoe.workbook.layout.names import defined_names
from tictactoe.workbook.state import codec
from tictactoe.xlsx.cell_io import WorkbookError, text

REPLIES = {str(answer): number for number, answer in ANSWERS.items()} | {"cancel": 0}
COMMAND_BOXES = {sheet.command: sheet.name for sheet in sheets.VISIBLE if sheet.command}
NO_SPEECH = "Speech is only available in Excel. The replies will be read aloud there."


class Workbook:
    """A game workbook. A missing file is built, and a `with` block saves the file at its end.

    If the game refuses an action, Status says why. An action that a person could not do in
    Excel, such as using a hidden control, raises ValueError.
    """

    def __init__(self, path: str | PathLike[str], seed: int | None = None) -> None:
        self._file = WorkbookFile(Path(path))
        self._file.seed(seed)
        self._document = self._file.document
        self._document.macros[CALLBACK] = self._done
        self._problem = ""
        self._question: tuple[int, str] | None = None
        """The event and the typed line that asked the question that is open."""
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
        self._file.save()

    def click(self, square: int | str) -> None:
        """Click a square, given by its number or by its name, such as "b2"."""
        grid = self.match.shown.position.grid
        number = grid.square(square) if isinstance(square, str) else square
        if not isinstance(number, int) or number not in grid.squares:
            advice = f"Use 0 to {grid.squares[-1]}, or a1 to {grid.name(grid.squares[-1])}."
            raise ValueError(f"There is no square {square!r}. {advice}")
        self._send(sheets.CLICK, play.click_on(self.match.shown.rules, number))

    def press(self, button: str, answer: str = "cancel") -> None:
        """Press the button with that caption. `answer` answers any question that it asks."""
        self._ask(commands.button_named(button, self.match).number, answer)

    def pick(self, control: str, caption: str) -> None:
        """Pick a choice in a combo box, or a side on Welcome."""
        control = one_of(state.LISTS, named(control), "control")
        choices = codec.offered(self._document.keyed_values(state.NAME), control)
        caption = commands.entry(control, str(caption), self.match).value
        self._file.set(state.PICKS[control], choices.index(caption) + 1)
        if control != "Side":  # The radio buttons have no macro: OK reads them.
            self._send(sheets.READ_CONTROLS)

    def type(self, box: str, words: str, answer: str = "cancel") -> None:
        """Type a name, or a line in a sheet's Command box. `answer` answers any question."""
        box = one_of([*NAME_BOXES, *COMMAND_BOXES], named(box), "box")
        if box in COMMAND_BOXES:
            self.sheet = COMMAND_BOXES[box]
            self._ask(sheets.TYPE, answer, str(words))
        else:
            self._document.set(*commands.entry(box, str(words), self.match))
            self._ask(sheets.READ_CONTROLS, answer)

    def answer(self, answer: str) -> None:
        """Answer the question that the last action asked, with "yes", "no" or "cancel"."""
        reply = REPLIES[one_of(REPLIES, answer, "answer")]
        if not self._question:
            raise ValueError("The last action did not ask a question.")
        (event, typed), self._question = self._question, None
        if self.orders.back_up and reply == REPLIES["yes"]:
            self.save()
            self._file.back_up()
        if reply:
            self._send(event, reply, typed)

    def explore(self, square: int | str) -> None:
        """Go down into that move on Tree."""
        if self.sheet != tree.SHEET.name:
            self.press(Button.TREE.caption)
        [move] = commands.explore(square, self.match).moves
        self.type(tree.SHEET.command, f"explore {self.match.shown.position.grid.name(move)}")

    def select(self, row: int) -> None:
        """Click that row of Games."""
        self._send(sheets.SELECT, row)

    def read(self, name: str) -> int | str:
        """Return a defined name's value, or the caption that a control shows."""
        name = named(name)
        if name in state.LISTS:
            choice = codec.choice(self._document.keyed_values(state.NAME), name)
            return choice or (self.match.settings.side if name == "Side" else "")
        if name not in defined_names():
            raise ValueError(f"There is no control or defined name {name!r}.")
        value = self._document.get(name)
        return int(value) if isinstance(value, int | float) else text(value).strip()

    @property
    def board(self) -> list[list[str]]:
        """The marks shown, row by row, with "" for a free square."""
        size = self.match.shown.size
        cells = map(play.SHEET.cell, boards.board_for(self.match.shown.rules).squares)
        shown = [self._document.read(play.SHEET.name, cell, cell)[0][0] for cell in cells]
        unbracketed = (text(value).strip("()") for value in shown)
        marks = [words if words in MARKS else "" for words in unbracketed]
        return [marks[start : start + size] for start in range(0, size**2, size)]

    @property
    def match(self) -> Match:
        """The match that is stored on the State sheet."""
        return self._file.loaded.match()

    @property
    def orders(self) -> Orders:
        """The orders that the last action left for the VBA."""
        return codec.decode_orders(self._document.keyed_values(state.NAME))

    def games(self) -> GamesTable:
        """Read the records on the Games sheet."""
        return self._file.loaded.table()

    def _ask(self, event: int, answer: str, typed: str = "") -> None:
        """Send an event, and if it brings a question, send it again with the answer."""
        answer = one_of(REPLIES, answer, "answer")
        self._send(event, 0, typed)
        if self._question and answer != "cancel":
            self.answer(answer)

    def _send(self, event: int, argument: int = 0, typed: str = "") -> None:
        """Send an event to Python and carry out its orders, as the VBA's Bridge does."""
        self._file.changed, self._question = True, None
        was_speaking = self._document.get("OrderSpeak")
        if event == sheets.TYPE:
            self._document.set("Typed", typed)
            self._document.set("TypedOn", self.sheet)
        self._document.unprotected = [sheet.name for sheet in sheets.drawn_by(event)]
        run_python(self._document, event, argument, 0)
        if self._problem:
            self.messages.append(self._problem)
            return
        orders = self.orders
        self.sheet = orders.open or self.sheet
        self.messages += [orders.say] if orders.say else []
        if orders.ask:
            self._question = event, typed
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
