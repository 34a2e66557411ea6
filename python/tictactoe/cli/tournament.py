"""The `tournament` command."""

from collections import Counter
from datetime import datetime
from math import comb
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer

from tictactoe.cli.class_work import INTERRUPTED, ending_signals_as_ctrl_c, print_unused_files
from tictactoe.cli.options import PLAYER_HELP, Form, Format, Seconds, Seed
from tictactoe.cli.output import print_message, print_rows, progress_bar
from tictactoe.game.rules import RULES, Rules, rules_named
from tictactoe.match.records import Record, new_record

if TYPE_CHECKING:
    from tictactoe.classroom.tournaments.tournament import PlayedGame, Tournament

BOARD_HELP = f"The board to play on: one of {', '.join(RULES)}."
OUT_HELP = "Save the games, the standings and a cross table in this new .xlsm workbook."


def tournament(
    player: Annotated[list[str], typer.Argument(help=PLAYER_HELP)],
    games: Annotated[int, typer.Option(min=1, help="How many games each pair plays.")] = 2,
    board: Annotated[str, typer.Option("--board", "--size", help=BOARD_HELP)] = "3x3",
    seconds: Seconds = None,
    seed: Seed = None,
    form: Form = Format.TABLE,
    out: Annotated[Path | None, typer.Option(help=OUT_HELP)] = None,
) -> None:
    """Play every player against every other, and rank them.

    The two players of a pair take turns to start. A win is 1 point, and a draw is half a point.
    """
    from tictactoe.classroom.collecting import entrants
    from tictactoe.classroom.tournaments.tournament import MOST_GAMES, Tournament
    from tictactoe.storage import workbook_file

    rules = rules_named(f"{board}x{board}" if board.isdigit() else board)
    with ending_signals_as_ctrl_c(), entrants.gathered(player) as (players, files):
        total = comb(len(players), 2) * games
        if not total:
            advice = "Add a level, such as beginner."
            raise ValueError(f"A tournament needs two players or more. {advice}")
        if total > MOST_GAMES:
            cause = f"That would be {total:,} games, and the limit is {MOST_GAMES:,}."
            raise ValueError(f"{cause} Give a smaller number with --games.")
        if out:
            workbook_file.build(out)  # If it cannot be written, say so before the games.
        print_unused_files(files)
        contest, is_stopped = Tournament(players, rules, seconds), False
        try:
            with progress_bar("Playing", total) as advance:
                contest.play(games, Random(seed), advance)
        except KeyboardInterrupt:
            print_message(f"Stopped after {len(contest.played):,} of {total:,} games.")
            is_stopped = True
    _print_faults(contest)
    try:
        _print_standings(contest, form)
    finally:  # The games are saved even if nobody is reading the output.
        if out:
            _save(contest, out)
    if is_stopped:
        raise typer.Exit(INTERRUPTED)


def _print_faults(contest: "Tournament") -> None:
    """Give one line to each player that has forfeited, with its most common cause."""
    for player in contest.players:
        if player.note:
            print_message(f"{player.name}: {player.note}")
        if why := contest.unplayable.get(player.name):
            print_message(f"{player.name} cannot play, so it wins nothing: {why}")
    faults = Counter((game.loser, game.fault) for game in contest.played if game.fault)
    reported: set[str | None] = set(contest.unplayable)
    for (loser, fault), _ in faults.most_common():
        if loser not in reported:
            reported.add(loser)
            print_message(f"Forfeit by {loser}: {fault}")


def _print_standings(contest: "Tournament", form: Format) -> None:
    from tictactoe.classroom.tournaments.tournament import HEADERS, ranking, table
    from tictactoe.hosts.terminal import text_tables

    rows = table(contest.players, contest.played)
    if form != Format.TABLE:
        print_rows(HEADERS, rows, form)
        return
    ranked = ranking(contest.players, contest.played)
    unbeaten = ", ".join(name for name, tally in ranked if tally.played and not tally.lost)
    print(text_tables.columns([HEADERS, *rows]), end="\n\n")
    print(f"Unbeaten: {unbeaten}" if unbeaten else "Nobody is unbeaten.")


def _save(contest: "Tournament", out: Path) -> None:
    from tictactoe.classroom.reports.cross_table import add_cross_table
    from tictactoe.classroom.tournaments.tournament import pairings, ranking
    from tictactoe.storage import workbook_file
    from tictactoe.xlsx import safe_write
    from tictactoe.xlsx.book import Book

    played = contest.played
    records = [_record(number, game, contest.rules) for number, game in enumerate(played, 1)]
    workbook_file.build(out, records, first_sheet="Standings")
    path = workbook_file.located(out)
    book = Book(path.read_bytes())
    add_cross_table(book, ranking(contest.players, played), pairings(played))
    safe_write.write(path, book.content())


def _record(number: int, game: "PlayedGame", rules: Rules) -> Record:
    note = f"{game.loser} forfeited: {game.fault}" if game.fault else ""
    players = game.first, game.second
    record = new_record(
        rules,
        game.moves,
        datetime.now(),
        players,
        started=game.first,
        winner=game.winner,
        note=note,
    )
    return record._replace(number=number)
