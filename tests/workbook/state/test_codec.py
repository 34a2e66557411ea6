"""What the match remembers passes through State between two events, and through a saved file."""

from random import Random

import pytest

from harness.workbooks import FIRST_WINS, clicks, flat, play_game, read, records
from tests.match.memory_book import MemoryBook
from tictactoe.hosts.headless import Workbook
from tictactoe.match.actions import Explore, Press
from tictactoe.match.event import BUTTONS, Event
from tictactoe.match.settings import CHOICES
from tictactoe.workbook.state import codec


def reopened(book):
    book.save()
    book = Workbook(book.path)
    book.press("OK")
    return book


def test_undo_brings_back_a_game_after_the_file_has_been_reopened(pair):
    pair.pick("Size", "4x4")
    clicks(pair, [0, 5])
    pair.pick("Size", "3x3")
    pair.press("New game")
    book = reopened(pair)
    book.press("Undo")
    assert flat(book) == "X....O.........."


def test_back_from_deep_in_the_tree_of_a_review_returns_to_the_review(pair):
    for line in [
        "a1",
        "a2",
        "b1",
        "b2",
        "c1",
        "review",
        "next move",
        "tree",
        "explore b2",
        "explore c3",
        "back",
    ]:
        pair.type("Command", line)
    assert (flat(pair), pair.read("Status")) == ("X........", "Move 1 of 5: Ann plays a1.")


@pytest.mark.parametrize("way_out", [["Back"], ["First", "Back"], ["New game"], ["Standings"]])
def test_a_review_leaves_the_boxes_alone(pair, way_out):
    clicks(pair, FIRST_WINS)
    pair.type("Name1", "Eve")
    pair.pick("Size", "4x4")
    play_game(pair, [5])
    for button in ("Games", "Review", "Next move"):
        pair.press(button)
    assert read(pair, "Size Name1 Name2") == ("4x4", "Eve", "Bob") and len(pair.board) == 3
    for button in way_out:
        pair.press(button)
    assert read(pair, "Size Name1 Name2") == ("4x4", "Eve", "Bob") and len(pair.board) == 4


def test_a_review_that_is_saved_or_a_board_that_is_typed_in_it_loses_no_choice(pair):
    clicks(pair, FIRST_WINS)
    pair.pick("Size", "4x4")
    pair.press("Review")
    assert reopened(pair).read("Size") == "4x4"
    pair.type("Command", "board 3x3")
    assert (pair.match.review, pair.read("Size")) == (None, "3x3")


def test_welcome_shows_no_side_beside_a_star_and_picking_the_old_side_gives_its_mark(book):
    book.pick("Mark1", "★")
    book = reopened(book)
    assert read(book, "SidePick Side Mark1") == (0, "X", "★")
    book.pick("Side", "X")
    book.press("OK")
    assert read(book, "SidePick Mark1") == (1, "X")


@pytest.mark.parametrize(("box", "words"), [("Name1", "Ann"), ("Command", "name Ann")])
def test_the_answer_about_a_new_name_renames_the_games(book, box, words):
    book.pick("Starter", "Player 1")
    book.pick("Mode", "Two players")
    clicks(book, FIRST_WINS)
    book.type(box, words, answer="yes")
    book = Workbook(book.path)  # Yes has saved the file.
    assert (records(book)[0].winner, read(book, "Name1 Won")) == ("Ann", ("Ann", 1))


def test_speech_is_off_at_first_and_stays_on_for_every_event_once_it_is_switched_on(pair):
    assert not pair.orders.speak
    pair.type("Command", "speak on")
    pair.click(0)
    assert pair.orders.speak and ["only available in Excel" in m for m in pair.messages] == [True]
    book = reopened(pair)
    assert book.orders.speak
    book.type("Command", "speak off")
    assert not book.orders.speak


@pytest.mark.parametrize("seed", range(3))
def test_every_match_that_play_can_reach_comes_back_from_state_unchanged(seed):
    book, rng = MemoryBook(seed), Random(seed)
    in_a_review = [Event.NEXT_MOVE, Event.TREE, Event.PLAY_FROM_HERE]
    for _ in range(250):
        match, roll = book.match, rng.random()
        if match.tree and match.tree.branches and roll < 0.5:
            book.act(Explore((rng.choice(match.tree.branches).square,)))
        elif match.review and roll < 0.8:
            book.act(Press(rng.choice(in_a_review)))
        elif roll < 0.5:
            book.click(rng.randrange(9))
        elif roll < 0.9:
            book.act(Press(rng.choice([*BUTTONS, *[Event.REVIEW, Event.NEW_GAME] * 4])))
        else:
            control = rng.choice(["Mode", "Level", "Starter", "Mark1"])
            book.pick(control, rng.choice(CHOICES[control]))
        assert codec.decode(codec.encode(book.match)) == book.match
