import errno
import os
import re
import subprocess
import sys
from pathlib import Path
from unittest import mock
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import load_workbook
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.workbook.defined_name import DefinedName

from harness import proofs
from harness.workbooks import HEADER_ROW, SECOND_WINS, edited, play_game, records
from tests.commands import tictactoe
from tictactoe.builder import vba
from tictactoe.hosts.headless import Workbook, WorkbookError
from tictactoe.match.records import Record
from tictactoe.storage import loading
from tictactoe.storage.workbook_file import with_games
from tictactoe.xlsx import opening
from tictactoe.xlsx.markup import find_all

# Dies with no clean-up just before or just after the swap, having said how many games it announced.
KILLED = """
import os, pathlib, sys
from harness.workbooks import *
book = Workbook(sys.argv[1])
play_game(book)
print(len(book.messages), flush=True)
{step} = lambda *_, **__: os._exit(9)
play_game(book)
"""


def winners(path):
    return [record.winner for record in records(Workbook(path))][3:]


@pytest.mark.parametrize("step", ["os.fsync", "pathlib.Path.unlink"])
def test_a_process_killed_while_it_saves_leaves_every_game_that_it_announced(played, step):
    command = [sys.executable, "-c", KILLED.format(step=step), played]
    killed = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True)
    assert (killed.returncode, killed.stdout.strip()) == (9, b"1")
    assert winners(played) in (["Ann"], ["Ann", "Ann"])
    Workbook(played, seed=1).save()
    assert list(played.parent.iterdir()) == [played]


def test_a_full_disk_leaves_the_old_file_whole_and_the_game_is_saved_once_there_is_room(played):
    before, book = played.read_bytes(), Workbook(played)
    with mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device")):
        play_game(book)
    assert "No space left on device. Check that the disk has room" in book.messages[-1]
    assert (played.read_bytes(), list(played.parent.iterdir())) == (before, [played])
    book.save()
    assert winners(played) == ["Ann"]


@pytest.mark.parametrize(
    ("meddle", "cause"),
    [
        (lambda path: path.chmod(0o444), "is read-only"),
        (lambda path: path.with_name(f"~${path.name}").touch(), "is open in a spreadsheet"),
        (lambda path: play_game(Workbook(path), SECOND_WINS), "was changed by another program"),
    ],
)
def test_a_file_that_is_not_ours_to_write_is_left_and_the_games_go_beside_it(played, meddle, cause):
    book = Workbook(played)
    meddle(played)
    theirs = played.read_bytes()
    play_game(book)
    play_game(book)
    assert cause in book.messages[-1] and "played (rescued 1).xlsm" in book.messages[-1]
    assert played.read_bytes() == theirs
    assert winners(played.with_stem("played (rescued 1)")) == ["Ann", "Ann"]


def test_the_players_own_sheets_names_notes_and_formats_survive(played):
    with edited(played) as file:
        mine = file.create_sheet("Mine", 0)
        mine["A1"], mine["A1"].font = "=Played*2", Font(italic=True)
        file.defined_names["Twice"] = DefinedName("Twice", attr_text="Mine!$A$1")
        file["Games"].column_dimensions["C"].width = 40
        for page in (mine, file["Games"]):
            page.cell(HEADER_ROW + 1, 3).comment = Comment("What a game", "Ann")
    for _ in range(2):
        play_game(book := Workbook(played))
        assert book.messages == ["Ann wins in 5 moves."]
    file = load_workbook(played)
    assert (file["Mine"]["A1"].value, file["Mine"]["A1"].font.italic) == ("=Played*2", True)
    assert file.defined_names["Twice"].attr_text == "Mine!$A$1"
    assert file["Games"].column_dimensions["C"].width == 40
    assert file["Games"].cell(HEADER_ROW + 1, 3).comment.text == "What a game"
    assert proofs.faults_of_ours(played) == []


def unpacks_large(path):
    with ZipFile(path, "a", ZIP_DEFLATED) as archive:
        archive.writestr("xl/large.xml", bytes(2_000_000))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "is truncated"),
        (lambda path: path.write_bytes(opening.COMPOUND_FILE + bytes(600)), "is encrypted"),
        (lambda path: os.truncate(path, 50_000_001), "is over 50 MB"),
        (unpacks_large, "unpacks to over 1 MB"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_untouched(played, monkeypatch, spoil, cause):
    monkeypatch.setattr("tictactoe.xlsx.opening.LARGEST_UNPACKED", 1_000_000)
    spoil(played)
    before = played.read_bytes()
    with pytest.raises(WorkbookError, match=cause):
        Workbook(played)
    assert played.read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
def test_a_save_keeps_the_files_permissions(played):
    played.chmod(0o640)
    play_game(Workbook(played))
    assert played.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("command", ["play", "report", "doctor"])
def test_an_ods_file_a_lock_file_and_a_loop_of_links_get_plain_messages(tmp_path, command):
    with ZipFile(tmp_path / "a.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    (tmp_path / "~$a.xlsm").write_bytes(bytes(165))
    causes = {"a.ods": "OpenDocument", "~$a.xlsm": "only marks a workbook as open"}
    if sys.platform != "win32":
        (tmp_path / "loop.xlsm").symlink_to("loop.xlsm")
        causes["loop.xlsm"] = "loop of links"
    for name, cause in causes.items():
        code, out, error = tictactoe(command, tmp_path / name)
        assert code and cause in out + error


def test_a_built_workbook_opens_on_the_sheet_asked_for_with_its_games_counted(tmp_path):
    path, records = tmp_path / "results.xlsm", [Record(1, "", "Eve", "Max", "Max")]
    path.write_bytes(with_games(records, "Standings").content())
    file = load_workbook(path)
    assert (file.active.title, Workbook(path).read("FirstSheet")) == ("Standings", "Standings")
    names = [cell for row in file.active.values for cell in row if cell in ("Eve", "Max")]
    assert names == ["Max", "Eve"]


def test_back_is_hidden_on_play_and_on_no_other_sheet(played):
    book = loading.load(played).book
    hidden = {
        sheet: button.get("hidden")
        for sheet in ("Play", "Tree", "Games", "Standings")
        for button in find_all(book.attached(sheet, "drawing"), ".//xdr:cNvPr[@name='btnBack']")
    }
    assert hidden == {"Play": "1", "Tree": None, "Games": None, "Standings": None}


def test_a_fault_in_saving_is_shown_as_it_is_and_logged(played):
    book = Workbook(played)
    with mock.patch("tictactoe.builder.draw_sheet.show_values", side_effect=KeyError("x")):
        play_game(book)
    assert "could not be saved (KeyError('x'))" in book.messages[-1]
    book.save()
    assert "KeyError" in Workbook(played).read("FailureLog") and winners(played) == ["Ann"]


def test_macros_that_cannot_be_read_are_replaced_and_the_notice_gives_the_error(played):
    book = loading.load(played).book
    vba.install(book, b"not a project")
    played.write_bytes(book.content())
    [notice] = Workbook(played).messages
    assert re.match(r"Its macros could not be read \(\w+Error.*backup", notice)
