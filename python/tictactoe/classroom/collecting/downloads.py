"""Lists every file in a folder or a zip of handed-in work, and in the zips inside it.

A file from a zip is unpacked under a number, and never under the name that the zip gives it. So no
name can lead out of the temporary folder, or overwrite another file.
"""

import re
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from tictactoe.players.names import printable

MOST_FILES = 50_000
MOST_BYTES = 2 * 10**9
MOST_NESTED_ZIPS = 5
MOST_NESTED_FOLDERS = 40

TOOL_FOLDERS = (".git", "node_modules", "site-packages")
ENVIRONMENT_FILE = "pyvenv.cfg"
IS_TOOL_FOLDER = "it is a folder of Git's files or of installed packages, so it was not opened"
IS_EMPTY = "it is empty"
HIDDEN = re.compile(
    r"(^|/)(\.(?!\./)|__|submission_metadata\.yml$|gradebook[^/]*\.xlsx$|feedback/([^/]*\.html)?$)"
)
"""What no pupil wrote, such as .DS_Store, __MACOSX, and the results of an earlier audit."""
UTF8_FLAG = 0x800

Parts = tuple[str, ...]
"""The names of a file's folders and zips, and then its own name, which is "" in an empty folder."""


class DownloadedFile(NamedTuple):
    parts: Parts
    source: Path
    """Where to read it."""
    modified: float = 0
    problem: str = ""
    """Why it cannot be read, or was not."""

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def is_hidden(self) -> bool:
        return bool(HIDDEN.search(self.path))


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def list_download(path: Path, temporary: Path | None, parts: Parts = ()) -> list[DownloadedFile]:
    """List a folder or a file. Zips are unpacked into `temporary`, or stay closed if it is None."""
    listing = Listing(path, temporary)
    listing.add_entry(path, parts)
    files = sorted(listing.files)
    if temporary and all(file.problem for file in files):
        raise ValueError(f"Cannot use {Path(path, files[0].path)}: {files[0].problem}.")
    return files


class Listing:
    """The files found so far. A zip is measured before any of it is unpacked."""

    def __init__(self, download: Path, temporary: Path | None) -> None:
        self.files: list[DownloadedFile] = []
        self._download, self._temporary, self._bytes = download, temporary, 0
        self._count = self._unpacked = 0

    def add_entry(self, path: Path, parts: Parts) -> None:
        try:
            file = DownloadedFile(parts, path, path.lstat().st_mtime, _problem_on_disk(path, parts))
            entries = list(path.iterdir()) if path.is_dir() and not file.problem else None
        except OSError as error:
            file = DownloadedFile(parts, path, problem=f"it cannot be read ({error.strerror})")
            entries = None
        if entries is None:
            self._add_file(file, depth=0)
        elif not entries:
            self.files.append(file._replace(parts=(*parts, ""), problem=IS_EMPTY))
        for entry in entries or ():
            self._count_in(1, 0, parts)
            self.add_entry(entry, (*parts, printable(entry.name)))

    def _add_file(self, file: DownloadedFile, depth: int) -> None:
        """Add a file, or a zip's members. `depth` is the number of zips that it is in."""
        if not (self._temporary and is_zip(file.source)) or file.problem or file.is_hidden:
            self.files.append(file)
            return
        try:
            archive = ZipFile(file.source)
        except Exception as error:  # A damaged zip can raise almost anything.
            self.files.append(file._replace(problem=_cannot_unpack(error)))
            return
        with archive:
            members, folders = _contents(archive)
            size = sum(member.file_size for _, member in members)
            problem = _beyond_limits(len(members), size) if members or folders else IS_EMPTY
            if depth == MOST_NESTED_ZIPS:
                problem = f"it is nested more than {MOST_NESTED_ZIPS} zips deep, which is the limit"
            if problem:
                self.files.append(file._replace(problem=problem))
                return
            self._count_in(len(members), size, file.parts)
            for parts, why in folders.items():
                self.files.append(file._replace(parts=file.parts + parts, problem=why))
            for parts, member in members:
                self._add_file(self._unpack(archive, member, file.parts + parts), depth + 1)

    def _unpack(self, archive: ZipFile, member: ZipInfo, parts: Parts) -> DownloadedFile:
        """Write a member to a file. ZipFile reads no more than the size that was counted."""
        self._unpacked += 1
        suffix = PurePosixPath(parts[-1]).suffix
        target = Path(f"{self._temporary}/{self._unpacked}{suffix if suffix[1:].isalnum() else ''}")
        problem = "its path leads out of the zip" if ".." in parts else _too_deep(parts)
        try:
            with archive.open(member) as packed, target.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
        except Exception as error:
            problem = _cannot_unpack(error)
        with suppress(ValueError, OverflowError, OSError):  # Some programs write a date of zeros.
            return DownloadedFile(parts, target, datetime(*member.date_time).timestamp(), problem)
        return DownloadedFile(parts, target, problem=problem)

    def _count_in(self, files: int, size: int, parts: Parts) -> None:
        self._count, self._bytes = self._count + files, self._bytes + size
        if problem := _beyond_limits(self._count, self._bytes):
            advice = f"Counting stopped at {'/'.join(parts)}. Give a smaller folder or zip."
            raise ValueError(f"Cannot use {self._download}: {problem}. {advice}")


def _beyond_limits(files: int, size: int) -> str:
    if files > MOST_FILES:
        return f"it holds more than {MOST_FILES:,} files, which is the limit"
    if size > MOST_BYTES:
        return f"it unpacks to more than {MOST_BYTES / 10**9:g} GB, which is the limit"
    return ""


def _too_deep(parts: Parts) -> str:
    if len(parts) > MOST_NESTED_FOLDERS:
        return f"it is nested more than {MOST_NESTED_FOLDERS} folders deep, which is the limit"
    return ""


def _problem_on_disk(path: Path, parts: Parts) -> str:
    if not path.is_dir():
        return "" if path.is_file() else "it is a broken link, or is not an ordinary file"
    if path.name in TOOL_FOLDERS or (path / ENVIRONMENT_FILE).exists():
        return IS_TOOL_FOLDER
    # The teacher may link to a pupil's folder. A pupil's own link might lead anywhere.
    is_loop = path.parent.resolve().is_relative_to(path.resolve())
    if path.is_symlink() and (len(parts) > 1 or is_loop):
        return "it is a link to another folder"
    return _too_deep(parts)


def _contents(archive: ZipFile) -> tuple[list[tuple[Parts, ZipInfo]], dict[Parts, str]]:
    """Return the members to unpack, and the folders with nothing to unpack, with the reason."""
    members = [(parts, member) for member in archive.infolist() if (parts := _parts_of(member))]
    environments = {parts[:-1] for parts, _ in members if parts[-1] == ENVIRONMENT_FILE}
    depths = range(1, MOST_NESTED_FOLDERS)
    in_use = {parts[:depth] for parts, _ in members for depth in depths[: len(parts) - 1]}
    tools = environments | {folder for folder in in_use if folder[-1] in TOOL_FOLDERS}
    files, folders = [], {}
    for parts, member in members:
        if tool := next((parts[:n] for n in depths[: len(parts)] if parts[:n] in tools), None):
            folders[tool] = IS_TOOL_FOLDER
        elif not member.is_dir():
            files.append((parts, member))
        elif parts not in in_use:
            folders[(*parts, "")] = IS_EMPTY
    return files, folders


def _parts_of(member: ZipInfo) -> Parts:
    name = member.filename
    if not member.flag_bits & UTF8_FLAG:
        with suppress(UnicodeError):  # A Mac writes names in UTF-8, and does not set the flag.
            name = name.encode("cp437").decode()
    return tuple(printable(p) for p in name.replace("\\", "/").split("/") if p not in ("", "."))


def _cannot_unpack(error: Exception) -> str:
    """Give the zip library's own reason, such as a password or a damaged file."""
    reason = re.sub(r"<ZipInfo .*> ", "", str(getattr(error, "strerror", None) or error))
    return f"it cannot be unpacked ({printable(reason)})"
