"""Choices that wait for the next game, and the question about a new name."""

from dataclasses import replace

import pytest

from harness.workbooks import FIRST_WINS, SECOND_WINS, clicks, play_game, read, records
from tictactoe.game.rules import RULES


@pytest.mark.parametrize(
    ("control", "caption", "notice"),
    [
        ("Size", "4x4", "4x4"),
        ("Level", "Expert", "Expert"),
        ("Mode", "Two players", "Two players"),
        ("Mode", "Puzzle", "Puzzle"),
        ("Starter", "Player 1", "Player 1 starts"),
        ("Starter", "Player 2", "Computer starts"),
        ("Starter", "Alternate", "Alternate starter"),
    ],
)
def test_a_choice_is_in_the_notice_until_it_applies_or_is_changed_back(
    book, control, caption, notice
):
    book.click(4)
    old = book.read(control)
    book.pick(control, caption)
    book.press("Hint")
    assert book.read("NextGame") == f"Next game: {notice}"
    book.pick(control, old)
    assert book.read("NextGame") == ""
    book.pick(control, caption)
    book.press("New game")
    assert book.read("NextGame") == ""


def test_the_notice_lists_every_choice_that_waits(pair):
    pair.click(0)
    for control, caption in (("Size", "5x5"), ("Mode", "Computer"), ("Starter", "Random")):
        pair.pick(control, caption)
    assert pair.read("NextGame") == "Next game: 5x5, Computer, Beginner, Random starter"


@pytest.fixture
def newcomers(book):
    """Player 1 and Player 2 have each won a game."""
    book.pick("Starter", "Player 1")
    book.pick("Mode", "Two players")
    for squares in (FIRST_WINS, SECOND_WINS):
        play_game(book, squares)
    book.messages.clear()
    return book


@pytest.mark.parametrize("answer", ["yes", "no", "cancel"])
def test_the_name_changes_whatever_the_answer_and_yes_renames_the_games(newcomers, answer):
    book = newcomers
    book.type("Name1", "Ann", answer)
    [question] = book.messages
    assert question.startswith("2 games are recorded for Player 1. Did you play them, Ann?")
    name, played = ("Ann", 2) if answer == "yes" else ("Player 1", 0)
    assert read(book, "Name1 Played") == ("Ann", played)
    assert [(r.player1, r.started, r.winner) for r in records(book)] == [
        (name, name, name),
        (name, name, "Player 2"),
    ]


def test_each_player_is_asked_once(newcomers):
    for box in ("Name1", "Name2"):
        for name in (f"First {box}", "", f"Second {box}"):
            newcomers.type(box, name, "no")
    assert [question.split("play them, ")[1][:11] for question in newcomers.messages] == [
        "First Name1",
        "First Name2",
    ]


@pytest.mark.parametrize("name", ["Draw", "player 1", " "])
def test_nobody_is_asked_about_a_name_that_is_refused_or_is_still_the_default(newcomers, name):
    newcomers.type("Name1", name, "yes")
    assert newcomers.messages == []


def test_nobody_is_asked_if_there_are_no_games_or_if_the_old_name_was_their_own(pair):
    clicks(pair, FIRST_WINS)
    pair.type("Name1", "Eve", "yes")
    assert (pair.messages, records(pair)[0].player1) == (["Ann wins in 5 moves."], "Ann")


def test_a_yes_to_the_question_of_a_button_never_serves_for_the_name_too(newcomers):
    newcomers.picked = replace(newcomers.picked, name1="Ann")
    newcomers.press("Clear")
    assert newcomers.messages == ["Delete every game (2)? This cannot be undone."]
    assert newcomers.match.question == "clear"


def test_puzzles_starts_one_at_once_and_then_goes_back_to_the_computer(pair):
    pair.click(0)
    modes = [pair.press("Puzzles") or (pair.read("Mode"), pair.match.game.mode) for _ in range(2)]
    assert modes == [("Puzzle", "Puzzle"), ("Computer", "Computer")]


def test_rules_explains_the_board_in_play_and_after_the_end_the_chosen_one(pair):
    pair.click(FIRST_WINS[0])
    pair.pick("Size", "Ultimate")
    pair.press("Rules")
    assert pair.read("Status") == RULES["3x3"].explanation
    clicks(pair, FIRST_WINS[1:])
    pair.press("Rules")
    assert pair.read("Status") == RULES["Ultimate"].explanation
