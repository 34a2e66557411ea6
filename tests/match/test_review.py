from dataclasses import replace

import pytest

from harness.workbooks import DRAWN, HEADER_ROW, clicks, flat, listed_moves, play_game, read
from tests.match.trees import Drawing
from tictactoe.match.actions import Explore
from tictactoe.match.game_state import Game
from tictactoe.match.records import Record

BLUNDER = ["a1", "b1", "b2", "c3", "a3", "c1", "a2"]


def steps(book, buttons):
    return [book.press(button) or flat(book)[:5] for button in buttons]


def test_the_game_just_played_is_stepped_through_both_ways_and_stops_at_its_ends(pair):
    clicks(pair, BLUNDER)
    pair.press("Review")
    assert "Ann is X, and Bob is O. The game has 1 mistake, marked ?" in pair.read("Status")
    buttons = ["Previous move", "Next move", "Next move", "Next move", "Previous move"]
    assert steps(pair, buttons) == [".....", "X....", "XO...", "XO..X", "XO..."]
    assert steps(pair, ["Next move"] * 9)[-1] == "XOOXX"
    assert read(pair, "Status Banner") == ("Move 7 of 7: Ann plays a2.", "Ann WON")
    assert pair.read("OrderLines") == "LineDown,lblSquare0,lblSquare6"


def test_a_mistake_is_marked_and_the_better_move_is_shown(pair):
    clicks(pair, BLUNDER)
    pair.press("Review")
    pair.press("Next mistake")
    assert pair.read("Status") == (
        "Bob's move 2, b1, lost the game: b2 would have been safe. "
        "Choose a square to try it instead."
    )
    assert read(pair, "lblSquare1 lblSquare4") == ("O", "► better")
    assert (pair.paints()["lblSquare1"], pair.paints()["lblSquare4"]) == ("loss", "hint")
    assert listed_moves(pair)[:2] == ["1. X a1", "2. O b1 ? ◄"]


def test_next_mistake_goes_round_and_says_when_there_is_none(pair):
    clicks(pair, ["a1", "b1", "c1", "a2"])
    pair.press("Review")
    assert [pair.press("Next mistake") or pair.read("TotalMoves") for _ in range(4)] == [2, 3, 4, 2]
    play_game(pair, (4, 0))
    pair.press("Review")
    pair.press("Next mistake")
    assert pair.read("Status") == "No clear mistake was found in this game."


def test_a_record_is_reviewed_on_its_own_board_and_the_game_in_progress_waits(pair):
    pair.pick("Starter", "Player 2")
    clicks(pair, DRAWN)
    pair.pick("Size", "4x4")
    play_game(pair, [5])
    before = pair.match
    pair.press("Review", row=HEADER_ROW + 1)
    assert (pair.orders.open, pair.read("NextPlayer")) == ("Play", "Game 1")
    assert pair.read("Status").startswith("Bob is O, and Ann is X.")
    assert read(pair, "Score1 ScoreTied") == ("X", 9)
    pair.press("Next move")
    pair.click(4)
    assert flat(pair) == "O........" and "Choose Back" in pair.read("Status")
    assert {"btnBack", "btnNextMove"} <= pair.shown() and not {
        "btnNewGame",
        "btnUndo",
    } & pair.shown()
    pair.press("Back")
    assert pair.match == before


@pytest.mark.parametrize("button", ["Review", "Next move"])
def test_with_no_moves_there_is_nothing_to_review(book, button):
    book.press(button)
    assert book.read("Status").startswith("There is no game") and not book.match.review


def test_a_record_with_no_moves_says_so_and_stays_on_games(veteran):
    veteran.rows = {row: record._replace(moves="") for row, record in veteran.rows.items()}
    veteran.press("Review")
    assert (veteran.orders.open, veteran.messages) == (
        "",
        ["There are no moves of game 3 to step through."],
    )


def test_reviewing_an_unfinished_game_is_help(pair):
    pair.click(0)
    pair.press("Review")
    assert pair.match.game.helped


@pytest.mark.parametrize("opener", ["Back", "Games"])
@pytest.mark.parametrize("starter", [1, 2])
def test_each_move_is_put_down_to_whoever_made_it(pair, opener, starter):
    players = [("Ann", "X"), ("Bob", "O")][:: 1 if starter == 1 else -1]
    pair.pick("Starter", f"Player {starter}")
    clicks(pair, DRAWN)
    pair.press(opener)
    pair.press("Review")
    assert pair.read("NextPlayer") == {"Back": "This game", "Games": "Game 1"}[opener]
    assert pair.read("Status").startswith(", and ".join(map(" is ".join, players)))
    assert read(pair, "TurnTitle MovesTitle") == (
        "REVIEW",
        f"MOVES. {players[0][0].upper()} STARTS",
    )
    pair.press("Next move")
    assert pair.read("Status") == f"Move 1 of 9: {players[0][0]} plays a1."


@pytest.mark.parametrize(
    ("moves", "words"),
    [("a1 b2", "No clear mistake was found."), ("a1 b1 c1", "The game has 2 mistakes, marked")],
)
def test_the_mistakes_are_counted_at_the_start(pair, moves, words):
    clicks(pair, moves.split())
    pair.press("Review")
    assert words in pair.read("Status")


def test_tree_is_of_the_board_that_is_looked_at_and_back_leads_there_and_then_to_the_game(book):
    book.rows[HEADER_ROW + 1] = Record(
        1, "", "Cy", "Di", "Draw", board="3x3", started="Di", moves="a1 b2 c3"
    )
    book.pick("Size", "4x4")
    book.click(flat(book).index("."))
    book.press("Back")
    before = book.match
    book.press("Games")
    for button in ("Review", "Next move", "Next move", "Tree", "Prune", "Prune"):
        book.press(button)
    book.act(Explore((8, 1)))
    book.press("Up")
    drawing = Drawing(book.match)
    assert (drawing.tree.moves, drawing.state["TreeMoves"]) == ((0, 4, 8), "c3")
    assert drawing.spoken.startswith("Cy (X) to move. MAX: Cy (X) takes the highest, 0. b1 0,")
    book.press("Back")
    assert (flat(book), book.read("Status")) == ("O...X....", "Move 2 of 3: Cy plays b2.")
    book.press("Back")
    assert book.match == before


def test_in_a_review_of_a_game_with_the_computer_tree_opens_on_the_board_shown(book):
    book.match = replace(book.match, game=Game(moves=DRAWN))
    book.press("Tree")
    book.press("Review")
    book.press("Back")
    assert not book.match.review, "an earlier tree does not hold the way back"
    for button in ("Review", "Next move", "Next move", "Tree"):
        book.press(button)
    assert book.match.tree.moves == DRAWN[:2]
    book.press("Standings")
    assert book.match.review is book.match.tree is None


def test_a_record_of_other_players_has_its_own_starter_and_moves_beside_the_board(book):
    book.rows[HEADER_ROW + 1] = Record(
        1, "", "Cy", "Di", "Draw", board="3x3", started="Di", moves="a1 b2"
    )
    book.press("Review")
    assert book.read("MovesTitle") == "MOVES. DI STARTS"
    assert read(book, "Title2 Name1") == ("COMPUTER'S LEVEL", "") and "Level" in book.shown()
    assert listed_moves(book) == ["1. O a1", "2. X b2"]


def test_play_from_here_is_practice_and_undo_brings_the_game_in_progress_back(veteran):
    book = veteran
    for button in ("First", "Review", *["Next move"] * 4, "Play from here"):
        book.press(button)
    assert (flat(book), book.read("NextPlayer")) == ("XX.OO....", "Ann")
    clicks(book, [8, 5])
    assert read(book, "Banner Played") == ("Bob WINS !!!", 3) and "practice" in book.read("Status")
    boards = [book.press("Undo") or flat(book) for _ in range(3)]
    assert boards == ["XX.OO...X", "XX.OO....", "....X...."] and not book.match.game.practice


@pytest.mark.parametrize("seats", [("Cy", "Computer"), ("Computer", "Cy")])
@pytest.mark.parametrize(("level", "played"), [("expert", "Expert"), ("gone", "Beginner")])
def test_play_from_here_is_against_the_same_level_which_keeps_its_side(book, seats, level, played):
    book.rows[HEADER_ROW + 1] = Record(1, "", *seats, "Draw", 3, level, "3x3", "Cy", "a1 b2 b1")
    for button in ("Review", *["Next move"] * 3, "Play from here"):
        book.press(button)
    assert (flat(book), book.match.game.level) == ("XXO.O....", played)
    assert "I blocked your row at c1." in book.read("Status")


def test_play_from_here_needs_a_review_and_a_position_that_is_not_the_end(pair):
    clicks(pair, BLUNDER)
    pair.press("Play from here")
    assert pair.read("Status").startswith("There is no game to step through")
    for button in ("Review", *["Next move"] * 7, "Play from here"):
        pair.press(button)
    assert pair.match.review and pair.read("Status").startswith("The game is over here")


def test_rules_explains_the_board_that_is_shown_and_is_not_help(book):
    book.rows[HEADER_ROW + 1] = Record(1, "", "Cy", "Di", "Draw", 1, "", "Vanishing", "Di", "a1")
    book.press("Rules")
    assert "three marks in a row" in book.read("Status") and not book.match.game.helped
    book.press("Review")
    book.press("Rules")
    assert "oldest mark vanishes" in book.read("Status") and book.match.review


@pytest.mark.parametrize("button", ["Review", "Replay"])
def test_a_row_that_cannot_be_read_is_named_and_is_not_shown(book, button):
    book.rows[HEADER_ROW + 1] = Record(1, "", "Cy", "Di", "Cy", 5, "", "3x3", "Cy", "a1 a1 b1")
    book.press(button)
    [message] = book.messages
    assert f"row {HEADER_ROW + 1}" in message and "Move 2, a1" in message and not book.match.review


def test_replay_of_ultimate_opens_the_review(book):
    book.rows[HEADER_ROW + 1] = Record(1, "", "Cy", "Di", "Draw", 1, "", "Ultimate", "Di", "e5")
    book.press("Replay")
    assert (book.orders.open, len(book.board), book.read("Size")) == ("Play", 9, "3x3")


def test_an_old_game_is_shown_with_the_marks_that_it_was_played_with(pair):
    pair.pick("Mark1", "★")
    play_game(pair)
    pair.pick("Mark1", "O")
    pair.press("New game")
    pair.press("Games")
    assert pair.read("RecordText").endswith("Ann is ★.")
    pair.press("Review")
    pair.press("Next move")
    assert pair.board[0][0] == "★"
    pair.press("Back")
    pair.click(0)
    assert pair.board[0][0] == "O"


def test_a_click_at_a_mistake_tries_that_square_instead_in_practice(pair):
    clicks(pair, BLUNDER)
    pair.press("Review")
    pair.press("Next mistake")
    shown = pair.match
    pair.click("a1")
    assert pair.match == shown
    pair.click("b2")
    assert flat(pair) == "X...O...." and pair.match.game.practice and not pair.match.review


def test_the_computers_mistake_is_not_offered_to_try_again(book):
    book.match = replace(book.match, game=Game(moves=(0, 1)))
    book.press("Review")
    book.press("Next mistake")
    book.click("b2")
    assert book.read("Status").endswith("b2 would have been safe.") and book.match.review
