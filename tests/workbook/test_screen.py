"""How much an event asks of Excel. benchmarks/windows.py counts the real COM calls."""

from contextlib import ExitStack, contextmanager
from random import Random
from unittest import mock

import pytest
import xlwings as xw
from openpyxl import load_workbook

from harness.workbooks import FIRST_WINS, clicks, fill, read
from tests.sampling import sampled
from tictactoe import choose
from tictactoe.game.rules import RULES
from tictactoe.hosts.headless import Workbook
from tictactoe.workbook.layout import REDRAW, THINKING, standings

AROUND_EVERY_EVENT = 8
"""The COM calls that find the workbook and its sheets, and make the callback."""
ONE_CALL_EACH = {
    xw.main.Sheets: ["__call__"],
    xw.Sheet: ["range", "name", "used_range", "tables"],
    xw.Range: ["raw_value", "formula", "merge_cells", "address"],
}

NAMES = standings.FIRST_COLUMN + 1


@contextmanager
def com_calls():
    """Collect each use of xlwings that takes one COM call on Windows."""
    calls = []

    def counted(name, function):
        return lambda *arguments: calls.append(name) or function(*arguments)

    with ExitStack() as patches:
        for kind, names in ONE_CALL_EACH.items():
            for name in names:
                real = getattr(kind, name)
                if isinstance(real, property):
                    spy = property(counted(name, real.fget), counted(name, real.fset))
                else:
                    spy = counted(name, real)
                patches.enter_context(mock.patch.object(kind, name, spy))
        yield calls


@pytest.mark.parametrize("board", RULES)
@pytest.mark.parametrize("level", sampled(["Classic", "Random"]))
def test_the_click_that_ends_a_game_makes_at_most_25_calls(played, board, level):
    book, rng = Workbook(played, seed=1), Random(1)
    for line in ("opponent computer", f"board {board}", f"level {level}", "new game"):
        book.type("Command", line)
    own_level = "classic" if level == "Random" else "random"
    while not book.match.game.is_over:
        square = choose(book.match.game.position, own_level, rng).square
        with com_calls() as calls:
            book.click(square)
    assert len(book.games().rows) == 4 and "merge_cells" in calls
    assert AROUND_EVERY_EVENT + len(calls) <= 25


@pytest.mark.long
def test_standings_loses_all_its_old_rows_when_a_long_list_of_players_is_cleared(path):
    fill(path, 50)
    with Workbook(path) as book:
        book.press("Standings")
    assert load_workbook(path)["Standings"].cell(standings.FIRST_ROW + 50, NAMES).value
    with Workbook(path) as book:
        book.press("Clear", answer="yes")
        book.press("Standings")
    names = load_workbook(path)["Standings"].iter_rows(
        standings.FIRST_ROW, None, NAMES, NAMES, True
    )
    assert set(names) == {(None,)}


def test_before_a_slow_search_the_last_games_line_is_gone_and_the_vba_redraws(pair):
    clicks(pair, FIRST_WINS)
    pair.pick("Size", "5x5")
    pair.pick("Starter", "Player 2")
    pair.pick("Mode", "Computer")
    seen = []
    pair._document.macros[REDRAW] = lambda _: seen.append(read(pair, "OrderLines Status"))
    assert pair.read("OrderLines")
    pair.press("New game")
    assert seen == [("", THINKING)] and pair.read("TotalMoves") == 1
