from contextlib import closing
from pathlib import Path

import pytest

from tests.classroom.pupils import CS50_SOLUTION, grades, save
from tictactoe.players import limits
from tictactoe.players.base import Player
from tictactoe.players.checks import first_failure
from tictactoe.players.messages import TimeLimit
from tictactoe.players.process import PlayerProcess

EMPTY = "[[None, None, None], [None, None, None], [None, None, None]]"
PATH = Path("tictactoe.py").resolve()


def failure(function, body):
    """Check a function with that body. The body may call the correct function, as `right`."""
    correct, names = {}, {}
    exec(CS50_SOLUTION, correct)
    names |= correct | {"right": correct[function]}
    exec(compile(f"def {function}(board, action=None): {body}", PATH, "exec"), names)
    return first_failure(names, function, PATH, lambda _: None)


@pytest.mark.parametrize(
    ("function", "body", "expected"),
    [
        ("player", "return O", f"player({EMPTY}) returned 'O', but should return 'X'."),
        ("actions", "return range(9)", "returned range(0, 9), but should return {"),
        ("actions", "return right(board) - {(2, 2)}", f"actions({EMPTY}) returned"),
        ("result", "board[:] = right(board, action); return board", "changed the board"),
        ("result", "return right(board, action) if action in actions(board) else board", "raise"),
        ("result", "return board", f"result({EMPTY}, (0, 0)) returned {EMPTY}, but"),
        ("winner", "return right(board) or ''", "returned '', but should return None."),
        ("terminal", "return winner(board)", "returned None, but should return True."),
        ("utility", "return abs(right(board))", "returned 1, but should return -1."),
        ("utility", "return 1 / 0", "failed: tictactoe.py, line 1: ZeroDivisionError"),
    ],
)
def test_a_wrong_function_gets_a_sentence_with_one_failing_board(function, body, expected):
    assert expected in failure(function, body)


@pytest.mark.parametrize(
    ("function", "body"),
    [
        ("player", "assert not terminal(board); return right(board)"),
        ("actions", "assert not terminal(board); return [list(a) for a in right(board)]"),
        ("terminal", "return right(board) or None"),
        ("utility", "assert terminal(board); return float(right(board))"),
    ],
)
def test_all_that_the_exercise_allows_is_accepted(function, body):
    assert failure(function, body) is None


@pytest.mark.long
def test_the_audit_maps_each_function_to_its_failure_or_to_null():
    [grade] = grades(save("ai.py", f"{CS50_SOLUTION}\nminimax([[None] * 3] * 3)\ndel utility\n"))
    passed = dict.fromkeys(["player", "actions", "result", "winner", "terminal"])
    assert grade["checks"] == passed | {"utility": "There is no function called utility."}
    assert grade["mark"] == 100


def test_a_file_with_only_minimax_is_told_of_each_missing_function():
    [grade] = grades(save("ai.py", "def minimax(board): return 0, 0"))
    functions = "player", "actions", "result", "winner", "terminal", "utility"
    assert grade["checks"] == {name: f"There is no function called {name}." for name in functions}


def test_a_function_that_hangs_is_named_with_its_board_and_the_next_is_still_checked(monkeypatch):
    monkeypatch.setattr(limits, "FOR_A_CHECK", TimeLimit(0.1, 30))
    path = save("ai.py", f"{CS50_SOLUTION}\ndef player(board):\n    while True: pass\n")
    with closing(PlayerProcess(Player("ai", path), None)) as process:
        assert process.check("player").startswith(f"player({EMPTY}) did not return: ai.py, line")
        assert process.check("utility") is None
