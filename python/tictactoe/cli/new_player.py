from typing import Annotated

import typer


def new_player(name: Annotated[str, typer.Argument(help="What to call it.")]) -> None:
    """Write a player of your own, to edit. It overwrites nothing."""
    from tictactoe.classroom import starter

    print(f"Your player is {starter.create(name)}")
    print("Edit it, press OK on Welcome, and pick it in the Level box.")
