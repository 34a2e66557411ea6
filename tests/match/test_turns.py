"""Whole games."""

import re
from datetime import datetime, timedelta
from random import Random

import pytest

from harness.workbooks import DRAWN, FIRST_WINS, SECOND_WINS, clicks, flat, play_game, read, records
from tictactoe import Position, choose
from tictactoe.match.actions import Press
from tictactoe.match.event import BUTTONS
from tictactoe.match.replay import read_game

COUNTERS = "Moves1 Moves2 TotalMoves MovesLeft NextPlayer"
TALLY = "Played Won Lost Tied"
ACROSS_THE_TOP = "LineAcross,lblSquare0,lblSquare2"


def test_a_new_workbook_can_be_played_without_ok(book):
    assert read(book, f"{COUNTERS} Banner Record") == (0, 0, 0, 9, "Player 1", "", "")
    book.click(4)
    assert read(book, COUNTERS) == (1, 1, 2, 7, "Player 1")
    assert (book.read("lblSquare4"), flat(book).count("O"), book.messages) == ("X", 1, [])


@pytest.mark.parametrize(
    ("squares", "winner", "banner", "message", "tally", "lines"),
    [
        (FIRST_WINS, "Ann", "Ann WINS !!!", "Ann wins in 5 moves.", (1, 1, 0, 0), ACROSS_THE_TOP),
        (
            SECOND_WINS,
            "Bob",
            "Bob WINS !!!",
            "Bob wins in 6 moves.",
            (1, 0, 1, 0),
            "LineAcross,lblSquare3,lblSquare5",
        ),
        (DRAWN, "Draw", "IT'S A TIE!!!", "The game is a draw after 9 moves.", (1, 0, 0, 1), ""),
        (
            (1, 4, 2, 5, 3, 7, 6, 8, 0),
            *("Ann", "Ann WINS !!!", "Ann wins in 9 moves.", (1, 1, 0, 0)),
            f"{ACROSS_THE_TOP} LineDown,lblSquare0,lblSquare6",
        ),
    ],
)
def test_the_end_is_shown_said_and_saved(pair, squares, winner, banner, message, tally, lines):
    clicks(pair, squares)
    assert (pair.messages, read(pair, TALLY)) == ([message], tally)
    assert read(pair, "Banner OrderLines MovesLeft NextPlayer Record") == (banner, lines, 0, "", 1)
    assert {name for name in pair.shown() if "Line" in name} == set(re.findall(r"Line\w+", lines))
    assert "PlayAgain" in pair.shown() and "btnNewGame" not in pair.shown()
    [record] = records(pair)
    moves = " ".join(f"{'abc'[square % 3]}{square // 3 + 1}" for square in squares)
    assert record[2:] == (
        "Ann",
        "Bob",
        winner,
        len(squares),
        "",
        "3x3",
        "Ann",
        moves,
        "",
        "",
        "X O",
    )
    assert record.number == 1 and abs(record.date - datetime.now()) < timedelta(minutes=5)


@pytest.mark.parametrize(
    ("level", "own_level", "banner"),
    [("Random", "advanced", "YOU WIN !!!"), ("Advanced", "random", "YOU LOSE!!!")],
)
@pytest.mark.parametrize("size", ["3x3", "4x4", "5x5"])
def test_a_game_against_the_computer_is_played_to_its_end(book, size, level, own_level, banner):
    rng = Random(1)
    for control, caption in (("Starter", "Player 1"), ("Size", size), ("Level", level)):
        book.pick(control, caption)
    while book.read("Banner") in ("", "IT'S A TIE!!!"):
        book.press("New game")
        while not book.read("Banner"):
            book.click(square := choose(Position.parse(flat(book)), own_level, rng).square)
            assert flat(book)[square] == "X"
    record = records(book)[-1]
    assert (book.read("Banner"), record.level, record.board) == (banner, level, size)
    assert book.messages[-1] == f"{record.winner} wins in {record.total_moves} moves."
    assert read_game(record).position == Position.parse(flat(book))
    assert book.read("OrderLines").startswith("Line")


def test_a_refused_click_costs_no_turn_and_none_follows_the_end(pair):
    clicks(pair, [0, 0, 1, 1, 2, 2])
    assert (flat(pair), pair.read("Status")) == ("XOX......", "c1 is taken. Pick a free square.")
    play_game(pair, [*FIRST_WINS, 5])
    assert (flat(pair), len(records(pair))) == ("XXXOO....", 1)
    assert "The game is over" in pair.read("Status")


def test_an_unfinished_game_goes_on_after_ok_and_new_game_drops_it(veteran):
    book = veteran
    book.press("OK")
    assert (flat(book), book.read("NextPlayer")) == ("....X....", "Bob")
    book.press("New game")
    assert (flat(book), read(book, TALLY)) == ("." * 9, (3, 1, 1, 1))


@pytest.mark.parametrize(
    ("mode", "messages"),
    [
        ("Computer", {"You go first this time.": 0, "I went first this time.": 1}),
        ("Two players", {"Ann goes first this time.": 0, "Player 2 goes first this time.": 0}),
    ],
)
def test_a_random_starter_is_announced_and_a_computer_moves_at_once(book, mode, messages):
    book.pick("Mode", mode)
    book.type("Name1", "Ann")
    for _ in range(12):
        book.press("New game")
        assert book.read("TotalMoves") == messages[book.messages[-1]]
    assert set(book.messages) == set(messages)


def test_alternate_passes_the_start_on_only_after_a_game_that_was_played(pair):
    pair.click(0)
    pair.pick("Starter", "Alternate")
    starters = []
    for squares in ([], [0], [0], []):
        pair.press("New game")
        starters.append(pair.read("NextPlayer"))
        clicks(pair, squares)
    assert (starters, pair.messages) == (["Bob", "Bob", "Ann", "Bob"], [])


def test_the_counts_follow_the_name_on_either_side_in_any_letter_case(veteran):
    book = veteran
    play_game(book)
    book.type("Name2", "")
    book.type("Name1", "BOB")
    assert read(book, f"TallyTitle {TALLY}") == ("All games of BOB", 4, 1, 2, 1)


def test_only_the_end_of_a_game_asks_for_games_and_its_record_is_an_effect(pair):
    for square in FIRST_WINS:
        pair.click(square)
        assert bool(pair.games_uses) == (square == FIRST_WINS[-1])
    [record] = pair.rows.values()
    assert (record.number, record.winner, pair.match.waiting) == (1, "Ann", ())


def test_the_card_of_the_player_to_move_is_lit(pair):
    assert (pair.paints()["Badge1"], pair.paints()["Badge2"]) == ("one_lit", "two")
    pair.click(0)
    assert (pair.paints()["Badge1"], pair.paints()["Badge2"]) == ("one", "two_lit")


def test_five_in_a_row_is_one_line_from_end_to_end(pair):
    pair.pick("Size", "5x5")
    clicks(pair, ["e1", "a1", "d2", "b1", "b4", "c1", "a5", "e5", "c3"])
    assert pair.read("OrderLines") == "LineRising,lblSquare5_4,lblSquare5_20"


@pytest.mark.parametrize(("size", "is_slow"), [("3x3", False), ("5x5", True)])
def test_where_the_computer_is_slow_the_persons_mark_is_shown_before_it_thinks(book, size, is_slow):
    book.pick("Starter", "Player 1")
    book.pick("Size", size)
    book.click(4)
    assert [seen.game.moves for seen in book.thoughts] == ([(4,)] if is_slow else [])
    assert book.read("TotalMoves") == 2


def test_with_pop_ups_off_only_questions_come_in_a_box(pair):
    pair.press("Pop-ups")
    pair.pick("Starter", "Random")
    assert "goes first this time" in pair.read("Status") and "btnPopUpsOn" not in pair.shown()
    clicks(pair, FIRST_WINS)
    assert "wins in 5 moves" in pair.read("Status") and pair.orders.save
    pair.press("Quit")
    assert [words[:5] for words in pair.messages] == ["Close"]
    pair.press("Pop-ups")
    pair.press("New game")
    assert len(pair.messages) == 2 and "btnPopUpsOn" in pair.shown()


@pytest.mark.parametrize("button", BUTTONS)
def test_every_button_has_an_action(book, button):
    book.click(book.match.game.position.free[0])
    before = book.match
    book.act(Press(button))
    assert book.match != before or book.games_uses or book.messages


def test_a_click_on_the_frame_is_refused_with_what_to_click(pair):
    pair.click(None)
    assert read(pair, "Status TotalMoves") == ("No mark can go there. Choose a free square.", 0)


def test_between_two_people_status_says_who_played_where(pair):
    said = [pair.click(square) or pair.read("Status") for square in ("a1", "b2")]
    assert said == ["Ann played a1.", "Bob played b2."]


def test_the_end_flashes_and_its_news_is_said_once_in_order(pair):
    clicks(pair, SECOND_WINS)
    assert pair.orders.flash and records(pair)[0].date.microsecond == 0
    assert pair.read("Status") == (
        "Bob wins in 6 moves. Ann's move 5, c3, missed a win: c1 would have won at once."
    )


def test_quit_says_what_no_would_do_and_yes_saves_and_closes(pair):
    pair.press("Quit")
    clicks(pair, FIRST_WINS)
    pair.press("Quit", answer="yes")
    assert pair.messages[0].endswith("No goes back to the game.")
    assert pair.messages[-1].endswith("No starts a new game.")
    assert pair.orders.save and pair.orders.close


@pytest.mark.parametrize(
    ("button", "words"), [("Pop-ups", ["off", "on"]), ("Values", ["on", "off"])]
)
def test_a_switch_says_where_it_stands(book, button, words):
    for word in words:
        book.press(button)
        assert re.match(rf"{button} are {word}\b", book.read("Status"))
