"""The xlwings guide and its example. The example's own tests are in docs/example."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from make_workbook import make_workbook
from pyopenvba.apps.excel import ExcelApplication

DOCS = Path(__file__).parents[1] / "docs"
GUIDE = (DOCS / "xlwings.md").read_text("utf-8")
FILES = {file.name: file.read_text("utf-8") for file in (DOCS / "example").glob("*.*[ya]")}
RUN_PYTHON = "Public Sub RunPython(code As String)\nDebug.Print code\nEnd Sub"
CLICK = "Public Sub Click(ByVal cells)\nActiveSheet.Range(cells).Select\nEnd Sub"


def test_the_example_is_small_and_imports_nothing_of_ours():
    assert FILES["noughts.py"].count("\n") <= 100 and FILES["sheet.vba"].count("\n") <= 25
    assert "tictactoe" not in FILES["noughts.py"] + FILES["make_workbook.py"]


def test_the_guide_quotes_the_example_exactly():
    quotes = re.findall(r"```(?:python|vb)\n(.*?)```", GUIDE, re.DOTALL)
    assert quotes and [quote for quote in quotes if quote not in "".join(FILES.values())] == []


def test_the_session_in_the_guide_gives_what_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(DOCS / "xlwings.md"), False, encoding="utf-8")
    assert tried and not failed


def test_xlwings_knows_the_command_that_installs_its_add_in():
    [command] = re.findall(r"run `xlwings (.*?)`", GUIDE)
    script = "from xlwings.cli import main; main()"  # With --help, it leaves Excel alone.
    shown = subprocess.check_output([sys.executable, "-c", script, *command.split(), "--help"])
    assert command in shown.decode().partition("[")[0]


@pytest.mark.long
@pytest.mark.skipif(sys.platform == "win32", reason="The commands are for a POSIX shell.")
def test_the_commands_install_and_test_a_copy_of_the_example(tmp_path):
    [commands] = re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL)
    script = commands.replace("PROJECT", shlex.quote(str(DOCS.parent)))
    copy = shutil.copytree(DOCS / "example", tmp_path / "example")
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    shown = subprocess.check_output(["bash", "-ec", script], cwd=copy, env=env)
    assert b" passed in " in shown and (copy / "noughts.xlsx").exists()


@pytest.mark.parametrize(
    ("cells", "calls"),
    [("C4 C4", ["click(4, 3)"] * 2), ("F2", ["new_game()"]), ("B6 B2:C3", [])],
)
def test_the_vba_sends_a_click_on_one_square_or_on_new_game(tmp_path, cells, calls):
    make_workbook(path := tmp_path / "noughts.xlsx")
    excel = ExcelApplication.open(path, with_vba=False)
    excel.add_module(f"{RUN_PYTHON}\n{CLICK}", name="StandIn")
    excel.add_module(FILES["sheet.vba"], name="Sheet1", kind="document")
    for each in cells.split():
        excel.run("StandIn.Click", each)
    assert list(excel.console) == [f"import noughts; noughts.{call}" for call in calls]
