"""The game in a terminal. Each line that is typed or piped goes into a sheet's command box."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from tictactoe.game.rules import RULES
from tictactoe.hosts.headless import Workbook
from tictactoe.hosts.terminal import draw_sheets, draw_tree
from tictactoe.hosts.terminal.draw_sheets import console
from tictactoe.match.event import Event
from tictactoe.workbook.input import commands
from tictactoe.workbook.layout import THINKING, standings
from tictactoe.workbook.layout.sheets import VISIBLE

DRAW_SHEET = {
    "Play": draw_sheets.play_sheet,
    "Tree": draw_tree.tree,
    "Games": draw_sheets.games_sheet,
    "Standings": draw_sheets.standings_sheet,
}
ANSWERS = {"y": "yes", "yes": "yes", "n": "no", "no": "no", "cancel": "cancel"}
HOW_TO_TYPE = 'To choose a square or a command, type its name, such as "b2", "hint" or "help".'


def play(path: Path, seed: int | None, say: Callable[[str], None]) -> None:
    """Play until the input ends or the player quits, and then save the workbook."""
    with Workbook(path, seed) as book, suppress(KeyboardInterrupt):
        for name in ("SIGTERM", "SIGHUP"):  # Closing the terminal's window also saves.
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), signal.default_int_handler)
        if book.sheet == standings.SHEET.name:  # A tournament's workbook opens there.
            say('Type "games" to list the games, or "help".')
            _type(book, Event.STANDINGS.caption)
        else:
            say(f"{book.read('Greeting')} {HOW_TO_TYPE}".strip())
            _type(book, Event.OK.caption)
        is_asking = _show(book)
        for line in _lines():
            if is_asking and line.lower() in ANSWERS:
                with _uninterrupted():
                    book.answer(ANSWERS[line.lower()])
                is_asking = line.lower() != "cancel" and _show(book)
                continue
            is_asking = False  # Any other line cancels the question, and is a command.
            try:
                command = commands.parse(line, book.match)
            except commands.BadCommand as error:
                command = commands.Say(str(error))
            if command is Event.QUIT:
                break
            if isinstance(command, commands.Say):
                say(command.words)
            else:
                _type(book, line)
                is_asking = _show(book)


def _lines() -> Iterator[str]:
    """Yield each line of the input that is not blank."""
    if sys.stdin.isatty():
        with suppress(ImportError):  # With readline, the arrow keys can edit the line.
            import readline  # noqa: F401
    with suppress(EOFError):
        while True:
            if line := input("> " if sys.stdin.isatty() else "").lstrip("\ufeff").strip():
                yield line


def _type(book: Workbook, line: str) -> None:
    """Type the line in the command box of the sheet in view."""
    box = next((sheet.command for sheet in VISIBLE if sheet.name == book.sheet), "")
    is_slow = RULES[book.match.shown.rules].is_slow
    with _uninterrupted(), console.status(THINKING) if is_slow else nullcontext():
        book.type(box or "Command", line)


def _show(book: Workbook) -> bool:
    """Print the sheet in view and the new messages. Return whether the last one is a question."""
    is_asking = book.orders.ask and book.messages[-1:] == [book.orders.say]
    if is_asking:
        book.messages[-1] += " Type yes or no."
    else:
        try:
            console.print(DRAW_SHEET.get(book.sheet, draw_sheets.play_sheet)(book))
        except ValueError as error:  # Games is damaged, which a message may say already.
            book.messages = book.messages or [str(error)]
    while book.messages:
        console.print(draw_sheets.message(book.messages.pop(0)))
    return is_asking


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Delay Ctrl-C until the block ends, so that it never leaves a game half recorded."""
    caught = []
    usual = signal.default_int_handler
    watched = [number for number in signal.valid_signals() if signal.getsignal(number) is usual]
    for number in watched:
        signal.signal(number, lambda *_: caught.append(True))
    try:
        yield
    finally:
        for number in watched:
            signal.signal(number, usual)
    if caught:
        raise KeyboardInterrupt
