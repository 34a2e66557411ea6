"""How long a class waits for its marks."""

import random
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure, seconds
from tictactoe.classroom import cores
from tictactoe.classroom.questioning import TRIES, open_positions
from tictactoe.classroom.starter import TEMPLATE

RUNS = 3


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as name:
        folder = class_of(8, Path(name))
        calls = min(seconds(_call_the_starter) for _ in range(RUNS))
        one = min(time_command("audit", folder / "pupil0.py") for _ in range(RUNS))
        yield Figure(
            f"audit of the starter / {TRIES} calls on each position", one, calls, at_most=1
        )
        work = f"audit of 8 starters on {cores.count()} cores / 8 audits of one"
        yield Figure(work, time_command("audit", folder), 8 * one, at_most=0.65)


def class_of(pupils: int, folder: Path) -> Path:
    for number in range(pupils):
        (folder / f"pupil{number}.py").write_text(TEMPLATE, "utf-8")
    return folder


def _call_the_starter() -> None:
    starter: dict = {}
    exec(TEMPLATE, starter)
    random.seed(0)
    for position in open_positions():
        for _ in range(TRIES):
            starter["move"](position)


def time_command(*words: str | Path) -> float:
    """Time the whole command, from the start of its process."""
    command = [sys.executable, "-m", "tictactoe", *words]
    return seconds(lambda: subprocess.run(command, check=True, capture_output=True))
