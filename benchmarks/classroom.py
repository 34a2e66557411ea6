"""How long a class waits for its marks."""

import json
import random
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure, seconds
from tictactoe.classroom import cores
from tictactoe.classroom.grading.questioning import POSITIONS, TRIES
from tictactoe.players import starter
from tictactoe.players.answers import as_cs50_board

RUNS = 3
TEMPLATE = starter.FILE.read_text("utf-8")
PLAIN_MINIMAX = """
from copy import deepcopy

def player(board):
    return "X" if len(actions(board)) % 2 else "O"

def actions(board):
    return {(i, j) for i in range(3) for j in range(3) if board[i][j] is None}

def result(board, action):
    i, j = action
    if board[i][j]:
        raise ValueError("That square is taken.")
    after = deepcopy(board)
    after[i][j] = player(board)
    return after

def winner(board):
    diagonals = [board[i][i] for i in range(3)], [board[i][2 - i] for i in range(3)]
    for a, b, c in (*board, *zip(*board), *diagonals):
        if a and a == b == c:
            return a

def terminal(board):
    return winner(board) is not None or not actions(board)

def utility(board):
    return {"X": 1, "O": -1, None: 0}[winner(board)]

def value(board):
    if terminal(board):
        return utility(board)
    best = max if player(board) == "X" else min
    return best(value(result(board, action)) for action in actions(board))

def minimax(board):
    best = max if player(board) == "X" else min
    return best(actions(board), key=lambda action: value(result(board, action)))
"""
"""A correct solution of CS50's exercise, with no pruning and no cache."""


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
        yield from _plain_minimax(folder / "plain.py")


def _plain_minimax(path: Path) -> Iterator[Figure]:
    path.write_text(PLAIN_MINIMAX, "utf-8")
    pupil: dict = {}
    exec(PLAIN_MINIMAX, pupil)
    boards = list(map(as_cs50_board, POSITIONS))
    calls = seconds(lambda: list(map(pupil["minimax"], boards)))
    grades = []
    audit = seconds(lambda: grades.extend(json.loads(_run("audit", path, "--json"))))
    yield Figure("audit of plain minimax / one call on each position", audit, calls, at_most=1.3)
    yield Figure("slow positions in that audit", grades[0]["slow"], at_most=0)


def class_of(pupils: int, folder: Path) -> Path:
    for number in range(pupils):
        (folder / f"pupil{number}.py").write_text(TEMPLATE, "utf-8")
    return folder


def _call_the_starter() -> None:
    names: dict = {}
    exec(TEMPLATE, names)
    random.seed(0)
    for position in POSITIONS:
        for _ in range(TRIES):
            names["move"](position)


def time_command(*words: str | Path) -> float:
    """Time the whole command, from the start of its process."""
    return seconds(lambda: _run(*words))


def _run(*words: str | Path) -> bytes:
    command = [sys.executable, "-m", "tictactoe", *words]
    return subprocess.run(command, check=True, capture_output=True).stdout
