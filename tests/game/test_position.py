from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pytest

from harness.positions import every_position, open_positions, random_position
from tictactoe import BadBoard, GameOver, IllegalMove, Position
from tictactoe.game.grid import Grid
from tictactoe.game.position import canonical


def test_the_known_counts_of_positions_hold():
    outcomes = [position.outcome() for position in every_position()]
    assert (len(outcomes), len(open_positions())) == (5478, 4520)
    assert Counter(o.winner for o in outcomes if o) == {"X": 626, "O": 316, None: 16}
    assert len({canonical(position)[0] for position in every_position()}) == 765


def test_the_known_counts_of_games_hold():
    @cache
    def games(position):
        if outcome := position.outcome():
            return Counter([outcome.winner])
        return sum((games(position.play(square)) for square in position.free), Counter())

    assert games(Position.empty()) == {"X": 131184, "O": 77904, None: 46080}


def test_parse_takes_exactly_the_boards_that_can_arise():
    parsed = set()
    for marks in product("XO.", repeat=9):
        try:
            parsed.add(Position.parse("".join(marks)))
        except BadBoard:
            continue
    assert parsed == set(every_position())


def test_text_comes_back_from_any_case_with_or_without_slashes():
    assert str(Position.parse("xo..x....")) == "XO./.X./..."
    assert Position.parse("X" + "." * 24) == Position.empty(5).play(0)
    assert repr(Position.empty().play(4)) == "Position.parse('.../.X./...')"


@pytest.mark.parametrize(
    ("board", "advice"),
    [
        ("O../.../...", "swap the letters"),
        ("XXX/OO./O..", "swap the letters"),
        ("XX./.../...", "X has too many marks: X has 2 and O has 0"),
        ("XXX/OOO/...", "Play went on"),
        ("XXXX./OOO../XXXX./OOO../O....", "Play went on"),
        ("XO", "9, 16 or 25"),
        ("XO..", "not 4"),
        ("XO........", "not 10"),
        ("XO/..X./...", "Each row"),
        ("XO?/.../...", "'\\?' is not a square"),
    ],
)
def test_a_bad_board_is_refused_with_advice(board, advice):
    with pytest.raises(BadBoard, match=advice):
        Position.parse(board)


@pytest.mark.parametrize(
    ("size", "length", "lines"), [(3, None, 8), (4, None, 10), (5, None, 28), (6, 5, 32)]
)
def test_lines_come_from_the_size_and_the_length(size, length, lines):
    assert len(set(Position.empty(size, length).grid.lines)) == lines


def test_a_win_on_the_ninth_move_is_a_win():
    assert Position.empty().after([0, 1, 3, 2, 5, 4, 7, 8, 6]).outcome() == ("X", ((0, 3, 6),))


def test_no_move_follows_the_end():
    with pytest.raises(GameOver, match="X has won"):
        Position.empty().after([0, 3, 1, 4, 2, 5])


@pytest.mark.parametrize("square", [0, -1, 9, "b2", 1.0])
def test_a_taken_or_unknown_square_is_illegal(square):
    with pytest.raises(IllegalMove):
        Position.empty().play(0).play(square)


@pytest.mark.parametrize(("size", "length"), [(3, 3), (5, 4), (5, 3), (4, 3), (6, 6), (10, 5)])
def test_a_repr_gives_the_same_position_under_the_same_rules(size, length):
    position = Position.empty(size, length).after([0, 4, 1])
    assert eval(repr(position)) == position


def test_a_game_can_be_won_just_when_some_way_of_playing_on_has_a_winner():
    @cache
    def has_a_winner(position):
        if outcome := position.outcome():
            return outcome.winner is not None
        return any(has_a_winner(position.play(square)) for square in position.free)

    rng = Random(1)
    for position in open_positions() + [random_position(rng, 4, 11) for _ in range(100)]:
        assert position.can_be_won() == has_a_winner(position) != position.is_sure_draw, position


@pytest.mark.parametrize(("size", "length"), [(2, None), (27, 5), (4, 5), (4, 2)])
def test_a_board_that_cannot_be_played_is_refused(size, length):
    with pytest.raises(BadBoard, match="3 to 26 squares wide"):
        Position.empty(size, length)


@pytest.mark.parametrize(
    ("size", "length", "centre"),
    [
        (4, 4, (5, 6, 9, 10)),
        (5, 4, (12,)),
        (6, 6, (14, 15, 20, 21)),
        (26, 26, (324, 325, 350, 351)),
    ],
)
def test_a_board_has_its_usual_length_of_line_and_its_centre(size, length, centre):
    assert (Position.empty(size).grid.length, Grid(size, length).centre) == (length, centre)


def test_an_unknown_square_and_a_full_board_are_refused_in_words_that_fit():
    with pytest.raises(IllegalMove, match=r"There is no square 16\. Use 0 to 15\."):
        Position.empty(4).play(16)
    with pytest.raises(GameOver, match="it is a draw"):
        Position.parse("XOX/XOO/OXX").play(0)
