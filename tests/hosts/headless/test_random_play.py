import shutil
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from harness.workbooks import flat, read, records
from tictactoe.hosts.headless import Workbook
from tictactoe.match.replay import read_game
from tictactoe.workbook.input.commands import CAPTIONS
from tictactoe.workbook.layout.state import LISTS

NAMES = ["", "Ann", "ann ", "Bob", "Draw", "=1+1", "007", "Player 2"]
SLOW = ("5x5", "Ultimate")
PICKS = [(control, c) for control, captions in LISTS.items() for c in captions if c not in SLOW]
BURST = st.lists(st.tuples(st.just("click"), st.integers(0, 15)), min_size=6, max_size=14)
OTHER = st.one_of(
    st.sampled_from([("pick", *pick) for pick in PICKS]),
    st.sampled_from([("pick", "Mode", "Two players"), ("press", "New game"), ("press", "Undo")]),
    st.tuples(st.just("type"), st.sampled_from(["Name1", "Name2"]), st.sampled_from(NAMES)),
    st.tuples(st.just("press"), st.sampled_from(list(CAPTIONS)), st.sampled_from(["yes", "no"])),
)
ROUNDS = st.lists(st.tuples(st.lists(OTHER, min_size=2, max_size=5), BURST), min_size=4, max_size=4)


@pytest.mark.long
@settings(
    max_examples=15,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(ROUNDS, st.integers(0, 99))
def test_counters_board_and_games_always_agree(new_file, tmp_path, rounds, seed):
    book = Workbook(shutil.copy(new_file, tmp_path), seed)
    book.save = lambda: None  # Other tests save. Here it would only take time.
    for method, *arguments in (action for other, burst in rounds for action in other + burst):
        before, earlier = records(book), book.match.game
        with suppress(ValueError):  # A hidden control, or a square that 3x3 lacks.
            getattr(book, method)(*arguments)
        match, board, games = book.match, flat(book), records(book)
        one, two, total, left, banner = read(book, "Moves1 Moves2 TotalMoves MovesLeft Banner")
        is_vanishing = match.shown.rules == "Vanishing"
        on_board = (min(one, 3), min(two, 3)) if is_vanishing else (one, two)
        assert on_board == tuple(board.count(mark) for mark in read(book, "Mark1 Mark2"))
        assert total == one + two and abs(one - two) <= 1
        assert left == (0 if banner else 60 - total if is_vanishing else board.count("."))
        assert match.review or bool(banner) != bool(book.read("NextPlayer"))
        assert not any("went wrong" in message for message in book.messages)

        is_finished = method == "click" and match.game.is_over and not earlier.is_over
        if is_finished and not earlier.is_exercise:
            assert games[:-1] == before and read_game(games[-1]).moves == match.game.moves
        elif earlier.is_sure_draw and len(games) > len(before):
            assert games[:-1] == before and games[-1].winner == "Draw"
        elif arguments not in (["Delete", "yes"], ["Clear", "yes"]):
            assert games == before
        name = (match.settings.name1 or "Player 1").lower()
        winners = [
            g.winner.lower() for g in games if name in (g.player1.lower(), g.player2.lower())
        ]
        counts = len(winners), winners.count(name), winners.count("draw")
        assert read(book, "Played Won Tied") == counts
        assert book.read("Lost") == counts[0] - counts[1] - counts[2]
