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


def test_sheets_are_renamed_hidden_and_deleted(path):
    calculated(path, {"A1": ("=B1", 99)}, lambda file, _: file.add_worksheet("Old"))
    with open_book(path) as book:
        first, old, new = book.sheets[0], book.sheets[1], book.sheets.add(after="Old")
        first.name, first.show_gridlines, new.visible = "Report", False, False
        old.delete()
        assert (first["A1"].value, first.show_gridlines, book.sheets.active) == (99, False, first)
        with pytest.raises(ValueError, match="at least one visible sheet"):
            first.delete()
        with pytest.raises(ValueError, match="Old has been deleted"):
            old["A1"].value = 1
    file = openpyxl.load_workbook(path)
    states = [(page.title, page.sheet_state) for page in file]
    assert states == [("Report", "visible"), ("Sheet3", "hidden")] and faults(path) == []
    assert file.active.sheet_view.showGridLines is False


@pytest.mark.parametrize("code", ["sheet.name = 'New'", "sheet.delete()"])
def test_a_sheet_that_a_formula_names_keeps_its_name(sheet, code):
    sheet.book.sheets[1]["A1"].value = "=Games!A1"
    with pytest.raises(NotImplementedError, match=r"Games, which .* is named in a reference"):
        exec(code, {"sheet": sheet})


def test_rows_and_columns_are_sized_and_hidden(path):
    with open_book(path) as book:
        sheet = book.sheets[0]
        cells = sheet["B2:C3"]
        cells.column_width, cells.row_height, cells.wrap_text = 20, 30, True
        assert (cells.column_width, cells.row_height, cells.wrap_text) == (20, 30, True)
        assert (sheet["A1"].column_width, sheet["A1:B1"].column_width) == (8.43, None)
        with pytest.raises(NotImplementedError, match="height of a row"):
            _ = sheet["A1"].row_height
        sheet["A1"].value = [["=SUBTOTAL(109,A2:A3)"], [1], [2]]
        assert sheet["A1"].value == 3
        sheet["C3"].rows.hidden = sheet["C3"].columns.hidden = True
        assert (sheet["A1"].value, sheet["C3"].columns.hidden, cells.rows.hidden) == (1, True, None)
    page = openpyxl.load_workbook(path).active
    assert (round(page.column_dimensions["B"].width, 2), page.row_dimensions[2].ht) == (20.71, 30)
    assert page["B2"].alignment.wrap_text and faults(path) == []


def test_merged_cells_hold_one_value_until_they_are_cleared(sheet):
    sheet["A1:B2"].merge(across=True)
    sheet["A1"].value, sheet["A1"].color = [[1, 2], [3, 4]], "#FF0000"
    assert sheet["A1:B2"].value == [[1, None], [3, None]]
    assert sheet["B2"].merge_area.address == "$A$2:$B$2"
    with pytest.raises(NotImplementedError, match="with a value in any but the first cell"):
        sheet["A1:B2"].merge()
    sheet.clear()
    assert (sheet["A1"].value, sheet["A1"].color, sheet["A1"].merge_cells) == (None, None, False)
    assert sheet.used_range.address == "$A$1"


def test_the_current_region_takes_in_cells_that_touch_at_a_corner(sheet):
    for cell in ("B2", "C3", "D4", "C5", "B6", "F2", "B8"):
        sheet[cell].value = 0
    assert sheet["C3"].current_region.address == "$B$2:$D$6"
