"""The players' folder, whose files the Level box lists.

Opening a workbook imports this module, so it imports the rest of the package only when needed.
"""

import os
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from random import Random

from tictactoe.game.values import Choice
from tictactoe.players import names
from tictactoe.players.base import CODE_SUFFIXES, CS50_FILE, Player
from tictactoe.players.base import PlayerFault as PlayerFault
from tictactoe.printable import printable


def own_folder() -> Path:
    """Return the players' folder. It is this computer's setting, and never a workbook's."""
    if chosen := os.environ.get("TICTACTOE_PLAYERS"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111  (Path's may raise.)
    from platformdirs import user_documents_path

    return user_documents_path() / "Tic-Tac-Toe players"


def own_files() -> dict[str, Path]:
    """Return the file of each player in the players' folder, by the player's name.

    Each .py file, each notebook and each subfolder with a tictactoe.py is a player, unless its
    name starts with "." or "_".
    """
    found = []
    # The game must start even if the folder cannot be read, as when a Mac denies access to it.
    with suppress(OSError, ValueError):
        entries = [path for path in own_folder().iterdir() if not path.name.startswith((".", "_"))]
        for path in sorted(entries):
            if path.suffix.lower() in CODE_SUFFIXES and os.path.isfile(path):  # noqa: PTH113
                found.append((names.name_from_file(path.name), path))
            elif os.path.isfile(path / CS50_FILE):  # noqa: PTH113  (Path's may raise.)
                found.append((names.name_from_folder(path.name), path / CS50_FILE))
    found.sort(key=lambda pair: pair[0].casefold())
    unique_names = names.numbered(printable(name) for name, _ in found)
    return {next(unique_names): path for _, path in found}


def own_move(name: str, rules: str, moves: Sequence[int], rng: Random) -> Choice:
    """Ask a file in the players' folder. A workbook gives the name, so it is never a path."""
    path = own_files().get(name)
    if not path:
        advice = "Put it back, or pick another Level"
        raise PlayerFault(f"{name}.py was not found in {own_folder()}. {advice}")
    player = Player(name, path)
    if path.suffix.lower() == ".ipynb":  # It runs in a copy, where %%writefile overwrites nothing.
        files = tuple((file.relative_to(path.parent), file) for file in path.parent.rglob("*"))
        player = Player(name, Path(path.name), files=files)
    return ask_once(player, rules, moves, rng)


def ask_once(player: Player, rules: str, moves: Sequence[int], rng: Random) -> Choice:
    """Start the player's process for one move. Someone is waiting, so the time limit is flat."""
    from tictactoe.players.limits import MOVE_SECONDS
    from tictactoe.players.messages import Question
    from tictactoe.players.process import PlayerProcess

    with closing(PlayerProcess(player, MOVE_SECONDS)) as process:
        return process.move(Question(rules, list(moves), rng.getrandbits(32)))
