"""Vanishing and Ultimate, as Play and Games show them."""

from dataclasses import replace
from random import Random

import pytest

from harness.paints import paints_in
from harness.workbooks import clicks, flat, listed_moves, read, records
from tictactoe import choose, start
from tictactoe.game.review import Mistake
from tictactoe.match.replay import read_game
from tictactoe.workbook.layout import games
from tictactoe.workbook.layout.boards import board_for
from tictactoe.workbook.render.play_words import board_in_words

X_WINS_THE_TOP_LEFT = ["b1", "d1", "c1", "g1", "a1"]


def random_game(board, seed):
    position, moves, rng = start(board), [], Random(seed)
    while not position.outcome():
        moves.append(rng.choice(position.free))
        position = position.play(moves[-1])
    return moves, position


def painted(book, paint):
    board, paints = board_for("Ultimate"), book.paints()
    grid = start("ultimate").grid
    return {grid.name(s) for s in grid.squares if paints[board.square_name(s)] == paint}


def test_the_marks_that_go_next_are_dim_and_in_brackets_and_then_go(pair):
    pair.pick("Size", "Vanishing")
    clicks(pair, ["a1", "b1", "c1", "a2", "b2", "c3"])
    assert read(pair, "lblSquare0 lblSquare1 lblSquare2") == ("(X)", "(O)", "X")
    assert [pair.paints()[f"lblSquare{s}"] for s in range(3)] == ["fading", "fading", "one"]
    assert "Next to vanish: a1, b1." in board_in_words(pair.match)
    pair.click("c2")
    assert flat(pair) == ".OXOXX..O" and read(pair, "lblSquare0 lblSquare2") == ("", "(X)")
    pair.press("Undo")
    assert pair.read("lblSquare0") == "(X)"


def test_ultimate_lights_the_board_to_play_in_and_refuses_another_with_the_reason(pair):
    pair.pick("Size", "Ultimate")
    assert len(painted(pair, "playable")) == 81 and pair.match.game.position.remark
    assert pair.read("Status").endswith(pair.match.game.position.remark)
    pair.click("d4")
    assert painted(pair, "playable") == {f"{c}{r}" for c in "abc" for r in "123"}
    assert pair.read("lblSquare9_0") == "·" and "top left" in pair.read("Status")
    pair.click("i9")
    assert pair.read("TotalMoves") == 1 and "top left" in pair.read("Status")


def test_a_won_small_board_shows_one_large_mark_until_it_is_taken_back(pair):
    pair.pick("Size", "Ultimate")
    pair.pick("Mark1", "★")
    clicks(pair, X_WINS_THE_TOP_LEFT)
    pair.click(pair.match.game.position.free[-1])
    assert pair.read("OrderCovers") == "Cover1_0,lblSquare9_0,lblSquare9_20,★"
    assert "Cover1_0" in pair.shown() and "★ has won a1 to c3." in board_in_words(pair.match)
    pair.press("Undo")
    assert pair.read("OrderCovers") == "" and "Cover1_0" in pair.read("PlayHide").split()


@pytest.mark.parametrize("board", ["Vanishing", "Ultimate"])
def test_a_whole_game_is_won_lined_recorded_and_reviewed(pair, board):
    moves, end = next(
        game for seed in range(9) if (game := random_game(board, seed))[1].outcome().winner
    )
    pair.pick("Size", board)
    clicks(pair, moves)
    [record], [line] = records(pair), end.outcome().lines
    assert (record.board, record.winner) == (board, "Ann" if len(moves) % 2 else "Bob")
    assert read_game(record).position == end
    ends = map(board_for(board).square_name, (line[0], line[-1]))
    assert pair.read("OrderLines").split(",")[1:] == list(ends)
    assert listed_moves(pair)[-1].startswith(f"{len(moves)}. ")
    pair.press("Review")
    pair.press("Next move")
    assert listed_moves(pair)[0].startswith("1. X")
    assert flat(pair).replace(".", "") == "X" and flat(pair).index("X") == moves[0]


def test_the_small_board_on_games_shows_who_has_won_each_of_ultimates_boards(pair):
    moves, end = random_game("Ultimate", 0)
    pair.pick("Size", "Ultimate")
    clicks(pair, moves)
    shown = [pair.read(f"Small{5 * row + column}") for row in range(3) for column in range(3)]
    assert shown == [end.closed.get(region) or "·" for region in end.regions]
    paints = list(paints_in(games.PAINT, pair.read("ReplayPaint")).values())
    assert paints[:9] == [{"X": "one", "O": "two", "·": "free"}[mark] for mark in shown]


def test_on_ultimate_values_are_marked_as_estimates_and_get_no_results_colour(pair):
    pair.pick("Size", "Ultimate")
    pair.click("e5")
    pair.press("Values")
    assert "estimate" in pair.read("Status") and pair.read("lblSquare9_30").startswith("≈")
    assert not any(painted(pair, result) for result in ("win", "draw", "loss"))


def test_a_mistake_that_wins_a_small_board_leaves_it_open_to_show_the_better_move(pair):
    pair.pick("Size", "Ultimate")
    clicks(pair, [*X_WINS_THE_TOP_LEFT, "e5"])
    pair.press("Review")
    slips = Mistake(5, 0, 10, "It took the board."), Mistake(6, 40, 41, "It was elsewhere.")
    pair.match = replace(pair.match, review=pair.match.review._replace(mistakes=slips))
    covered = [pair.press("Next mistake") or "Cover1_0" in pair.shown() for _ in slips]
    assert covered == [False, True]


def test_no_mark_is_fading_once_the_game_is_over(pair):
    pair.pick("Size", "Vanishing")
    clicks(pair, [0, 3, 1, 4, 8, 6, 7, 2])
    assert pair.read("Banner") and "fading" not in pair.paints().values()


def test_with_values_on_status_explains_estimates_once_and_only_where_there_are_some(pair):
    pair.press("Values")
    assert "estimate" not in pair.read("Status")
    pair.press("Values")
    pair.pick("Size", "Ultimate")
    clicks(pair, X_WINS_THE_TOP_LEFT[:3])
    pair.press("Values")
    pair.click("g1")
    assert pair.read("Status").startswith("Bob played g1.") and pair.match.labels


def test_whoever_was_lost_from_the_first_move_is_told_of_no_mistake(pair):
    pair.pick("Size", "Vanishing")
    while not pair.read("Banner"):
        pair.click(choose(pair.match.game.position).square)
    assert pair.read("Status") == "Ann wins in 13 moves."
