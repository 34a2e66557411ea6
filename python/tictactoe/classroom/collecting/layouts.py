"""Divides a download among pupils: by its platform's pattern, or else by one plain rule."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import PurePosixPath

from tictactoe.classroom.collecting.platforms import DRIVE_FILE, PLATFORMS, Platform, placed
from tictactoe.classroom.collecting.submissions import Submission, WorkFile
from tictactoe.players import names
from tictactoe.players.base import CODE_SUFFIXES
from tictactoe.players.parsing import CodeSummary

PLAIN_RULE = "each folder, zip, Python file or notebook is one pupil's work"
FOLDERS = Platform("", r"(?P<key>[^/]+)/(?P<file>.*)", is_at_top=True)
LEAST_SHARE = 0.25
"""A platform is recognised only if its pattern fits more than this share of the code files."""


def divide(files: Sequence[WorkFile], download: str) -> tuple[list[Submission], str]:
    """Return the submissions, and a sentence that says how they were found."""
    download, top = download.removesuffix(".zip").lstrip("._"), _class_folder(files)
    visible = [file for file in files if not file.original.is_hidden]
    evidence = {file.original.path for file in [f for f in visible if f.is_code] or visible}
    fits = {platform.name: platform.submissions(files, download, top) for platform in PLATFORMS}
    platform = max(fits, key=lambda name: len(_paths_in(fits[name]) & evidence))
    if len(_paths_in(fits[platform]) & evidence) <= LEAST_SHARE * len(evidence):
        return _by_plain_rule(files, top), f"It fits no platform, so {PLAIN_RULE}."
    taken = _paths_in(fits[platform])
    others = _by_plain_rule([file for file in files if file.original.path not in taken], top)
    sentence = f"It is from {platform}."
    if others:
        sentence += f" Among the files that do not fit that platform, {PLAIN_RULE}."
    times = Counter(names.comparable(submission.name) for submission in fits[platform])
    for each in fits[platform]:
        needs_id = each.id and times[names.comparable(each.name)] > 1
        others.append(each._replace(name=f"{each.name} ({each.id})") if needs_id else each)
    return others, sentence


def with_files_it_uses(
    player: WorkFile, entries: Iterable[str], files_in: Callable[[str], Sequence[WorkFile]]
) -> list[WorkFile]:
    """Return a player from a shared folder, with what its code imports or names in that folder.

    `entries` are the names in the folder, and `files_in` lists one of them.
    """
    left, found = set(entries) - {player.path.name}, [player]
    for file in found:  # The list grows, so a helper's own helpers are found too.
        if file.is_code:
            used = sorted(entry for entry in left if _is_used(entry, file.code))
            left.difference_update(used)
            found += [each for entry in used for each in files_in(entry)]
    return found


def _class_folder(files: Sequence[WorkFile]) -> str:
    """Go down for as long as there is just one folder, and no code beside it."""
    top, inside = "", [file for file in files if not file.original.is_hidden]
    while True:
        rests = [(file.original.path.removeprefix(top), file.is_code) for file in inside]
        entries = {re.sub("/.*", "/", rest) for rest, is_code in rests if is_code or "/" in rest}
        if len(entries) != 1 or not (entry := entries.pop()).endswith("/"):
            return top
        top += entry
        inside = [file for file in inside if file.original.path.startswith(top)]


def _by_plain_rule(files: Sequence[WorkFile], top: str) -> list[Submission]:
    """Apply PLAIN_RULE. What a single file imports is a helper, and what imports one is a test."""
    entries = defaultdict(list)
    for file in files:
        if file.original.path.startswith(top):
            path = file.original.path.removeprefix(top)
            found = re.fullmatch(DRIVE_FILE, path) or re.fullmatch("(?P<file>.*)", path)
            assert found
            entries[path.partition("/")[0]].append(placed(file, found))
    single = [own[0] for name, own in entries.items() if str(own[0].path) == name]
    single = [file for file in single if not file.original.is_hidden]
    imported = {module for file in single for module in file.code.imports}
    players = {file.module for file in single if file.code.function}
    submissions = []
    for file in single:
        name = names.name_from_file(file.path.name)
        is_work = file.is_code or file.path.suffix.lower() == ".zip"
        if file.code.is_sure or (file.code.function and file.module not in imported):
            own = with_files_it_uses(file, entries, entries.__getitem__)
            submissions.append(Submission(name, own, player=file))
        elif is_work and not (file.module in imported or file.code.imports & players):
            submissions.append(Submission(name, [file]))
    used = _paths_in(submissions)
    for folder in FOLDERS.submissions(files, "", top):
        is_data = _paths_in([folder]) <= used and not any(f.code.function for f in folder.files)
        is_hidden = all(file.original.is_hidden for file in folder.files)
        if not (is_data or is_hidden or folder.name in imported):
            submissions.append(folder._replace(name=names.name_from_folder(folder.name)))
    return submissions


def _is_used(entry: str, code: CodeSummary) -> bool:
    """Whether code imports a file or folder, or has its name or a data file's type in a string."""
    path = PurePosixPath(entry)
    if path.suffix.lower() in CODE_SUFFIXES:
        return path.stem.partition("(")[0] in code.imports
    if path.suffix:
        return path.suffix[1:].casefold() in code.quoted_words
    words = set(re.findall(r"\w+", entry.casefold()))
    return entry in code.imports or (bool(words) and words <= code.quoted_words)


def _paths_in(submissions: Iterable[Submission]) -> set[str]:
    return {file.original.path for submission in submissions for file in submission.files}
