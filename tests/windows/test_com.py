"""Whole games through xlwings' Windows engine, against a stand-in for Excel. It is not Excel."""

import itertools
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random
from unittest import mock

import pytest

from harness.workbooks import FIRST_WINS, HEADER_ROW
from tests.commands import tictactoe
from tictactoe import busy_excel
from tictactoe.hosts.excel import environment, resident
from tictactoe.hosts.excel import launch as launcher
from tictactoe.hosts.headless import Workbook

if sys.platform != "win32":
    pytest.skip("needs Windows, or Wine: .ci/windows -m pytest", allow_module_level=True)

import win32api
import win32con
import win32event

from harness.com_server import act, busy, launch, opened, set_up

BOTH_WAYS = pytest.mark.parametrize("is_resident", [False, True], ids=["process", "resident"])
MOST_COM_CALLS = {False: 13, True: 10}
"""For a move and its reply, by whether Python is resident."""


def type_line(excel, words):
    excel.enter(words)
    excel.settle()
    assert excel.notes("xlwings error") == []


def board(excel):
    return "".join(excel.read(f"lblSquare{square}") or "." for square in range(9))


def let_rows_move(excel):
    """The model will not insert or delete rows on a sheet that has shapes."""
    excel.do(
        'With Worksheets("Games").Shapes: Do While .Count > 0: .Item(1).Delete: Loop: End With'
    )


def games(path):
    return json.loads(tictactoe("report", path, "--format", "json").out)


def test_from_the_launcher_through_a_recorded_game_to_the_end_of_the_resident_python(played):
    (folder := played.parent / "Zoë & 李雷 100%").mkdir()
    path = Path(shutil.move(played, folder / "Mein Spiel & 50% für 李.xlsm"))
    launch(path)
    assert "Clicks go to a resident Python" in tictactoe("doctor", path).out
    with opened(path) as excel:
        excel.type(1, "李雷")
        act(excel, "NewGame", *FIRST_WINS)
        assert excel.notes("box") == ["李雷 wins in 5 moves."] and not excel.notes("shell")
        assert excel.command == resident.command(sys.executable, str(path))
        assert excel.live_workbooks == 0, "a reference would keep Excel alive"
        pid = int(excel.in_server("__import__('os').getpid()"))
        python = win32api.OpenProcess(win32con.SYNCHRONIZE, False, pid)
        excel.run("ThisWorkbook.Workbook_BeforeClose", False)
        assert win32event.WaitForSingleObject(python, 20_000) == win32event.WAIT_OBJECT_0
    assert [game["Winner"] for game in games(path)] == ["Ann", "Bob", "Draw", "李雷"]


def test_the_same_seed_gives_the_same_game_both_ways_and_headless(path, tmp_path):
    (folder := tmp_path / "Zoë & 李雷 100%").mkdir()
    with Workbook(path) as book:
        book.pick("Level", "Random")
    moves = []
    for is_resident in (False, True):
        copy = Path(shutil.copy(path, folder / f"a & b 50% ë李 {is_resident}.xlsm"))
        with set_up(copy, is_resident, seed=7) as excel:
            act(excel, "Ok")
            for _ in range(5):
                if not excel.read("Banner"):
                    act(excel, board(excel).index("."))
            assert bool(excel.notes("shell")) != is_resident
        moves.append(games(copy)[0]["Moves"])
    with Workbook(path, seed=7) as book:
        book.press("OK")
        while not book.read("Banner"):
            book.click([mark for row in book.board for mark in row].index(""))
    assert moves == [games(path)[0]["Moves"]] * 2


@BOTH_WAYS
def test_the_buttons_on_games(played, is_resident, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).with_name("type_library")))
    with set_up(played, is_resident) as excel:
        excel.configure(answer=6)
        let_rows_move(excel)
        act(excel, "Games", "First", "Next", "Replay")
        assert "game 2. Move 1 of 6" in excel.read("RecordText")
        act(excel, "Delete")
        assert excel.notes("box") == ["Delete game 2, Ann against Bob? This cannot be undone."]
        assert [game["#"] for game in games(played)] == [1, 3]
        act(excel, "Last", "Previous", "Standings", "Clear")
        assert (games(played), excel.notes("default")) == ([], ["second"] * 2)


def test_a_game_lands_right_under_a_filter_with_a_hidden_column(played):
    with set_up(played, True) as excel:
        page = 'Worksheets("Games")'
        excel.do(f'{page}.Range("A{HEADER_ROW}:J{HEADER_ROW + 3}").AutoFilter 5, "Ann"')
        excel.do(f"{page}.Columns(2).Hidden = True")
        act(excel, "NewGame", *FIRST_WINS)
    last = games(played)[-1]
    assert (last["#"], last["Player 1"], last["Moves"]) == (4, "Ann", "a1 a2 b1 b2 c1")
    assert last["Date"][:2] == "20"


def test_a_total_beneath_the_games_grows_in_a_german_excel(played, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).with_name("type_library")))
    first, last, page = HEADER_ROW + 1, HEADER_ROW + 3, 'Worksheets("Games")'
    with set_up(played, True) as excel:
        let_rows_move(excel)
        excel.do(f'{page}.Range("F{last + 1}").Formula = "=ROUND(SUM(F{first}:F{last}),0)"')
        before = excel.app.evaluate(f'{page}.Range("F{last + 1}").Value')
        act(excel, "NewGame", *FIRST_WINS)
        total = f'{page}.Range("F{last + 2}")'
        assert excel.app.evaluate(f"{total}.Formula") == f"=ROUND(SUM(F{first}:F{last + 1}),0)"
        assert excel.app.evaluate(f"{total}.Value") == before + len(FIRST_WINS)


@BOTH_WAYS
def test_a_move_takes_few_calls_and_an_error_in_python_is_one_plain_message(path, is_resident):
    with set_up(path, is_resident) as excel:
        excel.run("Bridge.Send", 999)
        excel.settle()
        assert excel.notes("box")[0].startswith("Something went wrong")
        excel.calls.clear()
        act(excel, 4)
        assert board(excel).count(".") == 7 and excel.calls.total() <= MOST_COM_CALLS[is_resident]


@BOTH_WAYS
def test_a_typed_move_costs_no_more_than_a_click_and_a_typed_formula_stays_text(path, is_resident):
    with set_up(path, is_resident) as excel:
        type_line(excel, "=1+1")
        assert excel.read("Status").startswith("'=1+1' is not a square")
        excel.calls.clear()
        type_line(excel, "b2")
        assert board(excel)[4] == "X" and board(excel).count(".") == 7
        assert excel.calls.total() <= MOST_COM_CALLS[is_resident]
        assert excel.is_in("Command") and not excel.read("Command")
        spoken = excel.app.evaluate('Named("Command").Validation.InputMessage')
        assert excel.read("Status") in spoken


@BOTH_WAYS
def test_a_whole_game_and_one_undo_with_an_excel_that_is_often_busy(played, is_resident):
    codes = busy_excel.RETRY_LATER, busy_excel.EXCEL_IGNORES
    refusals = [busy(code, is_inner) for code in codes for is_inner in (False, True)]
    answers, rng = [*refusals, *[None] * 8], Random(1)
    with set_up(played, is_resident) as excel:
        excel.refuse = lambda member: rng.choice(answers)
        act(excel, 0, "Undo")
        assert board(excel) == "....X...."
        act(excel, "NewGame", *FIRST_WINS)
        assert (excel.notes("box"), excel.failures) == (["Ann wins in 5 moves."], [])
        assert (excel.read("Played"), bool(excel.notes("shell"))) == (4, not is_resident)
    assert [game["#"] for game in games(played)] == [1, 2, 3, 4]


@BOTH_WAYS
def test_without_a_callback_one_undo_takes_back_one_move_and_a_game_is_saved(played, is_resident):
    with set_up(played, is_resident) as excel:
        act(excel, 0)
        excel.refuse = lambda member: member == "Run" and busy(-2147467259, is_inner=True)
        act(excel, "Undo")
        assert board(excel) == "....X...." and "com_error" in excel.failures[0]
        act(excel, 0, 3, 1, 5)
        assert (excel.notes("box"), excel.read("Played")) == (["Ann wins in 5 moves."], 4)
    assert [game["#"] for game in games(played)] == [1, 2, 3, 4]


def test_a_game_is_recorded_once_whichever_call_of_its_last_click_fails(played):
    with set_up(played, True) as excel:
        for failing in itertools.count():
            act(excel, "NewGame", *FIRST_WINS[:-1])
            calls, error = itertools.count(), busy(-2147467259, is_inner=True)
            excel.refuse = lambda _, n=calls, at=failing, error=error: next(n) == at and error
            excel.click(FIRST_WINS[-1])
            excel.settle()
            excel.refuse = lambda member: None
            excel.app.interpreter.console.clear()
            act(excel, FIRST_WINS[-1])
            if excel.read("WaitingGames"):
                act(excel, "Games", "Back")
            counts = [excel.read(name) for name in ("Played", "Won", "Lost", "Tied")]
            assert counts == [4 + failing, 2 + failing, 1, 1], f"call {failing}"
            if next(calls) <= failing:
                break
        assert excel.failures and [e for e in excel.failures if "com_error" not in e] == []
        excel.on_save("")
    assert failing > 15 and [game["#"] for game in games(played)] == [*range(1, failing + 5)]


def test_if_the_resident_python_dies_the_click_goes_to_a_new_process(path):
    with set_up(path, True) as excel:
        act(excel, "Hint")
        pid = int(excel.in_server("__import__('os').getpid()"))
        python = win32api.OpenProcess(win32con.PROCESS_ALL_ACCESS, False, pid)
        win32api.TerminateProcess(python, 1)
        win32event.WaitForSingleObject(python, 20_000)
        act(excel, 4)
        assert (board(excel)[4], excel.notes("box"), len(excel.notes("shell"))) == ("X", [], 1)
        excel.on_save("")
    assert "Each click starts a new Python" in (out := tictactoe("doctor", path).out)
    assert "it did not start in Excel" in out


def test_the_launcher_leaves_the_resident_python_off_if_its_trial_fails(path, monkeypatch):
    (path.parent / "sitecustomize.py").write_text("import ctypes; del ctypes.WinDLL")
    monkeypatch.setenv("PYTHONPATH", str(path.parent))
    launch(path)
    assert Workbook(path).read("USE_UDF_SERVER") == "False"
    assert "but it did not start: " in tictactoe("doctor", path).out


def test_a_start_that_fails_only_in_excel_is_not_tried_again_until_the_player_asks(path):
    with set_up(path, True) as excel:
        excel.on_start = lambda _: "Could not activate Python COM server"
        act(excel, 4)
        assert board(excel)[4] == "X"
    with set_up(path, True) as excel:  # Nothing was saved.
        assert excel.read("USE_UDF_SERVER") == "False"
    out = tictactoe("doctor", path).out
    assert "in Excel: Could not activate" in out and "tictactoe doctor --retry" in out
    assert tictactoe("doctor", path, "--retry").code == 0
    with set_up(path, True) as excel:
        act(excel, 4)
        assert (board(excel)[4], excel.notes("shell"), resident.fault_in_excel()) == ("X", [], "")


def test_the_files_in_excels_folder_are_never_imported(path):
    for name in ("random", "tictactoe", "platformdirs"):
        path.with_name(f"{name}.py").write_text(f"open({str(path)!r} + '.imported', 'w')")
    with set_up(path, True) as excel:
        act(excel, 4)
        assert (board(excel)[4], excel.notes("shell")) == ("X", [])
    assert not list(path.parent.glob("*.imported"))


def test_the_resident_python_finds_the_folders_of_a_user_called_jurgen(path, monkeypatch):
    (home := path.parent / "Jürgen").mkdir()
    monkeypatch.setenv("TICTACTOE_PLAYERS", str(home / "players"))
    for name in ("USERPROFILE", "TEMP", "TMP"):
        monkeypatch.setenv(name, str(home))
    tictactoe("new-player", "mine")
    with set_up(path, True) as excel:
        act(excel, "Ok")
        assert excel.in_server("__import__('os').path.expanduser('~')") == str(home)
        listed = 'Range(Worksheets("Play").Shapes("Level").ControlFormat.ListFillRange)'
        assert excel.app.evaluate(f'WorksheetFunction.CountIf({listed}, "mine")') == 1
    assert list(path.parent.glob("J*")) == [home], "pywin32 makes a Temp that it does not find"


def test_a_folder_whose_letters_were_lost_is_taken_from_windows_and_no_other(tmp_path, monkeypatch):
    assert environment._at_sign_in()["USERPROFILE"] == os.environ["USERPROFILE"]
    (home := tmp_path / "李雷").mkdir()
    given = {"LOST": str(tmp_path / "??"), "CHOSEN": str(tmp_path), "WORDS": "Grüße"}
    monkeypatch.setattr(
        environment, "_at_sign_in", lambda: dict.fromkeys(given, str(home)) | {"WORDS": "ü"}
    )
    with mock.patch.dict(os.environ, given):
        environment.repair()
        assert {name: os.environ[name] for name in given} == given | {"LOST": str(home)}


def test_after_an_update_the_resident_python_runs_the_new_code(path, tmp_path, monkeypatch):
    package = tmp_path / "site/tictactoe"
    shutil.copytree(Path(launcher.__file__).parents[2], package)
    monkeypatch.setenv("PYTHONPATH", str(package.parent))
    with set_up(path, True) as excel:
        act(excel, "Undo")
        turns = package / "match/turns.py"
        turns.write_text(turns.read_text("utf-8").replace("no move to", "nothing to"), "utf-8")
        act(excel, "Undo")
        assert excel.read("Status") == "There is nothing to undo."


def test_pywin32s_wrapper_is_compiled_once_though_runpython_writes_no_bytecode(tmp_path):
    (tmp_path / "excel.py").write_text("")
    code = (
        f"import xlwings, win32com.gen_py as g; g.__path__.append({str(tmp_path)!r});"
        "import win32com.gen_py.excel, tictactoe.events; tictactoe.python_process.prepare()"
    )
    times = []
    for _ in range(2):
        subprocess.run(
            [sys.executable, "-B", "-c", code, "--from_xl=1"], check=True, capture_output=True
        )
        times += map(os.path.getmtime, tmp_path.glob("__pycache__/excel.*.pyc"))
    assert len(times) == 2 and times[0] == times[1]


@pytest.mark.parametrize(
    ("imported", "kills"),
    [("xlwings", True), ("tictactoe.events; tictactoe.python_process.prepare()", False)],
)
def test_our_python_never_runs_the_exit_hook_that_kills_a_starting_excel(imported, kills):
    code = f"import xlwings, {imported}; xlwings._xlwindows.Apps.cleanup = lambda: print('kill')"
    assert (
        b"kill" in subprocess.check_output([sys.executable, "-c", code, "--from_xl=1"])
    ) == kills


@BOTH_WAYS
def test_a_pupils_player_moves_and_its_fault_is_named(path, is_resident):
    tictactoe("new-player", "Zoë")
    with Workbook(path) as book:
        book.pick("Starter", "Player 1")
        book.press("OK")
        book.pick("Level", "Zoë")
    with set_up(path, is_resident) as excel:
        act(excel, 4)
        assert excel.read("Status") == "I just guessed."
        Path(os.environ["TICTACTOE_PLAYERS"], "Zoë.py").write_text("while True: pass")
        act(excel, board(excel).index("."))
        assert excel.notes("box")[0].startswith("Zoë.py, line 1: it took over")
