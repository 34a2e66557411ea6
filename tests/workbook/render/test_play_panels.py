"""What the panels beside the board say."""

import pytest

from harness.workbooks import DRAWN, FIRST_WINS, clicks, play_game, read, two_players
from tictactoe.workbook.layout import play

STARTER_BOX = " ".join(play.STARTER_ITEMS)


def test_each_score_says_whose_games_it_counts(pair):
    play_game(pair, DRAWN)
    pair.type("Name2", "Cy")
    play_game(pair, FIRST_WINS)
    assert read(pair, "ScoreTitle WinsTitle1 Score1 WinsTitle2 Score2 TiedTitle ScoreTied") == (
        *("Ann against Cy", "Ann", 1, "Cy", 0, "Draws", 0),
    )
    assert read(pair, "TallyTitle Played Tied") == ("All games of Ann", 2, 1)
    pair.pick("Mode", "Computer")
    assert read(pair, "ScoreTitle WinsTitle2") == ("Ann against Beginner", "Computer")


def test_the_move_counters_carry_the_players_names(pair):
    clicks(pair, [4])
    assert read(pair, "MoverTitle1 Moves1 MoverTitle2 Moves2") == ("Ann", 1, "Bob", 0)


@pytest.mark.parametrize(("board", "left"), [("4x4", 14), ("Vanishing", 58), ("Ultimate", 79)])
def test_moves_left_is_the_most_moves_that_can_still_be_played(pair, board, left):
    pair.pick("Size", board)
    clicks(pair, ["a1", "b2"])
    assert pair.read("MovesLeft") == left


def test_the_notice_of_a_waiting_choice_stays_until_the_choice_applies(pair):
    pair.click(0)
    assert pair.read("NextGame") == ""
    pair.pick("Size", "4x4")
    pair.click(1)
    assert pair.read("NextGame") == "Next game: 4x4"
    pair.press("New game")
    assert pair.read("NextGame") == ""


def test_the_badge_shows_from_the_first_help_until_the_next_game(pair):
    pair.click(0)
    assert pair.read("Helped") == ""
    pair.press("Hint")
    pair.click(1)
    assert pair.read("Helped") == "Helped"
    pair.press("New game")
    assert pair.read("Helped") == ""


def test_who_starts_lists_the_computer_but_keeps_its_caption(book):
    book.pick("Starter", "Player 2")
    assert read(book, STARTER_BOX) == ("Random", "Player 1", "Computer", "Alternate")
    assert book.read("Starter") == "Player 2"
    assert read(two_players(book), STARTER_BOX) == ("Random", "Player 1", "Player 2", "Alternate")


def test_a_review_from_games_shows_its_own_board_and_leaves_the_boxes_alone(book):
    book.type("Name1", "Ann")
    book.pick("Size", "4x4")
    while not book.read("Banner"):
        book.click(book.match.game.position.free[0])
    book.pick("Size", "3x3")
    book.press("New game")
    book.press("Review", row=9)
    boxes = "Size Name1 Name2 Title2"
    assert read(book, boxes) == ("3x3", "Ann", "", "COMPUTER'S LEVEL") and len(book.board) == 4
    book.press("Back")
    assert read(book, boxes) == ("3x3", "Ann", "", "COMPUTER'S LEVEL")
