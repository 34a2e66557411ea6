import json
from collections import Counter
from typing import Annotated

import typer

from tictactoe.classroom import grading, players
from tictactoe.cli.options import PLAYER_HELP
from tictactoe.game.grid import grid_of
from tictactoe.game.levels import LEVELS

SHOWN = 3
NAME = grid_of(3).name


def audit(
    player: Annotated[list[str] | None, typer.Argument(help=PLAYER_HELP)] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the grades as JSON.")] = False,
) -> None:
    """Grade players on every 3x3 position. With none, show which levels can be beaten."""
    from tictactoe.hosts.terminal import text_tables

    if not player and not as_json:
        print(text_tables.audit_table())
        return
    grades = map(grading.grade, players.named(player or LEVELS))
    if as_json:
        print(json.dumps(list(map(_plain, grades)), indent=2))
    else:
        print("\n\n".join(map(_words, grades)))


def _plain(grade: grading.Grade) -> dict[str, object]:
    """A position in which it fails to move counts as a mistake too."""
    return {
        "player": grade.player,
        "positions": grade.positions,
        "mistakes": len({mistake.position for mistake in grade.mistakes} | grade.faults.keys()),
        "faults": len(grade.faults),
        "uses_chance": grade.uses_chance,
        "defeat": grade.defeat and list(map(NAME, grade.defeat)),
    }


def _words(grade: grading.Grade) -> str:
    wrong = _plain(grade)["mistakes"]
    lines = [f"{grade.player}: mistakes in {wrong:,} of {grade.positions:,} positions."]
    if grade.uses_chance:
        lines.append(
            "It uses chance, so a position counts if any move it may make there is a mistake. "
            f"A file is asked {grading.TRIES} times, so a rare move can be missed."
        )
    for fault, times in Counter(grade.faults.values()).most_common(SHOWN):
        lines.append(f"It made no move in {times:,} of them: {fault}")
    for position, played, better, before, after in grade.mistakes[:SHOWN]:
        lines += ["", "     a b c"]
        lines += [f"  {n}  {' '.join(row)}" for n, row in enumerate(str(position).split("/"), 1)]
        lines.append(
            f"  As {position.turn} it played {NAME(played)}, and a {before} became a {after}. "
            f"{NAME(better)} is better."
        )
    if grade.defeat:
        lines.append(f"\nIts shortest defeat: {' '.join(map(NAME, grade.defeat))}")
    elif not grade.faults:
        lines.append("\nIt cannot be beaten.")
    return "\n".join(lines)
