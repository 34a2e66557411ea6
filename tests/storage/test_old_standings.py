"""An older Standings sheet is replaced, unless the player has put it to use."""

import shutil
from pathlib import Path

import pytest
from openpyxl import load_workbook

from harness import proofs
from harness.players_things import add_chart, add_sheet, enter, patched
from tests.sampling import sampled
from tictactoe.hosts.headless import Workbook
from tictactoe.workbook.layout.sheets import SHEET_NAMES


@pytest.fixture(params=sampled(["4", "3_busy", "3", "2", "1"]))
def older(tmp_path, request):
    return Path(shutil.copy(Path(__file__).with_name(f"format{request.param}.xlsm"), tmp_path))


def upgraded(path):
    with Workbook(path) as book:
        book.press("Standings")
    file = load_workbook(path)
    assert len(file["Standings"]._charts) == 2 and file["Standings"].protection.sheet
    assert ("Old Standings" in book.messages[0]) == ("Old Standings" in file)
    return file


def test_one_that_was_left_alone_is_replaced(older):
    assert upgraded(older).sheetnames == list(SHEET_NAMES)


def test_what_was_typed_on_it_is_kept_on_a_sheet_of_the_players(older):
    with patched(older) as document:
        document.book.sheet("Standings").put("sheetProtection")
        enter(document, "Standings", B30="Sports day")
    kept = upgraded(older)["Old Standings"]
    assert kept["B30"].value == "Sports day" and kept.sheet_properties.codeName is None
    assert not any(rule.showErrorMessage for rule in kept.data_validations.dataValidation)
    assert "Zoë" in str(list(kept.values))
    assert proofs.faults(older) == [] and Workbook(older).messages == []


@pytest.mark.parametrize("older", ["4"], indirect=True)
def test_a_chart_on_it_is_kept_there(older):
    with patched(older) as document:
        add_chart(document, "Standings")
    assert len(upgraded(older)["Old Standings"]._charts) == 1 and proofs.faults(older) == []


@pytest.mark.parametrize("older", ["4"], indirect=True)
def test_a_formula_that_refers_to_it_still_finds_the_same_cells(older):
    with patched(older) as document:
        add_sheet(document, rows='<row><c><f>standings!B6&amp;"Standings!B6"</f></c></row>')
    file = upgraded(older)
    assert file["Mine"]["A1"].value == "='Old Standings'!B6&\"Standings!B6\""
    assert file["Old Standings"]["B6"].value == "Bob"
