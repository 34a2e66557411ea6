"""How long a class of quick players takes over a tournament on Ultimate."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.classroom import class_of, time_command
from benchmarks.figures import Figure


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as name:
        folder = class_of(30, Path(name))
        options = "--board", "ultimate", "--seed", "1", "--out", folder / "cup.xlsm"
        taken = time_command("tournament", folder, *options)
    yield Figure("30 starters on Ultimate, 2 games a pair, in minutes", taken / 60, at_most=5)
