"""A generated class, packed as each school platform packs it."""

import io
import json
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import ZipFile

from tests.classroom.pupils import CS50_SOLUTION, PERFECT, RUNNER
from tictactoe.players.starter import TEMPLATE

FIRST_NAMES = "Ann Ben Cy Dee Eli Flo Gus Hal Ida Zoë".split()  # noqa: SIM905
SURNAMES = "Ames", "Okafor", "Li"
BROKEN = "def move(position):\n    return 1 / 0\n"
FROM_DATA = "import helper\ndef move(position):\n    return helper.pick(position)\n"
HELPER = """
import json
with open("order.json") as file:
    ORDER = json.load(file)

def pick(position):
    return next(square for square in ORDER if square in position.free)
"""
PERFECT_MOVE = f"{PERFECT}\ndef move(position):\n    return best(position)\n"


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
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Mine"}, *code]})


WORK = [
    ([{"tictactoe.py": BROKEN}, {"tictactoe.py": PERFECT_MOVE}], 100),
    ([{"essay.docx": "PK"}], 0),
    ([{"bot.py": FROM_DATA, "helper.py": HELPER, "order.json": "[4,0,2,6,8,1,3,5,7]"}], 32),
    ([{"tictactoe.py": CS50_SOLUTION, "runner.py": RUNNER}], 100),
    ([{"work.zip": zipped({"work/mine.py": TEMPLATE, "__MACOSX/work/._mine.py": "\0"})}], 20),
    ([{"mine.ipynb": notebook("%pip install it", PERFECT_MOVE, "while True: move(input())")}], 100),
    ([{"tictactoe.py": "def move(position)\n", "screenshot.png": "PNG"}], 0),
    ([{"tictactoe.py": "def move(position):\n    return position.free[0]\n"}], 17),
]


def class_of(size):
    """The last pupil has the name of the one before."""
    names = [f"{first} {surname}" for surname in SURNAMES for first in FIRST_NAMES][:size]
    names[-1] = names[-2]
    return [Pupil(name, 101 + n, *WORK[(n + 1) % len(WORK)]) for n, name in enumerate(names)]


def with_ending(name, ending):
    return PurePosixPath(name).stem + ending + PurePosixPath(name).suffix


def canvas(pupils):
    files = {}
    for pupil in pupils:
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
        files |= {f"{start}_file{separator}{n}": data for n, data in pupil.versions[-1].items()}
        files[f"{start}_onlinetext/onlinetext.html"] = "<p>Here it is.</p>"
    return files


def teams(pupils):
    files, seen = {}, set()
    for pupil in pupils:
        folder = f"{pupil.name} 1" if pupil.name in seen else pupil.name
        seen.add(pupil.name)
        files[f"Working files/{folder}/Minimax/tictactoe.py"] = BROKEN
        for version, work in enumerate(pupil.versions, 9):
            start = f"Submitted files/{folder}/Minimax/Version {version}"
            files |= {f"{start}/{name}": data for name, data in work.items()}
    return files


def google(pupils):
    """Drive numbers a name that is taken, so the namesakes' files are given one name."""
    files = {}
    for pupil in pupils:
        for version, work in enumerate(pupil.versions):
            for name, data in work.items():
                name = f"{pupil.name} - {with_ending(name, f' ({version})' if version else '')}"
                is_namesake = pupil is pupils[-1]
                files[f"Minimax/{with_ending(name, '(1)' if is_namesake else '')}"] = data
    return files


def github(pupils):
    files = {}
    for pupil in pupils:
        clone = f"minimax-submissions/tic-tac-toe-{pupil.username}{'2' * (pupil is pupils[-1])}"
        files |= {f"{clone}/{name}": data for name, data in pupil.versions[-1].items()}
        files[f"{clone}/.git/HEAD"] = "ref: refs/heads/main"
        files[f"{clone}/tests/test_it.py"] = "from tictactoe import move\n"
        files[f"{clone}/env/pyvenv.cfg"] = ""
        files[f"{clone}/env/lib/tool.py"] = BROKEN
    return files


LAYOUTS = canvas, moodle, teams, google, github
