"""Tests of the game that need no Excel. Run them with pytest."""

import noughts
import pytest
from make_workbook import make_workbook

from tictactoe.hosts.headless import open_book

X, O, _ = "X", "O", None  # noqa: E741


@pytest.fixture
def path(tmp_path):
    make_workbook(tmp_path / "noughts.xlsx")
    return tmp_path / "noughts.xlsx"


@pytest.fixture
def sheet(path):
    with open_book(path) as book:
        yield book.sheets["Game"]


def test_a_click_plays_x_and_the_computer_replies(sheet):
    noughts.click(3, 3)
    assert sheet["C3"].value == "X"
    assert [cell.value for cell in sheet["Board"]].count("O") == 1


def test_a_square_that_is_taken_is_refused(sheet):
    sheet["Board"].value = board = [[X, O, _], [_, _, _], [_, _, _]]
    noughts.click(2, 3)
    assert sheet["Board"].value == board
    assert sheet["Status"].value == "That square is taken."


@pytest.mark.parametrize(
    ("board", "message", "wins"),
    [
        ([[X, X, _], [O, O, _], [_, _, _]], "You win!", 1),
        ([[X, O, _], [O, O, X], [X, _, _]], "Your move.", 0),
        ([[O, X, _], [O, X, X], [_, O, O]], "I win.", 0),
        ([[X, O, _], [O, O, X], [X, X, O]], "It is a draw.", 0),
    ],
)
def test_the_status_tells_how_the_game_stands(sheet, monkeypatch, board, message, wins):
    monkeypatch.setattr("random.choice", max)  # The computer takes the last free square.
    sheet["Board"].value = board
    noughts.click(2, 4)
    assert (sheet["Status"].value, sheet["Wins"].value) == (message, wins)


def test_a_win_is_coloured_and_stands_until_the_next_game(sheet):
    sheet["Board"].value = [[X, X, _], [O, O, _], [_, _, _]]
    noughts.click(2, 4)
    noughts.click(4, 4)
    assert (sheet["B2:D2"].color, sheet["D4"].value) == (noughts.GOLD, None)
    noughts.new_game()
    assert (sheet["Board"].color, sheet["Board"].value) == (None, [[_, _, _]] * 3)


def test_the_formula_gives_the_share_of_games_won(sheet):
    sheet["Games"].value = 3
    sheet["Board"].value = [[X, X, _], [O, O, _], [_, _, _]]
    noughts.click(2, 4)
    assert sheet["Share"].value == 0.25


def test_the_game_goes_on_after_the_workbook_is_closed(path):
    with open_book(path):
        noughts.click(2, 2)
    with open_book(path) as book:
        noughts.click(2, 2)
        assert book.sheets["Game"]["Status"].value == "That square is taken."
