"""Finds the players that a command names, and records what is done with each file."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple

from tictactoe.classroom.collecting import layouts
from tictactoe.classroom.collecting.downloads import DownloadedFile, is_zip, list_download
from tictactoe.classroom.collecting.submissions import Submission, WorkFile, players_of
from tictactoe.game.levels import LEVELS
from tictactoe.players import names
from tictactoe.players.base import Player
from tictactoe.players.folder import own_files
from tictactoe.printable import one_line, printable
from tictactoe.xlsx.safe_write import expand_home

GRADED, COPIED, NOT_GRADED = "Graded", "Available to the player", "Not graded"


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
    messages: list[str]
    """Which platform each download is from, and which files belong to no pupil."""


class Found(NamedTuple):
    """What one argument stands for. Its players do not have unique names yet."""

    players: Sequence[tuple[Player, Sequence[WorkFile]]]
    """Each player, with its pupil's files."""
    files: Sequence[WorkFile] = ()
    layout: str = ""


@contextmanager
def gathered(arguments: Sequence[str]) -> Iterator[Entrants]:
    """Find the players. Zips stay unpacked in a temporary folder until the block ends.

    Each argument is a level, a file, a folder, a zip, or a name from the players' folder.
    """
    with TemporaryDirectory(prefix="tictactoe-", ignore_cleanup_errors=True) as temporary:
        groups = [_meant_by(argument, Path(mkdtemp(dir=temporary))) for argument in arguments]
        unique_names = names.numbered(_told_apart(arguments, groups))
        entrants = Entrants([], [], [])
        for argument, found in zip(map(printable, arguments), groups, strict=True):
            named = [(each._replace(name=next(unique_names)), own) for each, own in found.players]
            prefix = f"{argument}/" if found.layout and len(arguments) > 1 else ""
            entrants.players.extend(player for player, _ in named)
            entrants.files.extend(_uses(found._replace(players=named), prefix))
            entrants.messages.extend([f"{argument}: {found.layout}"] if found.layout else [])
        unused = defaultdict(list)
        for file in entrants.files:
            if not (file.pupil or file.is_hidden):
                unused[file.reason].append(file.path)
        for reason, paths in unused.items():
            entrants.messages.append(f"Passed over, since {reason}: {', '.join(paths)}")
        yield entrants


def _meant_by(argument: str, temporary: Path) -> Found:
    path = expand_home(argument)
    if argument.lower() in LEVELS:
        return Found([(Player(argument.lower(), level=argument.lower()), ())])
    if path.is_dir() or (path.is_file() and is_zip(path)):
        return _in_download(path, temporary)
    if path.is_file():
        return _in_file(path, names.name_from_file(path.name))
    own = own_files()
    if argument not in own and Path(f"{path}.py").is_file():
        return _meant_by(f"{argument}.py", temporary)
    for name, file in own.items():
        if argument in (name, file.name):
            return _in_file(file, name)
    advice = f"Choose one of {', '.join([*LEVELS, *own])}, or a .py file, a folder or a zip."
    raise ValueError(f"There is no player {argument!r}. {advice}")


def _in_download(path: Path, temporary: Path) -> Found:
    files = list(map(WorkFile.read, list_download(path, temporary)))
    submissions, layout = layouts.divide(files, printable(path.resolve().name))
    if not submissions:
        advice = "A player is a .py file or a notebook with move(position) or minimax(board)."
        raise ValueError(f"There is no player in {path}. {advice}")
    submissions.sort(key=lambda each: names.comparable(each.name))
    players = [(player, each.files) for each in submissions for player in players_of(each)]
    return Found(players, files, layout)


def _in_file(path: Path, name: str) -> Found:
    """Take a file that the user has named for a player, whatever its code seems to hold."""

    def files_in(entry: str) -> list[WorkFile]:
        return list(map(WorkFile.read, list_download(entries[entry], None, (entry,))))

    entries = {}
    with suppress(OSError):  # A file may be readable in a folder that cannot be listed.
        entries = {printable(each.name): each for each in path.parent.iterdir()}
    file = WorkFile.read(DownloadedFile((printable(path.name),), path))
    own = layouts.with_files_it_uses(file, entries, files_in)
    return Found([(players_of(Submission(name, own, player=file))[0], own)], [file])


def _told_apart(arguments: Sequence[str], groups: Sequence[Found]) -> Iterator[str]:
    """Yield the names. A name that two arguments give gets its folder, as in "ann/tictactoe"."""
    times = Counter(name for found in groups for name in {p.name for p, _ in found.players})
    paths = [expand_home(argument).resolve().parts for argument in arguments]
    shared = names.shared_length([path for path, f in zip(paths, groups, strict=True) if f.files])
    for path, found in zip(paths, groups, strict=True):
        for player, _ in found.players:
            folder = path[shared : shared + 1] if found.files and times[player.name] > 1 else ()
            yield one_line("/".join([*folder, player.name])) or "No name"


def _uses(found: Found, prefix: str) -> Iterator[FileUse]:
    """Say what is done with each file. A file that several pupils use is listed once."""
    graded = {player.origin: player.name for player, _ in reversed(found.players)}
    copied = {source for player, _ in found.players for _, source in player.files}
    owners = {f.original.path: (p.name, f) for p, own in reversed(found.players) for f in own}
    for each in found.files:
        path, is_hidden = each.original.path, each.original.is_hidden
        pupil, file = owners.get(path, ("", each))
        if path in graded:
            yield FileUse(prefix + path, graded[path], GRADED, "", is_hidden)
        else:
            action = COPIED if file.original.source in copied else NOT_GRADED
            yield FileUse(prefix + path, pupil, action, file.why_not_a_player(), is_hidden)
