"""The stubs, run in an interpreter: above all the order of events on a Mac."""

import shutil
import subprocess
import sys

import pytest

from harness.vba_runner import SILENT_XLWINGS, Excel
from harness.workbooks import flat, two_players
from tictactoe.hosts.headless import Workbook
from tictactoe.match.event import BUTTONS, Event
from tictactoe.workbook.layout import boards, play, standings
from tictactoe.xlsx.addresses import address

CLICK, READ_CONTROLS, NOWHERE, YES = Event.CLICK, Event.READ_CONTROLS, (0, 0), 6
FINISH, CHECK = "Bridge.Finish", "Bridge.CheckOnPython"


def clicked(square, request):
    return CLICK, play.cell_of("3x3", square), request


def test_each_control_sends_its_own_event(mac):
    for request, macro in enumerate(["Look", *(button.macro for button in BUTTONS)], 1):
        mac.run(macro)
        mac.answer(request)
    assert [event for event, _, _ in mac.sent] == [READ_CONTROLS, *BUTTONS]


def test_a_click_before_the_first_is_answered_is_sent_after_it(mac):
    mac.click(4)
    mac.click(0)
    mac.click(1)
    mac.run("Look")
    assert (mac.sent, mac.notes("cursor"), mac.is_protected) == ([clicked(4, 1)], ["xlWait"], True)
    mac.answer(1)
    assert mac.is_protected and mac.notes("cursor")[-1] == "xlDefault"
    mac.fire(FINISH)
    mac.answer(2)
    assert (mac.sent, mac.timers) == ([clicked(4, 1), clicked(1, 2)], set())


def test_a_waiting_button_is_not_lost_to_a_click_and_a_double_press_counts_once(mac):
    mac.click(4)
    for macro in ("PressNewGame", "PressNewGame", "ClickBoard"):
        mac.run(macro)
    for request in (1, 2):
        mac.answer(request)
        mac.fire(FINISH)
    assert [event for event, _, _ in mac.sent] == [CLICK, Event.NEW_GAME, CLICK]


def test_an_answer_that_comes_after_the_wait_was_given_up_is_still_shown(mac):
    mac.click(4)
    for _ in range(30):
        mac.fire(CHECK)
    mac.fire(FINISH)
    mac.answer(1, OrderSay="Ann wins.", OrderSave=1)
    mac.fire(FINISH)
    assert (mac.notes("box")[-1], len(mac.notes("save")), len(mac.sent)) == ("Ann wins.", 1, 1)


def test_on_a_mac_a_right_click_is_taken_back_before_it_is_sent(mac):
    mac.select(address(*play.SHEET.corners(boards.Board(3).square(4))))
    mac.run("PlaySheet.Worksheet_BeforeRightClick", mac.app.evaluate("Selection"), False)
    mac.fire(FINISH)
    assert mac.sent == [] and mac.run("Bridge.IsIdle")
    mac.click(0)
    assert mac.sent == [clicked(0, 1)]


def test_the_vba_tells_python_whether_games_is_protected(mac):
    told = []
    for request, change in enumerate(("Protect", "Unprotect"), 1):
        mac.do(f'Worksheets("Games").{change}')
        mac.run("PressHint")
        told.append(bool(mac.read("GamesIsProtected")))
        mac.answer(request)
    assert told == [True, False]


def test_both_names_and_the_click_that_follows_are_one_run(mac):
    mac.put(OrderNameBoxes="Name1 Name2")
    mac.type(1, "Ann")
    mac.type(2, "Bob")
    assert mac.sent == []
    mac.click(4)
    assert (mac.read("Name1Copy"), mac.read("Name2Copy")) == ("Ann", "Bob")
    mac.answer(1)
    assert (mac.sent, mac.timers) == ([clicked(4, 1)], set())


def test_a_name_is_sent_when_its_box_is_left_even_while_python_runs(mac):
    mac.type(1, "Ann")
    mac.select(address(play.SHEET.named["Name2"]))  # Tab, to the box that Level covers.
    mac.type(1, "Eve")
    mac.select("A2")
    mac.answer(1)
    mac.fire(FINISH)
    assert mac.sent == [(READ_CONTROLS, NOWHERE, 1), (READ_CONTROLS, NOWHERE, 2)]


def test_the_square_is_lit_while_python_runs_and_not_after_it_has_failed(mac):
    mac.click(4)
    assert (mac.read("PressedRow"), mac.read("PressedColumn")) == play.cell_of("3x3", 4)
    mac.answer(1, "Something went wrong")
    assert mac.read("PressedRow") == 0


def test_games_is_edited_without_python_and_the_next_button_knows_the_row(mac):
    mac.do('Worksheets("Games").Activate')
    mac.select("C9")
    mac.do('Range("A9").Value = 1')
    mac.select("A9")
    mac.select("D10")
    assert mac.sent == []
    mac.run("PressNext")
    assert (mac.sent, mac.read("EventSheet")) == ([(Event.NEXT, (10, 0), 1)], "Games")
    mac.answer(1)
    mac.select("A9")
    assert mac.sent[-1] == (CLICK, (9, 1), 2)
    mac.answer(2)
    mac.do('Range("C9").Copy')
    mac.select("A9")
    mac.do('Worksheets("Standings").Activate')
    assert len(mac.sent) == 2


def test_replay_shows_with_calculation_set_to_manual(mac):
    top = 'Worksheets("Games").Range("B3").Value'
    mac.put(RecordText="Showing")
    assert mac.app.evaluate(top) == "Showing"
    mac.do("Application.Calculation = xlCalculationManual")
    mac.run("PressReplay")
    mac.answer(1, RecordText="Move 1")
    assert mac.app.evaluate(top) == "Move 1"


def test_enter_answers_no_to_a_deletion_and_esc_cannot_break_the_flash(mac):
    mac.run("PressClear")
    mac.answer(1, OrderSay="Delete?", OrderAsk=1, OrderDefaultNo=1, OrderFlash=1)
    mac.fire(FINISH)
    fired = mac.app.console.index(f"fired|{FINISH}")
    assert (mac.app.console[fired + 1], mac.notes("default")) == ("esc|xlDisabled", ["second"])


@pytest.mark.parametrize(
    ("logged", "advice"),
    [
        ("OSERROR: -1743", "Privacy & Security > Automation"),
        ("sh: /gone/python: No such file or directory", "uv run tictactoe play"),
        ("ModuleNotFoundError: No module named 'tictactoe'", "No module named"),
    ],
)
def test_a_python_that_fails_to_start_on_a_mac_is_explained_at_the_first_check(mac, logged, advice):
    mac.configure(logged=logged)
    mac.click(4)
    mac.fire(CHECK)
    mac.fire(FINISH)
    assert advice in mac.notes("box")[0] and mac.notes("file") == [], "no file is looked for"


@pytest.mark.parametrize(
    ("name", "is_mac", "words"),
    [("Win $5", True, "with $ in"), ("a=b", False, "with = in"), ("%TEMP%", False, "with % in")],
)
def test_a_file_or_sheet_name_that_xlwings_cannot_take_is_explained(path, name, is_mac, words):
    excel = Excel(path.rename(path.with_stem(name)), mac=is_mac)
    excel.click(4)
    excel.fire(FINISH)
    excel.do('Worksheets("Tree").Name = "notes.py"')
    excel.click(4)
    excel.fire(FINISH)
    file, sheet = excel.notes("box")
    assert words in file and "Give the sheet notes.py another name" in sheet and not excel.sent


@pytest.mark.parametrize("is_resident", [False, True])
def test_an_event_that_python_has_applied_without_calling_back_is_not_sent_again(path, is_resident):
    applies = 'Named("Answered").Value = Val(Split(code, ",")(3))\n    If AnswersAtOnce'
    windows = Excel(path, mac=False, xlwings=SILENT_XLWINGS.replace("If AnswersAtOnce", applies))
    windows.put(INTERPRETER_WIN="python.exe", USE_UDF_SERVER=f"'{is_resident}", OrderSave=1)
    windows.run("PressUndo")
    windows.fire(FINISH)
    assert [event for event, _, _ in windows.sent] == [Event.UNDO, READ_CONTROLS]
    assert (len(windows.notes("save")), windows.notes("box")) == (1, [])


def test_an_event_that_the_resident_python_has_not_applied_goes_to_a_new_process(new_file):
    windows = Excel(new_file, mac=False)
    windows.put(INTERPRETER_WIN="python.exe", USE_UDF_SERVER="'True", Answered=1)
    windows.run("PressUndo")  # The 1 is from before the file was opened.
    assert windows.sent == [(Event.UNDO, NOWHERE, 2)] * 2
    assert (windows.read("USE_UDF_SERVER"), len(windows.notes("kill"))) == ("False", 1)


def test_a_callback_that_never_comes_is_reported_and_a_late_one_is_ignored(mac):
    mac.click(4)
    for _ in range(30):
        mac.fire(CHECK)
    mac.fire(FINISH)
    assert mac.is_protected and mac.notes("box")[0].startswith("Python did not answer.")
    mac.click(0)
    mac.answer(1, OrderSay="late")
    assert (mac.sent[-1], mac.timers, mac.is_protected) == (clicked(0, 2), {CHECK}, True)
    mac.answer(2, OrderSay="")
    assert (len(mac.notes("box")), mac.timers, mac.is_protected) == (1, set(), True)


def test_only_one_cell_of_the_board_is_a_click_and_the_cursor_goes_back_to_the_box(mac):
    two = play.SHEET.cell(boards.Board(3).square(0)), play.SHEET.cell(boards.Board(3).square(4))
    for cells in (address(*two), "A2", "1:1048576"):
        mac.select(cells)
        assert mac.sent == [] and mac.is_in("Command")


def test_the_end_saves_then_flashes_three_times_and_a_failed_save_is_said_once(mac):
    for request, can_save in enumerate((False, False, True, False), 1):
        mac.configure(can_save=can_save)
        mac.click(4)
        mac.answer(request, OrderSay="Ann wins.", OrderSave=1, OrderFlash=1)
        assert len(mac.notes("box")) == request - 1, "the callback itself opens no box"
        mac.fire(FINISH)
    assert (len(mac.notes("save")), mac.notes("shape").count("Flash True")) == (1, 4 * 3)
    assert ["Save As" in words for words in mac.notes("box")] == [True, False, False, True]


def test_the_answer_to_a_question_is_the_next_event_and_quit_closes(mac):
    mac.configure(answer=YES)
    mac.run("PressQuit")
    mac.answer(1, OrderSay="Close?", OrderAsk=1)
    mac.fire(FINISH)
    mac.answer(2, OrderSay="", OrderAsk=0, OrderSave=1, OrderClose=1)
    mac.fire(FINISH)
    assert mac.sent == [(Event.QUIT, NOWHERE, 1), (Event.YES, NOWHERE, 2)]
    assert mac.app.console[-2:] == ["save|", "quit|"]


def test_closing_cancels_the_timers_and_saves_without_a_prompt(mac):
    mac.click(4)
    mac.run("ThisWorkbook.Workbook_BeforeClose", False)
    assert (mac.timers, mac.notes("save"), mac.notes("box")) == (set(), [""], [])
    assert mac.is_protected and mac.app.evaluate("ActiveSheet.Name") == "Welcome"


def test_on_windows_each_way_that_python_can_fail_is_named_and_the_next_click_works(new_file):
    windows = Excel(new_file, mac=False)
    for setting, words in (
        ({"has_python": False}, "uv run tictactoe play"),
        ({"start_error": 70}, "Microsoft Defender"),
        ({}, "Python did not answer"),
    ):
        windows.configure(**setting)
        windows.click(4)
        windows.fire(FINISH)
        assert words in windows.notes("box")[-1] and windows.is_protected
    assert windows.app.evaluate('Named("INTERPRETER_WIN").Value').endswith(r"\Scripts\python.exe")


CALLER = """
import sys
from pathlib import Path
from tictactoe.xlsx.engine import impls
from tictactoe.storage.workbook_file import WorkbookFile
store = WorkbookFile(Path(sys.argv[1]))
store.changed = True
store.document.macros["Bridge.Done"] = print
impls.become_caller(store.document)
{command}
store.save()
"""


def test_the_command_that_the_vba_gives_runpython_plays_in_a_new_python(path, tmp_path):
    two_players(Workbook(path)).save()
    (folder := tmp_path / "Zoë O'Neil").mkdir()
    moved = shutil.move(path, folder / "Mein Spiel für zwei.xlsm")
    excel = Excel(moved, mac=True)
    excel.put(INTERPRETER_MAC=sys.executable)
    excel.click(4)
    [command] = excel.notes("python")
    assert not set(command) & set("\"'$`\\|%&"), "it goes unescaped into a shell's quotes"
    python = [sys.executable, "-B", "-c", CALLER.format(command=command), moved]
    done = subprocess.run(python, cwd=folder, capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr, flat(Workbook(moved))) == ("1.0", "", "....X....")


def test_a_tab_does_what_its_button_does_and_the_current_record_is_brought_into_view(mac):
    for request, name in enumerate(("Tree", "Standings", "Play"), 1):
        mac.do(f'Worksheets("{name}").Activate')
        mac.answer(request)
    assert [event.caption for event, _, _ in mac.sent] == ["Tree", "Standings", "Back"]
    mac.run("PressGames")
    mac.answer(4, OrderOpen="Games", OrderReveal=1, RecordRow=77)
    assert mac.notes("selected")[-1] == "77" and mac.is_in("GamesCommand") and len(mac.sent) == 4


def test_play_is_zoomed_to_the_window_and_its_squares_are_made_square(mac):
    square = 'Named("lblSquare0").MergeArea'
    mac.click(4)
    mac.do("ActiveSheet.Unprotect")
    mac.do(f"{square}.ColumnWidth = {square}.ColumnWidth * 1.17")  # As on a Mac.
    mac.answer(1, OrderLines="LineAcross,lblSquare0,lblSquare2", PlayShow="LineAcross")
    wide, high, left = (
        mac.app.evaluate(f"{square}.{side}") for side in ("Width", "Height", "Left")
    )
    assert wide == pytest.approx(high, rel=0.03)
    assert mac.app.evaluate('ActiveSheet.Shapes("LineAcross").Left') == pytest.approx(
        left + wide / 6, abs=1
    )
    assert mac.app.evaluate("ActiveWindow.Zoom") == 82 and mac.notes("box") == []


def test_the_advice_on_macros_is_hidden_while_they_run_and_saved_in_view(mac):
    seen = []
    for macro, *arguments in (("Open",), ("BeforeSave", False, False), ("AfterSave", True)):
        mac.run(f"ThisWorkbook.Workbook_{macro}", *arguments)
        seen.append(mac.read("MacrosOn"))
    assert seen == [1, 0, 1]


def test_closing_ends_the_resident_python(new_file):
    windows = Excel(new_file, mac=False)
    windows.put(USE_UDF_SERVER="'True")
    windows.run("ThisWorkbook.Workbook_BeforeClose", False)
    assert windows.notes("kill") == [""]


def test_a_click_on_the_ladder_is_sent_with_its_cell_and_other_cells_can_be_selected(mac):
    mac.run("Orders.OpenSheet", "Standings")
    mac.select("B20")
    assert mac.sent == [] and mac.app.evaluate("Selection.Address") == "$B$20"
    mac.click_cells(address(standings.LADDER[0]))
    assert mac.sent == [(CLICK, standings.LADDER[0], 1)]


def test_a_click_on_a_kind_of_mistake_is_sent_and_the_same_row_can_be_clicked_again(mac):
    mac.run("Orders.OpenSheet", "Standings")
    mac.click_cells(address(standings.HABITS[0]))
    assert mac.sent == [(CLICK, standings.HABITS[0], 1)] and mac.is_in("StandingsCommand")


def test_the_board_is_redrawn_for_a_long_search(mac):
    mac.click(4)
    mac.put(PlayShow="btnUndo", PlayHide="LineAcross")
    mac.run("Bridge.Redraw", 1.0)
    assert "LineAcross False" in mac.notes("shape")


def test_a_click_on_the_tree_is_sent_with_its_cell_and_leaves_it_protected(mac):
    mac.run("Orders.OpenSheet", "Tree")
    mac.click_cells("J12")
    is_protected = 'Worksheets("Tree").ProtectContents'
    assert mac.sent == [(CLICK, (12, 10), 1)] and not mac.app.evaluate(is_protected)
    mac.answer(1)
    assert mac.app.evaluate(is_protected)
