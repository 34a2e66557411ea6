"""The file that a pupil starts from."""

import re
from pathlib import Path

from pathvalidate import is_valid_filename

from tictactoe.players.folder import own_folder
from tictactoe.players.names import RESERVED

FILE = Path(__file__).with_name("starter.txt")


def create(name: str) -> Path:
    """Write the starter into the players' folder under that name, and return its path."""
    name = re.sub(r"(?i)\.py$", "", name)
    is_reserved = name.casefold() in RESERVED or not is_valid_filename(name)
    if is_reserved or not re.fullmatch(r"[^\W_][\w -]{0,39}", name):
        advice = "Use up to 40 letters and digits, and not the name of a level."
        raise ValueError(f"{name!r} cannot be a player's name. {advice}")
    path = own_folder() / f"{name}.py"
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(FILE.read_text("utf-8"))
    except FileExistsError:
        raise ValueError(f"{path} already exists. Choose another name.") from None
    return path
