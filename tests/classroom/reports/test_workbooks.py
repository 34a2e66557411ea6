import json
import shutil
from datetime import datetime

from tests.classroom.classes import zipped
from tests.commands import tictactoe
from tictactoe.classroom.reports.workbooks import counted_once
from tictactoe.match.records import Record
from tictactoe.storage import workbook_file


def game(minute, other="Bob"):
    return Record(minute, datetime(2025, 1, 1, 9, minute), "Player 1", other, "Player 1", 5)


def test_a_class_report_counts_each_game_once_and_tells_default_names_apart(tmp_path):
    workbook_file.build(maya := tmp_path / "maya.xlsm", [game(1), game(2)])
    workbook_file.build(tmp_path / "ben" / "_Bob.XLSM", [game(3)])
    for name in ("maya (1).xlsm", "maya (Backup 1).XLSM", "~$maya.xlsm"):
        shutil.copy(maya, tmp_path / name)
    (tmp_path / "bad.ods").write_text("notes")
    code, out, error = tictactoe("report", tmp_path)
    rows = [" ".join(line.split()) for line in out.splitlines()]
    assert rows[-3:] == [
        "Player 1 (maya.xlsm) 2 2 0 0 2",
        "Player 1 (ben/_Bob.XLSM) 1 1 0 0 1",
        "Bob 3 0 3 0 0",
    ]
    left_out, note = error.splitlines()
    assert code == 0 and left_out.startswith("Left out bad.ods")
    assert note == "Counted once: 2 games in both maya.xlsm and maya (1).xlsm."
    games = json.loads(tictactoe("report", maya, tmp_path / "ben", "--format", "json").out)
    assert [game["Workbook"] for game in games] == ["maya.xlsm", "maya.xlsm", "_Bob.XLSM"]
    inner = zipped({"game.xlsm": maya.read_bytes(), "bad.xlsm": "notes"})
    (tmp_path / "class.zip").write_bytes(zipped({"maya.zip": inner, "cy.zip": "damaged"}))
    _, out, error = tictactoe("report", tmp_path / "class.zip", "--format", "json")
    assert [game["Workbook"] for game in json.loads(out)] == ["maya.zip/game.xlsm"] * 2
    assert "Left out cy.zip: it cannot be unpacked" in error
    assert "Left out maya.zip/bad.xlsm: it is not an Excel workbook" in error


def test_a_later_copy_keeps_all_its_games_and_rows_that_are_alike_by_chance_all_count():
    typed = Record(player1="Ann", player2="Bob", winner="Ann")
    books = {
        "early": [game(1), typed],
        "later": [game(1), typed, typed, game(2)],
        "other": [typed, game(1, "Cy")],
    }
    kept, notes = counted_once(books)
    assert kept == books | {"early": []} and len(notes) == 1
