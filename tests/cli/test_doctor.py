import json
import os
import stat
import sys
from pathlib import Path
from unittest import mock

import pytest
from pyopenvba import ExcelFile

from harness.workbooks import edited, play_game
from tests.commands import tictactoe
from tictactoe.builder import vba
from tictactoe.hosts.excel import checks
from tictactoe.hosts.excel import launch as excel
from tictactoe.hosts.headless import Workbook
from tictactoe.storage.workbook_file import WorkbookFile
from tictactoe.workbook.layout import FORMAT, conf


def interpreter(path, python):
    file = WorkbookFile(path)
    for key in conf.INTERPRETERS.values():
        file.set(key, str(python))
    file.save()


def fake_python(path, says, name="python", folder=None):
    is_windows = os.name == "nt"
    python = (folder or path.parent) / (f"{name}.bat" if is_windows else name)
    python.write_text(f"@echo.{says}\n" if is_windows else f"#!/bin/sh\necho {says}\n")
    python.chmod(0o755)
    interpreter(path, python)


def older_xlwings(path):
    with ExcelFile(path) as file:
        file.set_module("xlwings", vba.sources()["xlwings.bas"].replace("0.37.8", "0.30.0"))
        file.save()


def downloaded(path):
    Path(f"{path}:Zone.Identifier").write_text("[ZoneTransfer]\nZoneId=3\n")


def test_a_sound_set_up_passes_and_is_left_unchanged(played):
    interpreter(played, sys.executable)
    before, (code, out, _) = played.read_bytes(), tictactoe("doctor", played)
    assert (code, played.read_bytes()) == (0, before) and "STOP" not in out
    assert "imports tictactoe" in out and f"has format {FORMAT}" in out and "on record: 3" in out


def test_a_pupils_file_in_the_current_folder_is_not_taken_for_ours(path, monkeypatch):
    interpreter(path, sys.executable)
    path.with_name("tictactoe.py").write_text("raise SystemExit")
    monkeypatch.chdir(path.parent)
    assert "imports tictactoe" in tictactoe("doctor", path).out


def test_a_missing_workbook_stops_nothing():
    code, out, _ = tictactoe("doctor")
    assert code == 0 and "There is no workbook" in out


@pytest.mark.parametrize(
    ("spoil", "words", "stops"),
    [
        (lambda path: path.write_text("notes"), "is not an Excel workbook", True),
        (lambda path: path.chmod(0o444), "Make it writable", True),
        (lambda path: interpreter(path, "gone"), "gone, is gone. Run: tictactoe play", True),
        (
            lambda path: fake_python(path, ""),
            "It stopped with no message.\nInstall the game again",
            True,
        ),
        (lambda path: fake_python(path, "0.30.0"), "has another xlwings", True),
        (lambda path: fake_python(path, "0.37.8 numpy"), "imports numpy on every click", False),
        (older_xlwings, "is 0.30.0, but 0.37.8 is installed. Run", True),
        (downloaded, "tick Unblock", True),
    ],
)
def test_each_fault_comes_with_advice(path, monkeypatch, spoil, words, stops):
    monkeypatch.setattr(excel, "find", lambda: Path("EXCEL.EXE"))
    spoil(path)
    code, out, _ = tictactoe("doctor", path)
    assert words in out and code == stops


def test_the_macs_faults_are_named_and_stop_nothing_where_there_is_no_excel(path, monkeypatch):
    fake_python(path, "0.37.8", name="my python")
    monkeypatch.setattr(excel, "find", lambda: None)
    monkeypatch.setattr(checks, "sys", mock.Mock(platform="darwin"))
    monkeypatch.setattr(Path, "home", lambda: path.parent)
    code, out, _ = tictactoe("doctor", path)
    assert code == 0 and "script for the Mac is not installed" in out and "A space" in out


def test_the_advice_for_older_xlwings_vba_works(path):
    older_xlwings(path)
    tictactoe("play", path)
    assert "Its xlwings VBA is 0.37.8, as is" in tictactoe("doctor", path).out


def test_a_protected_games_sheet_is_named_by_the_game_and_by_the_doctor(played):
    with edited(played) as file:
        file["Games"].protection.sheet = True
    with Workbook(played) as book:
        play_game(book)
        book.press("Clear", answer="yes")
    assert "protected" in book.messages[0] and len(book.match.waiting) == 1
    assert "Games is protected" in tictactoe("doctor", played).out
    assert len(json.loads(tictactoe("report", played, "--format", "json").out)) == 4


@pytest.fixture
def broken_import(tmp_path, monkeypatch):
    """Every new Python fails to import `events`, after it has registered an exit hook."""
    (site := tmp_path / "site").mkdir()
    (site / "xlwings.py").write_text(
        f"import atexit; atexit.register(open, {str(tmp_path / 'hook ran')!r}, 'w')\n"
        "raise AttributeError('no __cached__')"
    )
    monkeypatch.setenv("PYTHONPATH", str(site))
    yield
    assert not (tmp_path / "hook ran").exists(), "xlwings' exit hook would disturb Excel"


@pytest.mark.parametrize("names_python", [True, False])
def test_a_failing_import_is_shown_by_doctor_even_without_excel(path, broken_import, names_python):
    if names_python:
        interpreter(path, sys.executable)
    code, out, _ = tictactoe("doctor", path)
    assert code == 1 and "AttributeError: no __cached__\nInstall the game again" in out


def test_a_failing_import_stops_the_launcher_before_excel_starts(path, broken_import, monkeypatch):
    monkeypatch.setattr(excel, "find", lambda: Path("EXCEL.EXE"))
    before, (code, _, error) = path.read_bytes(), tictactoe("play", path, "--in", "excel")
    assert code == 1 and "AttributeError: no __cached__\nInstall the game again" in error
    assert path.read_bytes() == before


def test_a_failing_import_stops_the_terminal_game_with_advice(path, monkeypatch):
    monkeypatch.setitem(sys.modules, "tictactoe.events", None)
    code, _, error = tictactoe("play", path, "--in", "terminal")
    assert code == 1 and "ModuleNotFoundError" in error and "Install the game again" in error


def test_a_pth_file_that_icloud_has_hidden_is_named_with_the_fix(path, monkeypatch):
    (site := path.parent / "lib/python3.14/site-packages").mkdir(parents=True)
    (site / "_tictactoe_excel.pth").touch()
    (path.parent / "bin").mkdir()
    fake_python(path, "", folder=path.parent / "bin")
    assert "iCloud" not in tictactoe("doctor", path).out
    lstat, hidden = Path.lstat, mock.Mock(st_flags=stat.UF_HIDDEN)
    monkeypatch.setattr(Path, "lstat", lambda p: hidden if p.suffix == ".pth" else lstat(p))
    code, out, _ = tictactoe("doctor", path)
    assert code == 1 and "iCloud" in out and f'chflags -R nohidden "{path.parent}"' in out
