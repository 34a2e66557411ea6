import csv
import io
import json
import os
import subprocess
import sys
from datetime import datetime
from unittest import mock

import pytest
from openpyxl import Workbook as Blank

from harness.proofs import parts
from harness.workbooks import HEADER_ROW, edited, play_game, read
from tests.classroom.pupils import save
from tests.commands import tictactoe
from tictactoe.game.rules import RULES
from tictactoe.hosts.headless import Workbook
from tictactoe.match.records import HEADERS
from tictactoe.xlsx import safe_write

AWKWARD = ["=1+1", "@SUM(A1)", "-2", "+1", "007", "1/2", "TRUE", "O'Neil", "'tis", "*", "[b]"]
AWKWARD += ["Zoë", "李雷", "👩‍🚀", "#N/A", "_x0041_", 'a, "b" & <c>', ":smile:"]


def test_move_gives_the_square_and_the_reason():
    assert tictactoe("move", "XX./.O./...").out == "c1: Blocked your row at c1.\n"
    answer = json.loads(tictactoe("move", "x........", "--level", "Classic", "--json").out)
    assert answer == {"square": 4, "name": "b2", "reason": "Took the centre at b2."}


def test_move_takes_any_boards_name_or_marks_and_the_moves_so_far():
    assert tictactoe("move", "3X3", "--after", "a1 b2 B1").out == "c1: Blocked your row at c1.\n"
    assert tictactoe("move", "X../.O./...", "--after", "b1").out == "c1: Blocked your row at c1.\n"
    for name, rules in RULES.items():
        first = rules.first.free[0]
        options = "--after", rules.first.grid.name(first), "--level", "beginner", "--json"
        answer = json.loads(tictactoe("move", name.lower(), *options).out)
        assert answer["square"] in rules.first.play(first).free


def test_two_builds_are_the_same_and_one_may_replace_an_unplayed_workbook(path, tmp_path):
    assert tictactoe("build", path).code == tictactoe("build", tmp_path / "b.xlsm").code == 0
    assert parts(path) == parts(tmp_path / "b.xlsm")


def test_report_names_its_file_lists_the_games_and_the_standings_and_changes_nothing(played):
    with edited(played) as file:
        file["Games"].cell(HEADER_ROW + 5, 1, "a note")
    before, (code, out, error) = played.read_bytes(), tictactoe("report", played)
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert (code, lines[0], played.read_bytes()) == (0, f"Games in {played}", before)
    assert (
        lines[4].endswith("Ann Bob Ann 5 3x3 Ann a1 a2 b1 b2 c1 X O")
        and lines[-1] == "Bob 3 1 1 1 1.5"
    )
    assert f"row {HEADER_ROW + 5} of Games" in error
    first = json.loads(tictactoe("report", played, "--format", "json").out)[0]
    assert tuple(first) == HEADERS and datetime.fromisoformat(first["Date"]) and first["#"] == 1


@pytest.mark.long
def test_awkward_names_stay_text_everywhere(pair):
    with pair, mock.patch.object(pair, "save"):  # One save, on leaving, is enough.
        for name in AWKWARD:
            pair.type("Name1", name)
            play_game(pair)
            assert read(pair, "Name1 Played Won Banner") == (name, 1, 1, f"{name} WINS !!!")
    as_json, as_csv, table = (
        tictactoe("report", pair.path, "--format", form).out for form in ("json", "csv", "table")
    )
    assert [game["Winner"] for game in json.loads(as_json)] == AWKWARD
    assert all(f" {name} " in table for name in AWKWARD)
    assert as_csv.startswith("\ufeff#,Date,")
    defused = [f"'{name}" if name[0] in "=+-@" else name for name in AWKWARD]
    assert [game["Winner"] for game in csv.DictReader(io.StringIO(as_csv))] == defused
    shown = tictactoe("play", pair.path, typed="".join(f"name1 {name}\n" for name in AWKWARD)).out
    assert all(f"Welcome, {name}." in shown for name in AWKWARD)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("move XO", "9, 16 or 25"),
        ("move XXXOO....", "The game is over"),
        ("move chess", "Choose one of 3x3, 4x4"),
        ("move 3x3 --after b2,d4", "Move 2, 'd4', is not a square. Use a1 to c3"),
        ("move 3x3 --after b2,b2", "b2, is on a square that is already taken"),
        ("move 3x3 --after a1,a2,b1,b2,c1", "The game is over"),
        ("tournament random expert --board 9", "Choose one of 3x3, 4x4"),
        ("tournament random expert --size 4x4", "No such option"),
        ("tournament random expert --out cup.xlsx", "must end in .xlsm"),
        ("audit random --seconds nan", "from 0.01 to 3600"),
        ("audit random --seconds 0", "from 0.01 to 3600"),
        ("move ......... --level hard", "Choose one of"),
        ("report missing.xlsm", "does not exist"),
        ("report notes.xlsm", "is not an Excel workbook"),
        ("play notes.xlsm", "is not an Excel workbook"),
        ("play theirs.xlsm", "is not a Tic-Tac-Toe workbook"),
        ("build theirs.xlsm", "is not a Tic-Tac-Toe workbook"),
        ("build played.xlsm", "holds games"),
        ("build new.xlsx", "must end in .xlsm"),
        ("build notes.xlsm/new.xlsm", "Cannot write"),
        ("play notes.xlsm/new.xlsm", "Cannot write"),
        ("play played.xlsm --in word", "not one of"),
        ("tournament random expert --games 1000000000", "the limit is 1,000,000"),
        # On Windows, click expands ~class as a shell would, so the message may have a full path.
        ("audit ~class", "class'. Choose one of"),
        ("audit random --out notes.xlsm", "Cannot write in notes.xlsm"),
        ("report ~class", "class does not exist"),
        ("dance", "No such command"),
    ],
)
def test_bad_input_gets_a_short_error_and_changes_no_file(played, monkeypatch, arguments, cause):
    monkeypatch.chdir(folder := played.parent)
    (folder / "notes.xlsm").write_text("notes")
    Blank().save("theirs.xlsm")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    code, _, error = tictactoe(*arguments.split())
    assert code and cause in error and len(error.splitlines()) <= 2
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.skipif(os.name == "nt", reason="a folder has no such mode there")
@pytest.mark.parametrize("command", ["play", "build"])
def test_a_folder_that_cannot_be_written_is_refused_before_any_game_is_played(path, command):
    path.parent.chmod(0o555)
    code, out, error = tictactoe(command, path)
    path.parent.chmod(0o755)
    assert (code, out) == (1, "") and "Make that folder writable" in error


def test_a_second_game_in_one_workbook_is_refused(played):
    with safe_write.reserved(played, may_be_open=False):
        assert "is being played already" in tictactoe("play", played).error


def test_with_no_command_and_no_input_it_makes_the_workbook_and_shows_the_board():
    code, out, _ = tictactoe()
    path = os.environ["TICTACTOE_WORKBOOK"]
    assert code == 0 and f"Your workbook is {path}" in out and "Next: Player 1" in out
    assert Workbook(path).read("Moves1") == 0


@pytest.mark.long
def test_the_audit_names_a_defeat_for_each_level_that_has_one():
    rows = [" ".join(line.split()) for line in tictactoe("audit").out.splitlines()]
    assert (
        sum(row.endswith("cannot be beaten") for row in rows) == 5
        and "expert first 92.7% 7.3% 0.0% 89/96" in rows
    )
    assert "random first 737/1260 8/63 121/420" in rows


@pytest.mark.skipif(os.name == "nt", reason="it needs a POSIX shell")
@pytest.mark.parametrize("redirection", [pytest.param("<&- >&-", marks=pytest.mark.long), "| :"])
def test_a_closed_input_or_output_gives_no_traceback(redirection):
    path = save("ann.py", "def move(")
    command = f'"$0" -m tictactoe audit "$1" --format csv {redirection}'
    assert (
        subprocess.run(["sh", "-c", command, sys.executable, path], capture_output=True).stderr
        == b""
    )
