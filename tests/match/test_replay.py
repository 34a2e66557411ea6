"""Reading the game from a row that a player has edited."""

from datetime import datetime
from random import Random

import pytest

from harness.positions import random_game
from tictactoe.game.rules import RULES
from tictactoe.match.game_state import Game
from tictactoe.match.records import Record, new_record
from tictactoe.match.replay import UnreadableCell, read_game

COLUMNS = {"Board": "H", "Started": "I", "Moves": "J", "Marks": "M"}
TOP_ROW = Record(1, "", "Ann", "Bob", "Ann", 5, "", "3x3", "Ann", "a1 a2 b1 b2 c1")
TIMES = "\N{MULTIPLICATION SIGN}"


def recorded(board, seed):
    moves = tuple(random_game(RULES[board].first, Random(seed)))
    game = Game(board, "", 1 + seed % 2, moves)
    return game, new_record(game, ("Ann", "Bob"), datetime(2026, 1, 1))


@pytest.mark.parametrize(
    ("board", "typed"),
    [
        *(("4x4", typed) for typed in (f"4{TIMES}4", "4", "4 X 4", "4*4", "4 by 4")),
        ("3x3", "3"),
        ("Vanishing", "VANISHING"),
        ("Ultimate", "9x9"),
        ("Ultimate", "9"),
        ("Ultimate", ""),
    ],
)
def test_a_board_is_read_however_it_is_spelt(board, typed):
    game, record = recorded(board, 1)
    assert read_game(record._replace(board=typed)) == game


@pytest.mark.parametrize("blanked", ["board", "started"])
@pytest.mark.parametrize("board", RULES)
def test_with_a_cell_blank_the_game_is_read_exactly_or_that_cell_is_named(board, blanked):
    read = 0
    for seed in range(20):
        game, record = recorded(board, seed)
        assert read_game(record) == game
        try:
            assert read_game(record._replace(**{blanked: ""})) == game
            read += 1
        except UnreadableCell as error:
            assert error.header == blanked.title()
    assert read


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"marks": "X X"}, 'M9 (Marks) does not hold two marks. Type "X O" or "O X", or clear it.'),
        ({"board": ""}, "H9 (Board) is blank, and the moves fit several boards. Type 3x3 or Vanis"),
        ({"board": "9x9"}, 'H9 (Board) says "9x9", and no such board fits the moves. Type 3x3 or'),
        ({"board": "chess"}, 'H9 (Board) says "chess"'),
        ({"board": "3x4"}, 'H9 (Board) says "3x4"'),
        ({"moves": "a1 a1 b1 b2 c1"}, "J9 (Moves) is not a game of 3x3. Move 2, a1, is on a squa"),
        (
            {"moves": "a1 a2 b1 b2 c1 c3"},
            "J9 (Moves) is not a game of 3x3. Move 6, c3, comes",
        ),
        ({"moves": "a1 z9"}, "J9 (Moves) is not a game of 3x3. Move 2, 'z9', is not a square"),
        ({"moves": "a1 a1", "board": ""}, "J9 (Moves) is not a game on any board."),
        ({"started": "Cy", "winner": "Draw"}, "I9 (Started) does not name one of the players."),
    ],
)
def test_what_cannot_be_read_is_named_with_its_cell(edit, message):
    with pytest.raises(UnreadableCell) as raised:
        read_game(TOP_ROW._replace(**edit))
    assert raised.value.describe(9, COLUMNS).startswith(f"Cell {message}")
    assert raised.value.describe(9, {}).startswith(f"In row 9 of Games, {raised.value.header} ")


def test_moves_may_be_typed_in_capitals_or_with_commas_or_left_out():
    assert read_game(TOP_ROW._replace(moves="a1, B2,c3")).moves == (0, 4, 8)
    assert read_game(Record(player1="Ann", player2="Bob", winner="Ann")).moves == ()
