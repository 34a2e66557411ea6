"""The school platforms, and how each says whose work a file is. A new one is one more entry."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

import yaml

from tictactoe.classroom.collecting.submissions import Submission, WorkFile
from tictactoe.players.names import shared_length

IS_DRAFT = "it is a draft in Working files, which the pupil has not handed in"
IS_RECEIPT = "it is the platform's receipt"
DRIVE_FILE = r"(?P<file>[^/]+?(?P<series>(?P<added>(?<! )\(\d+\)))?\.\w+(/.*)?)"
"""Google Drive numbers a name that is taken, as in bot(1).py. That file may be another pupil's."""


class Platform(NamedTuple):
    name: str
    pattern: str
    """It fits the end of a path. `key` tells pupils apart, and `file` is the path in their work.

    The groups `name`, `id`, `late`, `version`, `series`, `draft`, `receipt` and `added` (the number
    that the platform has added to a name) are optional.
    """
    is_at_top: bool = False
    """Whether the pattern is so general that it counts only directly in the class's folder."""
    named: Callable[[list[Submission], Sequence[WorkFile]], Iterator[Submission]] | None = None
    """Gives the submissions their names, where the paths do not. It also gets all the files."""

    def submissions(self, files: Sequence[WorkFile], download: str, top: str) -> list[Submission]:
        """Group the files that fit. The download's own name counts, as in "Submitted files"."""
        folders = re.escape(f"{download}/{top}") if self.is_at_top else r"((?!\.|__)[^/]*/)*?"
        pattern = re.compile(rf"(?P<folders>{folders})(?!\.|__){self.pattern}")
        found: dict[tuple[str, str], Submission] = {}
        for file in files:
            if match := pattern.fullmatch(f"{download}/{file.original.path}"):
                said, key = match.groupdict(""), (match["folders"], match["key"])
                name = said.get("name") or said.get("id") or said["key"]
                own = found.get(key) or Submission(name, [], said.get("id", ""))
                own.files.append(placed(file, match))
                found[key] = own._replace(is_late=own.is_late or bool(said.get("late")))
        submissions = list(found.values())
        return list(self.named(submissions, files)) if self.named and found else submissions


def placed(file: WorkFile, match: re.Match[str]) -> WorkFile:
    """Give a file what a pattern has found in its path."""
    said = match.groupdict("")
    path = plain = said["file"]
    if said.get("added"):
        start, end = (place - match.start("file") for place in match.span("added"))
        plain = path[:start] + path[end:]
    if problem := IS_DRAFT if said.get("draft") else IS_RECEIPT if said.get("receipt") else "":
        file = WorkFile.read(file.original._replace(problem=problem))
    return file._replace(
        path=PurePosixPath(path),
        plain_path=PurePosixPath(plain),
        version=int(said.get("version", "").replace("-", "") or 0),
        series=said.get("series", ""),
    )


def _from_receipts(submissions: list[Submission], _: object) -> Iterator[Submission]:
    for submission in submissions:
        receipts = [f.original.source for f in submission.files if f.original.problem == IS_RECEIPT]
        text = "".join(p.read_text("utf-8-sig", "replace") for p in receipts if p.is_file())
        found = re.match(r"Name: *(.+) \((.+)\)", text)
        yield submission._replace(name=found[1], id=found[2]) if found else submission


def _from_metadata(
    submissions: list[Submission], files: Sequence[WorkFile]
) -> Iterator[Submission]:
    """Yield one submission for each submitter. A folder that has none keeps its own name."""
    members = {}
    for file in (file.original for file in files if file.path.name == "submission_metadata.yml"):
        try:  # BaseLoader reads every value as text, so the id 007 keeps its zeros.
            for folder, entry in yaml.load(file.source.read_bytes(), yaml.BaseLoader).items():
                members[folder] = [(s[":name"], s.get(":sid", "")) for s in entry[":submitters"]]
        except (OSError, yaml.YAMLError, AttributeError, LookupError, TypeError) as error:
            cause = f"The pupils' names cannot be read from {file.path} ({error!r:.100})."
            raise ValueError(f"{cause} Export the submissions again.") from None
    folders = {submission.name for submission in submissions}
    without_files = [Submission(folder, []) for folder in members if folder not in folders]
    for submission in submissions + without_files:
        for name, sid in members.get(submission.name) or [(submission.name, "")]:
            yield submission._replace(name=name, id=sid)


def _from_clones(submissions: list[Submission], _: object) -> Iterator[Submission]:
    """Keep the folders that Git has cloned, and drop the assignment's name that they all share."""
    clones = [s for s in submissions if any(str(file.path) == ".git" for file in s.files)]
    shared = shared_length([clone.name.split("-")[:-1] for clone in clones])
    for clone in clones if shared else ():
        user = clone.name.split("-", shared)[-1]
        yield clone._replace(name=user, id=user)


PLATFORMS = (
    Platform(  # Minimax_aames_attempt_2026-03-02-10-15-11_tictactoe.py
        "Blackboard",
        r"(?P<key>[^/]+_(?P<id>[^/_]+))_attempt_(?P<version>\d{4}(-\d\d){5})"
        r"(_(?P<file>.+)|(?P<receipt>\.txt))",
        named=_from_receipts,
    ),
    Platform(  # Ann Ames_11_assignsubmission_file/tictactoe.py
        "Moodle",
        r"(?P<key>(?P<name>[^/]+?)_(?P<id>\d+))_assignsubmission_[a-z]+_?/?(?P<file>.*)",
    ),
    Platform(  # amesann_LATE_101_9001_tictactoe-1.py. A date, as in bot_2024_10_, is not an id.
        "Canvas",
        r"(?P<name>[^/]+?)_(?P<late>LATE_|late_)?(?!20\d\d_\d\d?_)(?P<key>(?P<id>\d+))_"
        r"((?P<version>\d+)_|(?=(text|link)\.html$))(?P<file>[^/]+?(?P<added>-\d+)?\.\w+(/.*)?)",
    ),
    Platform(  # Submitted files/Ann Ames/Minimax/Version 2/tictactoe.py
        "Teams",
        r"(Submitted|(?P<draft>Working)) files/(?P<key>[^/]+)/"
        r"((?P<series>[^/]+/)?Version (?P<version>\d+)/)?(?P<file>.*)",
    ),
    Platform(  # assignment_7_export/submission_1/tictactoe.py
        "Gradescope", r"(?P<key>submission_\d+)/(?P<file>.*)", named=_from_metadata
    ),
    Platform(  # minimax-annames/tictactoe.py
        "GitHub Classroom", r"(?P<key>[^/]+)/(?P<file>.*)", is_at_top=True, named=_from_clones
    ),
    Platform(  # Ann Ames - tictactoe.py, but neither "bot - Ann.py" nor "Ann - Copy.py"
        "Google Classroom",
        rf"(?![a-z]+ - |(?i:tic.?tac))(?P<key>[^/]+?) - (?!Copy\b){DRIVE_FILE}",
        is_at_top=True,
    ),
)
"""If two fit a download equally well, the first is taken."""
