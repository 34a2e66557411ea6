"""What saving and `report` cost when the workbook is large."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure, seconds
from benchmarks.releases import FIRST_RELEASE, now_and_then
from tests.storage.players_things import patched
from tests.workbooks import fill
from tictactoe.xlsx.markup import MAIN

# VmHWM is the peak of this program alone. getrusage would count the process that started it.
REPORT = """
import atexit, sys
from tictactoe.cli import main
atexit.register(lambda: print(open("/proc/self/status").read().split("VmHWM:")[1], file=sys.stderr))
main()
"""


def figures() -> Iterator[Figure]:
    both = now_and_then("time_saves.py")
    yield Figure(
        f"last click and save, headless, 10,000 games / at {FIRST_RELEASE}", *both, at_most=0.33
    )
    with TemporaryDirectory() as folder:
        fill(many := Path(folder, "many.xlsm"), 10_000)
        yield Figure("peak MB of report, 10,000 games", _report(many)[1], at_most=200)
        fill(small := Path(folder, "small.xlsm"), 3)
        with patched(big := Path(shutil.copy(small, Path(folder, "big.xlsm")))) as document:
            document.book.add_sheet("Big", 0)
            document.book.package.write(document.book.part_of("Big"), _big_sheet())
        (with_it, peak), (without, _) = _report(big), _report(small)
    yield Figure(
        "report with a 50 MB sheet of the player's / without", with_it, without, at_most=1.5
    )
    yield Figure("peak MB of that report", peak, at_most=200)


def _big_sheet() -> str:
    rng = Random(1)
    rows = (
        f'<row r="{row}">'
        + "".join(f'<c r="{c}{row}"><v>{rng.randrange(100)}</v></c>' for c in "ABCDEFGHIJ")
        + "</row>"
        for row in range(1, 170_000)
    )
    return f'<worksheet xmlns="{MAIN}"><sheetData>{"".join(rows)}</sheetData></worksheet>'


def _report(path: Path) -> tuple[float, float]:
    """Its seconds, and its peak in megabytes."""
    command = [sys.executable, "-c", REPORT, "report", path]
    report = partial(subprocess.run, command, capture_output=True, check=True)
    return median(seconds(report) for _ in range(3)), int(report().stderr.split()[0]) * 1024 / 1e6
