"""The `move` command."""

import json
from random import Random
from typing import Annotated

import typer

from tictactoe.cli.options import Seed
from tictactoe.game.base import BadBoard
from tictactoe.game.levels import LEVELS, choose
from tictactoe.game.notation import BadMoveList, parse_moves
from tictactoe.game.position import Position
from tictactoe.game.rules import RULES, Rules, rules_named, rules_of
from tictactoe.players import folder

BOARD_HELP = f"An empty board ({', '.join(RULES)}), or marks row by row, such as XO./.X./..."
AFTER_HELP = 'Moves to make on that board first, such as "b2 a1".'
LEVEL_HELP = f"Who chooses the move: one of {', '.join(LEVELS)}, or a player's file."
JSON_HELP = "Print the square's number, its name and the reason as JSON."


def move(
    board: Annotated[str, typer.Argument(help=BOARD_HELP)],
    after: Annotated[str, typer.Option(help=AFTER_HELP)] = "",
    level: Annotated[str, typer.Option(help=LEVEL_HELP)] = "advanced",
    seed: Seed = None,
    as_json: Annotated[bool, typer.Option("--json", help=JSON_HELP)] = False,
) -> None:
    """Show the computer's move in a position, and its reason."""
    from tictactoe.classroom.collecting import entrants

    rules, moves = _read_board(board)
    try:
        moves += parse_moves(rules.first.after(moves), after)
    except BadMoveList as error:
        raise BadBoard(f"The moves in --after cannot be played. {error}") from None
    position = rules.first.after(moves)
    position.require_open()
    with entrants.gathered([level]) as ((player, *others), _, _):
        if others:
            raise ValueError(f"{level} holds several players. Name one of its files.")
        if player.level:
            square, reason = choose(position, player.level, Random(seed))
        else:
            square, reason = folder.ask_once(player, rules.name, moves, Random(seed))
    name = position.grid.name(square)
    answer = {"square": square, "name": name, "reason": reason}
    print(json.dumps(answer) if as_json else f"{name}: {reason}")


def _read_board(text: str) -> tuple[Rules, list[int]]:
    """Read a board's name or its marks. Return its rules and the moves so far."""
    if not set(text.upper()) & set("./") and set(text.strip().upper()) - set("XO"):
        return rules_named(text), []
    position = Position.parse(text)
    position.require_open()
    rules = rules_of(position)
    assert rules, "Position.parse reads only boards that are in the table"
    return rules, list(position.moves_to_here())
