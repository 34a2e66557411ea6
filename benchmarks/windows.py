"""A move on Windows' Python under Wine, against the stand-in for Excel: both ways of running."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure
from tictactoe.hosts.headless import Workbook


def figures() -> Iterator[Figure]:
    if not shutil.which("wineserver"):
        print("Windows is not measured: it needs Wine.")
        return
    printed = subprocess.check_output([".ci/windows", "-m", __name__])
    (process, calls), (resident, resident_calls) = json.loads(printed.splitlines()[-1])
    yield Figure("a move under Wine, new process / resident", process, resident, at_least=5)
    yield Figure("COM calls in a move and its reply, new process", calls, at_most=25)
    yield Figure("the same, resident", resident_calls, at_most=25)


def _measure(path: Path, is_resident: bool) -> tuple[float, int]:
    from tests.windows.test_com import act, set_up

    with Workbook(path) as book:
        book.pick("Starter", "Player 1")
        book.pick("Level", "Advanced")
    times, calls = [], []
    with set_up(path, is_resident) as excel:
        for square in range(5):
            act(excel, "NewGame")
            excel.calls.clear()
            excel.waited = 0
            excel.click(square)
            times.append(excel.waited)
            calls.append(excel.calls.total())
    return median(times), max(calls)


if __name__ == "__main__":
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        json.dump([_measure(Path(folder, f"{way}.xlsm"), way) for way in (False, True)], sys.stdout)
