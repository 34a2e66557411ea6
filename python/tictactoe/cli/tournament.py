"""The `tournament` command."""

from math import comb
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from tictactoe.cli.options import PLAYER_HELP, Form, Format, Seconds, Seed
from tictactoe.cli.output import print_message, print_rows, progress_bar
from tictactoe.cli.signals import INTERRUPTED, ending_signals_as_ctrl_c
from tictactoe.game.rules import RULES, rules_named

BOARD_HELP = f"The board to play on: one of {', '.join(RULES)}."
OUT_HELP = "Save the games, the standings and a cross table in this new .xlsm workbook."


def tournament(
    player: Annotated[list[str], typer.Argument(help=PLAYER_HELP)],
    games: Annotated[int, typer.Option(min=1, help="How many games each pair plays.")] = 2,
    board: Annotated[str, typer.Option(help=BOARD_HELP)] = "3x3",
    seconds: Seconds = None,
    seed: Seed = None,
    form: Form = Format.TABLE,
    out: Annotated[Path | None, typer.Option(help=OUT_HELP)] = None,
) -> None:
    """Play every player against every other, and rank them.

    The two players of a pair take turns to start. A win is 1 point, and a draw is half a point.
    """
    from tictactoe.classroom.collecting import entrants
    from tictactoe.classroom.reports import league
    from tictactoe.classroom.tournaments.tournament import MOST_GAMES, Tournament
    from tictactoe.hosts.terminal.text_tables import columns

    rules, path = rules_named(board), _new_workbook(out) if out else None
    with ending_signals_as_ctrl_c(), entrants.gathered(player) as (players, _, messages):
        total = comb(len(players), 2) * games
        if not total:
            advice = "Add a level, such as beginner."
            raise ValueError(f"A tournament needs two players or more. {advice}")
        if total > MOST_GAMES:
            cause = f"That would be {total:,} games, and the limit is {MOST_GAMES:,}."
            raise ValueError(f"{cause} Give a smaller number with --games.")
        print_message(*messages)
        contest, stopped = Tournament(players, rules, seconds), ""
        try:
            with progress_bar("Playing", total) as advance:
                contest.play(games, Random(seed), advance)
        except KeyboardInterrupt:
            stopped = f"Stopped after {len(contest.played):,} of {total:,} games."
            print_message(stopped)
    if path and (saved := league.save(contest, path, stopped)) != path:
        print_message(f"{path} exists now, so the games are in {saved.name}.")
    print_message(*league.messages(contest))
    if form == Format.TABLE:
        unbeaten = [name for name, tally in contest.ranking() if tally.played and not tally.lost]
        print(columns([league.HEADERS, *league.table(contest)]), end="\n\n")
        verdict = f"Unbeaten: {', '.join(unbeaten)}" if unbeaten else "Nobody is unbeaten."
        print(stopped or verdict)
    else:
        print_rows(league.HEADERS, league.table(contest), form)
    if stopped:
        raise typer.Exit(INTERRUPTED)


def _new_workbook(out: Path) -> Path:
    """Return the full path for --out. If it cannot be written, say so before the games."""
    from tictactoe.storage import workbook_file

    path = workbook_file.located(out)
    if path.exists():
        raise ValueError(f"{path} already exists, so it is kept. Give another name.")
    workbook_file.build(path)
    path.unlink()
    return path
