from dataclasses import replace
from unittest import mock

import pytest

from harness.paints import paints_in
from harness.workbooks import (
    DRAWN,
    FIRST_WINS,
    SECOND_WINS,
    clicks,
    flat,
    listed_moves,
    play_game,
    read,
    records,
)
from tictactoe import Position
from tictactoe.game.grid import grid_of
from tictactoe.match.game_state import Game
from tictactoe.match.records import Record, Score, score
from tictactoe.workbook.layout import games

SCORE = "Score1 Score2 ScoreTied Streak"
BLOCKED = ["a1", "b1", "c1", "d1", "b2", "a2", "d2", "c2", "b3", "a3", "d3", "c3", "a4", "b4"]


def set_up(book, level, moves):
    book.pick("Level", level)
    book.match = replace(book.match, game=Game(level=level, moves=moves))


def test_the_score_and_the_streak_are_between_the_two_who_are_playing(pair):
    scores = []
    for squares in (FIRST_WINS, SECOND_WINS, SECOND_WINS, DRAWN, FIRST_WINS):
        play_game(pair, squares)
        scores.append(read(pair, SCORE))
    assert scores == [(1, 0, 0, 1), (1, 1, 0, 1), (1, 2, 0, 2), (1, 2, 1, 0), (2, 2, 1, 1)]
    pair.type("Name2", "Eve")
    assert read(pair, f"{SCORE} Played") == (0, 0, 0, 0, 5)
    pair.type("Name1", "bob")
    pair.type("Name2", "Ann")
    assert read(pair, f"{SCORE} StreakTitle") == (2, 2, 1, 1, "Ann won the last game")


@pytest.mark.parametrize("is_helped", [False, True])
def test_the_computer_is_counted_by_level_and_an_unhelped_win_suggests_the_next(book, is_helped):
    set_up(book, "Classic", (0, 3, 1, 4))
    if is_helped:
        book.press("Hint")
    book.click(2)
    assert book.read("Score1") == 1 and ("Next goal: Advanced" in book.read("Status")) != is_helped
    book.pick("Level", "Expert")
    book.press("New game")
    assert book.read("Score1") == 0


@pytest.mark.parametrize("button", ["Hint", "Values", "Tree", "Undo"])
def test_a_game_is_marked_if_the_coach_was_used_in_it(pair, button):
    pair.click(0)
    pair.press(button)
    clicks(pair, FIRST_WINS)
    if button != "Undo":
        pair.press(button)  # After the end it is no help, and Values is off again.
    play_game(pair)
    assert [record.helped for record in records(pair)] == ["yes", ""]


def test_a_blocked_large_board_is_called_a_draw_and_new_game_records_it(pair):
    pair.pick("Size", "4x4")
    for square in BLOCKED:
        assert "It is a draw" not in pair.read("Status")
        pair.click(square)
        if pair.match.game.is_sure_draw:
            break
    assert pair.read("Status").startswith("It is a draw") and "." in flat(pair)
    pair.press("New game")
    assert [record.winner for record in records(pair)] == ["Draw"] and pair.orders.save


def test_no_to_quit_goes_on_with_an_unfinished_game_and_replaces_a_finished_one(pair):
    clicks(pair, FIRST_WINS[:-1])
    pair.press("Quit", answer="no")
    pair.click(FIRST_WINS[-1])
    assert pair.read("Banner")
    pair.press("Quit", answer="no")
    assert pair.read("TotalMoves") == 0


@pytest.mark.parametrize(("square", "is_sprung"), [(1, True), (4, False)])
def test_expert_owns_up_to_a_trap_once_it_has_sprung(book, square, is_sprung):
    book.pick("Level", "Expert")
    book.match = replace(book.match, game=Game(level="Expert", first=2, moves=(0,)))
    book.click(square)
    assert ("trap" in book.read("Status")) == is_sprung


def test_play_gives_the_rule_the_starter_and_the_moves_and_a_winning_hint_says_how(pair):
    clicks(pair, ["a1", "b1"])
    pair.press("Hint")
    assert read(pair, "Rule MovesTitle") == ("Three in a row", "MOVES. ANN STARTS")
    assert listed_moves(pair) == ["1. X a1", "2. O b1"]
    assert "They must block at" in pair.read("Status") and "two threats" in pair.read("Status")


def test_on_the_replay_board_each_player_keeps_their_mark_and_the_line_is_lit(pair):
    pair.pick("Mark2", "♥")
    pair.pick("Starter", "Player 2")
    clicks(pair, FIRST_WINS)
    assert read(pair, "Small0 Small5") == ("♥", "X")
    paints = paints_in(games.PAINT, pair.read("ReplayPaint"))
    assert list(paints.values())[:6] == [*["two_lit"] * 3, "one", "one", "free"]


def test_the_streak_follows_the_games_numbers_however_the_sheet_is_sorted(pair):
    for squares in (FIRST_WINS, SECOND_WINS, SECOND_WINS):
        play_game(pair, squares)
    pair.rows = dict(zip(pair.rows, reversed(pair.rows.values()), strict=True))
    pair.press("Back")
    assert pair.read("Streak") == 2


def test_a_game_that_starts_with_values_on_is_helped(pair):
    pair.press("Values")
    play_game(pair)
    assert records(pair)[0].helped == "yes"


def test_a_blocked_board_in_practice_is_not_recorded(pair):
    moves = tuple(map(grid_of(4).square, BLOCKED))
    pair.match = replace(pair.match, game=Game("4x4", "", moves=moves, practice=True))
    assert pair.match.game.is_sure_draw
    pair.press("New game")
    assert records(pair) == []


def test_an_open_line_is_no_use_without_the_moves_to_fill_it():
    assert not Position.parse("XOXO/XOOX/OXOO/XX..").can_be_won()


def test_a_game_without_marks_is_shown_with_those_that_its_players_have_now(pair):
    clicks(pair, FIRST_WINS)
    pair.rows = {row: record._replace(marks="") for row, record in pair.rows.items()}
    pair.type("Name2", "")
    pair.type("Name1", "Bob")
    pair.pick("Mark2", "♥")
    assert pair.read("Small0") == "♥"


def test_the_score_is_against_the_opponent_shown_beside_it_though_the_choice_waits(pair):
    clicks(pair, SECOND_WINS)
    play_game(pair, [4])
    pair.pick("Mode", "Computer")
    assert read(pair, "NextPlayer Score2") == ("Bob", 0)
    pair.pick("Mode", "Two players")
    assert read(pair, "Score2 StreakTitle") == (1, "Bob won the last game")


def test_only_expert_boasts_of_a_trap(book):
    book.match = replace(book.match, game=Game(level="Advanced", first=2, moves=(0,)))
    book.click(1)
    assert book.read("TotalMoves") == 3 and "trap" not in book.read("Status")


def test_the_streak_follows_the_games_numbers_and_not_their_winners_or_dates(book):
    winners = {1: "Ann", None: "Bob", 3: "Bob", 2: "Ann"}  # A game with no number is the latest.
    played = [Record(number, "", "Ann", "Bob", winner) for number, winner in winners.items()]
    assert score(played, "Ann", "Bob", "") == (2, 2, 0, 2, 2)
    assert score([], "Ann", "Bob", "") == Score()


@pytest.mark.parametrize(
    ("starter", "mark", "paint"), [("Player 1", "X", "two_lit"), ("Player 2", "O", "one_lit")]
)
@pytest.mark.parametrize(("one", "two"), [("Bob", "Eve"), ("Eve", "Ann")])
def test_a_replays_colour_follows_a_change_of_seats(pair, one, two, starter, mark, paint):
    pair.pick("Starter", starter)
    clicks(pair, FIRST_WINS)
    pair.type("Name2", "")
    pair.type("Name1", one)
    pair.type("Name2", two)
    assert pair.read("Small0") == mark
    assert next(iter(paints_in(games.PAINT, pair.read("ReplayPaint")).values())) == paint


def test_each_click_on_a_lost_game_repeats_the_advice_without_another_search(pair):
    clicks(pair, FIRST_WINS)
    with mock.patch("tictactoe.game.review.advice", side_effect=AssertionError):
        pair.click(8)
    assert pair.read("Status").startswith("The game is over.")
    assert "Bob's move 4, b2, missed a block" in pair.read("Status")


def test_a_blocked_board_gives_way_to_a_puzzle_too(pair):
    moves = tuple(map(grid_of(4).square, BLOCKED))
    pair.match = replace(pair.match, game=Game("4x4", "", moves=moves))
    pair.pick("Mode", "Puzzle")
    pair.press("New game")
    assert pair.match.game.win_in and len(records(pair)) == 1
