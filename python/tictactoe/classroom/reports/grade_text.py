"""The forms in which `audit` prints grades: feedback for a pupil, a table, CSV and JSON."""

from collections.abc import Iterator, Sequence
from textwrap import indent

from tictactoe.classroom.grading.grades import FULL_MARK, Grade, NoGrade
from tictactoe.classroom.grading.mistakes import KINDS, WrongMove
from tictactoe.classroom.grading.questioning import TRIES
from tictactoe.game.grid import grid_of

KIND_HEADERS = tuple(kind.name.capitalize() for kind in KINDS)
COUNT_HEADERS = ("Mistakes", *KIND_HEADERS, "No move", "Slow", "Can be beaten")
HEADERS = ("Player", *COUNT_HEADERS, "Note", "Mark", "Failed checks", "File")
GRADE_KEYS = (
    *("positions", "mistakes", "faults", "slow", "kinds", "uses_chance", "defeat"),
    "can_be_beaten",
)
FAULTS_SHOWN = 3
USES_CHANCE = (
    "It uses chance, so a position counts as a mistake if any move that it may make is one.\n"
    f"A file is asked up to {TRIES} times, so a rare move can be missed."
)
square_name = grid_of(3).name


def as_object(grade: Grade | NoGrade) -> dict[str, object]:
    """Return the grade as `audit --json` prints it."""
    found: dict[str, object] = {"player": grade.player.name, **dict.fromkeys(GRADE_KEYS)}
    found |= {"notes": [], "error": None, "mark": grade.mark, "skills": None, "checks": None}
    found["file"] = grade.player.origin or None
    if isinstance(grade, NoGrade):
        return found | {"notes": list(filter(None, [grade.player.note])), "error": grade.why}
    return found | {
        "positions": grade.positions,
        "mistakes": grade.wrong,
        "faults": grade.faults.total(),
        "slow": grade.slow,
        "kinds": {kind.name: len(mistakes) for kind, mistakes in grade.mistakes.items()},
        "uses_chance": grade.uses_chance,
        "defeat": grade.defeat and list(map(square_name, grade.defeat)),
        "can_be_beaten": grade.can_be_beaten,
        "notes": list(notes(grade, FAULTS_SHOWN)),
        "skills": {kind.name: skill._asdict() for kind, skill in grade.skills.items()},
        "checks": grade.checks,
    }


def as_row(grade: Grade | NoGrade) -> tuple[str | int | None, ...]:
    """Return a row under HEADERS."""
    player, note = grade.player, " ".join(notes(grade))
    return player.name, *counts(grade), note, grade.mark, failed_checks(grade), player.origin


def counts(grade: Grade | NoGrade) -> tuple[str | int | None, ...]:
    """Return the values under COUNT_HEADERS."""
    if isinstance(grade, NoGrade):
        return (None,) * len(COUNT_HEADERS)
    kinds = map(len, grade.mistakes.values())
    return grade.wrong, *kinds, grade.faults.total(), grade.slow, grade.can_be_beaten


def failed_checks(grade: Grade | NoGrade) -> str:
    return ", ".join(grade.failed_checks) if isinstance(grade, Grade) else ""


def as_table(grades: Sequence[Grade | NoGrade]) -> str:
    """Return a table with a row for each player. The notes are long, so they go under it."""
    from tictactoe.hosts.terminal.text_tables import columns

    rows = [(grade.player.name, *counts(grade), grade.mark) for grade in grades]
    lines = []
    for grade in grades:
        lines += [f"{grade.player.name}: {note}" for note in notes(grade)]
        if functions := failed_checks(grade):
            lines.append(f"{grade.player.name}: These functions fail their checks: {functions}.")
    table = columns([("Player", *COUNT_HEADERS, "Mark"), *rows])
    return "\n\n".join(filter(None, (table, "\n".join(lines))))


def as_feedback(grade: Grade | NoGrade, title: str) -> str:
    """Return what a pupil sees on auditing one player."""
    if isinstance(grade, NoGrade):
        return f"{title}: {' '.join(notes(grade))}"
    graded = grade.positions - grade.slow
    summary = f"mistakes in {grade.wrong:,} of {graded:,} positions"
    lines = [f"{title}: {summary if graded else 'no position could be graded'}."]
    lines += [f"Mark: {grade.mark} of {FULL_MARK}", *notes(grade, FAULTS_SHOWN)]
    lines += grade.failed_checks.values()
    if grade.uses_chance:
        lines.append(USES_CHANCE)
    for kind, found in grade.mistakes.items():
        if found:
            lines += ["", f"{kind.name.capitalize()}: {len(found):,}, such as", _example(found[0])]
    return "\n".join([*lines, "", how_it_loses(grade), next_step(grade)]).rstrip()


def notes(grade: Grade | NoGrade, most_faults: int = 1) -> Iterator[str]:
    """Yield sentences about the version that was graded, errors and time-outs."""
    if grade.player.note:
        yield grade.player.note
    if isinstance(grade, NoGrade):
        yield grade.why if grade.player.problem else f"It cannot be loaded: {grade.why}"
        return
    faults = grade.faults.most_common(most_faults)
    for fault, times in faults:
        yield f"It made no move in {positions(times)}: {fault}"
    if others := grade.faults.total() - sum(times for _, times in faults):
        yield f"Other errors left it with no move in {positions(others)} more."
    if grade.slow and grade.time_out:
        cause = f"It was too slow to be graded in {positions(grade.slow)}"
        yield f"{cause}: {grade.time_out} If not, the audit can be run again with more --seconds."
    elif grade.slow:
        yield f"It kept ending its process, so it was not asked about {positions(grade.slow)}."
    if grade.reading and not any("was read as" in fault for fault, _ in faults):
        yield f"Its answer {grade.reading}"


def how_it_loses(grade: Grade) -> str:
    if grade.defeat:
        side = "O" if len(grade.defeat) % 2 else "X"
        return f"Its shortest defeat is as {side}: {' '.join(map(square_name, grade.defeat))}"
    return {
        "no": "It cannot be beaten.",
        "by forfeit": "It can be led to a position in which it makes no move.",
        "unknown": "Whether it can be beaten depends on the positions that were not graded.",
    }[grade.can_be_beaten]


def next_step(grade: Grade) -> str:
    """Say what the pupil should do next, or return "" if nothing is wrong."""
    if grade.failed_checks:
        return f"Next, fix {next(iter(grade.failed_checks))}(), since minimax depends on it."
    if grade.faults:
        return "Next, fix the error above."
    for kind, found in grade.mistakes.items():
        if found:
            return f"Next, teach it {kind.lesson}."
    if grade.slow:
        return "Next, make it answer in time. Check that each loop ends, and search less."
    return ""


def positions(count: int) -> str:
    return "1 position" if count == 1 else f"{count:,} positions"


def _example(mistake: WrongMove) -> str:
    rows = [" ".join(mark or "." for mark in row) for row in mistake.position.rows]
    board = ["   a b c", *(f"{number}  {row}" for number, row in enumerate(rows, 1))]
    return indent("\n".join([*board, mistake.explained()]), "  ")
