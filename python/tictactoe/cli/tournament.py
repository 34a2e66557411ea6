import sys
from datetime import datetime
from math import comb
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from tictactoe.classroom import players
from tictactoe.classroom.tournament import HEADERS, Played, play_all, table
from tictactoe.cli.exports import export
from tictactoe.cli.options import PLAYER_HELP, Form, Format, Seed
from tictactoe.match.names import DRAW
from tictactoe.match.records import Record
from tictactoe.match.settings import SIZES


def tournament(
    player: Annotated[list[str], typer.Argument(help=PLAYER_HELP)],
    games: Annotated[int, typer.Option(min=1, help="How many each pair plays.")] = 2,
    size: Annotated[str, typer.Option(help=f"One of {', '.join(SIZES)}.")] = "3x3",
    seed: Seed = None,
    form: Form = Format.TABLE,
    out: Annotated[Path | None, typer.Option(help="A new workbook, for the games.")] = None,
) -> None:
    """Let every pair of players meet, starting by turns."""
    from rich.console import Console
    from rich.progress import track

    from tictactoe.hosts.terminal import text_tables
    from tictactoe.storage import workbook_file

    entrants = players.named(player)
    board = size.lower() if "x" in size.lower() else f"{size}x{size}"
    if len(entrants) < 2:
        raise ValueError("A tournament needs two players or more. Add a level, such as beginner.")
    if board not in SIZES:
        raise ValueError(f"There is no board {size!r}. Choose one of {', '.join(SIZES)}.")
    if out:
        workbook_file.build(out)  # If it cannot be written, say so before the games.
    every = play_all(entrants, games, SIZES[board], Random(seed))
    total = comb(len(entrants), 2) * games
    played = list(track(every, "Playing", total, console=Console(stderr=True), transient=True))
    for fault in dict.fromkeys(game.fault for game in played if game.fault):
        print(f"Forfeit: {fault}", file=sys.stderr)
    if form == Format.TABLE:
        print(text_tables.columns([HEADERS, *table(entrants, played)]))
    else:
        export(HEADERS, table(entrants, played), form)
    if out:
        workbook_file.build(out, [_record(n, game, board) for n, game in enumerate(played, 1)])


def _record(number: int, game: Played, board: str) -> Record:
    first, second, winner, moves, _ = game
    now = datetime.now().replace(microsecond=0)
    record = Record(number, now, first, second, winner or DRAW, len(moves))
    return record._replace(board=board, started=first, moves=" ".join(moves))
