from random import Random

import pytest

from harness.positions import random_game
from tictactoe import start
from tictactoe.game.notation import BadMoveList, format_moves, parse_moves
from tictactoe.game.rules import RULES


@pytest.mark.parametrize("name", RULES)
def test_a_whole_game_is_read_as_it_was_written(name):
    moves = random_game(start(name), Random(1))
    assert parse_moves(start(name), format_moves(start(name), moves)) == tuple(moves)


@pytest.mark.parametrize(
    "text", ["b2 a1 c3", " B2,A1, C3 ", "b2;a1;\nc3,", "b2\xa0a1\tc3", "b 2 a 1 c 3", "b2a1c3"]
)
def test_moves_are_read_however_they_are_separated(text):
    assert parse_moves(start("3x3"), text) == (4, 0, 8)


def test_a_blank_text_has_no_moves():
    assert parse_moves(start("3x3"), " ") == ()


@pytest.mark.parametrize(
    ("board", "text", "message"),
    [
        ("3x3", "b2 d1", "Move 2, 'd1', is not a square. Use a1 to c3."),
        ("4x4", "5", "Move 1, '5', is not a square. Use a1 to d4."),
        ("3x3", "z" * 999, f"Move 1, '{'z' * 20}', is not a square. Use a1 to c3."),
        ("3x3", "a1 A1 b1", "Move 2, a1, is on a square that is already taken."),
        ("3x3", "a1 a2 b1 b2 c1 c2", "Move 6, c2, comes after the end of the game."),
        (
            "Ultimate",
            "e5 a1",
            "Move 2, a1, is on a square that the rules do not allow at that point.",
        ),
    ],
)
def test_the_first_bad_move_is_named(board, text, message):
    with pytest.raises(BadMoveList) as caught:
        parse_moves(start(board), text)
    assert str(caught.value) == message
