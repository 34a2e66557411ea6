"""The VBA's side of the failure log."""

import re

from tictactoe.builder import vba
from tictactoe.workbook.layout.state import MOST_FAILURES


def test_the_newest_failures_are_kept_with_the_procedure_the_error_and_the_version(mac):
    for number in (*range(MOST_FAILURES + 2), 5):
        mac.run("Failures.Record", "DrawShapes", 1004, f"No shape {number}")
    newest_first = range(MOST_FAILURES + 1, 1, -1)
    entry = "Excel 16.0 | DrawShapes | error 1004: No shape {}"
    assert mac.failures == [entry.format(number) for number in newest_first]


def test_no_name_and_no_path_is_logged(mac):
    mac.put(Name1="Zoë")
    mac.run("Failures.Record", "Save", 70, r"Zoë cannot save new.xlsm in C:\Users\Eve")
    assert mac.failures == ["Excel 16.0 | Save | error 70: <name> cannot save <name> in C:"]


def test_a_failure_in_each_save_changes_the_workbook_once_so_autosave_comes_to_rest(mac):
    mac.do('ThisWorkbook.Names("MacrosOn").Delete')
    is_saved = []
    for _ in range(3):
        mac.do("ThisWorkbook.Saved = True")
        mac.run("ThisWorkbook.Workbook_AfterSave", False)
        is_saved.append(mac.app.evaluate("ThisWorkbook.Saved"))
    assert is_saved == [False, True, True] and len(mac.failures) == 1


def test_a_deleted_sheet_or_a_sheet_of_the_players_own_is_no_failure(mac):
    mac.do('Application.DisplayAlerts = False: Worksheets("Tree").Delete')
    mac.enter("hint")
    mac.fire("Bridge.Finish")
    mac.do("Worksheets.Add")
    mac.resize(700)
    mac.answer(1, OrderSpoken="Reply", TreeHide="")
    assert (mac.failures, mac.timers, len(mac.sent)) == ([], set(), 1)


def test_each_step_is_logged_under_its_own_name():
    procedure = r"(?ms)^\w+ (?:Sub|Function) (\w+).*?^End "
    logged = [
        (found[1], name)
        for found in re.finditer(procedure, "".join(vba.sources().values()))
        for name in re.findall(r'Skipped:\s+Failures.Record "(\w+)"', found[0])
    ]
    assert len(logged) > 20 and [pair for pair in logged if pair[0] != pair[1]] == []
