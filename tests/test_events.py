import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest
from openpyxl import load_workbook

from harness.mac import apple_events
from harness.workbooks import (
    FIRST_WINS,
    HEADER_ROW,
    clicks,
    edited,
    flat,
    read,
    records,
    unprotected_document,
    watching,
)
from tests.sampling import sampled
from tictactoe.hosts.headless import Workbook
from tictactoe.hosts.run_python import run_python
from tictactoe.match import event
from tictactoe.match.update import update
from tictactoe.workbook.layout import THINKING, play, standings, state
from tictactoe.workbook.layout.sheets import ROWS
from tictactoe.xlsx.engine.file_document import FileDocument


def test_a_number_that_is_used_twice_is_refused():
    source = Path(event.__file__).read_text("utf-8")
    with pytest.raises(ValueError, match="UNDO -> OK"):
        exec(source.replace("UNDO = 14,", "UNDO = 6,"), {"__name__": "event"})


def test_a_move_is_one_read_and_one_write_of_state_and_the_callback(book):
    book.press("Hint")
    with watching() as calls:
        book.click(flat(book).index("."))
    made = [(name, arguments[0]) for name, arguments, _ in calls]
    assert made == [("read", "State"), ("write", "State"), ("run", "Bridge.Done")]


def test_an_unexpected_error_is_one_plain_message_and_the_next_click_works(book):
    with mock.patch("tictactoe.game.levels.choose", side_effect=KeyError("oops")):
        book.click(4)
    assert book.messages == [
        "Something went wrong. If that has not been done, please try again. (KeyError: 'oops')"
    ]
    book.click(4)
    assert (book.read("TotalMoves"), len(book.messages)) == (2, 1)


@pytest.mark.parametrize("junk", sampled(["junk", None, '{"moves": [4, 4]}', -7]))
def test_junk_on_state_costs_the_game_in_progress_at_most(played, junk):
    with edited(played) as file:
        for row in ROWS.values():
            file["State"].cell(row, state.VALUE_COLUMN).value = junk
    book = Workbook(played)
    book.press("OK")
    book.click(flat(book).index("."))
    assert read(book, "Moves1 Name1 Played") == (1, "Ann", 3)


def test_a_click_imports_nothing_heavy():
    heavy = {
        "tictactoe.classroom",
        "tictactoe.players",
        "dateutil",
        "psutil",
        "jinja2",
        "openpyxl",
        "rich",
        "typer",
        "pyopenvba",
        "numpy",
        "pandas",
        "PIL",
    }
    code = f"import sys, tictactoe.events; print(*{heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


OPEN = "from tictactoe.hosts.headless import Workbook; Workbook({!r})"


@pytest.mark.skipif(sys.platform == "win32", reason="xlwings would load its Windows engine too")
def test_on_a_mac_a_move_takes_few_apple_events_and_only_runpython_runs_xlwings_macro(path):
    move = f"import tictactoe.events; tictactoe.events.handle(2, {play.cell_of('3x3', 4)}, 1)"
    events = apple_events(path, move)
    assert len(events) <= 8 and sum(event.startswith("set") for event in events) == 1
    assert events[-1] == "run_VB_macro CleanUp"
    assert apple_events(path, "import xlwings", from_excel=False) == events[-1:]
    assert apple_events(path, OPEN.format(str(path)), from_excel=False) == []


def test_the_buttons_follow_the_order_of_a_sorted_sheet(played):
    with edited(played) as file:
        page = file["Games"]
        page.move_range(f"A{HEADER_ROW + 1}:J{HEADER_ROW + 1}", rows=3)
        page.move_range(f"A{HEADER_ROW + 2}:J{HEADER_ROW + 4}", rows=-1)
    book, buttons = Workbook(played), ("Games", "Next", "First", "Next", "Last")
    assert [book.press(b) or book.read("Record") for b in buttons] == [3, 1, 2, 3, 1]


def test_the_standings_sheet_has_a_row_for_each_player(played):
    with Workbook(played) as book:
        book.press("New game")
        clicks(book, FIRST_WINS)
        book.press("Standings")
    rows = [row[2:10] for row in load_workbook(played)["Standings"].values][
        standings.FIRST_ROW - 2 :
    ]
    assert rows[:3] == [
        ("Rank", "Player", "Played", "Won", "Lost", "Tied", "Points", "Share won"),
        (1, "Ann", 4, 2, 1, 1, 2.5, 0.5),
        (2, "Bob", 4, 1, 2, 1, 1.5, 0.25),
    ]


def test_the_tree_is_drawn_when_it_is_opened_and_not_on_a_move(book):
    with watching() as calls:
        book.click(4)
        assert "Tree" not in {arguments[0] for _, arguments, _ in calls}
        book.press("Tree")
    assert book.sheet == "Tree" and "MAX: " in str(calls)


@pytest.mark.parametrize("line", ["values", "hint", "tree", "up", "explore a1"])
def test_on_5x5_the_player_sees_that_it_is_thinking(pair, line):
    pair.pick("Size", "5x5")
    with watching() as calls:
        pair.type("Command", line)
    writes = [str(a[2]) for name, a, _ in calls if name == "write" and a[0] == "State"]
    assert THINKING in "".join(writes[:-1]) and THINKING not in writes[-1]


def test_a_search_that_fails_takes_the_persons_mark_back_off_the_board(book):
    book.pick("Starter", "Player 1")
    book.pick("Size", "5x5")
    before = read(book, "Status PlayPaint Match_1")
    with mock.patch("tictactoe.game.levels.choose", side_effect=KeyError("oops")):
        book.click(4)
    assert (flat(book), read(book, "Status PlayPaint Match_1")) == ("." * 25, before)


@pytest.mark.parametrize(
    ("answer", "marks", "saved"), [("yes", 1, 1), ("no", 1, 0), ("cancel", 1, 0)]
)
def test_quit_asks_first(pair, answer, marks, saved):
    pair.click(4)
    pair.press("Quit", answer=answer)
    assert pair.messages == ["Close Tic-Tac-Toe? Yes saves and closes. No goes back to the game."]
    assert read(pair, "TotalMoves OrderClose") == (marks, saved)
    assert Workbook(pair.path).read("TotalMoves") == saved


def test_games_is_read_once_and_standings_is_written_only_when_it_is_opened(played):
    book = Workbook(played)
    with watching() as calls:
        book.press("First")
    assert [a[0] for name, a, _ in calls if name == "read"].count("Games") == 1
    assert {a[0] for name, a, _ in calls if name == "write"} == {"State"}
    book.press("Clear", answer="yes")
    book.press("Standings")
    book.save()
    assert load_workbook(played)["Standings"].cell(standings.FIRST_ROW, 4).value is None


def test_a_pick_made_while_python_runs_is_not_undone(book):
    def meanwhile(*arguments):
        book._file.set("LevelPick", state.LISTS["Level"].index("Classic") + 1)
        return update(*arguments)

    with mock.patch("tictactoe.loop.update", meanwhile):
        book.pick("Mark1", "O")  # Python writes the linked cells of Side and Mark2.
    assert read(book, "Side Mark2 Level") == ("O", "X", "Classic")


def test_a_workbook_of_format_1_is_told_how_to_upgrade():
    document = unprotected_document(Path(__file__).parent / "storage/format1.xlsm")
    with mock.patch.object(document, "run") as callback:
        run_python(document, 2, 7010, 1)
    assert 'run "tictactoe play" on it to upgrade it' in callback.call_args.args[1][1]


def test_a_deletion_that_excel_passes_over_in_silence_is_reported(played):
    book = Workbook(played)
    with mock.patch.object(FileDocument, "shift_rows"):
        book.press("Delete", answer="yes")
    assert book.messages[-1].startswith("Some games were not deleted") and len(records(book)) == 3


def test_importing_changes_no_setting_of_the_process_and_open_book_needs_no_game():
    code = """
import atexit, gc, sys, xlwings
before = atexit._ncallbacks(), gc.get_freeze_count()
import tictactoe.events
assert before == (atexit._ncallbacks(), gc.get_freeze_count())
"""
    subprocess.run([sys.executable, "-c", code], check=True)
    code = "import sys; from tictactoe.hosts.headless import open_book; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not [name for name in loaded if name.startswith(("tictactoe.match", "tictactoe.work"))]
