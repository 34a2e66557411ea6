import json
from contextlib import closing
from random import Random
from typing import Annotated

import typer

from tictactoe import Choice, Position
from tictactoe.classroom import players
from tictactoe.cli.options import Seed
from tictactoe.game.levels import LEVELS

LEVEL_HELP = f"One of {', '.join(LEVELS)}, or a .py file."


def move(
    board: Annotated[str, typer.Argument(help="Row by row, such as XO./.X./...")],
    level: Annotated[str, typer.Option(help=LEVEL_HELP)] = "advanced",
    seed: Seed = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print square, name and reason.")] = False,
) -> None:
    """Show the computer's move, and why."""
    position = Position.parse(board)
    square, reason = _ask(level, position, Random(seed))
    name = position.grid.name(square)
    answer = {"square": square, "name": name, "reason": reason}
    print(json.dumps(answer) if as_json else f"{name}: {reason}")


def _ask(level: str, position: Position, rng: Random) -> Choice:
    player, *others = players.named([level])
    if others:
        raise ValueError(f"{level} holds several players. Name one of its files.")
    with closing(player):
        return player.move(position, rng)
