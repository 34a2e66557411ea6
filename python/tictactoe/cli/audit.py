"""The `audit` command."""

import json
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tictactoe.cli.class_work import INTERRUPTED, ending_signals_as_ctrl_c, print_unused_files
from tictactoe.cli.options import PLAYER_HELP, Form, Format, Seconds
from tictactoe.cli.output import print_message, print_rows, progress_bar
from tictactoe.game.levels import LEVELS

if TYPE_CHECKING:
    from tictactoe.classroom.grading.grades import Grade, NoGrade
    from tictactoe.players.base import Player

OUT_HELP = "Write gradebook.xlsx, and a feedback page for each pupil, into this folder."


def audit(
    player: Annotated[list[str] | None, typer.Argument(help=PLAYER_HELP)] = None,
    seconds: Seconds = None,
    form: Form = Format.TABLE,
    as_json: Annotated[bool, typer.Option("--json", help="The same as --format json.")] = False,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help=OUT_HELP)] = None,
) -> None:
    """Mark players by trying them on every 3x3 position.

    To mark a class, run: tictactoe audit submissions.zip --out marks

    With no player, show which of the game's own levels can be beaten.
    """
    from tictactoe.classroom.collecting import entrants

    form = Format.JSON if as_json else form
    if not (player or out) and form == Format.TABLE:
        from tictactoe.hosts.terminal import text_tables

        print(text_tables.audit_table())
        return
    arguments = player or list(LEVELS)
    with ending_signals_as_ctrl_c(), entrants.gathered(arguments) as (players, files):
        if out:
            from tictactoe.classroom.reports import gradebook

            out = gradebook.prepare_folder(out)  # If it cannot be written, say so now.
        print_unused_files(files)
        grades = _grade(players, seconds)
        if out:
            print_message(gradebook.write_all(out, players, grades, files))
    title = entrants.heading(arguments[0], players[0]) if len(players) == 1 else ""
    _print(grades, form, title)
    if len(grades) < len(players):
        raise typer.Exit(INTERRUPTED)


def _grade(players: list["Player"], seconds: float | None) -> list["Grade | NoGrade"]:
    """Return the grades in the order of the players. After Ctrl+C, return those that are ready."""
    from tictactoe.classroom.grading.grades import grade_all

    grades: dict[str, Grade | NoGrade] = {}

    def finished(grade: "Grade | NoGrade") -> None:
        grades[grade.player.name] = grade
        if len(players) > 1 and not grade.player.level:
            print_message(f"[{len(grades)}/{len(players)}] {grade.player.name}: {grade.mark}")

    with suppress(KeyboardInterrupt), progress_bar("Grading", len(players)) as advance:
        grade_all(players, seconds, advance, finished)
    if missing := [player.name for player in players if player.name not in grades]:
        print_message(f"The audit was stopped. Not graded: {', '.join(missing)}")
    return [grades[player.name] for player in players if player.name in grades]


def _print(grades: list["Grade | NoGrade"], form: Format, title: str) -> None:
    """Print the grades. With a title, the one grade is printed as feedback for its pupil."""
    from tictactoe.classroom.reports import grade_text

    if form == Format.JSON:
        print(json.dumps(list(map(grade_text.as_object, grades)), indent=2))
    elif form == Format.CSV:
        print_rows(grade_text.HEADERS, map(grade_text.as_row, grades), form)
    elif grades:
        print(grade_text.as_feedback(grades[0], title) if title else grade_text.as_table(grades))
