"""What the top of Games says and shows of the current record."""

import pytest

from tictactoe.match.match_state import Cursor, Match
from tictactoe.match.records import HEADERS, Record
from tictactoe.workbook.games.parser import read_table
from tictactoe.workbook.layout.games import SMALL_SQUARES
from tictactoe.workbook.render.games import render

GAME = Record(1, "", "Ann", "Bob", "Ann", board="3x3", started="Ann", moves="a1")


def picture(step=0, **typed):
    table = read_table({8: HEADERS, 9: GAME._replace(**typed)})
    return render(Match(cursor=Cursor(1, 9, step)), table.games)


def small_board(shown):
    return "".join(shown.values[name] for name in SMALL_SQUARES)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ({"started": "Bob"}, "game 1. Ann won. Bob is O."),
        ({"winner": "Draw", "board": "5x5"}, "game 1. A draw. Ann is X."),
        ({"started": "", "moves": "a1 a2 b1 b2 c1"}, "game 1. Ann won. Ann is X."),
        ({"number": None, "moves": ""}, "the game. Ann won. It has no moves to replay."),
        ({"note": "n" * 90}, f"game 1. Ann won. {'n' * 90}"),
        ({"note": "n" * 91}, f"game 1. Ann won. {'n' * 90}…"),
        ({"board": "Ultimate"}, "game 1. Ann won. Ann is X. Review shows the whole board."),
        ({"board": "Ultimate", "note": "third"}, "game 1. Ann won. third"),
    ],
)
def test_the_current_record_is_put_into_words(typed, text):
    shown = picture(**typed)
    assert shown.values["RecordText"] == f"Showing {text}"
    assert shown.spoken == f"Ann against Bob. Showing {text}"


def test_the_small_board_holds_all_of_5x5_and_replay_shows_the_moves_so_far():
    assert small_board(picture(board="5x5", moves="a1 e5")) == f"X{'·' * 23}O"
    assert small_board(picture(1, board="5x5", moves="a1 e5")) == f"X{'·' * 24}"


def test_a_row_that_cannot_be_read_shows_no_board_and_names_the_cell():
    shown = picture(moves="a1 a1 b1 b2 c1")
    assert shown.values["RecordText"] == "Showing game 1. Ann won. It cannot be replayed."
    assert shown.values["RecordNote"].startswith("Cell J9 (Moves) is not a game of 3x3. Move 2, a1")
    assert small_board(shown) == "" and "Cell J9" in shown.spoken
