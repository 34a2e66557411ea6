"""Clicks on Windows' Python under Wine, against the stand-in for Excel.

Python either starts anew for each click, or stays resident.
"""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure
from harness.workbooks import fill, records
from tictactoe.hosts.headless import Workbook

GAMES_ON_RECORD = (10, 10_000)


def figures() -> Iterator[Figure]:
    if not shutil.which("wineserver"):
        print("Windows is not measured: it needs Wine.")
        return
    printed = subprocess.check_output([".ci/windows", "-m", __name__])
    moves, last_clicks = json.loads(printed.splitlines()[-1])
    (process, calls), (resident, resident_calls) = moves
    yield Figure("a move under Wine, new process / resident", process, resident, at_least=5)
    yield Figure("COM calls in a move and its reply, new process", calls, at_most=13)
    yield Figure("the same, resident", resident_calls, at_most=10)
    for count, calls in zip(GAMES_ON_RECORD, last_clicks, strict=True):
        yield Figure(f"COM calls in a game's last click, {count:,} games", calls, at_most=25)


def _against_advanced(path: Path) -> None:
    with Workbook(path) as book:
        book.pick("Starter", "Player 1")
        book.pick("Level", "Advanced")
        book.press("OK")


def _moves(path: Path, is_resident: bool) -> tuple[float, int]:
    """Return the median seconds of a first move, and its most calls."""
    from harness.com_server import act, set_up

    _against_advanced(path)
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


def _last_click(path: Path, games_on_record: int) -> int:
    """Return the calls of the click that ends a game, in a new process, which makes the most."""
    from harness.com_server import act, set_up

    fill(path, games_on_record)
    _against_advanced(path)
    with set_up(path, is_resident=False) as excel:
        while not excel.read("Banner"):
            excel.calls.clear()
            act(excel, next(n for n in range(9) if not excel.read(f"lblSquare{n}")))
    assert len(records(Workbook(path))) == games_on_record + 1
    return excel.calls.total()


if __name__ == "__main__":
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        moves = [_moves(Path(folder, f"{way}.xlsm"), way) for way in (False, True)]
        last_clicks = [_last_click(Path(folder, f"{n}.xlsm"), n) for n in GAMES_ON_RECORD]
        json.dump([moves, last_clicks], sys.stdout)
