"""Files such as pupils hand in."""

import json
import os
from pathlib import Path
from textwrap import dedent, indent

from tests.commands import tictactoe

FIRST_FREE = "print('thinking'); return position.free[0]"
PERFECT = """
from functools import cache

@cache
def worth(position):
    if outcome := position.outcome():
        return 1 if outcome.winner else 0
    return -max(worth(position.play(square)) for square in position.free)

def best(position):
    return max(position.free, key=lambda square: worth(position.play(square)))
"""
CS50 = """
X, O, EMPTY = "X", "O", None
from helper import actions

def minimax(board):
    assert type(board) is list and all(type(row) is list for row in board)
    assert {mark for row in board for mark in row} <= {X, O, EMPTY}
    return actions(board)[-1]
"""
CS50_HELPER = """
from tictactoe import EMPTY

def actions(board):
    return [(i, j) for i in range(3) for j in range(3) if board[i][j] is EMPTY]
"""
RUNNER = "import pygame\nimport tictactoe as ttt\n"


def save(path, text, encoding="utf-8"):
    """A path that is not absolute lies in the players' folder."""
    path = Path(os.environ["TICTACTOE_PLAYERS"], path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding)
    return path


def write(name, body, top=""):
    return save(f"{name}.py", f"{top}def move(position):\n{indent(dedent(body), '    ')}\n")


def write_cs50(folder):
    save(f"{folder}/helper.py", CS50_HELPER)
    save(f"{folder}/runner.py", RUNNER)
    return save(f"{folder}/tictactoe.py", CS50)


def grades(*arguments):
    return json.loads(tictactoe("audit", *arguments, "--json").out)
