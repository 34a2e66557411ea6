"""The `new-player` command."""

from typing import Annotated

import typer


def new_player(name: Annotated[str, typer.Argument(help="The new player's name.")]) -> None:
    """Create a Python file for a player of your own.

    The file goes in the players' folder. An existing file is never overwritten.
    """
    from tictactoe.players import starter

    path = starter.create(name)
    print(f"Your player is {path}")
    print(f"Edit that file. To play against it, start the game and type: level {path.stem}")
