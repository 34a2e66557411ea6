import subprocess
import sys
from unittest import mock

import pytest

from tests.mac import apple_events
from tests.workbooks import FIRST_WINS, clicks, edited, flat, read, records, watching
from tictactoe.hosts.headless import Workbook
from tictactoe.hosts.headless.document import OpenpyxlDocument
from tictactoe.match.actions import Event
from tictactoe.workbook.layout import play, state


def test_the_numbers_that_saved_workbooks_send_never_change():
    names = "LOOK CLICK OK NEW_GAME UNDO HINT VALUES TREE REPORT QUIT FIRST PREVIOUS NEXT LAST"
    names += " REPLAY DELETE CLEAR BACK SELECT STANDINGS"
    assert [Event(number).name for number in range(1, 21)] == names.split()


def test_a_move_takes_at_most_seven_calls_and_none_reads_games(book):
    book.press("Hint")
    with watching() as calls:
        book.click(flat(book).index("."))
    assert len(calls) <= 7
    assert {arguments[0] for _, arguments, _ in calls} == {"State", "Play", "Bridge.Done"}


def test_an_unexpected_error_is_one_plain_message_and_the_next_click_works(book):
    with mock.patch("tictactoe.game.levels.choose", side_effect=KeyError("oops")):
        book.click(4)
    assert book.messages == ["Something went wrong, so please try that again. (KeyError: 'oops')"]
    book.click(4)
    assert (book.read("TotalMoves"), len(book.messages)) == (2, 1)


def refuse(*_):
    raise PermissionError("locked")


def scramble(write, document, sheet, first, rows):
    write(document, sheet, first, [["'?"]] if first[1] == 5 else rows)


@pytest.mark.parametrize("fault", [refuse, lambda *_: None, scramble], ids=["Windows", "Mac", "?"])
def test_a_game_waits_until_it_has_been_read_back_right_and_is_recorded_once(pair, fault):
    def write(document, sheet, *rest, write=OpenpyxlDocument.write):
        fault(write, document, sheet, *rest) if sheet == "Games" else write(document, sheet, *rest)

    with mock.patch.object(OpenpyxlDocument, "write", write):
        clicks(pair, FIRST_WINS)
    assert "Unprotect Sheet. The finished game is kept" in pair.messages[-1] and records(pair) == []
    pair.press("Report")
    pair.press("Back")
    assert (len(records(pair)), pair.read("Won")) == (1, 1)


@pytest.mark.parametrize("junk", [None, "junk", '{"moves": [4, 4]}', -7])
def test_junk_on_state_costs_the_game_in_progress_at_most(played, junk):
    with edited(played) as file:
        for row in state.ROWS.values():
            file["State"].cell(row, state.VALUE_COLUMN).value = junk
    book = Workbook(played)
    book.press("OK")
    book.click(flat(book).index("."))
    assert read(book, "Moves1 Name1 Played") == (1, "Ann", 3)


def test_a_click_imports_nothing_heavy():
    heavy = {"openpyxl", "rich", "typer", "pyopenvba", "numpy", "pandas", "PIL"}
    code = f"import sys, tictactoe.events; print(*{heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


@pytest.mark.skipif(sys.platform == "win32", reason="xlwings would load its Windows engine too")
def test_on_a_mac_a_move_takes_few_apple_events_and_only_runpython_runs_xlwings_macro(path):
    move = f"import tictactoe.events; tictactoe.events.handle(2, {play.click_on(3, 4)}, 1)"
    events = apple_events(path, move)
    assert len(events) <= 15 and sum(event.startswith("set") for event in events) >= 2
    assert events[-1] == "run_VB_macro CleanUp"
    assert apple_events(path, "import xlwings", from_excel=False) == events[-1:]
    assert apple_events(path, "import tictactoe.events", from_excel=False) == []
