"""What a player waits for in LibreOffice, from a real mouse click."""

from collections.abc import Iterator

from benchmarks.figures import Figure
from benchmarks.releases import FIRST_RELEASE, now_and_then
from tests import desktop


def figures() -> Iterator[Figure]:
    if obstacle := desktop.obstacle():
        print(f"LibreOffice is not measured: {obstacle}")
        return
    times = now_and_then("time_clicks.py", "move", rounds=2)
    yield Figure(f"click to mark in LibreOffice / at {FIRST_RELEASE}", *times, at_most=0.67)
