"""What Play shows: the orders for its shapes and columns, and its squares."""

from dataclasses import replace
from random import Random

import pytest

from harness.positions import random_game
from harness.workbooks import FIRST_WINS, clicks, read
from tictactoe.game.rules import RULES
from tictactoe.game.values import Estimate
from tictactoe.match.match_state import Label
from tictactoe.workbook.layout import play
from tictactoe.workbook.layout.boards import ALL_BOARDS, board_for
from tictactoe.workbook.render.play import render
from tictactoe.workbook.render.tiles import tiles


def written(book):
    """The squares as they stand in the cells, with their padding."""
    values, board = render(book.match, book.games()).values, board_for(book.match.game.rules)
    return [values[board.square_name(square)] for square in range(board.size**2)]


@pytest.mark.parametrize("name", RULES)
def test_the_games_board_is_shown_and_every_other_is_hidden(pair, name):
    pair.pick("Size", name)
    board = board_for(name)
    assert read(pair, "OrderBoard OrderFirstSquare") == (board.name, board.square_name(0))
    others = {other.name for other in ALL_BOARDS} - {board.name}
    assert set(pair.read("OrderOtherBoards").split()) == others


def test_each_button_is_there_just_when_it_is_of_use(pair):
    def switched():
        assert pair.shown() <= set(play.SHEET.switched), "a name that the VBA would not find"
        return pair.shown() & {"Level", "btnValuesOn", "btnHint", "btnReview"}

    assert switched() == {"btnHint"}
    pair.press("Values")
    assert switched() == {"btnHint", "btnValuesOn"}
    clicks(pair, FIRST_WINS)
    pair.pick("Mode", "Computer")
    assert switched() == {"btnHint", "btnValuesOn", "btnReview", "Level"}


@pytest.mark.parametrize(("name", "points"), [("Ann", 36), ("Annabelle Lee", 18)])
def test_a_long_banner_flashes_in_smaller_type(pair, name, points):
    pair.type("Name1", name)
    clicks(pair, FIRST_WINS)
    assert pair.read("OrderFlashPoints") == points


def test_labels_are_padded_to_about_one_width_and_marks_are_not(pair):
    assert set(written(pair)) == {""}
    clicks(pair, [0, 3, 1, 4])
    pair.press("Values")
    pair.press("Hint")
    squares = written(pair)
    assert (squares[0], squares[2], squares[5]) == ("X", " ► win in 1 ", "     draw     ")
    assert pair.paints()["lblSquare2"] == "hint"


def test_on_ultimate_every_estimate_has_the_same_few_characters(pair):
    pair.pick("Size", "Ultimate")
    clicks(pair, ["a1", "b2", "d4"])
    assert set(written(pair)) == {"", "·", "X", "O"}
    pair.press("Values")
    labels = [words for words in written(pair) if "≈" in words]
    assert {len(words) for words in labels} == {7} and "-" not in "".join(labels)


def test_on_5x5_labels_are_padded_as_on_3x3(pair):
    pair.pick("Size", "5x5")
    pair.press("Values")
    assert set(written(pair)) == {"     draw     "}


def test_on_ultimate_a_small_board_is_covered_only_after_the_move_that_follows_its_win(pair):
    pair.pick("Size", "Ultimate")
    clicks(pair, ["b1", "d1", "c1", "g1", "a1"])
    paints = pair.paints()
    assert pair.read("OrderCovers") == ""
    assert [paints[f"lblSquare9_{square}"] for square in (0, 1, 20, 3)] == [
        *("one_lit", "one_taken", "one_taken", "two")
    ]
    pair.click("e5")
    assert pair.read("OrderCovers") == "Cover1_0,lblSquare9_0,lblSquare9_20,X"


def test_estimates_are_shaded_as_their_labels_read(pair):
    scores = [-1, -0.26, -0.24, -0.06, 0.04, 0.06, 0.24, 0.54, 0.56]
    labels = [Label(n, Estimate(s, 2).label, "estimate", s) for n, s in enumerate(scores)]
    pair.match = replace(pair.match, switches=("VALUES",), labels=tuple(labels))
    assert [(tile.label, tile.paint) for tile in tiles(pair.match)] == [
        *(("≈ -0.9", "far_behind"), ("≈ -0.3", "behind"), ("≈ -0.2", "just_behind")),
        *(("≈ -0.1", "just_behind"), ("≈ 0", "playable"), ("≈ +0.1", "just_ahead")),
        *(("≈ +0.2", "just_ahead"), ("≈ +0.5", "ahead"), ("≈ +0.6", "far_ahead")),
    ]


def test_every_paint_in_a_game_of_ultimate_with_values_has_a_rule_that_colours_it(pair):
    formulas = " ".join(rule.formula for rule in play.SHEET.conditional_formats(play.SHEET))
    pair.pick("Size", "Ultimate")
    clicks(pair, ["b1", "d1", "c1", "g1", "a1"])
    pair.press("Values")
    paints = set(pair.paints().values())
    assert (
        "one_taken" in paints
        and len(paints) > 5
        and all(play.PAINT.holds(paint) in formulas for paint in paints)
    )


def test_puzzles_has_a_button_that_shows_when_they_are_on(book):
    book.press("Puzzles")
    assert "btnPuzzlesOn" in book.shown() and book.read("ScoreTitle").startswith("Puzzle 1")
    book.press("Puzzles: on")
    assert "btnPuzzlesOn" not in book.shown() and book.read("Mode") == "Computer"


def test_on_ultimate_the_winning_line_lights_no_mark_but_the_last_move(pair):
    pair.pick("Size", "Ultimate")
    moves = random_game(pair.match.game.position, Random(1))
    clicks(pair, moves)
    assert pair.match.game.winner
    paints = pair.paints()
    lit = [square for square in range(81) if paints[f"lblSquare9_{square}"].endswith("_lit")]
    assert lit == [moves[-1]]
