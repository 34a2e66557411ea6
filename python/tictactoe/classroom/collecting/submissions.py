"""One pupil's work: which of its files is the player, and which files the player runs with."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from tictactoe.classroom.collecting.downloads import DownloadedFile, Parts
from tictactoe.players import names
from tictactoe.players.base import CODE_SUFFIXES, CS50_FILE, Player
from tictactoe.players.parsing import (
    NO_FUNCTION,
    CodeSummary,
    summarise,
)

VERSION_FOLDER = re.compile(r"version (\d+)", re.IGNORECASE)
"""Teams keeps each version that a pupil hands in in such a folder."""
CANVAS_NUMBER = re.compile(r"-\d+(?=\.\w+$)")
"""What Canvas adds to the name of a file that is handed in again, as in "helper-1.py"."""
SUPPORT_NAME = re.compile(r"runner|setup|conftest|tests?(_.*)?|.*_test", re.IGNORECASE)
SAME_TIME_SECONDS = 60
"""Files whose dates are this close may have got them from one download or one copy."""
FILES_NAMED = 3


class WorkFile(NamedTuple):
    """A downloaded file, as seen from one of the folders that it is in."""

    original: DownloadedFile
    parts: Parts
    """Its path from that folder, without what a school's platform has added to its name."""
    code: CodeSummary = CodeSummary()
    problem: str = ""
    """Why it cannot be used, whatever it holds."""
    upload: int = 0
    """Canvas's number for the file. A later upload has a higher number."""

    @classmethod
    def read(cls, original: DownloadedFile) -> "WorkFile":
        file = cls(original, original.parts, problem=original.problem)
        if file.problem or not file.is_code or original.is_hidden:
            return file
        try:
            return file._replace(code=summarise(original.source))
        except OSError as error:
            return file._replace(problem=f"it cannot be read ({error.strerror})")
        except ValueError as error:
            return file._replace(problem=str(error))

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(*self.parts)

    @property
    def plain_path(self) -> PurePosixPath:
        """Its path without the number that a copy gets: "bot.py" for "bot (1).py"."""
        name = CANVAS_NUMBER.sub("", self.parts[-1]) if self.upload else self.parts[-1]
        return PurePosixPath(*self.parts[:-1], names.COPY_NUMBER.sub("", name))

    @property
    def is_code(self) -> bool:
        return self.parts[-1].lower().endswith(CODE_SUFFIXES)

    @property
    def is_hidden(self) -> bool:
        return self.original.is_hidden or (self.is_code and self.parts[-1].startswith("_"))

    @property
    def can_play(self) -> bool:
        if self.problem or self.is_hidden:
            return False
        if self.code.is_imported_function and not self.has_cs50_name:
            # A runner or a test imports the function only in order to call it.
            return self.code.function == "move" and not self.is_support
        return bool(self.code.function)

    @property
    def is_support(self) -> bool:
        """Whether its name is that of a runner, a test or an installer."""
        return bool(SUPPORT_NAME.fullmatch(self.plain_path.stem))

    @property
    def has_cs50_name(self) -> bool:
        return self.parts[-1].lower().startswith("tictactoe")

    def is_imported_by(self, others: Iterable["WorkFile"]) -> bool:
        module = self.plain_path.stem
        return any(module in o.code.imports and o.plain_path.stem != module for o in others)

    def why_not_a_player(self) -> str:
        if self.problem:
            return self.problem
        if self.is_hidden:
            return 'its name or its folder\'s name starts with "." or "_"'
        return NO_FUNCTION if self.is_code else "it is not a .py file, a notebook or a zip"


class Submission(NamedTuple):
    name: str
    files: Sequence[WorkFile]
    player: WorkFile | None
    other_versions: Sequence[WorkFile] = ()
    platform_id: str = ""
    """How the school's platform identifies the pupil, if it does."""


def players_among(files: Sequence[WorkFile]) -> list[WorkFile]:
    """Return the files that are players, without the helpers that another player imports."""
    able = [file for file in files if file.can_play]
    authors = [f for f in able if f.has_cs50_name or not f.code.is_imported_function] or able
    return [file for file in authors if not file.is_imported_by(authors)] or authors


def of_one_pupil(name: str, files: Sequence[WorkFile], platform_id: str = "") -> Submission:
    """Choose the player among files that all belong to one pupil."""
    players = players_among(files)
    chosen = latest(players) if players else None
    others = [file for file in players if file is not chosen]
    return Submission(name, files, chosen, others, platform_id)


def latest(versions: Sequence[WorkFile]) -> WorkFile:
    """Choose among versions of one file. Each test decides only what the earlier ones have not."""

    def keep_highest(key: Callable[[WorkFile], Any]) -> None:
        highest = max(map(key, left))
        left[:] = [file for file in left if key(file) == highest]

    left = list(versions)
    keep_highest(lambda file: [int(n) for n in VERSION_FOLDER.findall(str(file.path.parent))])
    keep_highest(lambda file: not file.code.is_unwritten)
    keep_highest(lambda file: not names.has_any_word(str(file.path), names.OLDER_WORDS))
    keep_highest(lambda file: file.has_cs50_name)
    keep_highest(lambda file: file.upload)
    newest = max(file.original.modified for file in left)
    keep_highest(lambda file: file.original.modified >= newest - SAME_TIME_SECONDS)
    keep_highest(lambda file: names.has_any_word(str(file.path), names.NEWER_WORDS))
    keep_highest(lambda file: [int(n) for n in re.findall(r"\d{1,9}", str(file.path))])
    return max(left, key=lambda file: file.original.modified)


def with_files_it_uses(
    player: WorkFile, entries: Iterable[str], files_in: Callable[[str], Sequence[WorkFile]]
) -> list[WorkFile]:
    """Return a player from a shared folder, with what its code imports or names in that folder.

    `entries` are the names in the folder, and `files_in` lists one of them.
    """
    own_numbers = (0, names.copy_number(player.parts[0]))
    left = {e for e in entries if e != player.parts[0] and names.copy_number(e) in own_numbers}
    found = [player]
    for file in found:  # The list grows, so a helper's own helpers are found too.
        if file.code.imports or file.code.quoted_words:
            used = sorted(entry for entry in left if _is_used(entry, file.code))
            left.difference_update(used)
            found += [each for entry in used for each in files_in(entry)]
    return found


def as_player(submission: Submission) -> Player:
    """Plan the temporary folder in which the submission's player will run."""
    name, chosen = submission.name, submission.player
    if not chosen:
        return Player(name, problem=_why_nothing_is_usable(submission.files))
    usable = [file for file in submission.files if not file.problem]
    versions = defaultdict(list)
    for file in usable:
        versions[file.plain_path].append(file)
    # "import helper" must find the latest helper, even if that is called "helper (1).py".
    copies = {file.path: file for file in usable}
    copies |= {path: latest(files) for path, files in versions.items()}
    copies |= {chosen.path: chosen, chosen.plain_path: chosen}
    path = chosen.plain_path if chosen.plain_path.name.lower() == CS50_FILE else chosen.path
    note = ""
    if submission.other_versions:
        others = _listed([_shown(file) for file in submission.other_versions])
        note = f"{_shown(chosen)} was taken as the latest version. Not graded: {others}."
        if newer := [file for file in submission.other_versions if _is_newer(file, chosen)]:
            note += f" Check this choice, because {_shown(newer[0])} is newer."
    files = tuple((_local(path), file.original.source) for path, file in copies.items())
    return Player(name, _local(path), files=files, origin=chosen.original.path, note=note)


def _is_newer(file: WorkFile, other: WorkFile) -> bool:
    """Whether the platform's order of upload, or else the date, puts one file after the other."""
    if file.upload != other.upload:
        return file.upload > other.upload
    return file.original.modified > other.original.modified + SAME_TIME_SECONDS


def _is_used(entry: str, code: CodeSummary) -> bool:
    """Whether code imports a file or folder, or has its name or a data file's type in a string."""
    path = PurePosixPath(names.COPY_NUMBER.sub("", entry))
    if path.suffix.lower() in CODE_SUFFIXES:
        return path.stem in code.imports or path.stem.casefold() in code.quoted_words
    if path.suffix:
        return path.suffix[1:].casefold() in code.quoted_words
    words = set(re.findall(r"\w+", entry.casefold()))
    return entry in code.imports or (bool(words) and words <= code.quoted_words)


def _why_nothing_is_usable(files: Sequence[WorkFile]) -> str:
    visible = [file for file in files if not file.is_hidden] or files
    likeliest = sorted(visible, key=lambda file: not (file.is_code or file.problem))
    reasons = [f"{_shown(file)}: {file.why_not_a_player()}" for file in likeliest]
    return f"No player was handed in. {_listed(reasons, '; ')}."


def _shown(file: WorkFile) -> str:
    return "/".join(file.parts)


def _listed(items: Sequence[str], separator: str = ", ") -> str:
    more = [f"and {len(items) - FILES_NAMED} more"] if len(items) > FILES_NAMED else []
    return separator.join([*items[:FILES_NAMED], *more])


def _local(path: PurePosixPath) -> Path:
    return Path(*map(names.safe_file_name, path.parts))
