"""The grades of a class as JSON, as rows for CSV and the gradebook, and as a table."""

from collections.abc import Sequence
from typing import Any

from tictactoe.classroom.grading.grades import Grade
from tictactoe.classroom.reports.feedback import notes
from tictactoe.game.mistake_kinds import Kind
from tictactoe.hosts.terminal.text_tables import columns

KIND_HEADERS = [kind.capitalize() for kind in Kind]
COUNT_HEADERS = ("Mistakes", *KIND_HEADERS, "No move", "Slow", "Can be beaten")


def as_object(grade: Grade) -> dict[str, object]:
    """Return the grade as `audit --json` prints it."""
    player = grade.player
    results = {
        "positions": grade.positions,
        "mistakes": grade.wrong,
        "faults": grade.faults.total(),
        "slow": grade.slow,
        "kinds": {kind: len(grade.mistakes.get(kind, ())) for kind in Kind},
        "uses_chance": grade.uses_chance,
        "defeat": grade.defeat,
        "can_be_beaten": grade.can_be_beaten,
        "skills": {kind: skill._asdict() for kind, skill in grade.skills.items()},
        "checks": grade.checks,
    }
    return {
        "player": player.name,
        "id": player.id or None,
        "file": player.origin or None,
        "late": player.is_late,
        "same_code_as": player.same_code_as,
        "mark": grade.mark,
        "error": grade.error or None,
        "notes": list(filter(None, [player.note])) if grade.error else notes(grade),
        **(dict.fromkeys(results) if grade.error else results),
    }


def as_row(grade: Grade) -> dict[str, Any]:
    """Return the value under each header."""
    player, kinds = grade.player, [len(grade.mistakes.get(kind, ())) for kind in Kind]
    counts = grade.wrong, *kinds, grade.faults.total(), grade.slow, grade.can_be_beaten
    return {
        "Player": player.name,
        **{key: None if grade.error else n for key, n in zip(COUNT_HEADERS, counts, strict=True)},
        "Note": " ".join(notes(grade, most_faults=1)),
        "Mark": grade.mark,
        "Failed checks": ", ".join(grade.failed_checks),
        "File": player.origin,
        "ID": player.id,
        "Late": "yes" if player.is_late else "no",
        "Same code as": ", ".join(player.same_code_as),
    }


def as_table(grades: Sequence[Grade]) -> str:
    """Return a table with a row for each player. The notes are long, so they go under it."""
    headers, rows = ("Player", *COUNT_HEADERS, "Mark"), list(map(as_row, grades))
    table = columns([headers, *([row[header] for header in headers] for row in rows)])
    lines = []
    for row in rows:
        facts = [f"{key}: {row[key]}." for key in ("Failed checks", "Same code as") if row[key]]
        lines += [f"{row['Player']}: {note}" for note in (row["Note"], *facts) if note]
    return "\n".join([table, "", *lines]).rstrip()
