"""The launcher, up to the point where it would start Excel."""

import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from unittest import mock

import pytest

from harness import proofs
from harness.workbooks import edited
from tests.commands import tictactoe
from tictactoe import cli
from tictactoe.hosts.excel import launch as excel
from tictactoe.hosts.headless import Workbook


@pytest.fixture
def started(monkeypatch):
    """The commands that the launcher runs."""
    commands = []

    def run(command, **options):
        commands.append(list(command))
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr(excel, "subprocess", mock.Mock(run=run, Popen=run))
    monkeypatch.setattr(excel.resident, "obstacle", lambda _: "")
    installed = excel.interpreter.Installation(version("xlwings"), [])
    monkeypatch.setattr(excel.interpreter, "check", lambda _: installed)
    monkeypatch.setattr(excel, "compileall", mock.Mock())
    monkeypatch.setattr(excel, "find", lambda: Path("EXCEL.EXE"))
    return commands


def test_on_windows_the_interpreter_is_written_only_if_it_differs(path, started):
    tictactoe("play", path, "--in", "excel")
    assert Workbook(path).read("INTERPRETER_WIN") == sys.executable
    written = path.stat().st_ino
    tictactoe("play", path, "--in", "excel")
    assert (started, path.stat().st_ino) == ([["EXCEL.EXE", str(path)]] * 2, written)
    assert excel.compileall.compile_dir.called


def kinds_of_part(path):
    return sorted(re.sub(r"\d", "", name) for name in proofs.parts(path))


def test_controls_that_another_program_dropped_are_put_back_first(path, started):
    tictactoe("play", path, "--in", "excel")
    whole = kinds_of_part(path)
    with edited(path):
        pass
    assert "dropped its controls" in tictactoe("doctor", path).out
    tictactoe("play", path, "--in", "excel")
    assert kinds_of_part(path) == whole


def test_a_workbook_that_is_open_is_only_brought_forward(path, started):
    path.with_name(f"~${path.name}").touch()
    before = path.read_bytes()
    assert tictactoe("play", path, "--in", "excel").code == 0
    assert (len(started), path.read_bytes()) == (1, before)


@pytest.mark.skipif(sys.platform == "win32", reason="a link needs a privilege on Windows")
@pytest.mark.parametrize("folder", ["My Games", "O'Neil"])
def test_on_a_mac_an_awkward_path_is_linked_and_the_script_installed(
    path, started, monkeypatch, folder
):
    (python := path.parent / folder / "bin/python").parent.mkdir(parents=True)
    monkeypatch.setattr(excel, "find", lambda: Path("Microsoft Excel.app"))
    monkeypatch.setattr(sys, "executable", str(python))
    monkeypatch.setattr(Path, "home", lambda: path.parent)
    tictactoe("play", path, "--in", "excel")
    named = Path(Workbook(path).read("INTERPRETER_MAC"))
    assert folder not in str(named) and named.resolve() == python
    assert "VbaHandler" in excel.mac_script().read_text()
    assert started == [["open", "-a", "Microsoft Excel", str(path)]]


def test_a_name_that_xlwings_cannot_find_is_refused(tmp_path, started):
    assert "Rename it" in tictactoe("play", tmp_path / "Ann's.xlsm", "--in", "excel").error
    assert (started, list(tmp_path.iterdir())) == ([], [])


@pytest.mark.parametrize(
    ("name", "on_windows", "on_a_mac"),
    [("Win $5", 0, 1), ("%PATH%", 1, 0), ("50% of 50%", 0, 0), ("a`b/c", 0, 1), ("a$b/c", 0, 0)],
)
def test_each_platform_has_its_own_awkward_signs(name, on_windows, on_a_mac):
    faults = [bool(excel.name_fault(Path(f"{name}.xlsm"), is_mac)) for is_mac in (False, True)]
    assert faults == [on_windows, on_a_mac]


def test_a_sheet_that_xlwings_takes_for_a_program_is_named(path, started):
    with edited(path) as file:
        file.create_sheet("notes.py")
    assert "Rename notes.py" in tictactoe("play", path, "--in", "excel").error
    assert "Rename notes.py" in tictactoe("doctor", path).out and not started


def test_excel_is_found_through_the_registry(path, monkeypatch):
    registry = mock.Mock(QueryValue=mock.Mock(side_effect=[OSError, f'"{path}"']))
    monkeypatch.setitem(sys.modules, "winreg", registry)
    monkeypatch.setattr(excel, "sys", mock.Mock(platform="win32"))
    assert excel.find() == path


@pytest.mark.parametrize(
    ("program", "obstacle", "host"),
    [("EXCEL.EXE", "", "excel"), (None, "", "libreoffice"), (None, "No screen.", "terminal")],
)
def test_at_a_keyboard_the_best_host_that_can_be_used_is_chosen(program, obstacle, host):
    with (
        mock.patch("tictactoe.cli.play.sys"),
        mock.patch.object(excel, "find", return_value=program),
        mock.patch("tictactoe.hosts.libreoffice.office.obstacle", return_value=obstacle),
        mock.patch(f"tictactoe.hosts.{host}.launch.play") as play,
    ):
        cli.play.play()
    play.assert_called_once()
