"""Writes a file so that nothing is lost: completely or not at all, and one process at a time."""

import hashlib
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import gettempdir

from filelock import BaseFileLock, FileLock, Timeout

from tictactoe.xlsx.cell_io import WorkbookError


def expand_home(path: str | os.PathLike[str]) -> Path:
    """Replace a first folder "~" with the user's own. "~class" is an ordinary name."""
    path = Path(path)
    return path.expanduser() if path.parts[:1] == ("~",) else path


def resolved(path: str | os.PathLike[str]) -> Path:
    """Return a file's full path."""
    try:
        found = Path(os.path.realpath(expand_home(path)))
        if found.is_symlink():
            raise WorkbookError(f"{path} leads nowhere: it is a loop of links. Name the file.")
    except (RuntimeError, OSError) as error:
        raise WorkbookError(f"Cannot find {path}: {error}. Name the file.") from None
    return found


def lock(path: Path, purpose: str) -> BaseFileLock:
    """Return a lock for a workbook. It is in the temporary folder, and ends with its process."""
    name = hashlib.sha256(os.fsencode(f"{Path.home()} {path} {purpose}")).hexdigest()[:20]
    return FileLock(Path(gettempdir(), f"tictactoe-{name}.lock"))


def owner_file(path: Path) -> Path | None:
    """Return the file by which Excel or LibreOffice marks a workbook as open, or None."""
    markers = (f"~${path.name}", f".~lock.{path.name}#")
    return next((path.with_name(name) for name in markers if path.with_name(name).exists()), None)


def obstacle(path: Path) -> str:
    """Return why the file must not be written now, and what to do, or "" if it may be."""
    if marker := owner_file(path):
        return f"{path} is open in a spreadsheet program. Close it there, or delete {marker.name}."
    if _is_read_only(path):
        return f"{path} is read-only. Make it writable, or play in a copy."
    if _is_read_only(path.parent):
        return f"Cannot write in {path.parent}. Make that folder writable, or use another."
    return ""


def check_writable(path: Path, last_seen: bytes | None) -> None:
    """Raise WorkbookError if there is an obstacle, or the file's content is not `last_seen`."""
    if found := obstacle(path):
        raise WorkbookError(found)
    with suppress(OSError):
        if last_seen is not None and path.read_bytes() != last_seen:
            raise WorkbookError(f"{path} was changed by another program, so it is left as it is.")


def _is_read_only(path: Path) -> bool:
    """Check the mode as well as the access, because root has access to read-only files."""
    return path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & stat.S_IWUSR)


@contextmanager
def reserved(path: Path, may_be_open: bool) -> Iterator[None]:
    """Reserve a workbook while it is played. Raise WorkbookError now if it could not be saved."""
    held = lock(path, "play")
    try:
        held.acquire(timeout=0)
    except Timeout:
        raise WorkbookError(f"{path} is being played already. Quit that game first.") from None
    try:
        if not (may_be_open and owner_file(path)) and (found := obstacle(path)):
            raise WorkbookError(found)
        yield
    finally:
        held.release()


def unused_name(path: Path, word: str) -> Path:
    """Return a name such as "game (backup 1).xlsm" that no file has yet."""
    names = (path.with_stem(f"{path.stem} ({word} {n})") for n in count(1))
    return next(name for name in names if not name.exists())


def write(path: Path, content: bytes) -> None:
    """Write a new file and then swap it in, so that a crash or a full disk leaves the old one."""
    draft = path.with_name(f".{path.name}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise WorkbookError(
            f"Cannot write {path}: {error.strerror or error}. "
            "Check that the disk has room, that the folder can be written, "
            "and that no other program has the file open."
        ) from None
