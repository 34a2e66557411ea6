import re
from dataclasses import replace
from random import Random

import pytest

from harness.workbooks import DRAWN, FIRST_WINS, clicks, listed_moves, play_game, read
from tests.match.memory_book import MemoryBook
from tictactoe.match.names import short
from tictactoe.match.settings import CHOICES
from tictactoe.match.standings import Tally
from tictactoe.workbook.layout import play
from tictactoe.workbook.render.play_words import board_in_words

BUTTONS = [shape for shape in play.SHEET.shapes if shape.button]


@pytest.mark.parametrize("seed", range(4))
def test_a_message_names_only_a_button_that_can_be_seen(seed):
    book, rng, named = MemoryBook(seed), Random(seed), set()
    for _ in range(150):
        shown, status = book.shown(), book.read("Status")
        seen = [s for s in BUTTONS if s.name in shown or s.name not in play.SHEET.switched]
        for caption in {shape.caption for shape in BUTTONS}:
            if re.search(rf"[Cc]hoose {caption}\b", status):
                assert caption in [shape.caption for shape in seen], status
                named.add(caption)
        if (roll := rng.random()) < 0.7:
            book.click(rng.randrange(9))
        elif roll < 0.9:
            book.press(rng.choice(seen).button.caption)
        else:
            control = rng.choice(["Mode", "Level", "Starter"])
            book.pick(control, rng.choice(CHOICES[control]))
    assert "Play again" in named and len(named) > 2


def test_a_long_name_is_cut_short_in_headings_and_stays_whole_where_there_is_room(pair):
    pair.type("Name1", name := "Maximiliana von Wolfeschlegelsteinhausen")
    clicks(pair, FIRST_WINS)
    assert read(pair, "TallyTitle StreakTitle Banner") == (
        "All games of Maximiliana v…",
        "Maximiliana v… won the last game",
        f"{name} WINS !!!",
    )


@pytest.mark.parametrize(
    ("mode", "title", "about", "boxes"),
    [
        ("Computer", "LEVEL", "Takes a win and blocks yours", "Name1"),
        ("Two players", "NAME", "", "Name1 Name2"),
        ("Puzzle", "COMPUTER", "In a puzzle I defend", "Name1"),
    ],
)
def test_the_second_card_follows_the_opponent(book, mode, title, about, boxes):
    book.pick("Mark1", "★")
    book.pick("Mode", mode)
    assert read(book, "Badge1 Badge2 OrderNameBoxes") == ("★", "O", boxes)
    assert title in book.read("Title2") and book.read("About")[: len(about) or None] == about


def test_the_turn_and_the_counts_of_moves_have_their_words(pair):
    names = "TurnTitle Moves1 Moves2 StreakTitle"
    pair.click(FIRST_WINS[0])
    assert read(pair, names) == ("TO PLAY", 1, 0, "")
    clicks(pair, FIRST_WINS[1:])
    assert read(pair, names) == ("GAME OVER", 3, 2, "Ann won the last game")


def test_a_puzzle_lists_only_the_solution_from_1(book):
    book.pick("Mode", "Puzzle")
    assert (book.read("MovesTitle"), listed_moves(book)) == ("YOUR SOLUTION", [])
    assert book.read("OrderSpoken") == f"{book.read('Status')} Player 1 to play."
    book.press("Hint")
    book.click(book.match.hint)
    assert re.fullmatch(r"1\. X \w\d, 2\. O \w\d", ", ".join(listed_moves(book)))


def test_a_screen_reader_hears_the_last_move_once_and_whose_turn_it_is_until_the_end(pair):
    pair.click(0)
    assert pair.read("OrderSpoken") == "Ann played a1. Bob to play."
    pair.press("Pop-ups")
    assert (
        pair.read("OrderSpoken")
        == "Pop-ups are off, so a message will not say who starts and who won. "
        "The last move was a1. Bob to play."
    )
    pair.press("Review")
    assert pair.read("OrderSpoken") == pair.read("Status")
    play_game(pair, DRAWN)
    assert pair.read("OrderSpoken") == "The game is a draw after 9 moves."


def test_the_board_in_words_has_the_values_while_they_are_on(pair):
    assert "X has nothing. O has nothing. X may play a1, b1," in board_in_words(pair.match)
    clicks(pair, DRAWN[:7])
    pair.press("Values")
    assert board_in_words(pair.match).endswith("O may play a3 draw, c3 loses in 1.")
    clicks(pair, DRAWN[7:])
    assert board_in_words(pair.match).endswith(". It is a draw.")


def test_welcome_needs_no_name_and_knows_when_every_ladder_is_climbed(book):
    book.match = replace(book.match, tally=Tally(played=25, won=25))
    assert book.read("Greeting") == "Welcome back. You have climbed every ladder."


@pytest.mark.parametrize(
    ("name", "shown"), [("Annabelle Lees", "Annabelle Lees"), ("Annabelle Le Roy", "Annabelle Le…")]
)
def test_a_name_is_cut_only_if_it_does_not_fit(name, shown):
    assert short(name) == shown
