"""Finds the players that a command names, and records what is done with each file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tictactoe.classroom.collecting import downloads
from tictactoe.classroom.collecting.downloads import DownloadedFile
from tictactoe.classroom.collecting.layouts import MOODLE, find_submissions
from tictactoe.classroom.collecting.submissions import (
    Submission,
    WorkFile,
    as_player,
    with_files_it_uses,
)
from tictactoe.game.levels import LEVELS
from tictactoe.players import names
from tictactoe.players.base import Player, expand_home
from tictactoe.players.folder import own_files

GRADED, COPIED, NOT_GRADED = "Graded", "Copied with the player", "Not graded"


class FileUse(NamedTuple):
    """What is done with one file of a download."""

    path: str
    pupil: str
    action: str
    """GRADED, COPIED or NOT_GRADED."""
    reason: str
    is_hidden: bool


class Entrants(NamedTuple):
    players: list[Player]
    files: list[FileUse]


class Found(NamedTuple):
    """A player that has not yet been given a unique name."""

    player: Player
    location: Path | None = None
    """The full path of its file, in which a zip counts as a folder."""
    submission: Submission | None = None


@contextmanager
def gathered(arguments: Sequence[str]) -> Iterator[Entrants]:
    """Find the players. Zips stay unpacked in a temporary folder until the block ends.

    Each argument is a level, a file, a folder, a zip, or a name from the players' folder.
    """
    with TemporaryDirectory(prefix="tictactoe-", ignore_cleanup_errors=True) as temporary:
        groups = []
        for number, argument in enumerate(arguments):
            folder = Path(temporary, str(number))
            folder.mkdir()
            groups.append(_meant_by(argument, folder))
        everyone = [each for found, _ in groups for each in found]
        unique_names = names.numbered(_name_among(each, everyone) for each in everyone)
        entrants = Entrants([], [])
        for argument, (found, files) in zip(arguments, groups, strict=True):
            named = [each.player._replace(name=next(unique_names)) for each in found]
            entrants.players.extend(named)
            prefix = (
                f"{names.printable(argument)}/"
                if len(arguments) > 1 and _is_download(argument)
                else ""
            )
            owners = [(p.name, f.submission) for p, f in zip(named, found, strict=True)]
            entrants.files.extend(_uses(files, owners, prefix))
        yield entrants


def heading(argument: str, player: Player) -> str:
    """Return a title such as "ann/bot" if the argument names a folder, as it may be the pupil's."""
    if not _is_download(argument):
        return player.name
    folder = names.printable(expand_home(argument).resolve().name)
    from_moodle = MOODLE.fullmatch(folder)
    pupil = from_moodle["name"] if from_moodle else names.name_from_folder(folder).rstrip("/")
    return f"{pupil}/{player.name}"


def _is_download(argument: str) -> bool:
    path = expand_home(argument)
    is_there = path.is_dir() or (path.is_file() and downloads.is_zip(path))
    return is_there and argument.lower() not in LEVELS


def _meant_by(argument: str, temporary: Path) -> tuple[list[Found], list[WorkFile]]:
    """Return the players that one argument stands for, and the files that it stands for."""
    path = expand_home(argument)
    if argument.lower() in LEVELS:
        return [Found(Player(argument.lower(), level=argument.lower()))], []
    if _is_download(argument):
        return _in_download(path, temporary)
    if path.is_file():
        return _in_file(path, names.name_from_file(path.name))
    own = own_files()
    for name, file in own.items():
        if argument == name:
            return _in_file(file, name)
    if Path(f"{path}.py").is_file():
        return _meant_by(f"{argument}.py", temporary)
    for name, file in own.items():
        if argument == file.name:
            return _in_file(file, name)
    advice = f"Choose one of {', '.join([*LEVELS, *own])}, or a .py file, a folder or a zip."
    raise ValueError(f"There is no player {argument!r}. {advice}")


def _in_download(path: Path, temporary: Path) -> tuple[list[Found], list[WorkFile]]:
    files = list(map(WorkFile.read, downloads.list_download(path, temporary)))
    submissions = sorted(find_submissions(files), key=lambda each: names.comparable(each.name))
    if not submissions:
        advice = "A player is a .py file or a notebook with move(position) or minimax(board)."
        raise ValueError(f"There is no player in {path}. {advice}")
    found = []
    for submission in submissions:
        player = as_player(submission)
        location = path.resolve() / player.origin if player.path else None
        found.append(Found(player, location, submission))
    return found, files


def _in_file(path: Path, name: str) -> tuple[list[Found], list[WorkFile]]:
    """Take a file that the user has named for a player, whatever its code seems to hold."""

    def files_in(entry: str) -> list[WorkFile]:
        return list(map(WorkFile.read, downloads.list_entry(entries[entry])))

    entries = {}
    with suppress(OSError):
        entries = {names.printable(each.name): each for each in path.parent.iterdir()}
    original = DownloadedFile((names.printable(path.name),), path)
    file = WorkFile.read(original)._replace(problem="")
    submission = Submission(name, with_files_it_uses(file, entries, files_in), file)
    return [Found(as_player(submission), path.resolve(), submission)], [file]


def _name_among(found: Found, everyone: Sequence[Found]) -> str:
    """Call the files ann/tictactoe.py and ben/tictactoe.py "ann" and "ben"."""
    name, own = found.player.name, found.location
    if own and not (found.submission and found.submission.platform_id):
        namesakes = {f.location for f in everyone if f.location and f.player.name == name} - {own}
        for folder in reversed(own.parents) if namesakes else ():
            if folder.name and not any(other.is_relative_to(folder) for other in namesakes):
                name = names.name_from_folder(folder.name)
                break
    return names.one_line(name) or "No name"


def _uses(
    files: Sequence[WorkFile], owners: Sequence[tuple[str, Submission | None]], prefix: str
) -> Iterator[FileUse]:
    """Say what is done with each file. A file that several pupils use is listed once."""
    places: dict[DownloadedFile, tuple[str, Submission, WorkFile]] = {}
    submissions = [(name, submission) for name, submission in owners if submission]
    for name, submission in submissions:
        for file in submission.files:
            places.setdefault(file.original, (name, submission, file))
    for name, submission in submissions:
        for file in filter(None, (submission.player, *submission.other_versions)):
            places[file.original] = name, submission, file
    for file in files:
        name, owner, file = places.get(file.original) or ("", None, file)
        action, reason = _action(file, owner)
        yield FileUse(prefix + file.original.path, name, action, reason, file.is_hidden)


def _action(file: WorkFile, owner: Submission | None) -> tuple[str, str]:
    if owner and owner.player:
        if file is owner.player:
            return GRADED, "it was taken as the latest version" if owner.other_versions else ""
        if file in owner.other_versions:
            return NOT_GRADED, "another version was taken as the latest"
        if not (file.problem or file.is_hidden):
            is_helper = file.is_code and file.is_imported_by(owner.files)
            if is_helper or file.can_play:
                return COPIED, "it is a helper, or it only imports the player"
            return COPIED, file.why_not_a_player()
    if file.can_play:
        return NOT_GRADED, "it is a helper or a test"
    return NOT_GRADED, file.why_not_a_player()
