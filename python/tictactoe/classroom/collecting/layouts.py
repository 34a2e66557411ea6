"""Works out whose work each file in a download is.

Canvas, Moodle and Teams say who the pupil is. Elsewhere a pupil has a folder, a zip or a single
file. When files might belong to different pupils, each becomes a submission of its own.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from tictactoe.classroom.collecting.submissions import (
    VERSION_FOLDER,
    Submission,
    WorkFile,
    of_one_pupil,
    players_among,
    with_files_it_uses,
)
from tictactoe.players import names

CANVAS = re.compile(
    r"(?P<name>.+?)_(?:(?i:late)_)?(?!(?:19|20)\d\d_\d\d?_)(?P<id>\d+)_"  # The id is not a date.
    r"(?:(?P<upload>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
"""As in amesann_LATE_101_9001_tictactoe.py."""
MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
"""As in Ann Ames_11_assignsubmission_file, which is a folder or the start of a file's name."""
TEAMS_SUBMITTED, TEAMS_DRAFTS = "submitted files", "working files"
IS_DRAFT = "it is a draft in Working files, which the pupil has not handed in"
GOOGLE = re.compile(r"(?P<before>.+?) - (?!(?i:copy)\b)(?P<after>.+?)(?P<suffix>\.\w+)")
"""As in Ann Ames - tictactoe.py. The pupil's name may also come after the dash."""
DRIVE_NUMBER = re.compile(r"(?<! )\((\d+)\)(?=\.\w+$)")
"""As in tictactoe(1).py, with no space. Google Drive numbers different pupils' files so."""

WORK_SUFFIXES = (
    *(".py.txt", ".pyc", ".zip", ".rar", ".7z", ".tar.gz", ".doc", ".docx", ".odt", ".pages"),
    *(".rtf", ".pdf", ".png", ".jpg", ".jpeg", ".heic"),
)
"""Among single files, one that ends so is taken for a pupil's work in the wrong form."""


def find_submissions(files: Sequence[WorkFile]) -> list[Submission]:
    """Divide the files of one folder among pupils. A file may belong to nobody."""
    identified, files = _identified_by_platform(files)
    files, google_folders = _with_google_names_as_folders(files)
    entries = _by_first_part(files)
    single = _single_file_submissions(files)
    found = identified + single

    folders = _pupils_folders(files, single)
    with_players = {name for name, inside in folders.items() if any(f.can_play for f in inside)}
    pupil_names = _without_assignment_prefix(list(folders))
    for folder, inside in folders.items():
        has_neighbours = any(s.player for s in identified + single) or with_players - {folder}
        is_alone = not has_neighbours and folder not in google_folders
        found += _in_folder(pupil_names[folder], inside, is_alone)

    is_flat = bool(single or google_folders)
    found += _work_in_the_wrong_form(entries, found, is_flat)
    playable = [submission for submission in found if submission.player]
    is_one_pupils = len(playable) == 1 and not names.personal_words(playable[0].name)
    return playable if is_one_pupils and not identified else found


def _single_file_submissions(files: Sequence[WorkFile]) -> list[Submission]:
    """Make a submission of each program that is directly in the folder, but for helpers and tests.

    A program with no player's function gets one too, so that its author is told.
    """
    entries = _by_first_part(files)
    programs = [f for f in files if len(f.parts) == 1 and f.is_code and not f.is_hidden]
    players = players_among(programs)
    with_move = {file.path.stem for file in programs if file.code.function == "move"}
    found = []
    for file in programs:
        has_move = file.code.function == "move" or file.code.star_imports & with_move
        if file in players or (has_move and not file.is_support):
            player = file
        elif file.is_support or file.is_imported_by(programs) or _imports_any(file, players):
            continue
        else:
            player = None
        own = with_files_it_uses(file, entries, entries.__getitem__) if player else [file]
        found.append(Submission(names.name_from_file(file.parts[0]), own, player))
    return found


def _pupils_folders(
    files: Sequence[WorkFile], single: Sequence[Submission]
) -> dict[str, list[WorkFile]]:
    """Return the files in each subfolder that is not a package or the data of a single file."""
    used = [file for submission in single for file in submission.files]
    imported = {module for file in used for module in file.code.imports}
    named = {file.parts[0] for file in used}
    folders = {}
    for name, inside in _by_first_part([file for file in files if len(file.parts) > 1]).items():
        is_data = name in named and not any(file.can_play for file in inside)
        if not (name in imported or is_data or name.startswith((".", "_"))):
            folders[name] = [file._replace(parts=file.parts[1:]) for file in inside]
    return folders


def _in_folder(folder: str, files: list[WorkFile], is_alone: bool) -> list[Submission]:
    """Decide whether a folder holds one pupil's work or a class's.

    A folder that `is_alone` has no players beside it, so it may be only a wrapper round the class.
    """
    name = names.name_from_folder(folder)
    has_versions = any(VERSION_FOLDER.fullmatch(file.parts[0]) for file in files)
    is_clone = not is_alone and any(file.parts[0] == ".git" for file in files)
    inner = [] if has_versions or is_clone else find_submissions(files)
    if any(submission.platform_id for submission in inner):
        return inner
    own_words = names.personal_words(name)
    authors = {names.personal_words(s.name) - own_words for s in inner if s.player} - {frozenset()}
    if len(inner) > 1 and (is_alone or len(authors) > 1):
        return [
            submission
            if is_alone and (names.personal_words(submission.name) or not own_words)
            else submission._replace(name=f"{name.rstrip('/')}/{submission.name}")
            for submission in inner
        ]
    if not own_words and len(inner) == 1 and is_alone and names.personal_words(inner[0].name):
        name = inner[0].name
    submission = of_one_pupil(name, files)
    is_our_output = any(file.parts == ("gradebook.xlsx",) for file in files)
    return (
        [submission] if submission.player or ((own_words or is_clone) and not is_our_output) else []
    )


def _identified_by_platform(files: Sequence[WorkFile]) -> tuple[list[Submission], list[WorkFile]]:
    """Return the submissions that Canvas, Moodle or Teams has named, and the other files."""
    pupils: dict[tuple[str, str], list[WorkFile]] = defaultdict(list)
    others = []
    for file in files:
        first, *rest = file.parts
        found = MOODLE.fullmatch(first) or CANVAS.fullmatch(first)
        if file.original.is_hidden and first.startswith((".", "_")):
            others.append(file)
        elif found and (rest or found["file"]) and (found.re is MOODLE or "." in first):
            parts = (found["file"], *rest) if found["file"] else tuple(rest)
            upload = int(found.groupdict().get("upload") or 0)
            pupils[found["name"], found["id"]].append(file._replace(parts=parts, upload=upload))
        elif first.lower() in (TEAMS_SUBMITTED, TEAMS_DRAFTS) and len(rest) > 1:
            problem = IS_DRAFT if first.lower() == TEAMS_DRAFTS else file.problem
            pupils[rest[0], rest[0]].append(file._replace(parts=tuple(rest[1:]), problem=problem))
        else:
            others.append(file)
    times = Counter(names.comparable(name) for name, _ in pupils)
    submissions = []
    for (name, pupil_id), own in pupils.items():
        needs_id = times[names.comparable(name)] > 1 and pupil_id != name
        shown = f"{name} ({pupil_id})" if needs_id else names.name_from_folder(name)
        submissions.append(of_one_pupil(shown, own, pupil_id))
    return submissions, others


def _with_google_names_as_folders(files: Sequence[WorkFile]) -> tuple[list[WorkFile], set[str]]:
    """Treat "Ann Ames - bot.py" as "Ann Ames/bot.py". Also return the names of those folders."""
    pupils: dict[str, list[WorkFile]] = defaultdict(list)
    result = []
    for file in files:
        first, *rest = file.parts
        pupil, file_name = _google_name(first)
        if pupil and (not rest or first.lower().endswith(".zip")):
            pupils[pupil].append(file._replace(parts=(file_name, *rest)))
        else:
            result.append(file)
    folders = dict(pair for pupil, own in pupils.items() for pair in _namesakes(pupil, own))
    for folder, own in folders.items():
        result += [file._replace(parts=(folder, *file.parts)) for file in own]
    return result, set(folders)


def _google_name(entry: str) -> tuple[str, str]:
    """Split a name from Google Classroom into the pupil's name, or "", and the file's name."""
    found = GOOGLE.fullmatch(entry)
    if found and not entry.startswith((".", "_")):
        if names.personal_words(found["before"]):
            return found["before"], found["after"] + found["suffix"]
        if names.personal_words(found["after"]):
            return found["after"], found["before"] + found["suffix"]
    return "", entry


def _namesakes(pupil: str, files: list[WorkFile]) -> Iterator[tuple[str, list[WorkFile]]]:
    """Yield a folder's name and its files for each of the pupils who may share one name."""

    def drive_number(file: WorkFile) -> int:
        found = DRIVE_NUMBER.search(file.parts[0])
        return int(found[1]) if found else 0

    numbers = {drive_number(file) for file in players_among(files)} - {0}
    first = [file for file in files if drive_number(file) not in numbers]
    if first:
        yield pupil, first
    # A helper has no number if only one of the pupils has handed it in.
    shared = [file for file in first if file not in players_among(first)]
    for number in sorted(numbers):
        own = [file for file in files if drive_number(file) == number]
        yield f"{pupil} {number + 1}" if first else pupil, own + shared


def _without_assignment_prefix(folders: Sequence[str]) -> dict[str, str]:
    """Map each folder to its pupil's name. GitHub Classroom calls them assignment-username."""
    times: Counter[str] = Counter()
    for folder in folders:
        words = folder.split("-")
        for length in range(1, len(words)):
            prefix = "-".join(words[:length]) + "-"
            if prefix == prefix.lower() and words[length][:1].isalpha():
                times[prefix] += 1
    # Allow for a few other folders, such as the teacher's own.
    shared = [prefix for prefix, count in times.items() if count > max(1, len(folders) * 0.75)]
    prefix = max(shared, key=lambda prefix: (times[prefix], len(prefix)), default="")
    return {folder: folder.removeprefix(prefix) for folder in folders}


def _work_in_the_wrong_form(
    entries: Mapping[str, Sequence[WorkFile]], found: Sequence[Submission], is_flat: bool
) -> Iterator[Submission]:
    """Yield a submission for each single file such as gus.docx, or a zip that is damaged."""
    used = {file.original for submission in found for file in submission.files}
    pupils = {names.comparable(submission.name) for submission in found}
    for entry, (file, *_) in entries.items():
        name = PurePosixPath(entry).stem.removesuffix(".py").removesuffix(".tar")
        is_work = entry.lower().endswith(WORK_SUFFIXES) and bool(is_flat or file.problem)
        is_new = file.original not in used and names.comparable(name) not in pupils
        is_single = len(file.parts) == 1 and not file.is_hidden
        if is_work and is_new and is_single and names.personal_words(name):
            pupils.add(names.comparable(name))
            yield Submission(names.name_from_folder(name), [file], None)


def _imports_any(file: WorkFile, others: Sequence[WorkFile]) -> bool:
    return any(other.is_imported_by([file]) for other in others)


def _by_first_part(files: Sequence[WorkFile]) -> dict[str, list[WorkFile]]:
    entries = defaultdict(list)
    for file in files:
        entries[file.parts[0]].append(file)
    return dict(entries)
