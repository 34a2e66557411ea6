"""An unfinished game that another game replaces is set aside, and Undo brings it back."""

import pytest

from harness.workbooks import DRAWN, FIRST_WINS, clicks, flat, play_game, read, records
from tictactoe.match.actions import Climb

WAYS_TO_LEAVE = {
    "New game": lambda book: book.press("New game"),
    "twice": lambda book: [book.press("New game") for _ in range(2)],
    "then OK": lambda book: [book.press(button) for button in ("New game", "OK")],
    "then a board": lambda book: [book.press("New game"), book.pick("Size", "3x3")],
    "Puzzles": lambda book: book.press("Puzzles"),
    "the ladder": lambda book: book.act(Climb("3x3", "Expert")),
}


@pytest.mark.parametrize("way", WAYS_TO_LEAVE)
def test_undo_brings_back_the_game_with_its_board_and_it_is_not_help(pair, way):
    pair.pick("Size", "4x4")
    clicks(pair, [0, 5, 1])
    before = pair.match.game
    WAYS_TO_LEAVE[way](pair)
    assert pair.match.game != before
    pair.press("Undo")
    assert (pair.match.game, flat(pair)) == (before, "XX...O..........")
    clicks(pair, [6, 2, 7, 3])
    assert [(record.winner, record.helped) for record in records(pair)] == [("Ann", "")]


def test_new_game_says_how_to_get_the_game_back_even_if_the_computer_has_started(book):
    book.pick("Starter", "Player 2")
    book.click(flat(book).index("."))
    before = flat(book)
    book.press("New game")
    assert book.read("Status").startswith("Choose Undo to get your previous game back. I ")
    book.press("Undo")
    assert flat(book) == before


def test_undo_first_takes_back_the_moves_of_the_new_game(pair):
    pair.click(0)
    play_game(pair, [4])
    boards = [pair.press("Undo") or flat(pair) for _ in range(4)]
    assert boards == [".........", "X........", ".........", "........."]


def test_a_game_that_has_been_recorded_does_not_come_back_and_nor_does_an_older_one(pair):
    pair.click(4)
    play_game(pair, FIRST_WINS)
    pair.press("New game")
    pair.press("Undo")
    assert read(pair, "Status TotalMoves Played") == ("There is no move to undo.", 0, 1)


def test_a_sure_draw_is_recorded_when_a_puzzle_replaces_it(pair):
    clicks(pair, DRAWN[:-1])
    assert pair.match.game.is_sure_draw
    pair.press("Puzzles")
    assert [record.winner for record in records(pair)] == ["Draw"] and not pair.match.set_aside


def test_a_half_solved_puzzle_does_not_push_out_a_real_game(pair):
    pair.click(4)
    pair.press("Puzzles")
    pair.press("Hint")
    pair.click(pair.match.hint)
    pair.press("New game")
    pair.press("Undo")
    assert flat(pair) == "....X...."


@pytest.mark.parametrize(("buttons", "board"), [([], "XXXOO...."), (["New game"], ".........")])
def test_a_finished_game_comes_back_from_practice_until_a_new_game_starts(pair, buttons, board):
    clicks(pair, FIRST_WINS)
    for button in ("Review", "Next move", "Play from here", *buttons, "Undo"):
        pair.press(button)
    assert flat(pair) == board
    pair.press("New game")
    assert len(records(pair)) == 1


def test_a_sure_draw_that_practice_replaces_is_recorded_once(pair):
    clicks(pair, DRAWN[:-1])
    for button in ("Review", "Play from here", "Undo", "New game"):
        pair.press(button)
    assert len(records(pair)) == 1


def test_a_game_that_comes_back_names_its_level_if_the_box_shows_another(book):
    book.pick("Starter", "Player 1")
    book.click(4)
    book.act(Climb("3x3", "Expert"))
    book.press("Undo")
    assert book.read("Status") == "Your previous game is back. It is against Beginner."
