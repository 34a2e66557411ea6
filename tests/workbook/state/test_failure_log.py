"""Python's exceptions in the failure log, as `tictactoe doctor` prints them."""

from unittest import mock

import pytest

from tests.commands import tictactoe
from tictactoe.hosts.headless import Workbook
from tictactoe.workbook.layout.state import MOST_FAILURES
from tictactoe.xlsx.cell_io import WorkbookError


def logged_after(path, errors):
    with Workbook(path) as book:
        book.type("Name1", "Zoë Smith")
        for error in errors:
            with mock.patch("tictactoe.game.levels.hint", side_effect=error):
                book.press("New game")
                book.press("Hint")
    code, out, _ = tictactoe("doctor", path)
    assert code == 0
    return out.split("```")[1].splitlines()[2:] if "```" in out else []


def test_an_exception_is_logged_once_with_its_place(path):
    [entry] = logged_after(path, [KeyError("oops")] * 2)
    version, place, error = entry.split(" | ")
    assert (version, error) == ("no Excel", "KeyError: 'oops'")
    assert place.startswith("match/coach.py:")


def test_only_the_newest_failures_are_kept(path):
    entries = logged_after(path, [RuntimeError(number) for number in range(MOST_FAILURES + 2)])
    assert [int(entry.split()[-1]) for entry in entries] == list(range(MOST_FAILURES + 1, 1, -1))


def test_an_expected_error_is_not_logged(path):
    assert logged_after(path, [WorkbookError("Games is protected.")]) == []


@pytest.mark.parametrize(
    ("message", "logged"),
    [
        ("zoë smith lost to Bob, not Bobcat", "<name> lost to <name>, not Bobcat"),
        (r"no 'C:\Users\Eve Jones\x.py' here", "no '<path>' here"),
        ("1/2 of /home/eve/x.py", "1/2 of <path>"),
    ],
)
def test_no_name_from_the_boxes_from_games_or_from_a_path_is_logged(played, message, logged):
    [entry] = logged_after(played, [RuntimeError(message)])
    assert entry.endswith(f"RuntimeError: {logged}")
