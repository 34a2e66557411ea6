from dataclasses import replace

import pytest

from harness.workbooks import FIRST_WINS, clicks, flat, read, records
from tictactoe.match.settings import Settings, accept

ANN_AND_BOB = Settings(mode="Two players", name1="Ann", name2="Bob")


def test_side_gives_the_marks_however_play_is_reached_and_only_when_it_has_changed(book):
    book.pick("Side", "O")
    assert book.read("Mark1") == "X"
    book.press("Back")
    assert read(book, "Mark1 Mark2") == ("O", "X")
    book.pick("Mark1", "★")
    book.press("OK")
    assert read(book, "Side Mark1 Mark2") == ("O", "★", "X")


def test_marks_redraw_the_board_and_swap_when_they_clash(pair):
    clicks(pair, [0, 1])
    pair.pick("Mark1", "O")
    assert (flat(pair), read(pair, "Side Mark2")) == ("OX.......", ("O", "X"))
    pair.pick("Mark2", "♥")
    pair.pick("Mark2", "O")
    assert (flat(pair), read(pair, "Mark1 Mark2")) == ("♥O.......", ("♥", "O"))


def test_before_a_person_moves_a_choice_restarts_the_game_with_the_same_starter(book):
    book.pick("Starter", "Player 2")
    book.pick("Size", "4x4")
    assert (len(book.board), flat(book).count("O")) == (4, 1)
    book.pick("Mode", "Two players")
    assert (read(book, "TotalMoves NextPlayer"), book.messages) == ((0, "Player 2"), [])


def test_after_a_move_a_choice_waits_and_the_game_is_recorded_under_its_own(pair):
    pair.click(0)
    pair.pick("Size", "5x5")
    pair.pick("Mode", "Computer")
    assert pair.read("Status") == "Next game: 5x5, Computer, Beginner. Choose New game to start it."
    assert "Level" in pair.read("PlayShow")
    pair.type("Name1", "Eve")
    clicks(pair, FIRST_WINS[1:])
    assert records(pair)[0][2:8] == ("Eve", "Bob", "Eve", 5, "", "3x3")
    pair.press("New game")
    assert len(pair.board) == 5


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("x" * 41, "40 characters"),
        (" draw", "its own meaning"),
        ("COMPUTER", "its own meaning"),
        ("bob ", "the other player's name"),
        ("player 2", "the other player's name"),
        *((f"A{sign}n", "control characters") for sign in "\0\a\t\n\x1b\x85\u202e\ud800"),
    ],
)
def test_a_bad_name_is_refused_with_the_reason(name, reason):
    settings, refusal = accept(ANN_AND_BOB, replace(ANN_AND_BOB, name1=name))
    assert settings == ANN_AND_BOB and reason in refusal


def test_a_refused_name_goes_back_in_its_box_and_a_good_one_is_trimmed(pair):
    pair.type("Name2", "ann\a")
    assert pair.read("Name2") == "Bob" and "control characters" in pair.read("Status")
    pair.type("Name1", f"  {'李' * 40} ")
    assert read(pair, "Name1 NextPlayer") == ("李" * 40,) * 2


def test_a_hidden_name_blocks_nothing_and_is_blanked_if_it_clashes_when_it_comes_back(pair):
    pair.pick("Mode", "Computer")
    pair.type("Name1", "bob")
    pair.pick("Mode", "Two players")
    assert read(pair, "Name1 Name2") == ("bob", "")


def test_a_click_that_was_aimed_at_a_board_of_another_size_plays_nothing(book):
    book.picked = Settings(size="5x5")
    book.click(4)
    assert (book.match.game.size, book.match.game.moves) == (5, ())


def test_side_can_be_changed_back(book):
    for side, other in ("OX", "XO"):
        book.pick("Side", side)
        book.press("OK")
        assert read(book, "Mark1 Mark2") == (side, other)


def test_whoever_gives_a_name_is_welcomed_by_it(pair):
    for box, name in (("Name1", "Eve"), ("Name2", "Joe")):
        pair.type(box, name)
        assert pair.read("Status") == f"Welcome, {name}."


@pytest.mark.parametrize(("name", "is_taken"), [("Player 1", False), ("Player 2", True)])
def test_player_2_may_have_only_their_own_default_name(pair, name, is_taken):
    pair.type("Name2", name)
    assert pair.read("Name2") == (name if is_taken else "Bob")


def test_a_hidden_name_is_kept_for_as_long_as_it_is_hidden(pair):
    pair.pick("Mode", "Computer")
    pair.type("Name1", "Bob")
    assert read(pair, "Name1 Name2") == ("Bob", "Bob")


def test_a_refusal_is_said_before_the_news_of_a_click_and_in_place_of_old_news(pair):
    pair.picked = replace(pair.picked, name1="Draw")
    pair.click(0)
    refusal, news = pair.read("Status").split(" Pick another name. ")
    assert refusal.startswith('"Draw" has its own meaning') and news == "Ann played a1."
    pair.type("Name1", "Draw")
    assert pair.read("Status").endswith("Pick another name.")


@pytest.mark.parametrize(("level", "after"), [("Expert", "Expert"), ("gone", "Beginner")])
def test_ok_keeps_the_level_unless_it_is_a_file_that_has_gone(book, level, after):
    book.pick("Starter", "Player 1")
    book.pick("Level", level)
    book.press("OK")
    assert book.read("Level") == after
