from dataclasses import replace

import pytest

from harness.workbooks import flat, read, records
from tictactoe import analyse, choose
from tictactoe.match.game_state import Game


def solve(book):
    while not book.read("Banner"):
        book.click(choose(book.match.game.position).square)


@pytest.mark.parametrize("size", ["3x3", "4x4", "5x5"])
def test_puzzles_have_few_answers_get_harder_do_not_repeat_and_stay_off_games(book, size):
    book.pick("Size", size)
    book.pick("Mode", "Puzzle")
    lengths, boards = [], set()
    for solved in range(8):
        assert read(book, "Solved NextPlayer") == (solved, "Player 1")
        wins = [
            v.plies or 99 for v in analyse(book.match.game.position).values() if v.result == "win"
        ]
        assert 1 <= len(wins) <= 2
        lengths.append((min(wins) + 1) // 2)
        boards.add(flat(book))
        solve(book)
        book.press("New game")
    assert (lengths, len(boards), records(book)) == ([2] * 6 + [3] * 2, 8, [])


def test_a_wrong_move_is_explained_and_not_played_and_a_puzzle_counts_once(book):
    book.pick("Mode", "Puzzle")
    before, verdicts = flat(book), analyse(book.match.game.position)
    book.click(next(square for square in verdicts if verdicts[square].result != "win"))
    assert flat(book) == before and "would play" in book.read("Status")
    book.press("Undo")
    assert flat(book) == before
    solve(book)
    book.press("Undo")
    solve(book)
    assert read(book, "Solved Banner") == (1, "SOLVED !!!")


def test_the_smallest_stock_never_runs_out(book):
    book.match = replace(book.match, solved=99)
    book.pick("Mode", "Puzzle")
    assert len({book.press("New game") or book.match.game.position for _ in range(31)}) == 31


def test_a_win_that_comes_too_late_does_not_solve_it(book):
    book.match = replace(book.match, game=Game("3x3", "Advanced", 1, (0, 1), set_up=2, win_in=2))
    book.click(4)
    assert "too slowly" in book.read("Status") and book.read("TotalMoves") == 2


def test_a_puzzle_shows_its_number_and_what_is_asked_and_no_level_or_score(book):
    book.pick("Mode", "Puzzle")
    assert book.read("Rule") == "Puzzle 1: win in 2 moves. Three in a row"
    assert read(book, "Score1 Score2 ScoreTied Streak") == ("",) * 4 and "Level" not in book.shown()
    solve(book)
    assert book.read("Rule").startswith("Puzzle 1:") and "Choose Play again" in book.read("Status")
    book.press("New game")
    assert book.read("Rule").startswith("Puzzle 2:")


def test_the_moves_already_made_count_against_the_time(book):
    game = Game("3x3", "Advanced", 1, (5, 6, 8, 7), set_up=2, win_in=2)
    book.match = replace(book.match, game=game)
    book.click(0)
    assert book.read("Status").startswith("a1 wins too slowly") and book.match.game == game


def test_a_puzzle_names_the_players_mark_and_its_end_flashes_and_is_saved(book):
    book.pick("Mark1", "★")
    book.pick("Mode", "Puzzle")
    assert book.read("Status") == "You are ★. Find the way to win in 2 moves."
    solve(book)
    assert book.orders.flash and book.orders.save


@pytest.mark.parametrize(
    ("control", "caption", "stays"),
    [
        ("Level", "Expert", True),
        ("Starter", "Player 2", True),
        ("Size", "4x4", False),
        ("Mode", "Two players", False),
    ],
)
def test_only_another_board_or_opponent_replaces_a_puzzle(book, control, caption, stays):
    book.pick("Mode", "Puzzle")
    before = book.match.game
    book.pick(control, caption)
    assert (book.match.game == before) == stays


@pytest.mark.parametrize("button", ["Hint", "Values", "Tree", "Rules"])
def test_a_solution_is_celebrated_and_counts_only_without_help(book, button):
    book.press("Puzzles")
    book.press(button)
    solve(book)
    is_counted = button == "Rules"
    assert read(book, "Banner Solved") == ("SOLVED !!!", int(is_counted))
    assert ("Well done" if is_counted else "not counted") in book.messages[-1]
    assert book.match.game.number == 1


def test_a_puzzle_whose_answer_values_has_shown_is_not_counted(book):
    for button in ("Values", "Puzzles", "Values"):
        book.press(button)
    solve(book)
    assert read(book, "Banner Solved") == ("SOLVED !!!", 0) and "not counted" in book.messages[-1]
