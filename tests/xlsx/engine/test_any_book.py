"""`open_book` on workbooks that are not ours. openpyxl writes them, and checks what was saved."""

from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

import openpyxl
import pytest
import xlwings as xw
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Color, Font, PatternFill
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.table import Table

from harness import proofs
from harness.players_things import add_everything
from tictactoe.hosts.headless import WorkbookError, open_book
from tictactoe.xlsx.book import Book

STOCK = [["Item", "Count", "Due"], ["Nut", 0, datetime(2026, 3, 1, 12)], ["Bolt", 2.5, None]]


@pytest.fixture
def stock(tmp_path):
    file = openpyxl.Workbook()
    page = file.active
    page.title = "Stock"
    for row in STOCK:
        page.append(row)
    page["B2"].font, page["B6"], page["E1"] = Font(bold=True), "=SUM(B2:B3)", "#N/A"
    page["A6"] = 0
    other = file.create_sheet("Ann's 2026")
    other["C3"], other["D4"] = "local", time(12)
    other["E4"] = timedelta(hours=36)
    file.defined_names["Counts"] = DefinedName("Counts", attr_text="Stock!$B$2:$B$3")
    file.defined_names["Rate"] = DefinedName("Rate", attr_text="0.2")
    other.defined_names["Counts"] = DefinedName("Counts", attr_text="'Ann''s 2026'!$C$3")
    (chart := BarChart()).add_data(Reference(page, 2, 2, 2, 3))
    file.create_chartsheet("Chart").add_chart(chart)
    file.save(path := tmp_path / "stock.xlsx")
    return path


@pytest.fixture
def sheet(stock):
    with open_book(stock) as book:
        yield book.sheets[0]


def edit(path, change):
    change((file := openpyxl.load_workbook(path))["Stock"])
    file.save(path)


def saved(path):
    return openpyxl.load_workbook(path)["Stock"]


def test_the_book_is_the_caller_only_inside_its_block(stock, new_file):
    with open_book(new_file) as outer:
        with open_book(str(stock)) as book:
            assert isinstance(book, xw.Book) and xw.Book.caller() == book != outer
            assert (book.name, book.fullname) == ("stock.xlsx", str(stock.resolve()))
            cell = book.sheets[0]["A1"]
        assert xw.Book.caller() == outer
    with pytest.raises(ValueError, match=r"stock\.xlsx is closed"):
        cell.value = "lost"


def test_it_saves_when_the_block_ends_but_not_after_an_error_or_with_no_change(stock):
    before = stock.read_bytes()
    with open_book(stock) as book:
        assert book.sheets[0]["A1:C3"].value == STOCK and book.sheets[0]["A1"].color is None
    with pytest.raises(ZeroDivisionError), open_book(stock) as book:
        book.sheets[0]["A1"].value = "Part"
        raise ZeroDivisionError
    assert stock.read_bytes() == before
    with open_book(stock) as book:
        book.sheets[0]["A1"].value = "Part"
    assert saved(stock)["A1"].value == "Part"


def test_macros_controls_charts_and_unknown_parts_keep_their_bytes(played):
    add_everything(played)
    before = proofs.parts(played)
    with open_book(played) as book:
        book.sheets["Mine"]["B2"].value = [[" a ", date(2026, 1, 2)], [True, "=B2"]]
        book.sheets["Mine"]["B2:C2"].color = book.sheets["Mine"]["F:G"].color = "#FF0000"
    changed = {name for name, xml in proofs.parts(played).items() if xml != before[name]}
    with_formulas = {name for name in changed if "worksheets/" in name and b"<f" in before[name]}
    assert changed - with_formulas == {"xl/styles.xml", "xl/workbook.xml"}
    assert proofs.faults(played) == []


def test_a_file_that_cannot_be_read_or_saved_gets_a_message(stock):
    with pytest.raises(WorkbookError, match=r"does not exist\. Check the name\.$"):
        open_book(stock.with_stem("gone")).__enter__()
    with pytest.raises(WorkbookError, match="changed by another"), open_book(stock) as book:
        book.sheets[0]["A1"].value = "Part"
        stock.write_bytes(b"Item,Count")
    with pytest.raises(WorkbookError, match="is not an Excel workbook"):
        open_book(stock).__enter__()


def test_a_damaged_sheet_gets_a_message_when_it_is_first_used(stock):
    file = Book(stock.read_bytes())
    file.package.write(file.part_of("Stock"), "<worksheet>")
    stock.write_bytes(file.content())
    with open_book(stock) as book, pytest.raises(WorkbookError, match="is damaged"):
        assert book.sheets[1]["C3"].value == "local"
        book.sheets[0]["A1"].value = 1


def test_a_fault_that_is_not_known_to_be_the_files_is_not_called_damage(stock, monkeypatch):
    monkeypatch.setattr(Book, "sheet", lambda *_: 1 / 0)
    with open_book(stock) as book:
        for _ in range(2):  # The sheet does not count as read after the first try.
            with pytest.raises(WorkbookError, match=r"^Cannot read .*xlsx: ZeroDivisionError"):
                book.sheets[0].range("A1")


def test_sheets_go_by_name_in_any_case_and_by_index_and_a_chart_is_no_sheet(sheet):
    sheets = sheet.book.sheets
    assert sheets[0] == sheets["STOCK"] == sheets(1) != sheets[-1] and "stock" in sheets
    assert [(each.name, each.index) for each in sheets] == [("Stock", 1), ("Ann's 2026", 2)]
    with pytest.raises(KeyError, match="The sheets are: Stock, Ann's 2026"):
        sheets["Gone"]


def test_a_range_is_found_in_every_usual_way(sheet):
    ways = [sheet["b2:B3"], sheet.range("$B$3", "B2"), sheet.range((2, 2), (3, 2)), sheet[1:3, 1]]
    ways += [sheet["counts"], sheet["Stock!B2:B3"], sheet["A1:A2"].offset(1, 1)]
    ways += [sheet.range(sheet.cells(2, 2), sheet.range(3.0, 2)), sheet["A2:B3"].columns[1]]
    assert {cells.address for cells in ways} == {"$B$2:$B$3"}
    assert [cell.value for cell in sheet["A1:B2"]] == ["Item", "Count", "Nut", 0]
    assert (sheet["B:B"].shape, sheet.used_range.address) == ((1_048_576, 1), "$A$1:$E$6")
    assert sheet.book.sheets[1].used_range.address == "$C$3:$E$4"


@pytest.mark.parametrize(
    ("key", "error", "message"),
    [
        ((0, 1), IndexError, "count from"),
        ("Total", ValueError, "neither an address nor a defined name"),
        ("'Ann''s 2026'!A1", ValueError, "is on the sheet Ann's 2026"),
        ("A1,B2", NotImplementedError, "several areas"),
        ("Rate", NotImplementedError, "Rate, which refers to =0.2"),
        ("A:Z", ValueError, "over 5,000,000 cells"),
    ],
)
def test_a_range_that_cannot_be_read_says_why(sheet, key, error, message):
    with pytest.raises(error, match=message):
        _ = sheet.range(key).value


def test_names_are_listed_followed_added_changed_and_deleted(stock):
    with open_book(stock) as book:
        names, other = book.names, book.sheets[1]
        assert [name.name for name in names] == ["'Ann''s 2026'!Counts", "Counts", "Rate"]
        assert (names["counts"].refers_to_range.value, other["Counts"].value) == ([0, 2.5], "local")
        assert (len(other.names), "Gone" in names, names["Rate"].refers_to) == (1, False, "=0.2")
        other["A1:B2"].name, names["Counts"].refers_to = "Corner", "=Stock!$B$2"
        assert (other["A1:B2"].name.name, other["A1"].name) == ("Corner", None)
        del names["Rate"]
        with pytest.raises(ValueError, match="does not allow the name 'Q1'"):
            names.add("Q1", "=Stock!$A$1")
    found = {key: name.attr_text for key, name in saved(stock).parent.defined_names.items()}
    assert found == {"Counts": "Stock!$B$2", "Corner": "'Ann''s 2026'!$A$1:$B$2"}


@pytest.mark.parametrize(
    ("cells", "options", "expected"),
    [
        ("A1", {"ndim": 2}, [["Item"]]),
        ("A1", {"expand": "table"}, STOCK),
        ("A1:B2", {"transpose": True}, [["Item", "Nut"], ["Count", 0.0]]),
        ("A2:B3", {"convert": dict, "numbers": int}, {"Nut": 0, "Bolt": 2}),
        ("C2:C3", {"dates": date, "empty": "-"}, [date(2026, 3, 1), "-"]),
        ("A1:A3", {"chunksize": 2}, ["Item", "Nut", "Bolt"]),
        ("E1", {}, None),
        ("E1", {"err_to_str": True}, "#N/A"),
    ],
)
def test_values_go_through_the_converters_of_xlwings(sheet, cells, options, expected):
    assert sheet[cells].options(**options).value == expected


def test_a_time_or_a_duration_is_a_number_of_days(sheet):
    assert sheet.book.sheets[1]["D4:E4"].value == [0.5, 1.5]


def test_each_kind_of_value_reads_back_the_same_before_and_after_the_save(stock):
    noon, day = datetime(2026, 1, 2, 12, 30, 5), datetime(2026, 1, 2)
    written = [3, 0.1 + 0.2, Decimal("1.5"), True, None, float("nan"), "007", "'007", " é\n<&> "]
    expected = [3.0, 0.1 + 0.2, 1.5, True, None, None, 7.0, "007", " é\n<&> "]
    written, expected = [*written, noon.replace(tzinfo=UTC), day.date()], [*expected, noon, day]
    with open_book(stock) as book:
        book.sheets[0]["ZZ9"].value = [1] * len(written)  # Far beyond the columns of the game.
        book.sheets[0]["ZZ9"].value = written
        assert repr(book.sheets[0]["ZZ9"].resize(1, len(written)).value) == repr(expected)
    with open_book(stock) as book:
        assert repr(book.sheets[0]["ZZ9"].resize(1, len(written)).value) == repr(expected)
    assert [cell.value for cell in saved(stock)[9][701:]] == expected


@pytest.mark.parametrize("value", [object(), float("inf"), "x" * 40_000, date.min], ids=type)
def test_a_value_that_no_cell_can_hold_is_refused_and_nothing_is_written(sheet, value):
    with pytest.raises((TypeError, ValueError), match="A cell "):
        sheet["A1"].value = [["Part"], [value]]
    assert sheet["A1"].value == "Item"


def test_one_value_fills_a_range_and_a_formula_is_filled(sheet):
    sheet["G1:H2"].value, sheet["I1:I2"].value = "x", "=B2*$B$3"
    assert sheet["G1:I2"].value == [["x", "x", 0], ["x", "x", 6.25]]
    assert sheet["H1:I2"].formula == [["x", "=B2*$B$3"], ["x", "=B3*$B$3"]]


@pytest.mark.parametrize(
    ("start", "direction", "end"),
    [
        ("B1", "down", "$B$3"),
        ("A3", "down", "$A$6"),  # A zero is a value.
        ("B3", "down", "$B$6"),  # A formula counts.
        ("B6", "down", "$B$1048576"),
        ("B1048576", "up", "$B$6"),
        ("B3", "up", "$B$1"),
        ("A1", "up", "$A$1"),
        ("A1:B2", "right", "$C$1"),
        ("D1", "right", "$E$1"),
        ("E1", "right", "$XFD$1"),
        ("Z3", "left", "$B$3"),
        ("Z9", "left", "$A$9"),
    ],
)
def test_end_goes_where_ctrl_and_an_arrow_key_go(sheet, start, direction, end):
    assert sheet[start].end(direction).address == end


def test_expand_stops_at_the_first_gap(sheet):
    found = [sheet["A1"].expand(mode).address for mode in ("table", "down", "right")]
    assert found == ["$A$1:$C$3", "$A$1:$A$3", "$A$1:$C$1"]


def test_clearing_removes_values_and_formulas_and_keeps_formats(stock):
    with open_book(stock) as book:
        book.sheets[0]["B:C"].clear_contents()
        book.sheets[1].clear_contents()
        assert book.sheets[0]["A1"].expand().value == ["Item", "Nut", "Bolt"]
    page = saved(stock)
    assert {cell.value for cell in page["B"] + page["C"]} == {None} and page["B2"].font.b
    assert page.parent["Ann's 2026"]["C3"].value is None


def test_a_colour_is_set_in_any_form_and_the_rest_of_the_format_stays(stock):
    with open_book(stock) as book:
        sheet = book.sheets[0]
        sheet["A2:B2"].color, sheet["A3"].color, sheet["H9"].color = (1, 2, 3), "#010203", 0x030201
        sheet["C:D"].color = sheet["12:12"].color = (1, 2, 3)
        sheet["A2"].color = None
        cells = ("B2", "A3", "H9", "C2:D2", "D500", "Z12")
        assert {sheet[each].color for each in cells} == {(1, 2, 3)} and sheet["A2"].color is None
        with pytest.raises(ValueError, match="'red' is not a colour"):
            sheet["A1"].color = "red"
    cell = saved(stock)["B2"]
    assert (cell.fill.fgColor.rgb, cell.font.b, cell.value) == ("FF010203", True, 0)


@pytest.mark.parametrize(
    ("colour", "rgb"),
    [
        (Color(theme=0), (255, 255, 255)),
        (Color(theme=4), (79, 129, 189)),
        (Color(theme=0, tint=-0.25), (191, 191, 191)),
        (Color(theme=4, tint=0.7999816888943144), (220, 230, 241)),
        (Color(indexed=5), (255, 255, 0)),
    ],
)
def test_a_colour_from_the_theme_or_the_palette_is_read_as_rgb(stock, colour, rgb):
    edit(stock, lambda page: setattr(page["A1"], "fill", PatternFill("solid", colour)))
    with open_book(stock) as book:
        assert book.sheets[0]["A1"].color == rgb


def test_a_protected_sheet_refuses_changes_as_in_excel(stock):
    edit(stock, lambda page: page.protection.enable())
    with open_book(stock) as book:
        cell = book.sheets[0]["A1"]
        for change in ("cell.value = 1", "cell.color = 1", "cell.clear_contents()"):
            with pytest.raises(PermissionError, match="Stock"):
                exec(change, {"cell": cell})


def test_a_tables_header_can_be_written_again_but_not_changed(stock):
    edit(stock, lambda page: page.add_table(Table(displayName="Parts", ref="A1:C3")))
    with open_book(stock) as book:
        book.sheets[0]["A1"].value = [STOCK[0], ["Screw", 1, None]]
        with pytest.raises(NotImplementedError, match="header 'Count' of a Table"):
            book.sheets[0]["B1:B2"].clear_contents()
    assert [saved(stock)[cell].value for cell in ("A2", "B2")] == ["Screw", 1]


@pytest.mark.parametrize(
    ("code", "feature"),
    [
        ("sheet.charts", "Sheet.charts"),
        ("sheet.tables['Parts']", "Sheet.tables"),
        ("sheet.book.macro('Go')()", "Running the macro 'stock.xlsx'!Go"),
        ("sheet.book.app.quit()", "App.quit"),
        ("sheet['A1'].font.name = 'Arial'", "Setting Font.name"),
        ("sheet['A1'].api.Value = 1", "Setting Range.api.Value"),
        ("sheet['A1:B1'].autofit()", "Range.autofit"),
        ("sheet['A1'].delete('up')", "Range.delete on anything but whole rows"),
    ],
)
def test_anything_else_raises_an_error_that_names_it(sheet, code, feature):
    with pytest.raises(NotImplementedError, match=f"^{feature} is not supported without Excel"):
        exec(code, {"sheet": sheet})
