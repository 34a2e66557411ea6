import shutil
from pathlib import Path

import pytest

from tests.builder import proofs
from tests.workbooks import edited, flat, play_game, read, records
from tictactoe.builder import vba
from tictactoe.builder.contents import BUILD_PROPERTY, FORMAT_PROPERTY
from tictactoe.hosts.headless import Workbook, WorkbookError
from tictactoe.workbook.layout import FORMAT


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_workbook_saved_in_each_format_opens_whole(tmp_path, version):
    saved = Path(__file__).with_name(f"format{version}.xlsm")
    with Workbook(shutil.copy(saved, tmp_path)) as book:
        book.press("OK")
        book.click(0)
    assert [record.winner for record in records(book)] == ["Zoë", "Bob", "Draw"]
    assert read(book, "Name1 Name2 Colour Mode Played") == ("Zoë", "Bob", "Plum", "Two players", 3)
    assert flat(book) == "O...★...."


def test_an_older_build_is_renewed_with_its_games_its_settings_and_a_backup(played):
    with edited(played) as file:
        file.custom_doc_props[BUILD_PROPERTY].value = "older"
        file["State"].insert_rows(2)
        file["Play"]["A1"] = "an older layout"
    before = played.read_bytes()
    with Workbook(played) as book:
        assert "another version" in book.messages[0]
    assert played.with_stem("played (backup 1)").read_bytes() == before
    book = Workbook(played)
    assert (book.messages, flat(book), book.read("Parking")) == ([], "....X....", "")
    assert read(book, "Name2 Starter Played") == ("Bob", "Player 1", 3)
    assert proofs.faults(played) == [] and proofs.parts(played)[vba.PART] == vba.project()


@pytest.mark.parametrize("sheet", ["State", "Play", "Standings", "xlwings.conf"])
def test_a_lost_sheet_of_ours_comes_back(played, sheet):
    with edited(played) as file:
        del file[sheet]
    book = Workbook(played)
    book.pick("Mode", "Two players")
    play_game(book)
    assert f"lost its {sheet} sheet" in book.messages[0] and len(records(Workbook(played))) == 4


def test_a_newer_format_is_refused_untouched(played):
    with edited(played) as file:
        file.custom_doc_props[FORMAT_PROPERTY].value = FORMAT + 1
    before = played.read_bytes()
    with pytest.raises(WorkbookError, match="Update tictactoe"):
        Workbook(played)
    assert played.read_bytes() == before
