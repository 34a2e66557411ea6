"""What a script that writes a report needs: sheets, formats and saving."""

import openpyxl
import pytest

from tests.xlsx.books import calculated, faults
from tictactoe.hosts.headless import open_book


def test_a_new_sheet_goes_where_excel_puts_it_and_is_the_only_one_selected(path):
    with open_book(calculated(path, {}, lambda file, _: file.add_worksheet("Mine"))) as book:
        book.sheets.add("Last", after="Mine")
        book.sheets.add("Ann's", before=1)["A1"].value = 2
        book.sheets.add()["A1"].value = "='Ann''s'!A1*2"
        assert (book.sheets.active.name, book.sheets.active["A1"].value) == ("Sheet5", 4)
    file = openpyxl.load_workbook(path)
    assert file.sheetnames == ["Sheet5", "Ann's", "Data", "Mine", "Last"]
    assert file.active.title == "Sheet5" and not file["Data"].sheet_view.tabSelected
    assert faults(path) == []


@pytest.mark.parametrize("name", ["", "a/b", "[x]", "'a", "History", "x" * 32, "MINE"])
def test_a_sheet_name_that_excel_would_refuse_is_refused(sheet, name):
    with pytest.raises(ValueError, match=r"sheet name|already"):
        sheet.book.sheets.add(name)
    assert len(sheet.book.sheets) == 2


def test_a_protected_list_of_sheets_stays_as_it_is(path):
    file = openpyxl.Workbook()
    file.security.lockStructure = True
    file.save(path)
    with open_book(path) as book, pytest.raises(PermissionError, match="list of sheets"):
        book.sheets.add()


def test_formats_are_read_back_and_saved(path):
    with open_book(path) as book:
        sheet = book.sheets[0]
        cells = sheet["B2:C2"]
        cells.font.color, cells.font.size, cells.font.italic = "#FF0000", 14, True
        cells.number_format, cells.font.bold, sheet["C2"].font.bold = "$0.0 x", True, False
        font = sheet["B2"].font
        assert (font.color, font.size, font.italic, font.bold) == ((255, 0, 0), 14, True, True)
        assert (cells.font.bold, sheet["B2:B3"].number_format) == (None, None)  # They differ.
        assert (cells.number_format, sheet["A1"].font.color) == ("$0.0 x", (0, 0, 0))
        assert sheet.used_range.address == "$B$2:$C$2"
    cell = openpyxl.load_workbook(path).active["B2"]
    assert (cell.font.color.rgb, cell.font.sz, cell.font.i, cell.font.b) == ("FFFF0000", 14, 1, 1)
    assert cell.number_format == r'"$"0.0\ x' and faults(path) == []


@pytest.mark.parametrize("code", ["cell.font.size = 500", "cell.number_format = '0.0e+0'"])
def test_a_format_that_excel_would_refuse_is_refused(sheet, code):
    with pytest.raises(ValueError, match=r"size must be|refuse the number format"):
        exec(code, {"cell": sheet["A1"]})


def test_save_writes_at_once_and_close_drops_later_changes(path):
    with open_book(path) as book:
        for value in ("first", "saved"):
            book.sheets[0]["A1"].value = value
            book.save()
        book.sheets[0]["A1"].value = "dropped"
        book.close()
    assert openpyxl.load_workbook(path).active["A1"].value == "saved"


def test_saving_under_another_name_leaves_the_first_file(path):
    before, report = path.read_bytes(), path.with_stem("report")
    report.write_text("An old report")
    with open_book(path) as book:
        book.save(report)
        book.sheets[0]["A1"].value = book.name
        with pytest.raises(NotImplementedError, match="another format"):
            book.save(path.with_suffix(".csv"))
    assert openpyxl.load_workbook(report).active["A1"].value == "report.xlsx"
    assert path.read_bytes() == before
