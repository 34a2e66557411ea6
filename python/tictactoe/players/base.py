"""What the rest of this package shares. Every click imports this module."""

from pathlib import Path
from typing import NamedTuple

CODE_SUFFIXES = (".py", ".ipynb")
CS50_FILE = "tictactoe.py"


class PlayerFault(ValueError):
    """A pupil's file has failed. The message gives the file, the line and the cause."""


class Player(NamedTuple):
    """An entrant in an audit or a tournament. It has a `path`, a `level` or a `problem`."""

    name: str
    path: Path | None = None
    """The file to run. If the player has `files`, this is a relative path among them."""
    level: str = ""
    problem: str = ""
    """Why the pupil has handed in nothing that can be run."""
    files: tuple[tuple[Path, Path], ...] = ()
    """For each file of the player's temporary folder, its path there and the file to copy."""
    origin: str = ""
    """Where the player's file is in the teacher's download."""
    note: str = ""
    """Which file was chosen, if the pupil has handed in several."""
    id: str = ""
    """How the school's platform identifies the pupil, if it does."""
    is_late: bool = False
    submission: str = ""
    """Players share this key if they were handed in together."""
    same_code_as: tuple[str, ...] = ()
