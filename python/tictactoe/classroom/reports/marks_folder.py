"""Writes what `audit --out` leaves. A file is replaced only if it is still as it was written."""

import os
import re
from collections.abc import Callable, Sequence
from hashlib import sha256
from itertools import count
from pathlib import Path

from pathvalidate import sanitize_filename

from tictactoe.classroom.collecting.entrants import Entrants
from tictactoe.classroom.grading.grades import Grade
from tictactoe.classroom.reports import feedback, gradebook
from tictactoe.players import names
from tictactoe.xlsx import safe_write

GRADEBOOK, FEEDBACK = "gradebook.xlsx", "feedback"
LONGEST_FILE_NAME = 50
SEAL = b"\n<!-- %s -->\n"
"""A file ends with the hash of what comes before it. In a workbook, it is the zip's comment."""
SEAL_SIZE = len(SEAL % sha256().hexdigest().encode())


def prepare(folder: Path) -> None:
    """Create the folder, and check that it can be written."""
    try:
        (folder / FEEDBACK).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = f"Cannot write in {folder}: {error.strerror}."
        raise ValueError(f"{cause} Name another folder.") from None
    if not (os.access(folder, os.W_OK) and os.access(folder / FEEDBACK, os.W_OK)):
        raise ValueError(f"Cannot write in {folder}. Make it writable, or name another folder.")


def write(
    folder: Path, entrants: Entrants, grades: Sequence[Grade], say: Callable[[str], None]
) -> None:
    """Write the pages and the gradebook. A player has no grade if the audit was stopped."""
    # Excel reads "#" in a link as the start of an anchor, and "%" as the start of an escape.
    stems = (re.sub(r"[#%]|^\.", "_", each.name[:LONGEST_FILE_NAME]) for each in entrants.players)
    unique_stems = names.numbered(sanitize_filename(stem, "_") for stem in stems)
    paths = {
        each.name: folder / FEEDBACK / f"{next(unique_stems)}.html" for each in entrants.players
    }
    links = {}
    for grade in grades:
        page = feedback.render(grade, "feedback.html").encode()
        path = _write_sealed(paths[grade.player.name], page, say)
        links[grade.player.name] = f"{FEEDBACK}/{path.name}"
    # A zip's last two bytes give the length of the comment that follows.
    book = gradebook.content(entrants, grades, links)[:-2] + SEAL_SIZE.to_bytes(2, "little")
    is_complete = len(grades) == len(entrants.players)
    path = _write_sealed(folder / GRADEBOOK, book, say, is_complete)
    say(f"The marks are in {path}, and the feedback is in {folder / FEEDBACK}.")


def _write_sealed(
    path: Path, content: bytes, say: Callable[[str], None], is_complete: bool = True
) -> Path:
    """Write the file under its own name, or else under the first new name that loses nothing."""
    target, numbers = path, count(1)
    while _reason_to_keep(target, is_complete):
        target = path.with_stem(f"{path.stem} (new {next(numbers)})")
    safe_write.write(target, _sealed(content))
    if target != path:
        reason = _reason_to_keep(path, is_complete)
        say(f"{path} was left as it is, because {reason}. The new one is {target.name}.")
    return target


def _reason_to_keep(path: Path, is_complete: bool) -> str:
    if not path.exists():
        return ""
    try:
        content = path.read_bytes()
    except OSError as error:
        return f"it cannot be read ({error.strerror})"
    if content != _sealed(content[:-SEAL_SIZE]):
        return "it has been edited, or this version did not write it"
    if safe_write.obstacle(path):
        return "it is open or read-only"
    return "" if is_complete else "this audit is not complete"


def _sealed(content: bytes) -> bytes:
    return content + SEAL % sha256(content).hexdigest().encode()
