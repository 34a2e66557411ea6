"""The list of moves, the strip of leads, and the score card in a review."""

from dataclasses import replace
from datetime import datetime
from itertools import groupby
from random import Random

import pytest

from harness.paints import paints_in
from harness.positions import random_game
from harness.workbooks import FIRST_WINS, clicks, listed_moves, read
from tictactoe import start
from tictactoe.game.review import Lead
from tictactoe.match.game_state import Game
from tictactoe.match.match_state import Review
from tictactoe.workbook.layout import play

BLUNDER = ["a1", "b1", "b2", "c3", "a3", "a2", "c1"]


def strip(book):
    """The colours along the top of the strip, each given once for a run of cells."""
    paints = paints_in(play.STRIP_PAINT, book.read("StripPaint"))
    return [key for key, _ in groupby(paints[play.SHEET.cell(box)] for box in play.STRIP_BOXES[0])]


def click(book, box):
    book.act(play.action_at(play.SHEET.cell(box), book.match))


def test_the_strip_shows_the_turning_point_and_the_list_lights_the_current_move(pair):
    clicks(pair, BLUNDER)
    pair.press("Review")
    assert strip(pair) == [(0, True), (1, True)]
    click(pair, play.LIST_BOXES[2])
    assert list(paints_in(play.LIST_PAINT, pair.read("ListPaint")).items()) == [
        (play.SHEET.named["Listed2"], "mistake"),
        (play.SHEET.named["Listed3"], "current"),
    ]
    click(pair, play.STRIP_BOXES[0][-1])
    assert pair.read("TotalMoves") == len(BLUNDER)


def test_a_click_on_a_move_starts_a_review_only_when_the_game_is_over(pair):
    clicks(pair, BLUNDER[:-1])
    click(pair, play.LIST_BOXES[1])
    assert not pair.match.review and not pair.match.game.helped
    pair.click(BLUNDER[-1])
    click(pair, play.LIST_BOXES[1])
    assert pair.read("Status").startswith("Bob's move 2, b1, lost the game")


@pytest.mark.parametrize("count", [1, 12, 13, 28, 29, 57])
def test_every_move_of_any_game_can_be_seen_and_reached(book, count):
    games = (random_game(start("Ultimate"), Random(seed)) for seed in range(99))
    moves = tuple(next(game for game in games if len(game) >= count)[:count])
    leads = (Lead("O", False),) * count
    review = Review(Game("Ultimate", "", moves=moves), "", ("A", "B"), leads=leads)
    book.match = replace(book.match, review=review)
    assert strip(book) == [(2, False)]
    for ply, cells in play.cells_of_moves(book.match)[1].items():
        book.act(play.action_at(cells[0], book.match))
        [current] = [entry for entry in listed_moves(book) if "◄" in entry]
        assert current.startswith(f"{ply}. ") and listed_moves(book)[0].split()[1] == "X"
    assert ply == count


def test_the_score_card_shows_the_reviewed_games_players_date_and_result(pair):
    clicks(pair, FIRST_WINS)
    pair.rows = {row: r._replace(date=datetime(2026, 3, 4)) for row, r in pair.rows.items()}
    pair.press("New game")
    pair.type("Name2", "Cy")
    pair.press("Review")
    names = "ScoreTitle Score1 Score2 ScoreTied StreakTitle"
    assert read(pair, names) == ("Ann against Bob", "X", "O", 5, "Ann won on 4 March 2026")
