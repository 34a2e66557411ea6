"""Lists every file in a folder or a zip of handed-in work, and in the zips inside it.

A file from a zip is unpacked under a number, and never under the name that the zip gives it. So no
name can lead out of the temporary folder, or overwrite another file.
"""

import re
import shutil
from collections import defaultdict
from contextlib import suppress
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from tictactoe.printable import printable

MOST_FILES = 50_000
MOST_BYTES = 2 * 10**9
MOST_NESTED = 40
"""How many folders and zips a file may be in."""

TOOL_FOLDERS = (".git", "node_modules", "site-packages")
HIDDEN = re.compile(
    r"(^|/)(\.(?!\./)|__|submission_metadata\.yml$|gradebook[^/]*\.xlsx$|feedback/([^/]*\.html)?$)"
)
"""What no pupil wrote, such as .DS_Store, __MACOSX, and the results of an earlier audit."""
UTF8_FLAG = 0x800

Parts = tuple[str, ...]
"""The names of a file's folders and zips, and then its own name, which is "" in an empty folder."""
Members = list[tuple[Parts, ZipInfo]]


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
    listing.add_path(path, parts)
    files = sorted(listing.files)
    if temporary and all(file.problem for file in files):
        raise ValueError(f"Cannot use {Path(path, files[0].path)}: {files[0].problem}.")
    return files


class Listing:
    """The files found so far. Each file in a zip is counted before it is unpacked."""

    def __init__(self, download: Path, temporary: Path | None) -> None:
        self.files: list[DownloadedFile] = []
        self._download, self._temporary, self._count, self._bytes = download, temporary, 0, 0

    def add_path(self, path: Path, parts: Parts) -> None:
        """Add a file on disk, or everything in a folder."""
        self._count_in(parts)
        entry, problem = DownloadedFile(parts, path), ""
        try:
            if path.is_file():
                self._add_file(entry._replace(modified=path.lstat().st_mtime))
            elif not path.is_dir():
                problem = "it is a broken link, or is not an ordinary file"
            elif parts and path.is_symlink():
                problem = "it is a link to another folder"
            elif self._opens(entry, names := [each.name for each in path.iterdir()]):
                for name in names:
                    self.add_path(path / name, (*parts, printable(name)))
        except OSError as error:
            problem = f"it cannot be read ({error.strerror})"
        if problem:
            self.files.append(entry._replace(problem=problem))

    def _add_file(self, file: DownloadedFile) -> None:
        if not (self._temporary and is_zip(file.source)) or file.problem or file.is_hidden:
            self.files.append(file)
            return
        try:
            archive = ZipFile(file.source)
        except Exception as error:  # A damaged zip can raise almost anything.
            self.files.append(file._replace(problem=_cannot_unpack(error)))
            return
        with archive:
            members = [(_parts_of(member), member) for member in archive.infolist()]
            self._add_members(archive, file, [pair for pair in members if pair[0]])

    def _add_members(self, archive: ZipFile, folder: DownloadedFile, members: Members) -> None:
        """Add everything in a zip, or in one of its folders. Each path starts from that folder."""
        if self._opens(folder, [parts[0] for parts, _ in members]):
            inside = defaultdict[str, Members](list)
            for (name, *rest), member in members:
                if rest or member.is_dir():
                    inside[name] += [(tuple(rest), member)] if rest else []
                else:
                    self._add_file(self._unpack(archive, member, (*folder.parts, name)))
            for name, own in inside.items():
                self._add_members(archive, folder._replace(parts=(*folder.parts, name)), own)

    def _opens(self, folder: DownloadedFile, names: list[str]) -> bool:
        """Return whether to open a folder with those names in it. If not, add it, and say why."""
        parts = folder.parts
        if not names:
            parts, problem = (*parts, ""), "it is empty"
        elif "pyvenv.cfg" in names or (parts and parts[-1] in TOOL_FOLDERS):
            problem = "it is a folder of Git's files or of installed packages, so it was not opened"
        elif len(parts) >= MOST_NESTED:
            problem = f"it is nested {MOST_NESTED} folders or zips deep, which is the limit"
        else:
            return True
        self.files.append(folder._replace(parts=parts, problem=problem))
        return False

    def _unpack(self, archive: ZipFile, member: ZipInfo, parts: Parts) -> DownloadedFile:
        """Write a member to a file. ZipFile reads no more than the size that is counted here."""
        self._count_in(parts, member.file_size)
        suffix = PurePosixPath(parts[-1]).suffix
        target = Path(f"{self._temporary}/{self._count}{suffix if suffix[1:].isalnum() else ''}")
        problem = "its path leads out of the zip" if ".." in parts else ""
        try:
            with archive.open(member) as packed, target.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
        except Exception as error:
            problem = _cannot_unpack(error)
        with suppress(ValueError, OverflowError, OSError):  # Some programs write a date of zeros.
            return DownloadedFile(parts, target, datetime(*member.date_time).timestamp(), problem)
        return DownloadedFile(parts, target, problem=problem)

    def _count_in(self, parts: Parts, size: int = 0) -> None:
        self._count, self._bytes = self._count + 1, self._bytes + size
        if self._count > MOST_FILES or self._bytes > MOST_BYTES:
            limit = f"{MOST_FILES:,} files, or {MOST_BYTES / 10**9:g} GB when unpacked"
            advice = f"Counting stopped at {'/'.join(parts)}. Take out what is too big."
            raise ValueError(f"Cannot use {self._download}: the limit is {limit}. {advice}")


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
