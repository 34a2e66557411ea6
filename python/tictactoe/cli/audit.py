"""The `audit` command."""

import json
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tictactoe.cli.options import PLAYER_HELP, Form, Format, Seconds
from tictactoe.cli.output import print_message, print_rows, progress_bar
from tictactoe.cli.signals import INTERRUPTED, ending_signals_as_ctrl_c
from tictactoe.game.levels import LEVELS
from tictactoe.players.base import Player

if TYPE_CHECKING:
    from tictactoe.classroom.grading.grades import Grade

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
    from tictactoe.classroom.collecting.entrants import gathered
    from tictactoe.classroom.collecting.same_code import with_same_code
    from tictactoe.xlsx import safe_write

    out = safe_write.expand_home(out) if out else None
    form = Format.JSON if as_json else form
    if not (player or out) and form == Format.TABLE:
        from tictactoe.hosts.terminal import text_tables

        print(text_tables.audit_table())
        return
    with ending_signals_as_ctrl_c(), gathered(player or list(LEVELS)) as entrants:
        entrants = entrants._replace(players=with_same_code(entrants.players))
        if out:
            from tictactoe.classroom.reports import marks_folder

            marks_folder.prepare(out)  # If it cannot be written, say so now.
        print_message(*entrants.messages)
        grades = _grade(entrants.players, seconds)
        if out:
            marks_folder.write(out, entrants, grades, print_message)
    _print(grades, form, is_one_pupil=len(entrants.players) == 1)
    if len(grades) < len(entrants.players):
        raise typer.Exit(INTERRUPTED)


def _grade(players: list[Player], seconds: float | None) -> list["Grade"]:
    """Return the grades in the order of the players. After Ctrl+C, return those that are ready."""
    from tictactoe.classroom.grading.grades import grade_all

    grades: dict[str, Grade] = {}

    def finished(grade: "Grade") -> None:
        grades[grade.player.name] = grade
        if len(players) > 1 and not grade.player.level:
            print_message(f"[{len(grades)}/{len(players)}] {grade.player.name}: {grade.mark}")

    with suppress(KeyboardInterrupt), progress_bar("Grading", len(players)) as advance:
        grade_all(players, seconds, advance, finished)
    if missing := [player.name for player in players if player.name not in grades]:
        print_message(f"The audit was stopped. Not graded: {', '.join(missing)}")
    return [grades[player.name] for player in players if player.name in grades]


def _print(grades: list["Grade"], form: Format, is_one_pupil: bool) -> None:
    from tictactoe.classroom.reports import feedback, grade_rows

    if form == Format.JSON:
        print(json.dumps(list(map(grade_rows.as_object, grades)), indent=2))
    elif grades and form == Format.CSV:
        rows = [grade_rows.as_row(grade) for grade in grades]
        print_rows(list(rows[0]), (list(row.values()) for row in rows), form)
    elif grades and is_one_pupil:
        print(feedback.render(grades[0], "feedback.txt"))
    elif grades:
        print(grade_rows.as_table(grades))
