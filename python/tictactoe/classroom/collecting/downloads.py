"""Lists every file in a folder or a zip of handed-in work, and in the zips inside it.

A file from a zip is unpacked under a number, and never under the name that the zip gives it. So no
name can lead out of the temporary folder, or overwrite another file.
"""

import shutil
from collections import defaultdict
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
UTF8_FLAG = 0x800

Parts = tuple[str, ...]
"""The names of a file's folders, and then its own name. A zip counts as a folder."""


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
        """Whether it is a file such as .DS_Store, or is in a folder such as __MACOSX."""
        *folders, name = self.parts
        in_hidden = any(folder.startswith((".", "_")) and folder != ".." for folder in folders)
        return in_hidden or name.startswith(".")


class TooLarge(ValueError):
    """A download that is beyond one of the limits."""


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def list_download(download: Path, temporary: Path | None) -> list[DownloadedFile]:
    """List a folder or a zip. Zips are unpacked into `temporary`, or stay closed if it is None."""
    listing = Listing(download, temporary)
    if download.is_dir():
        listing.add_folder(download, ())
    else:
        listing.add_zip(DownloadedFile((), download), depth=1)
    listing.unpack()
    files = sorted(listing.files)
    if temporary and files and all(file.problem for file in files):
        raise ValueError(f"Cannot use {Path(download, files[0].path)}: {files[0].problem}.")
    return files


def list_entry(path: Path) -> list[DownloadedFile]:
    """List one file, or the files of one folder, with its name as their first part."""
    listing = Listing(path, None)
    listing.add_entry(path, (printable(path.name),))
    return sorted(listing.files)


class Listing:
    """The files found so far. Only zips are unpacked before everything has been counted."""

    def __init__(self, download: Path, temporary: Path | None) -> None:
        self.files: list[DownloadedFile] = []
        self._download, self._temporary = download, temporary
        self._count = self._bytes = 0
        self._to_unpack: dict[Path, dict[int, ZipInfo]] = defaultdict(dict)
        """For each zip, the members still to unpack, by their index in `files`."""

    def add_folder(self, folder: Path, parts: Parts) -> None:
        for path in folder.iterdir():
            self.add_entry(path, (*parts, printable(path.name)))

    def add_entry(self, path: Path, parts: Parts) -> None:
        self._count_in(parts, size=0)
        try:
            problem = _problem_on_disk(path, parts)
            if not problem and path.is_dir():
                self.add_folder(path, parts)
                return
            file = DownloadedFile(parts, path, path.lstat().st_mtime, problem)
        except OSError as error:
            file = DownloadedFile(parts, path, problem=f"it cannot be read ({error.strerror})")
        if self._should_open(file):
            self.add_zip(file, depth=1)
        else:
            self.files.append(file)

    def add_zip(self, file: DownloadedFile, depth: int) -> None:
        """List the zip's members. If it cannot be opened or is empty, list the zip itself."""
        try:
            with ZipFile(file.source) as archive:
                members = [(_parts_of(member), member) for member in archive.infolist()]
        except Exception as error:  # A damaged zip can raise almost anything.
            self.files.append(file._replace(problem=_cannot_unpack(error)))
            return
        members = [(parts, member) for parts, member in members if parts and not member.is_dir()]
        members, tool_folders = _without_tool_folders(members)
        problem = _beyond_limits(len(members), sum(member.file_size for _, member in members))
        if depth > MOST_NESTED_ZIPS:
            problem = f"it is nested more than {MOST_NESTED_ZIPS} zips deep, which is the limit"
        if problem or not (members or tool_folders):
            self.files.append(file._replace(problem=problem or "it is empty"))
            return
        for parts in tool_folders:
            self.files.append(file._replace(parts=file.parts + parts, problem=IS_TOOL_FOLDER))
        for parts, member in members:
            self._add_member(file.source, member, file.parts + parts, depth)

    def unpack(self) -> None:
        for source, members in self._to_unpack.items():
            with ZipFile(source) as archive:
                for index, member in members.items():
                    self.files[index] = _unpacked(archive, member, self.files[index])

    def _add_member(self, source: Path, member: ZipInfo, parts: Parts, depth: int) -> None:
        assert self._temporary, "a zip is opened only if there is a folder to unpack it into"
        self._count_in(parts, member.file_size)
        suffix = PurePosixPath(parts[-1]).suffix
        target = self._temporary / f"{self._count}{suffix if suffix[1:].isalnum() else ''}"
        problem = "its path leads out of the zip" if ".." in parts else _too_deep(parts)
        file = DownloadedFile(parts, target, _modified(member), problem)
        if self._should_open(file):
            with ZipFile(source) as archive:
                file = _unpacked(archive, member, file)
            if not file.problem:
                self.add_zip(file, depth + 1)
                return
        if not file.problem:
            self._to_unpack[source][len(self.files)] = member
        self.files.append(file)

    def _should_open(self, file: DownloadedFile) -> bool:
        return (
            bool(self._temporary) and is_zip(file.source) and not (file.problem or file.is_hidden)
        )

    def _count_in(self, parts: Parts, size: int) -> None:
        self._count, self._bytes = self._count + 1, self._bytes + size
        if problem := _beyond_limits(self._count, self._bytes):
            advice = f"Counting stopped at {'/'.join(parts)}. Give a smaller folder or zip."
            raise TooLarge(f"Cannot use {self._download}: {problem}. {advice}")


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
    if path.is_symlink() and (
        len(parts) > 1 or path.parent.resolve().is_relative_to(path.resolve())
    ):
        return "it is a link to another folder"
    return _too_deep(parts)


def _parts_of(member: ZipInfo) -> Parts:
    name = member.filename
    if not member.flag_bits & UTF8_FLAG:
        with suppress(UnicodeError):  # A Mac writes names in UTF-8, and does not set the flag.
            name = name.encode("cp437").decode()
    return tuple(printable(p) for p in name.replace("\\", "/").split("/") if p not in ("", "."))


def _without_tool_folders(
    members: list[tuple[Parts, ZipInfo]],
) -> tuple[list[tuple[Parts, ZipInfo]], set[Parts]]:
    """Return the members that are not in a folder such as .git, and those folders."""
    environments = {parts[:-1] for parts, _ in members if parts[-1] == ENVIRONMENT_FILE}
    kept, tool_folders = [], set()
    for parts, member in members:
        for depth in range(1, min(len(parts), MOST_NESTED_FOLDERS)):
            if parts[depth - 1] in TOOL_FOLDERS or parts[:depth] in environments:
                tool_folders.add(parts[:depth])
                break
        else:
            kept.append((parts, member))
    return kept, tool_folders


def _modified(member: ZipInfo) -> float:
    with suppress(ValueError, OverflowError, OSError):  # Some programs write a date of zeros.
        return datetime(*member.date_time).timestamp()
    return 0


def _unpacked(archive: ZipFile, member: ZipInfo, file: DownloadedFile) -> DownloadedFile:
    """Write a member to `file.source`. ZipFile reads no more than the size that was counted."""
    try:
        with archive.open(member) as packed, file.source.open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
    except Exception as error:
        return file._replace(problem=_cannot_unpack(error))
    return file


def _cannot_unpack(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"it cannot be unpacked ({error.strerror})"
    return "it cannot be unpacked, since the zip is damaged or has a password"
