"""What is written to a cell is taken as Excel takes what is typed."""

from datetime import datetime

import openpyxl
import pytest

from tictactoe.hosts.headless import open_book


@pytest.mark.parametrize(
    ("typed", "value", "number_format"),
    [
        ("5%", 0.05, "0%"),
        ("1,234.5", 1234.5, "#,##0.00"),
        ("$5", 5.0, "$#,##0_);[Red]($#,##0)"),
        ("(5)", -5.0, "General"),
        ("1 1/2", 1.5, "# ?/?"),
        ("12:00", 0.5, "h:mm"),
        ("2 Jan 2026", datetime(2026, 1, 2), "d-mmm-yy"),
        (datetime(2026, 1, 2), datetime(2026, 1, 2), "m/d/yyyy"),
        ("1234567890123456789", 1.23456789012345e18, "General"),
        ("true", True, "General"),
        ("#n/a", None, "General"),
        ("'5%", "5%", "General"),
        ("2/30/2026", "2/30/2026", "General"),
    ],
)
def test_a_text_becomes_a_value_with_a_format(sheet, typed, value, number_format):
    sheet["A1"].value = typed
    assert (repr(sheet["A1"].value), sheet["A1"].number_format) == (repr(value), number_format)


def test_a_cells_own_format_decides_what_it_holds_and_gives(sheet):
    sheet["A1:B1"].number_format, sheet["C1:D1"].number_format = "@", "0.00"
    sheet["A1"].value = ["007", "=1+", "1/2", datetime(2026, 1, 2)]
    assert sheet["A1:D1"].value == ["007", "=1+", 0.5, 46024]
    sheet["D1"].number_format = "d mmm"
    assert (sheet["D1"].value, sheet["D1"].formula) == (datetime(2026, 1, 2), "46024")


def test_a_formula_takes_the_format_of_its_input(sheet):
    sheet["A1"].value = [datetime(2026, 1, 2), "=A1+30", "=B1-A1"]
    assert sheet["B1:C1"].value == [datetime(2026, 2, 1), 30]


def test_dates_may_count_from_1904(path):
    file = openpyxl.Workbook()
    file.epoch = datetime(1904, 1, 1)
    file.save(path)
    with open_book(path) as book:
        book.sheets[0]["A1"].value = [
            datetime(2026, 1, 2),
            "1/2/2026",
            "=DATE(YEAR(A1),1,2)",
            "6:00",
        ]
        assert book.sheets[0]["A1:D1"].value == [datetime(2026, 1, 2)] * 3 + [0.25]


@pytest.mark.parametrize(
    "typed",
    [
        *("=== Total ===", "=SUM(A1:A3", "=SUM(A1;A3)", '="a', "=A1+", "=A1+*2", "=SUM(A1:A2))("),
        *("=IF(A1=1,'yes','no')", "=ROUND(A1)", "=Gone!A1", "=Gone[Count]"),
        pytest.param("=1" + "+1" * 4096, id="long"),
    ],
)
def test_a_formula_that_excel_would_refuse_is_not_written(sheet, typed):
    with pytest.raises(ValueError, match="Excel would refuse the formula"):
        sheet["A1"].value = ["first", typed]
    with pytest.raises(ValueError, match="Excel would refuse the formula"):
        sheet.book.names.add("Total", typed)
    assert sheet["A1"].value is None and len(sheet.book.names) == 0


@pytest.mark.parametrize(
    ("typed", "shown", "in_file"),
    [
        ('=";("&A2', None, None),
        ("=SUM({1;2})", None, None),
        ("=-A2%", None, None),
        ("=sum(mine!b2:a1)", "=SUM(Mine!A1:B2)", "=SUM(Mine!A1:B2)"),
        ("=XLOOKUP(1,B:B,C:C)", None, "=_xlfn.XLOOKUP(1,B:B,C:C)"),
        ("=_xlfn.IFNA(B1,0)", "=IFNA(B1,0)", None),
        ("=LET(x,2,x*x)", None, "=_xlfn.LET(_xlpm.x,2,_xlpm.x*_xlpm.x)"),
    ],
)
def test_a_formula_is_shown_and_saved_as_excel_spells_it(path, typed, shown, in_file):
    with open_book(path) as book:
        book.sheets[0]["A1"].formula = typed
        assert book.sheets[0]["A1"].formula == (shown or typed)
    assert openpyxl.load_workbook(path).active["A1"].value == (in_file or typed)


@pytest.mark.parametrize(("typed", "refers_to"), [("Mine!B2", '="Mine!B2"'), ("0.2", "=0.2")])
def test_a_name_without_an_equals_sign_is_a_constant(sheet, typed, refers_to):
    assert sheet.book.names.add("Rate", typed).refers_to == refers_to
