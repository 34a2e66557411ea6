import pytest

from tictactoe import Position
from tictactoe.classroom.grading.mistakes import most_basic
from tictactoe.classroom.reports.feedback import TEMPLATES

explained = TEMPLATES.get_template("sentences.txt").module.explained


def mistake(board, played):
    position = Position.parse(board)
    return most_basic(position, map(position.grid.square, played.split()))


@pytest.mark.parametrize(
    ("board", "played", "words"),
    [
        ("XX./OO./...", "c2", "As X it played c2, and a win became a draw.\nc1 is better. It wins"),
        (
            "XX./.O./...",
            "a2",
            "As O it played a2, and a draw became a loss.\nc1 is better. It",
        ),
        ("X../.O./..X", "c1", "After the move it played, the other side makes two threats at a3"),
    ],
)
def test_an_example_says_what_was_lost_and_what_to_play(board, played, words):
    assert words in explained(mistake(board, played))


def test_of_several_mistakes_in_one_position_the_most_basic_counts():
    assert mistake(".../.../OXX", "b1").kind == "deeper"
    assert mistake(".../.../OXX", "b1 c1 b2").kind == "fork allowed"


def test_a_slower_win_is_no_mistake_and_a_missed_one_is_named_after_the_fastest():
    assert mistake(".../.OO/X.X", "a2") is None
    assert mistake(".../.OO/X.X", "a1").kind == "missed win"


def test_an_example_is_worded_alike_each_time_though_several_moves_are_as_good():
    assert len({explained(mistake("X../.O./..X", "c1")) for _ in range(20)}) == 1
