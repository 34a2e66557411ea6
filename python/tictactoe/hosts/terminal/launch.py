"""The game in a terminal: each line that is typed or piped is a click, a press or a pick."""

import re
import signal
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from tictactoe.game.rules import RULES
from tictactoe.hosts.headless import Workbook
from tictactoe.hosts.headless.workbook import EVENTS, NAME_BOXES, named
from tictactoe.hosts.terminal import draw_sheets, draw_tree
from tictactoe.match import browse
from tictactoe.match.settings import MARKS
from tictactoe.workbook.layout import play as play_layout
from tictactoe.workbook.layout import state
from tictactoe.workbook.render import THINKING

PRESSES = {caption.lower(): caption for caption in EVENTS}
MARK_WORDS = {unicodedata.name(m).lower().removesuffix(" suit").split()[-1]: m for m in MARKS}
SCENES = {
    **dict.fromkeys(("Tree", "Up", "Prune", "Explore"), draw_tree.tree),
    "Standings": draw_sheets.standings_sheet,
    **dict.fromkeys(("Report", *browse.BUTTONS), draw_sheets.games_sheet),
}


def play(path: Path, seed: int | None, say: Callable[[str], None]) -> None:
    with Workbook(path, seed) as book, suppress(KeyboardInterrupt):
        for name in ("SIGTERM", "SIGHUP"):  # A closed terminal window saves, too.
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), signal.default_int_handler)
        say('Type a square such as b2, or "help".')
        lines = _lines()
        _take_turn(book, "ok", lines)
        for line in lines:
            if line.lower() in ("quit", "exit"):
                break
            try:
                _take_turn(book, line, lines)
            except ValueError as error:
                say(str(error))


def _lines() -> Iterator[str]:
    if sys.stdin.isatty():
        with suppress(ImportError):  # Where there is one, it makes the arrow keys edit the line.
            import readline  # noqa: F401
    with suppress(EOFError):
        while True:
            if line := input("> " if sys.stdin.isatty() else "").lstrip("\ufeff").strip():
                yield line


def _take_turn(book: Workbook, line: str, lines: Iterator[str]) -> None:
    button = PRESSES.get(" ".join(line.lower().split()), "")
    if line.lower() in ("help", "?"):
        draw_sheets.console.print(draw_sheets.help_text(MARK_WORDS))
        return
    is_slow = RULES[book.match.game.rules].is_slow
    with _uninterrupted(), draw_sheets.console.status(THINKING) if is_slow else nullcontext():
        if line.lower().startswith("explore "):
            button = "Explore"
            book.explore(line[len(button) :].strip())
        elif button:
            book.press(button)
        else:
            _act(book, line)
    if book.orders.ask:
        draw_sheets.console.print(f"{book.messages.pop()} Type yes or no.")
        if next(lines, "").lower() in ("y", "yes"):
            with _uninterrupted():
                book.press(button, answer="yes")
            del book.messages[0]
    try:
        draw_sheets.console.print(SCENES.get(button, draw_sheets.play_sheet)(book))
    except ValueError as error:  # A broken Games sheet, which the game has reported already.
        book.messages = book.messages or [str(error)]
    while book.messages:
        draw_sheets.console.print(draw_sheets.message(book.messages.pop(0)))


def _act(book: Workbook, line: str) -> None:
    grid = book.match.game.position.grid
    label = re.match("|".join([*play_layout.LABELS.values(), r"\S+"]), line, re.IGNORECASE)
    word, value = (label[0], line[label.end() :].strip()) if label else ("", "")
    control = named(word.title().replace("Color", "Colour"))
    if (square := grid.square(line)) is not None:
        if book.sheet != "Play":
            book.press("Back")
        book.click(square)
    elif control in NAME_BOXES:
        book.type(control, value)
    elif control in state.LISTS:
        book.pick(control, MARK_WORDS.get(value.lower(), " ".join(value.split())))
        if control == "Side":
            book.press("OK")
    else:
        last = grid.name(grid.squares[-1])
        raise ValueError(f'{line!r} is not a square from a1 to {last}, or a command. Try "help".')


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C waits until the event is done, so that it never leaves a game half recorded."""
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
