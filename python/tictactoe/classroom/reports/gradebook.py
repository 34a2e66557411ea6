"""Writes what `audit --out` leaves: gradebook.xlsx, and a feedback page for each pupil."""

import hashlib
import io
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from urllib.parse import quote
from zipfile import ZipFile

from openpyxl import Workbook
from openpyxl.formatting.rule import DataBarRule
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.worksheet import Worksheet

from tictactoe.classroom.collecting.entrants import GRADED, NOT_GRADED, FileUse
from tictactoe.classroom.grading.grades import FULL_MARK, Grade, NoGrade
from tictactoe.classroom.grading.mistakes import KINDS
from tictactoe.classroom.reports import feedback, grade_text
from tictactoe.players import names
from tictactoe.players.base import Player, expand_home
from tictactoe.workbook.layout.palette import HEADER
from tictactoe.xlsx import safe_write
from tictactoe.xlsx.addresses import address

GRADEBOOK, FEEDBACK = "gradebook.xlsx", "feedback"
STOPPED = "the audit was stopped first"
SKILLS = [kind.skill for kind in KINDS]
COUNTS = ["Mistakes", "No move", "Slow", "Can be beaten"]
MARKS_COLUMNS = {
    **{"Pupil": 26, "Mark": 14},
    **dict.fromkeys(SKILLS + COUNTS, 11),
    **{"Feedback": 12, "Failed checks": 30, "File": 60},
    "Note": 80,  # It is last, so that a long note can run on to the right.
}
FILES_COLUMNS = {"File": 70, "Pupil": 26, "What was done": 23, "Reason": 70}
"""Each column's header, and its width in characters."""
PRINTED_COLUMNS = list(MARKS_COLUMNS).index(COUNTS[-1]) + 1
LONGEST_FILE_NAME = 50


def prepare_folder(out: Path) -> Path:
    """Create the folder, check that it can be written, and return its path."""
    folder = expand_home(out)
    try:
        (folder / FEEDBACK).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ValueError(
            f"Cannot write in {folder}: {error.strerror}. Name another folder."
        ) from None
    for each in (folder, folder / FEEDBACK):
        if not os.access(each, os.W_OK):
            raise ValueError(f"Cannot write in {each}. Make it writable, or name another folder.")
    return folder


def write_all(
    folder: Path,
    players: Sequence[Player],
    grades: Sequence[Grade | NoGrade],
    files: Sequence[FileUse],
) -> str:
    """Write the pages and the gradebook, and return a message that says where they are.

    A player has no grade if the audit was stopped.
    """
    stems = (names.safe_file_name(player.name[:LONGEST_FILE_NAME]) for player in players)
    unique_stems = names.numbered(stem.lstrip(".") for stem in stems)
    pages = {player.name: f"{FEEDBACK}/{next(unique_stems)}.html" for player in players}
    by_name = {grade.player.name: grade for grade in grades}
    for name, grade in by_name.items():
        (folder / pages[name]).write_text(feedback.page(grade), "utf-8")

    book = Workbook()
    _fill_marks(book.active, players, by_name, pages)
    _fill_files(book.create_sheet("Files"), files, by_name)
    path, message = folder / GRADEBOOK, ""
    if reason := _reason_to_keep(path, is_complete=len(grades) == len(players)):
        message = f"{path} was left as it is, because {reason}. "
        path = safe_write.unused_name(path, "new")
    safe_write.write(path, _with_fingerprint(book))
    return f"{message}The marks are in {path}, and the feedback is in {folder / FEEDBACK}."


def _fill_marks(
    sheet: Worksheet,
    players: Sequence[Player],
    grades: Mapping[str, Grade | NoGrade],
    pages: Mapping[str, str],
) -> None:
    sheet.title = "Marks"
    rows = [_marks_row(player, grades.get(player.name)) for player in players]
    _fill(sheet, MARKS_COLUMNS, ([row.get(header) for header in MARKS_COLUMNS] for row in rows))
    for player, row in zip(players, sheet.iter_rows(min_row=2), strict=True):
        cells = dict(zip(MARKS_COLUMNS, row, strict=True))
        cells["Mark"].font = Font(name=HEADER.font, size=HEADER.size, bold=True)
        for header in ("Failed checks", "File"):
            cells[header].alignment = Alignment(vertical="top", shrink_to_fit=True)
        for header in SKILLS:
            cells[header].number_format = "0.0%"
        for header in ("Mark", *SKILLS, *COUNTS):
            cells[header].alignment = Alignment(vertical="top", horizontal="center")
        if player.name in grades:
            cells["Feedback"].hyperlink = quote(pages[player.name], safe="/ ()")
            cells["Feedback"].font = Font(
                name=HEADER.font, size=HEADER.size, u="single", color="0563C1"
            )
    bar = DataBarRule("num", 0, "num", FULL_MARK, color="8FC79E", minLength=0, maxLength=100)
    sheet.conditional_formatting.add(f"B2:B{len(players) + 1}", bar)
    sheet.row_dimensions[1].height = 48  # Two lines, and room for the filter buttons under them.
    sheet.freeze_panes = "B2"
    # With the files and the notes on the same page, the print would be too small to read.
    sheet.print_area = address((1, 1), (sheet.max_row, PRINTED_COLUMNS))


def _marks_row(player: Player, grade: Grade | NoGrade | None) -> dict[str, object]:
    """Return the values of a pupil's row, by header."""
    row: dict[str, object] = {"Pupil": player.name, "File": player.origin}
    if not grade:
        return row | {"Note": f"Not graded: {STOPPED}."}
    row |= dict(zip(grade_text.HEADERS, grade_text.as_row(grade), strict=True))
    if isinstance(grade, Grade):
        row |= {kind.skill: float(skill.share) for kind, skill in grade.skills.items()}
    return row | {"Feedback": "Open"}


def _fill_files(
    sheet: Worksheet, files: Sequence[FileUse], grades: Mapping[str, Grade | NoGrade]
) -> None:
    rows = []
    for file in sorted(files, key=lambda file: file.is_hidden):
        action, reason, grade = file.action, file.reason, grades.get(file.pupil)
        if action == GRADED and not isinstance(grade, Grade):
            action, reason = NOT_GRADED, f"it cannot be loaded: {grade.why}" if grade else STOPPED
        rows.append([file.path, file.pupil, action, reason[:1].upper() + reason[1:]])
    _fill(sheet, FILES_COLUMNS, rows)
    sheet.freeze_panes = "A2"


def _fill(sheet: Worksheet, columns: Mapping[str, int], rows: Iterable[Sequence[object]]) -> None:
    """Write a table that is ready to sort, filter and print."""
    sheet.append(list(columns))
    for cell, width in zip(sheet[1], columns.values(), strict=True):
        cell.font = Font(name=HEADER.font, size=HEADER.size, bold=True, color=HEADER.ink)
        cell.fill = PatternFill("solid", fgColor=HEADER.fill)
        side = "center" if cell.value in ("Mark", *SKILLS, *COUNTS) else "left"
        cell.alignment = Alignment(horizontal=side, vertical="top", wrap_text=True)
        sheet.column_dimensions[cell.column_letter].width = width
    top = Alignment(vertical="top")
    for number, row in enumerate(rows, 2):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column)
            cell.alignment = top
            if isinstance(value, str) and value:
                # Excel reads _x0041_ as "A", and openpyxl would write "=1+1" as a formula.
                cell.value = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", value)
                cell.data_type, cell.quotePrefix = "s", True
            elif value != "":
                cell.value = value
    sheet.auto_filter.ref = sheet.dimensions
    sheet.print_title_rows = "1:1"
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True


def _reason_to_keep(path: Path, is_complete: bool) -> str:
    """Say why an earlier gradebook must not be replaced, or return "" if it may be."""
    if not path.exists():
        return ""
    if not _is_as_written(path):
        return "it has been edited"
    if safe_write.obstacle(path):
        return "it is open or read-only"
    return "" if is_complete else "this audit is not complete"


def _with_fingerprint(book: Workbook) -> bytes:
    """Save the workbook, with a hash of its parts as the zip's comment. Any edit breaks that."""
    content = io.BytesIO()
    book.save(content)
    with ZipFile(content, "a") as archive:
        archive.comment = _fingerprint(archive)
    return content.getvalue()


def _is_as_written(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return archive.comment == _fingerprint(archive)
    except Exception:  # Whatever the file is now, it is not what was written.
        return False


def _fingerprint(archive: ZipFile) -> bytes:
    parts = [(part.filename, part.CRC) for part in archive.infolist()]
    return hashlib.sha256(repr(parts).encode()).hexdigest().encode()
