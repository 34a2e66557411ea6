"""Files such as pupils hand in."""

import json
import os
from pathlib import Path
from textwrap import dedent, indent

from tests.commands import tictactoe
from tictactoe.classroom.collecting import entrants
from tictactoe.classroom.grading.grades import grade_all
from tictactoe.players import starter

STARTER = starter.FILE.read_text("utf-8")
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
CS50_SOLUTION = """
from functools import cache

X, O, EMPTY = "X", "O", None
LINES = [[(i, j) for j in range(3)] for i in range(3)]
LINES += [[(j, i) for i, j in line] for line in LINES]
LINES += [[(i, i) for i in range(3)], [(i, 2 - i) for i in range(3)]]

def player(board):
    return X if len(actions(board)) % 2 else O

def actions(board):
    return {(i, j) for i in range(3) for j in range(3) if board[i][j] is EMPTY}

def result(board, action):
    if action not in actions(board):
        raise ValueError("That square is taken.")
    new = [list(row) for row in board]
    new[action[0]][action[1]] = player(board)
    return new

def winner(board):
    for (a, b), (c, d), (e, f) in LINES:
        if board[a][b] and board[a][b] == board[c][d] == board[e][f]:
            return board[a][b]

def terminal(board):
    return winner(board) is not None or not actions(board)

def utility(board):
    return {X: 1, O: -1, None: 0}[winner(board)]

@cache
def search(board):
    if terminal(board):
        return utility(board), None
    after = {action: tuple(map(tuple, result(board, action))) for action in actions(board)}
    values = [(search(after[action])[0], action) for action in after]
    return max(values) if player(board) == X else min(values)

def minimax(board):
    return search(tuple(map(tuple, board)))[1]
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


def found_in(*words):
    """The players that a command would find. Their unpacked files are gone by then."""
    with entrants.gathered(list(map(str, words))) as found:
        return found


def grade_of(player, advance=lambda _: None):
    found = []
    grade_all([player], 2, advance, found.append)
    return found[0]


def grades(*arguments):
    return json.loads(tictactoe("audit", *arguments, "--json").out)
