"""Players by name: a level, or a pupil's file. Every click imports this, so it loads little."""

import os
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from random import Random
from typing import NamedTuple

from tictactoe.game.values import Choice

MOVE_SECONDS = 2


class PlayerFault(ValueError):
    """A pupil's file has failed. The message gives the file, the line and the cause."""


class Player(NamedTuple):
    name: str
    path: Path | None = None
    level: str = ""
    """A player has either a path or a level."""


def own_folder() -> Path:
    """The players' folder. It is the computer's own, and never comes from a workbook."""
    if chosen := os.environ.get("TICTACTOE_PLAYERS"):
        return Path(chosen).expanduser()
    from platformdirs import user_documents_path

    return user_documents_path() / "Tic-Tac-Toe players"


def own_files() -> dict[str, Path]:
    from tictactoe.classroom.finding import in_folder

    return {name: path for name, path in in_folder(own_folder()).items() if path.is_file()}


def own_names() -> tuple[str, ...]:
    return tuple(own_files())


def own_move(name: str, rules: str, moves: Sequence[int], rng: Random) -> Choice:
    """Ask a file in the players' folder. A workbook gives the name, so it is never a path."""
    path = own_files().get(name)
    if not path:
        cure = "Put it back, or pick another Level"
        raise PlayerFault(f"{name}.py is not in {own_folder()}. {cure}")
    return ask_once(Player(name, path), rules, moves, rng)


def ask_once(player: Player, rules: str, moves: Sequence[int], rng: Random) -> Choice:
    from tictactoe.classroom.messages import Question
    from tictactoe.classroom.process import PlayerProcess

    with closing(PlayerProcess(player)) as process:
        return process.move(Question(rules, list(moves), rng.getrandbits(32)))
