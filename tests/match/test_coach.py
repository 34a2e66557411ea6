from dataclasses import replace

import pytest

from harness.workbooks import DRAWN, FIRST_WINS, clicks, flat, play_game, read, records, two_players
from tictactoe.match.actions import Explore
from tictactoe.match.game_state import Game

SQUARES = " ".join(f"lblSquare{square}" for square in range(9))


def test_status_gives_the_computers_reason(book):
    book.pick("Starter", "Player 1")
    book.pick("Level", "Classic")
    clicks(book, [0, 1])
    assert book.read("Status") == "I blocked your row at c1."


def test_a_hint_marks_and_names_the_square_without_playing_it(pair):
    clicks(pair, [0, 4, 1])
    pair.press("Hint")
    assert pair.read("Status") == "Hint: c1 blocks a row that is one move from done."
    assert (flat(pair), pair.read("lblSquare2")) == ("XX..O....", "► hint")
    pair.click(8)
    assert pair.read("lblSquare2") == ""


def test_values_label_and_tint_each_free_square_until_they_are_turned_off(pair):
    pair.press("Values")
    clicks(pair, [0, 3, 1, 4])
    labels = ("X", "X", "win in 1", "O", "O", "draw", *["loses in 1"] * 3)
    assert read(pair, SQUARES) == labels and flat(pair) == "XX.OO...."
    tints = [pair.paints()[f"lblSquare{square}"] for square in (2, 5, 6, 7, 8)]
    assert tints == ["win", "draw", "loss", "loss", "loss"]
    pair.press("Values")
    assert read(pair, SQUARES) == ("X", "X", "", "O", "O", "", "", "", "")


def test_undo_goes_back_to_before_each_move_by_a_person(book):
    book.pick("Starter", "Player 2")
    book.pick("Size", "4x4")
    boards = []
    for _ in range(2):
        boards.append(flat(book))
        book.click(flat(book).index("."))
    for board in (boards[1], boards[0], boards[0]):
        book.press("Undo")
        assert flat(book) == board
    assert book.read("Status") == "There is no move to undo."


def test_after_the_end_undo_is_practice_and_the_record_stays_as_it_was(pair):
    clicks(pair, FIRST_WINS)
    pair.press("Undo")
    assert read(pair, "Banner OrderLines NextPlayer") == ("", "", "Ann")
    clicks(pair, [8, 5])
    assert pair.read("Banner") == "Bob WINS !!!" and "practice" in pair.read("Status")
    assert [record.winner for record in records(pair)] == ["Ann"]
    play_game(pair)
    assert len(records(pair)) == 2 and "practice" not in pair.read("Status")


def test_the_loser_is_told_the_move_that_lost_and_a_better_one(pair):
    clicks(pair, [0, 1, 4, 8, 6, 2, 3])
    assert pair.read("Status").endswith("Bob's move 2, b1, lost the game: b2 would have been safe.")


def test_a_click_after_the_end_keeps_the_advice_but_a_click_in_a_review_gives_none(pair):
    clicks(pair, [0, 1, 4, 8, 6, 2, 3, 5, 5])
    assert pair.read("Status") == (
        "The game is over. Choose Play again to start another. "
        "Bob's move 2, b1, lost the game: b2 would have been safe."
    )
    pair.press("Review")
    pair.click(5)
    assert pair.read("Status").endswith("Choose Back to return to your own game.")


def test_a_hint_says_when_a_move_makes_two_threats(pair):
    clicks(pair, [0, 1, 4, 8])
    pair.press("Hint")
    assert "makes two threats at once" in pair.read("Status")


def test_status_holds_only_the_latest_news(book):
    book.pick("Level", "Classic")
    book.pick("Starter", "Player 2")
    assert book.read("Status") == "I took the centre at b2."
    two_players(book)
    clicks(book, DRAWN)
    assert book.read("Status") == "The game is a draw after 9 moves."


def test_the_trees_path_does_not_outlive_a_move(pair):
    pair.press("Tree")
    pair.act(Explore((0,)))
    assert (pair.match.tree.moves, pair.match.tree.visited) == ((0,), None)
    pair.click(4)
    pair.press("Prune")
    assert pair.match.tree.moves == (4,) and pair.match.tree.visited


@pytest.mark.parametrize(("first", "is_told"), [(1, False), (2, True)])
def test_only_a_person_is_told_the_move_that_lost(book, first, is_told):
    moves, last = ((0, 3, 1, 4), 2) if first == 1 else ((0, 3, 1), 8)
    book.match = replace(book.match, game=Game(level="Classic", first=first, moves=moves))
    book.click(last)
    assert book.read("Banner") and ("lost the game" in book.read("Status")) == is_told


def test_a_hint_after_the_end_says_that_the_game_is_over(pair):
    clicks(pair, FIRST_WINS)
    pair.press("Hint")
    assert pair.read("Status").startswith("The game is over") and pair.match.hint is None


def test_up_takes_back_one_move_of_the_trees_path(pair):
    pair.press("Tree")
    pair.act(Explore((0, 1)))
    pair.act(Explore((2,)))
    tops = [pair.press("Up") or pair.match.tree.moves for _ in range(4)]
    assert tops == [(0, 1), (0,), (), ()]
    pair.click(4)
    assert pair.match.tree is None


@pytest.mark.parametrize("moves_with_values", [[], [0]])
def test_values_that_were_left_on_are_help_only_once_a_move_is_made(pair, moves_with_values):
    pair.press("Values")
    pair.press("New game")
    assert not pair.match.game.helped
    clicks(pair, moves_with_values)
    pair.press("Values")
    assert pair.match.game.helped == bool(moves_with_values)
    clicks(pair, FIRST_WINS)
    assert records(pair)[0].helped == ("yes" if moves_with_values else "")


def test_values_are_help_in_a_game_that_undo_brings_back(pair):
    pair.click(0)
    for button in ("New game", "Values", "Undo", "Values"):
        pair.press(button)
    assert flat(pair) == "X........" and pair.match.game.helped


@pytest.mark.parametrize("button", ["Review", "Undo"])
def test_help_that_is_refused_does_not_count(pair, button):
    pair.press(button)
    assert not pair.match.game.helped


def test_the_computer_says_i_and_tells_the_loser_which_move_was_theirs(book):
    book.match = replace(book.match, game=Game(level="Classic", first=2, moves=(0, 1, 4)))
    book.click(2)
    assert book.read("Status").startswith(
        "I completed a diagonal at c3. I won in 5 moves. Your move "
    )
    assert book.messages == ["Computer wins in 5 moves."]
