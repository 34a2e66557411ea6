"""How `report` and saving grow with the number of games."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure, seconds
from tests.workbooks import fill
from tictactoe.hosts.headless import Workbook

# VmHWM is the peak of this program alone. getrusage would count the process that started it.
REPORT = """
import atexit, sys
from tictactoe.cli import main
atexit.register(lambda: print(open("/proc/self/status").read().split("VmHWM:")[1], file=sys.stderr))
main()
"""


def figures() -> Iterator[Figure]:
    reports, saves = [], []
    with TemporaryDirectory() as folder:
        for games in (1000, 10_000):
            fill(path := Path(folder, f"{games}.xlsm"), games)
            book = Workbook(path)
            saves.append(median(_save(book) for _ in range(5)))
            command = [sys.executable, "-c", REPORT, "report", path]
            report = partial(subprocess.run, command, capture_output=True, check=True)
            reports.append(median(seconds(report) for _ in range(5)))
        kibibytes = int(report().stderr.split()[0])
    yield Figure("report, 10,000 games / 1,000", reports[1], reports[0], at_most=10)
    yield Figure("saving, 10,000 games / 1,000", saves[1], saves[0], at_most=10)
    yield Figure("peak MB of report, 10,000 games", kibibytes * 1024 / 1e6, at_most=200)


def _save(book: Workbook) -> float:
    book.press("New game")
    return seconds(book.save)
