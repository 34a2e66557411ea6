"""Runs a measurement with today's code and with the first release's, taken from git."""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

FIRST_RELEASE = "271677b"
TOP = Path(__file__).parents[1]


def now_and_then(script: str, *arguments: object, rounds: int = 1) -> tuple[float, float]:
    """The median of the times that the script prints, for each. The two take turns."""
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=TOP)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        pairs = [
            [times(script, *arguments, top=top) for top in (TOP, Path(folder))]
            for _ in range(rounds)
        ]
    now, then = ([t for found in side for t in found] for side in zip(*pairs, strict=True))
    return median(now), median(then)


def times(script: str, *arguments: object, top: Path = TOP) -> list[float]:
    command = [sys.executable, TOP / "benchmarks" / script, *map(str, arguments)]
    environment = {**os.environ, "PYTHONPATH": f"{top / 'python'}:{top}", "PYTHONSAFEPATH": "1"}
    return json.loads(subprocess.check_output(command, env=environment).splitlines()[-1])
