import json
from random import Random
from typing import Annotated

import typer

from tictactoe.classroom import players
from tictactoe.cli.options import Seed
from tictactoe.game.base import BadBoard, BasePosition, IllegalMove
from tictactoe.game.levels import LEVELS, choose
from tictactoe.game.position import Position
from tictactoe.game.rules import RULES, Rules, rules_named, rules_of

BOARD_HELP = f"One of {', '.join(RULES)}; or marks, row by row, such as XO./.X./..."
LEVEL_HELP = f"One of {', '.join(LEVELS)}, or a .py file."


def move(
    board: Annotated[str, typer.Argument(help=BOARD_HELP)],
    after: Annotated[str, typer.Option(help='Moves to make first, such as "b2 a1".')] = "",
    level: Annotated[str, typer.Option(help=LEVEL_HELP)] = "advanced",
    seed: Seed = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print square, name and reason.")] = False,
) -> None:
    """Show the computer's move, and why."""
    from tictactoe.classroom import entrants

    rules, moves = _read_board(board)
    moves += _read_moves(after, rules.first.after(moves))
    position = rules.first.after(moves)
    position.require_open()
    player, *others = entrants.named([level])
    if others:
        raise ValueError(f"{level} holds several players. Name one of its files.")
    if player.path:
        square, reason = players.ask_once(player, rules.name, moves, Random(seed))
    else:
        square, reason = choose(position, player.level, Random(seed))
    name = position.grid.name(square)
    answer = {"square": square, "name": name, "reason": reason}
    print(json.dumps(answer) if as_json else f"{name}: {reason}")


def _read_board(text: str) -> tuple[Rules, list[int]]:
    """Read a board's name or its marks, as rules and the moves so far."""
    if not set(text.upper()) & set("./") and set(text.strip().upper()) - set("XO"):
        return rules_named(text), []
    position = Position.parse(text)
    position.require_open()
    rules = rules_of(position)
    assert rules, "Position.parse reads only boards that are in the table"
    # No line is complete, so the marks can be made in any order.
    xs, os = ([s for s in position.grid.squares if position[s] == side] for side in "XO")
    return rules, [(os if ply % 2 else xs)[ply // 2] for ply in range(len(xs) + len(os))]


def _read_moves(text: str, position: BasePosition) -> list[int]:
    moves, grid = [], position.grid
    for number, name in enumerate(text.replace(",", " ").split(), 1):
        square = grid.square(name)
        try:
            if square is None:
                raise IllegalMove(f"It is not a square. Use a1 to {grid.name(grid.squares[-1])}.")
            position = position.play(square)
        except IllegalMove as error:
            raise BadBoard(f"Move {number} of --after is {name!r}. {error}") from None
        moves.append(square)
    return moves
