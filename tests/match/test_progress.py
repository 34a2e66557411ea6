"""What to work on: the mistakes that Standings counts, and the way from there to a review."""

from random import Random

import pytest

from harness.workbooks import flat, play_game, two_players
from tictactoe.game import review
from tictactoe.game.engine import analyse
from tictactoe.game.mistake_kinds import Kind, kind_of
from tictactoe.game.notation import format_moves
from tictactoe.game.position import Position
from tictactoe.game.rules import RULES
from tictactoe.hosts.headless import Workbook
from tictactoe.match import progress
from tictactoe.match.records import Record
from tictactoe.workbook.layout import standings

ALLOWS_A_FORK = "a1 b2 c3 c1 a3 b3 a2"
"""The second player's c1, move 4, lets a3 make two threats."""
MISSES_A_BLOCK = "a1 b2 b1 c3 c1"


def lost(number, moves, loser="Ann", winner="Bob"):
    return Record(number, "", loser, winner, winner, None, "", "3x3", winner, moves)


def found(records, name="Ann"):
    habits = progress.habits(progress.recent(records, name), name)
    return {k: [(e.record.number, e.ply) for e in each] for k, each in habits.items() if each}


def test_the_kind_of_every_mistake_on_3x3_follows_from_how_soon_the_game_ends():
    positions, seen = {Position.empty()}, set()
    while positions := {p for p in positions if not p.outcome()}:
        for position in positions:
            values = analyse(position)
            best = max(values.values(), key=lambda value: value.rank)
            for square in (s for s in values if values[s].score < best.score):
                signs = [best == ("win", 1), values[square] == ("loss", 2), best == ("win", 3)]
                signs += [values[square] == ("loss", 4), True]
                seen.add(kind := kind_of(position, square))
                assert kind is list(Kind)[signs.index(True)]
        positions = {position.play(square) for position in positions for square in position.free}
    assert seen == set(Kind)


def test_only_the_players_own_mistakes_count_oldest_first():
    records = [lost(3, ALLOWS_A_FORK), lost(1, ALLOWS_A_FORK), lost(2, MISSES_A_BLOCK)]
    records += [lost(4, MISSES_A_BLOCK, "Bob", "Ann"), lost(5, "a1 a1"), lost(6, "")]
    assert found(records) == {Kind.MISSED_BLOCK: [(2, 4)], Kind.FORK_ALLOWED: [(1, 4), (3, 4)]}
    assert progress.latest_example(records, "ann", None) == (records[0], 4)


def test_only_recent_games_are_searched():
    records = [lost(1, ALLOWS_A_FORK), *(lost(n, MISSES_A_BLOCK) for n in range(2, 22))]
    assert found(records) == {Kind.MISSED_BLOCK: [(n, 4) for n in range(2, 22)]}


def test_fewer_games_are_searched_on_the_boards_that_are_slow():
    boards = ["3x3"] * 9 + ["Ultimate", "5x5"]
    records = [lost(n, "")._replace(board=board) for n, board in enumerate(boards, 1)]
    assert progress.recent(records, "Ann") == records[-8:]


def test_for_a_class_every_person_counts_in_a_sample_of_all_the_games():
    records = [lost(n, MISSES_A_BLOCK, "Cy") for n in range(1, 51)]
    records += [lost(n, ALLOWS_A_FORK, "Computer") for n in range(51, 101)]
    assert found(records) == {Kind.MISSED_BLOCK: [(n, 4) for n in range(1, 51, 5)]}


@pytest.mark.parametrize("board", RULES)
def test_the_review_marks_each_mistake_that_is_counted_as_a_fact(board):
    rng, first, counted = Random(1), RULES[board].first, []
    while not counted:
        position, moves = first, []
        while not position.outcome():
            moves.append(rng.choice(position.free))
            position = position.play(moves[-1])
        record = Record(
            1, "", "Cy", "Di", "Draw", None, "", board, "Cy", format_moves(first, moves)
        )
        counted = [ply for examples in found([record]).values() for _, ply in examples]
    facts = {m.ply for m in review.mistakes(first, moves) if "looks" not in m.words}
    assert set(counted) <= facts


@pytest.fixture
def book(path):
    book = two_players(Workbook(path), "Bob", "Ann")
    book.pick("Starter", "Player 2")
    for moves in (ALLOWS_A_FORK, ALLOWS_A_FORK, MISSES_A_BLOCK):
        play_game(book, moves.split())
    book.press("Standings")
    return book


def test_a_click_on_the_commonest_mistake_leads_to_trying_that_move_again(book):
    assert "is allowing a fork: 2 times in your last 3 games." in book.read("Advice")
    assert book.read("Habit_4_Link").startswith("Review game 2")
    book.click_cell("Standings", standings.SHEET.named["Habit_4_Link"])
    assert (book.sheet, book.match.review.title) == ("Play", "Game 2")
    assert book.match.review.mistake.ply == 4 and "Bob's move 4, c1" in book.read("Status")
    book.press("Previous move")
    book.press("Play from here")
    book.click("b1")
    assert flat(book) == "OX..X...O"


def test_an_example_can_be_typed_for_and_a_kind_with_none_says_so(book):
    book.type("StandingsCommand", "example missed win")
    assert book.sheet == "Standings" and "No such mistake" in book.messages[-1]
    book.type("StandingsCommand", "example luck")
    assert "Choose from: missed win" in book.messages[-1]
    for line, title in (("example", "Game 2"), ("Example Missed Block", "Game 3")):
        book.type("StandingsCommand", line)
        assert (book.sheet, book.match.review.title) == ("Play", title)
