"""Measures how long a player waits in LibreOffice after a real mouse click."""

import json
import subprocess
import sys
from collections.abc import Iterator
from statistics import median

from benchmarks.figures import Figure
from harness import desktop


def figures() -> Iterator[Figure]:
    if obstacle := desktop.obstacle():
        print(f"LibreOffice is not measured: {obstacle}")
        return
    yield Figure("click to mark in LibreOffice / on a plain sheet", *_medians("move"), at_most=2)
    work = "last click and save, 10,000 games / openpyxl's load and save"
    yield Figure(work, *_medians("last"), at_most=0.25)
    [stray], [plain] = _medians("stray"), _medians("ok")
    yield Figure("OK with a stray cell in the last row / without", stray, plain, at_most=2)


def _medians(case: str) -> list[float]:
    """Time one case in a process of its own, because uno cannot be started twice."""
    printed = subprocess.check_output([sys.executable, "-m", "benchmarks.time_clicks", case])
    return [median(times) for times in json.loads(printed.splitlines()[-1])]
