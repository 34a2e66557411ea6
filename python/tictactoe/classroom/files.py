"""Where players' files are kept, and what a new one holds."""

import os
import re
from pathlib import Path

from tictactoe.game.levels import LEVELS

TAKEN = (*LEVELS, "computer", "draw")
TEMPLATE = '''"""A tic-tac-toe player. Save this file, and the change counts from the next move."""

import random


def move(position):
    """Return a square's number, or its name such as "b2". You may add a reason."""
    # position.free lists the free squares, from 0 at the top left. position.turn is "X" or "O".
    for square in position.free:
        outcome = position.play(square).outcome()  # Try a move. The real board does not change.
        if outcome and outcome.winner:
            return square, "That makes a line!"
    # Now teach it to block. "tictactoe audit", with this file's name, shows its mistakes.
    return random.choice(position.free), "I just guessed."
'''


def folder() -> Path:
    """It is the computer's own, and never comes from a workbook."""
    if chosen := os.environ.get("TICTACTOE_PLAYERS"):
        return Path(chosen).expanduser()
    from platformdirs import user_documents_path  # A click seldom needs it.

    return user_documents_path() / "Tic-Tac-Toe players"


def in_folder(path: Path) -> dict[str, Path]:
    """Each player's file by its name, in order."""
    found = sorted(path.glob("*.py"), key=lambda file: file.name.casefold())
    return {name_of(file): file for file in found if file.is_file() and file.name[0] not in "._"}


def name_of(file: Path) -> str:
    return file.name if file.stem.casefold() in TAKEN else file.stem


def create(name: str) -> Path:
    name = name.removesuffix(".py")
    if not re.fullmatch(r"[^\W_][\w -]{0,39}", name) or name.casefold() in TAKEN:
        cure = "Use up to 40 letters and digits, and no level's name."
        raise ValueError(f"{name!r} will not do. {cure}")
    path = folder() / f"{name}.py"
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(TEMPLATE)
    except FileExistsError:
        raise ValueError(f"{path} is there already, and is kept. Choose another name.") from None
    return path
