"""A generated class, packed as each school platform packs it."""

import io
import json
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from tests.classroom.pupils import CS50_SOLUTION, PERFECT, RUNNER, STARTER

FIRST_NAMES = "Ann Ben Cy Dee Eli Flo Gus Hal Ida Zoë".split()  # noqa: SIM905
SURNAMES = "Ames", "Okafor", "Li"
BROKEN = "def move(position):\n    return 1 / 0\n"
WEAK = "def move(position):\n    return position.free[0]\n"
FROM_DATA = "import helper\ndef move(position):\n    return helper.pick(position)\n"
HELPER = """
import json
with open("order.json") as file:
    ORDER = json.load(file)

def pick(position):
    return next(square for square in ORDER if square in position.free)
"""
ORDER = "[4, 0, 2, 6, 8, 1, 3, 5, 7]"
RANKED = f"def ranked():\n    return [move for move in {ORDER}]"
IN_ORDER = "def move(position):\n    return next(s for s in ORDER if s in position.free)"
PERFECT_MOVE = f"{PERFECT}\ndef move(position):\n    return best(position)\n"
ASKING_MAIN = "def main():\n    print(input('Your move? '))\nmain()\n"


class Pupil(NamedTuple):
    name: str
    number: int
    versions: list[dict]
    """The files of each version, by name. The latest version is last."""
    mark: int

    @property
    def username(self):
        return "".join(reversed(self.name.lower().split()))


def zipped(files):
    """A file's content may come with the day of the month on which it was saved."""
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, data in files.items():
            data, day = data if isinstance(data, tuple) else (data, 1)
            archive.writestr(ZipInfo(name, (2026, 3, day, 10, 0, 0)), data)
    return content.getvalue()


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Mine"}, *code]})


def in_a_notebook(*cells):
    return [{"mine.ipynb": notebook(*cells)}]


WORK = [
    ([{"essay.docx": "PK"}], 0),
    ([{"tictactoe.py": BROKEN}, {"tictactoe.py": PERFECT_MOVE}], 100),
    ([{"bot.py": FROM_DATA, "helper.py": HELPER, "order.json": ORDER}], 32),
    ([{"tictactoe.py": CS50_SOLUTION, "runner.py": RUNNER}], 100),
    ([{"work.zip": zipped({"work/mine.py": STARTER, "__MACOSX/work/._mine.py": "\0"})}], 20),
    (in_a_notebook("%pip install it", PERFECT_MOVE, "while True: move(input())"), 100),
    ([{"tictactoe.py": "def move(position)\n", "screenshot.png": "PNG"}], 0),
    ([{"tictactoe.py": WEAK}], 17),
    ([{"tictactoe.py": WEAK}, {"final.py": PERFECT_MOVE + ASKING_MAIN}], 100),
    (in_a_notebook(RANKED, "ORDER = ranked()", IN_ORDER), 32),
    (
        in_a_notebook(
            f"%%writefile order.json\n{ORDER}", f"%%writefile helper.py\n{HELPER}", FROM_DATA
        ),
        32,
    ),
    (in_a_notebook(PERFECT_MOVE, f"%%writefile opponent.py\n{WEAK}"), 100),
    (in_a_notebook(f"%%writefile tictactoe.py\n{CS50_SOLUTION}"), 100),
]


def class_of(size):
    """The first pupil has handed in nothing, and the last has the name of the one before."""
    names = [f"{first} {surname}" for surname in SURNAMES for first in FIRST_NAMES][:size]
    names[-1] = names[-2]
    pupils = [Pupil(name, 101 + n, *WORK[n % len(WORK)]) for n, name in enumerate(names)]
    pupils[0] = pupils[0]._replace(versions=[{}])
    pupils[-1] = pupils[-1]._replace(versions=pupils[-2].versions, mark=pupils[-2].mark)
    return pupils


def with_ending(name, ending):
    return PurePosixPath(name).stem + ending + PurePosixPath(name).suffix


def dated(pupil):
    """The files in a folder into which each version has been saved on a later day."""
    return {n: (data, day) for day, own in enumerate(pupil.versions, 1) for n, data in own.items()}


def canvas(pupils):
    files = {}
    for pupil in pupils:
        if pupil.versions == [{}]:
            files[f"{pupil.username}_{pupil.number}_text.html"] = "<p>Sorry.</p>"
        for version, work in enumerate(pupil.versions):
            late, ending = ("LATE_", f"-{version}") if version else ("", "")
            for name, data in work.items():
                start = f"{pupil.username}_{late}{pupil.number}_{9000 + len(files)}"
                files[f"{start}_{with_ending(name, ending)}"] = data
    return files


def moodle(pupils):
    files = {}
    for pupil in pupils:
        start = f"{pupil.name}_{pupil.number}_assignsubmission"
        separator = ("/", "_/", "_")[pupil.number % 3]
        files |= {f"{start}_file{separator}{name}": data for name, data in dated(pupil).items()}
        files[f"{start}_onlinetext/onlinetext.html"] = "<p>Here it is.</p>"
    return files


def teams(pupils):
    files = {}
    for pupil in pupils:
        folder = f"{pupil.name} 1" if pupil is pupils[-1] else pupil.name
        files[f"Working files/{folder}/Minimax/tictactoe.py"] = BROKEN
        for version, work in enumerate(pupil.versions, 9):
            start = f"Submitted files/{folder}/Minimax/Version {version}"
            files |= {f"{start}/{name}": data for name, data in work.items()}
    return files


def google(pupils):
    """Drive numbers a name that is taken, so the namesakes' files are given one name."""
    files = {}
    for pupil in pupils:
        for name, data in (dated(pupil) or {"Minimax.docx": "PK"}).items():
            ending = "(1)" if pupil is pupils[-1] else ""
            files[f"Minimax/{pupil.name} - {with_ending(name, ending)}"] = data
    return files


def blackboard(pupils):
    files = {}
    for pupil in pupils:
        user = f"{pupil.username}_{pupil.number}"
        for day, work in enumerate(pupil.versions, 1):
            start = f"Week 3 - Minimax_{user}_attempt_2026-03-0{day}-10-15-11"
            files[f"{start}.txt"] = f"Name: {pupil.name} ({user})\r\nAssignment: Minimax\r\n"
            files |= {f"{start}_{name}": data for name, data in work.items()}
    return files


def gradescope(pupils):
    """The last two pupils are a pair."""
    files, lines = {}, []
    for number, pupil in enumerate(pupils, 1):
        if pupil is not pupils[-1]:
            start = f"assignment_7_export/submission_{number}"
            files |= {f"{start}/{name}": data for name, data in pupil.versions[-1].items()}
            lines += [f"submission_{number}:", "  :score: 0.0", "  :submitters:"]
        lines += [f"  - :name: {pupil.name}", f"    :sid: 00{pupil.number}"]
    return files | {"assignment_7_export/submission_metadata.yml": "\n".join(["---", *lines])}


def github(pupils):
    files = {}
    for pupil in pupils:
        clone = f"minimax-submissions/tic-tac-toe-{pupil.username}{'-2' * (pupil is pupils[-1])}"
        files |= {f"{clone}/{name}": data for name, data in pupil.versions[-1].items()}
        files[f"{clone}/.git/HEAD"] = "ref: refs/heads/main"
        files[f"{clone}/tests/test_it.py"] = "from tictactoe import move\n"
        files[f"{clone}/env/pyvenv.cfg"] = ""
        files[f"{clone}/env/lib/tool.py"] = BROKEN
    return files


LAYOUTS = {
    "Canvas": canvas,
    "Moodle": moodle,
    "Teams": teams,
    "Google Classroom": google,
    "Blackboard": blackboard,
    "Gradescope": gradescope,
    "GitHub Classroom": github,
}
