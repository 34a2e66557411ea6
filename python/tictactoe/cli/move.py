import json
from random import Random
from typing import Annotated

import typer

from tictactoe import Position, choose
from tictactoe.cli.options import Seed
from tictactoe.game.levels import LEVELS


def move(
    board: Annotated[str, typer.Argument(help="Row by row, such as XO./.X./...")],
    level: Annotated[str, typer.Option(help=f"One of {', '.join(LEVELS)}.")] = "advanced",
    seed: Seed = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print square, name and reason.")] = False,
) -> None:
    """Show the computer's move, and why."""
    position = Position.parse(board)
    square, reason = choose(position, level, Random(seed))
    name = position.grid.name(square)
    answer = {"square": square, "name": name, "reason": reason}
    print(json.dumps(answer) if as_json else f"{name}: {reason}")
