"""Explains a pupil's error: the file, the line, the cause, and what to do about it."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from traceback import walk_tb

from tictactoe.players.base import PlayerFault
from tictactoe.printable import one_line

Frame = tuple[str, int | None]
"""A file's path, and a line of it."""

CAUSES = {EOFError: "it asked for input, and nobody is there to type", SystemExit: "it called exit"}
NEVER_CHANGES = "A position never changes. position.play(square) gives the next, with their turn."
ADVICE = {
    r"^FrozenInstanceError": NEVER_CHANGES,
    r"Position' object does not support item assignment": NEVER_CHANGES,
    r"property '\w+' of '\w*Position' object has no setter": NEVER_CHANGES,
    r"Position' object has no attribute": "Try position.free, position.turn or position[4].",
    r"Position' object is not callable": "A square is read with square brackets: position[4].",
    r"Position' has no len": "len(position.free) counts the free squares.",
    r"'(tuple|str|list)' object is not callable": "position.free, .turn and .rows take no ().",
    r"'tuple' object (has no|does not)": "To change position.free, copy it: list(position.free).",
    r"'(function|method)' object (has no|is not)": "A call needs (), as in position.outcome().",
    r"'NoneType' object has no attribute 'winner'": "outcome() is None until the game is over.",
    r"^IndexError: (-?\d+|[a-z]\d|\(.*\))$": "Read a square by its number, from 0: position[4].",
    r"^IndexError: string index": "For a row and a column, use position.rows[row][column].",
    r"^IllegalMove: There is no square '": 'position.grid.square("b2") gives the number.',
    r"^IllegalMove": "Try only the squares in position.free.",
    r"^GameOver": "Look at position.outcome() before you play on.",
    r"^NameError: name '[XO]'": 'The marks are text, so they need quotes: "X" and "O".',
    r"^NameError: name '(random|math|copy|time)'": "Import it at the top of the file.",
    r"^RecursionError": "A search must stop at position.outcome(), or at a depth limit.",
    r"^(Indentation|Tab)Error": "Indent a block four spaces more than the line that opens it.",
    r"^(UnicodeDecodeError: 'utf-8'|SyntaxError: .*(encoding|null bytes))": "Save it as UTF-8.",
    r"^NotImplementedError": "That function is still to be written.",
    r"^ModuleNotFoundError": "Put its file beside this one, or install it.",
}
"""The errors that beginners make, as patterns. The first that matches gives its advice."""


def explain(error: BaseException, player: Path) -> str:
    """Describe an error in one line. `player` is the full path of the pupil's file."""
    if isinstance(error, PlayerFault):
        return str(error)
    frames: list[Frame] = [(f.f_code.co_filename, line) for f, line in walk_tb(error.__traceback__)]
    message = ""
    with suppress(Exception):  # A pupil's own exception may fail to describe itself.
        message = str(error).replace(f"{player.parent}{os.sep}", "")
    if isinstance(error, SyntaxError):
        frames.append((error.filename or "", error.lineno))
        message = error.msg
    cause = CAUSES.get(type(error)) or f"{type(error).__name__}: {message}".removesuffix(": ")
    cause = one_line(cause[:1000])[:300]
    for pattern, advice in ADVICE.items():
        if re.search(pattern, cause):
            cause = f"{cause.rstrip('.')}. {advice}"
            break
    return f"{place_of(frames, player)}: {cause}"


def place_in_trace(trace: str, player: Path) -> str:
    """Name the line that a player had reached, from the stack written at its time-out."""
    # faulthandler lists the innermost call first, and escapes every character that is not ASCII.
    folder = f"{player.parent}{os.sep}"
    escaped = re.escape(folder.encode("ascii", "backslashreplace").decode())
    found = re.findall(rf'File "{escaped}(.*)", line (\d+)', trace)
    return place_of([(folder + _unescaped(name), int(line)) for name, line in found[::-1]], player)


def _unescaped(text: str) -> str:
    escape = r"\\(x[0-9a-f]{2}|u[0-9a-f]{4}|U[0-9a-f]{8})"
    return re.sub(escape, lambda found: chr(int(found[1][1:], 16)), text)


def place_of(frames: list[Frame], player: Path) -> str:
    """Name the innermost line that the pupil wrote, in the player's file or one that it imports."""
    installed = [Path(sys.prefix), Path(sys.base_prefix), Path(__file__).parents[1]]
    not_theirs = [folder for folder in installed if not player.is_relative_to(folder)]
    for name, line in reversed(frames):
        file = Path(name)
        if file.is_relative_to(player.parent) and not any(map(file.is_relative_to, not_theirs)):
            return f"{file.relative_to(player.parent).as_posix()}, line {line}"
    return player.name
