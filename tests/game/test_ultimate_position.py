"""Ultimate's rules."""

from collections import Counter
from random import Random

import pytest

from tests.game.ultimate.positions import FIRST, after, set_up
from tictactoe.game.base import GameOver, IllegalMove
from tictactoe.game.ultimate_position import (
    SQUARES,
    locate,
    winning_places,
)

GAMES = (81, 720, 6_336, 55_080, 473_256, 4_020_960, 33_782_544)


def count_games(plies):
    """A first move stands for its turns and reflections."""
    firsts = Counter(min(image[square] for image in FIRST.grid.symmetries) for square in FIRST.free)

    def below(position, left):
        if left <= 1:
            return len(position.free) if left else 1
        return sum(below(position.play(square), left - 1) for square in position.free)

    return sum(times * below(FIRST.play(square), plies - 1) for square, times in firsts.items())


@pytest.mark.parametrize("plies", [1, 2, 3, 4, 5, 6, pytest.param(7, marks=pytest.mark.long)])
def test_the_number_of_games_is_the_published_one(plies):
    assert count_games(plies) == GAMES[plies - 1]


def test_squares_run_row_by_row_over_the_whole_board():
    assert SQUARES[5] == (33, 34, 35, 42, 43, 44, 51, 52, 53)
    assert all(SQUARES[board][place] == s for s in range(81) for board, place in [locate(s)])
    assert after("i9 g7").rows[6:] == [[*[""] * 6, "O", "", ""], [""] * 9, [*[""] * 8, "X"]]


def test_a_move_in_the_wrong_board_is_told_where_to_play_and_why():
    words = "d4 is a top left square, so the next move is in the top left board"
    with pytest.raises(IllegalMove, match=words):
        after("e5 d4 i9")


def test_the_sending_is_explained_in_the_first_moves_only():
    assert "Start anywhere" in FIRST.remark
    assert "bottom right board" in after("f6").remark
    assert after("e5 d4 a1 b1 d1 c1").remark and after("e5 d4 a1 b1 d1 c1 g1").remark == ""


def test_a_move_that_wins_the_board_that_it_sends_to_gives_a_free_choice():
    position = set_up({0: ".XXOO...."}, last="d4").play(0)
    assert position.closed == {SQUARES[0]: "X"}
    assert position.free == tuple(s for s in range(81) if s not in SQUARES[0])
    assert position.remark == "The top left board is won, so play in any open board."
    with pytest.raises(IllegalMove, match="The top left board is won"):
        position.play(SQUARES[0][8])


def test_a_full_board_counts_for_nobody():
    position = set_up({0: "XXX......", 1: "XXX......", 2: "XO.XOOOXX"}, last="f4").play(8)
    assert position.closed[SQUARES[2]] == ""
    assert position.outcome() is None
    assert "top right board is full" in position.remark


def test_the_winning_line_runs_through_the_middles_of_three_boards():
    position = set_up({0: "XXX......", 4: "XXX......", 8: "XX......."}, last="f6")
    assert winning_places(position.large, "X") == (8,)
    assert winning_places(position.boards[8], "X") == (2,)
    won = position.play(SQUARES[8][2])
    assert won.outcome() == ("X", ((10, 40, 70),))
    assert (won.free, won.remark) == ((), "")
    with pytest.raises(GameOver):
        won.play(80)


def test_random_games_end_in_every_way_and_a_sure_draw_is_never_won():
    rng, ends = Random(1), Counter()
    for _ in range(150):
        position, was_sure = FIRST, False
        while not position.outcome():
            assert not any(s in squares for squares in position.closed for s in position.free)
            was_sure |= position.is_sure_draw
            position = position.play(rng.choice(position.free))
        ends[position.outcome().winner, was_sure] += 1
    assert set(ends) == {("X", False), ("O", False), (None, False), (None, True)}


def test_a_draw_has_no_line_and_a_won_board_no_winning_place():
    drawn = set_up(dict.fromkeys(range(9), "XOXXOOOXX"), last="a1")
    assert drawn.outcome() == (None, ()) and winning_places("XXXOO....", "O") == ()


def test_a_board_that_is_won_stays_won_in_the_count_of_what_is_still_possible():
    boards = dict.fromkeys((1, 3, 4, 8), "OOO......") | dict.fromkeys((0, 2, 5, 7), "......XXX")
    assert set_up(boards, last="a3").is_sure_draw
