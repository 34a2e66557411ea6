"""What a player waits for in LibreOffice, from a real mouse click."""

from collections.abc import Iterator
from statistics import median

from benchmarks.figures import Figure
from benchmarks.releases import FIRST_RELEASE, now_and_then, times
from tests import desktop


def figures() -> Iterator[Figure]:
    if obstacle := desktop.obstacle():
        print(f"LibreOffice is not measured: {obstacle}")
        return
    both = now_and_then("time_clicks.py", "move", rounds=2)
    yield Figure(f"click to mark in LibreOffice / at {FIRST_RELEASE}", *both, at_most=0.67)
    both = now_and_then("time_clicks.py", "last")
    yield Figure(f"last click and save, 10,000 games / at {FIRST_RELEASE}", *both, at_most=0.25)
    stray, plain = (median(times("time_clicks.py", case)) for case in ("stray", "ok"))
    yield Figure("OK with a stray cell in the last row / without", stray, plain, at_most=2)
