"""One pupil's work: which of its files is the player, and which files the player runs with."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from pathvalidate import sanitize_filename

from tictactoe.classroom.collecting.downloads import DownloadedFile
from tictactoe.players.base import CODE_SUFFIXES, Player
from tictactoe.players.parsing import NO_FUNCTION, CodeSummary, summarise

SAME_TIME_SECONDS = 60
"""Files whose dates are this close may have got them from one download or one copy."""
FILES_NAMED = 3


class WorkFile(NamedTuple):
    """A downloaded file, as a part of one pupil's work."""

    original: DownloadedFile
    code: CodeSummary
    path: PurePosixPath
    """Its path in that work."""
    plain_path: PurePosixPath
    """The same, without the number that a platform adds to a name that is taken."""
    version: int = 0
    """The platform's number for the upload. A later upload has a higher number."""
    series: str = ""
    """Only files of one series can be versions of each other."""

    @classmethod
    def read(cls, original: DownloadedFile) -> "WorkFile":
        path = PurePosixPath(original.path)
        file = cls(original, CodeSummary(), path, path)
        if file.is_code and not (original.problem or original.is_hidden):
            return file._replace(code=summarise(original.source))
        return file

    @property
    def is_code(self) -> bool:
        return self.path.suffix.lower() in CODE_SUFFIXES

    @property
    def module(self) -> str:
        return self.plain_path.stem

    def replaces(self, other: "WorkFile") -> bool:
        """Whether this player is newer. One that only running can confirm replaces no sure one."""
        is_as_sure = self.code.is_sure >= other.code.is_sure or self.plain_path == other.plain_path
        if self.series != other.series or not is_as_sure:
            return False
        if self.version != other.version:
            return self.version > other.version
        return self.original.modified > other.original.modified + SAME_TIME_SECONDS

    def why_not_a_player(self) -> str:
        if self.original.problem:
            return self.original.problem
        if self.original.is_hidden:
            return "it is a hidden file, or a program wrote it"
        if self.code.function:
            return "it is an older version, a helper, or still to be written"
        return NO_FUNCTION if self.is_code else "it is not a .py file, a notebook or a zip"


class Submission(NamedTuple):
    name: str
    files: list[WorkFile]
    id: str = ""
    is_late: bool = False
    player: WorkFile | None = None
    """The file to mark, if there is no choice to be made."""


def players_of(submission: Submission) -> list[Player]:
    """Return a pupil's newest player, or each that may be the newest, or why there is none."""
    name, files = submission.name, submission.files
    key = str(files[0].original.source) if files else ""
    pupil = Player(name, id=submission.id, is_late=submission.is_late, submission=key)
    versions = [submission.player] if submission.player else _versions(files)
    newest = [file for file in versions if not any(other.replaces(file) for other in versions)]
    if not newest:
        likeliest = sorted(files, key=lambda file: (file.original.is_hidden, not file.is_code))
        reasons = [f"{file.original.path}: {file.why_not_a_player()}" for file in likeliest]
        return [pupil._replace(problem=f"No player was handed in. {_listed(reasons)}".strip())]
    notes = []
    if len(newest) > 1:
        notes.append("The download does not tell which player is the newest, so each is marked.")
    if older := [file.original.path for file in versions if file not in newest]:
        notes.append(f"Older versions were not marked: {_listed(older)}")
    return [
        pupil._replace(
            name=f"{name} ({file.path})" if len(newest) > 1 else name,
            path=_local(file.plain_path),
            files=_folder_for(file, files),
            origin=file.original.path,
            note=" ".join(notes),
        )
        for file in newest
    ]


def _versions(files: Sequence[WorkFile]) -> list[WorkFile]:
    """Return the players, without those that are still to be written or that a player imports."""
    players = [file for file in files if file.code.function]
    written = [file for file in players if not file.code.is_unwritten] or players
    sure = [file for file in written if file.code.is_sure]
    helpers = {module for file in sure for module in file.code.imports - {file.module}}
    return [file for file in written if file.module not in helpers] or written


def _folder_for(player: WorkFile, files: Sequence[WorkFile]) -> tuple[tuple[Path, Path], ...]:
    """Plan the player's temporary folder, in which each name has its newest file."""
    usable = [f for f in files if f.series in ("", player.series) and not f.original.problem]
    usable.sort(key=lambda file: (file.series, file.version, file.original.modified))
    folder = {path: file for file in (*usable, player) for path in (file.path, file.plain_path)}
    return tuple((_local(path), file.original.source) for path, file in folder.items())


def _listed(items: Sequence[str]) -> str:
    more = [f"and {len(items) - FILES_NAMED} more"] if len(items) > FILES_NAMED else []
    return "; ".join([*items[:FILES_NAMED], *more]) + "." * bool(items)


def _local(path: PurePosixPath) -> Path:
    return Path(*(sanitize_filename(part, "_") for part in path.parts))
