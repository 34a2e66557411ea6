"""A formula gives Excel's result or an error, and never a stale one.

A saved result of 99 is wrong on purpose: it shows whether a formula was calculated again.
"""

from datetime import date, datetime
from random import Random

import openpyxl
import pytest

from tests.xlsx.books import calculated, faults
from tictactoe.hosts.headless import open_book
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.calculation.grid import Grid
from tictactoe.xlsx.engine.file_document import FileDocument


def stored(path, cells):
    """What a program that does not calculate sees."""
    page = openpyxl.load_workbook(path, data_only=True).worksheets[0]
    return [cell.value for row in page[cells] for cell in row]


def test_a_change_reaches_formulas_through_other_sheets_and_names(sheet):
    other = sheet.book.sheets[1]
    sheet["A1"].value = [["Nut", 2, 5, "=B1*C1"], ["Bolt", 3, 10, "=B2*C2"]]
    sheet["D1:D2"].name = "Costs"
    other["A1"].value = ["=SUM(Costs)", '=XLOOKUP("bolt",Games!A:A,Games!D:D)', "=A1-B1"]
    assert other["A1:C1"].value == [40, 30, 10]
    sheet["B2"].value = 4
    assert other["A1:C1"].value == [50, 40, 10]
    sheet.book.names["Costs"].refers_to = "=Games!$C$1:$C$2"
    assert other["A1:C1"].value == [15, 40, -25]


def test_a_saved_result_stands_until_an_input_changes(path):
    calculated(path, {"A1": 1, "B1": ("=A1+1", 99), "C1": ("=MyMacro(B1)", 99), "D1": ("=E1", 99)})
    with open_book(path) as book:
        sheet = book.sheets[0]
        sheet["A1"].value, sheet["E1"].value = 1, 7
        assert sheet["B1:D1"].value == [99, 99, 7]
    with open_book(path) as book:
        sheet = book.sheets[0]
        assert sheet["B1:D1"].value == [99, 99, 7]
        sheet["A1"].value = 2
        assert sheet["B1"].value == 3


@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ("=SUM(A:A)", 9),
        ("=SUM(2:2)", 5),
        ("=SUM(Data:Other!A2)", 5),
        ("=SUM(Twice)", 18),
        ("=Double(1)", 10),
        ("=SUM(A1:INDEX(A3:A3,1))", 9),
        ('=INDIRECT("A"&2)', 5),
        ("=OFFSET(A1,1,0)", 5),
        ('=SUMIF(E1:E3,"",A1)', 9),
    ],
)
def test_an_input_is_found_however_a_formula_reaches_it(path, formula, result):
    def more(file, _):
        file.add_worksheet("Other")
        file.define_name("Numbers", "=Data!$A$1:$A$3")
        file.define_name("Twice", "=Numbers*2")
        file.define_name("Double", "=_xlfn.LAMBDA(_xlpm.x,2*_xlpm.x*Data!$A$2)")

    with open_book(calculated(path, {"A1": 1, "A3": 3, "C5": (formula, 99)}, more)) as book:
        assert book.sheets[0]["C5"].value == 99
        book.sheets[0]["A2"].value = 5
        assert book.sheets[0]["C5"].value == result


def test_the_date_is_never_the_one_that_was_saved(path):
    with open_book(calculated(path, {"A1": ("=YEAR(TODAY())", 99), "B1": ("=A1", 99)})) as book:
        assert book.sheets[0]["B1"].value == date.today().year


@pytest.mark.parametrize(
    ("formula", "problem"),
    [
        ("=IFERROR(MyMacro(A1),0)", "the function MYMACRO"),
        ("=WEBSERVICE(A1)", "the function WEBSERVICE"),
        ("=VDB(A1,0,5,0,1)", "the function VDB"),
        ('=INDIRECT("R1C1",FALSE)', "INDIRECT with these arguments"),
        ('=COUNTIFS(A1:A3,">="&Z1)', "COUNTIFS with these arguments"),
        ("=_xlfn.BYROW(A1:A2,_xleta.SUM)", "the function .*SUM"),
        ("=A1+[1]Prices!A1", "a reference to another workbook"),
        ("=A1+Beside", "the relative reference in the name BESIDE"),
        ("=A1+C1", "the circular reference"),
    ],
)
def test_what_cannot_be_calculated_is_named_and_so_is_all_that_needs_it(path, formula, problem):
    cells = {"A1": 1, "B1": (formula, 99), "C1": ("=IFERROR(B1,0)", 99), "D1": ("=A1*2", 99)}
    calculated(path, cells, lambda file, _: file.define_name("Beside", "=Data!B1"))
    with open_book(path) as book:
        book.sheets[0]["A1"].value = 2
        with pytest.raises(NotImplementedError, match=f"Data!C1: {problem} in Data!B1 is not"):
            _ = book.sheets[0]["C1"].value
        assert book.sheets[0]["D1"].value == 4
    assert stored(path, "A1:D1") == [2, None, None, 4]
    with open_book(path) as book:
        with pytest.raises(NotImplementedError, match=problem):
            _ = book.sheets[0]["A1:D1"].value
        book.sheets[0]["B1"].value = 5
        assert book.sheets[0]["C1"].value == 5


def test_a_fault_in_the_evaluator_is_reported_and_loses_no_change(path, monkeypatch):
    monkeypatch.setattr("pyopenvba.formula._calc.evaluator.Context.formula", lambda *_: 1 / 0)
    with open_book(path) as book:
        book.sheets[0]["A1"].value = [1, "=A1"]
        with pytest.raises(NotImplementedError, match="B1, whose formula raised ZeroDivisionError"):
            _ = book.sheets[0]["B1"].value
    assert stored(path, "A1:B1") == [1, None]


def test_every_kind_of_result_is_read_and_saved(path):
    typed = ['=" a"&CHAR(7)', "=1>0", "=1/0", '=""', "=D1+1", "=Z9", "=DATE(2026,3,1)", "=Nothing"]
    results = [" a\a", True, "#DIV/0!", None, "#VALUE!", 0.0, datetime(2026, 3, 1), "#NAME?"]
    with open_book(path) as book:
        book.sheets[0]["A1"].value = typed
        assert book.sheets[0]["A1:H1"].options(err_to_str=True).value == results
    assert stored(path, "B1:H1") == results[1:] and faults(path) == []
    with open_book(path) as book:
        book.sheets[0]["A2"].value = "=COUNTA(D1)"  # An empty text is not an empty cell.
        assert book.sheets[0]["A1:H1"].options(err_to_str=True).value == results
        assert book.sheets[0]["A2"].value == 1


def test_results_are_not_trusted_after_a_save_that_did_not_calculate(path):
    file = Book(calculated(path, {"A1": 1, "B1": ("=A1+1", 2)}).read_bytes())
    FileDocument(file).put("Data", 1, {1: 5.0})
    path.write_bytes(file.content())
    with open_book(path) as book:
        assert book.sheets[0]["B1"].value == 6


def test_manual_calculation_waits_for_calculate(path):
    with open_book(calculated(path, {"B1": ("=A1+1", 99)}, calcMode="manual")) as book:
        book.sheets[0]["A1"].value = 1
        with pytest.raises(NotImplementedError, match="manual calculation"):
            _ = book.sheets[0]["B1"].value
        book.app.calculate()
        assert book.sheets[0]["B1"].value == 2


def test_precision_as_displayed_is_refused(path):
    with open_book(calculated(path, {"B1": ("=A1/3", 99)}, fullPrecision=0)) as book:
        book.sheets[0]["A1"].value = 1
        with pytest.raises(NotImplementedError, match="precision as displayed"):
            _ = book.sheets[0]["B1"].value


def test_a_long_chain_and_a_long_formula_are_calculated(sheet):
    sheet["A2:A1200"].value, sheet["B1"].value = "=A1+1", "=A1200" + "+1" * 1200
    assert sheet["B1"].value == 2399


def test_a_lookup_in_whole_columns_reads_only_the_rows_in_use(sheet, monkeypatch):
    heights, cells = [], Grid.cells
    monkeypatch.setattr(Grid, "cells", lambda grid, a: heights.append(a.height) or cells(grid, a))
    sheet.book.sheets[1]["A8"].value = [["Nut", 2], ["Bolt", 3]]
    sheet["A1"].value = [
        '=VLOOKUP("Bolt",Mine!A:B,2,FALSE)',
        '=MATCH("Bolt",Mine!A:A,0)+ROWS(Mine!A:A)',
        '=XLOOKUP("Nut",Mine!A:A,Mine!B:B)',
        '=XLOOKUP("Nut",Mine!A:A,H:H)',
    ]
    assert sheet["A1:D1"].value == [3, 9 + 1_048_576, 2, 0] and max(heights) == 10


def test_an_array_formula_fills_its_cells_and_changes_only_as_a_whole(path):
    with open_book(path) as book:
        sheet = book.sheets[0]
        sheet["B1:B3"].formula_array = "=A1:A2*2"
        sheet["A1"].value = [[1], [2]]
        assert sheet["B1:B3"].options(err_to_str=True).value == [2, 4, "#N/A"]
        assert sheet["B2"].formula == sheet["B1:B3"].formula_array == "=A1:A2*2"
        with pytest.raises(NotImplementedError, match="part of the array formula in B1"):
            sheet["B2"].value = 0
    assert stored(path, "B1:B2") == [2, 4] and faults(path) == []
    assert FileDocument(Book(path.read_bytes())).formulas("Games", (1, 2), (1, 2)) == [
        ["{=A1:A2*2}"]
    ]


def test_a_dynamic_array_grows_and_shrinks(path):
    def more(_, page):
        page.write_dynamic_array_formula("B1:B2", "=SEQUENCE(A1)", None, 1)

    cells = {"A1": 2, "B5": "end", "C1": ("=SUM(B3:B4)", 0), "D1": ("=ROWS(ANCHORARRAY(B1))", 2)}
    with open_book(calculated(path, cells, more)) as book:
        sheet = book.sheets[0]
        sheet["A1"].value = 4
        assert sheet["B4"].value == 4 and sheet["C1:D1"].value == [7, 4]
        sheet["A1"].value = 5
        with pytest.raises(NotImplementedError, match="#SPILL!"):
            _ = sheet["C1"].value
        sheet["A1"].value = 3
        assert sheet["B1"].expand("down").value == [1, 2, 3] and sheet["B2"].formula == ""
    assert stored(path, "B1:B4") == [1, 2, 3, None]
    assert openpyxl.load_workbook(path).active["B1"].value.ref == "B1:B3"


def test_a_table_is_read_by_its_columns_and_a_subtotal_skips_hidden_rows(path):
    def more(_, page):
        columns = [{"header": "Count"}, {"header": "Twice", "formula": "=[@Count]*2"}]
        page.add_table("A1:B4", {"name": "Parts", "columns": columns, "data": [[1], [2], [3]]})
        page.set_row(2, options={"hidden": True})

    with open_book(calculated(path, {}, more, fullCalcOnLoad=1)) as book:
        sheet = book.sheets[0]
        sheet["E1"].value = ["=sum(parts[twice])", "=SUBTOTAL(109,A2:A4)", "=SUBTOTAL(9,F1,A2:A4)"]
        sheet["A2"].value = 10
        assert sheet["E1:G1"].value == [30, 13, 15]
        assert (sheet["E1"].formula, sheet["B2"].formula) == ("=SUM(Parts[Twice])", "=[@Count]*2")
        for cell in ("A5", "C2"):
            with pytest.raises(NotImplementedError, match="Extending the Table Parts"):
                sheet[cell].value = 1


def test_formulas_follow_rows_that_are_inserted_and_deleted(sheet):
    sheet["A1"].value = [["5%"], [2], [3], ["=SUM(A1:A3)"]]
    sheet["3:3"].delete()
    sheet["2:2"].insert("down")
    assert (sheet["A4"].value, sheet["A2"].number_format) == (2.05, "0%")


def test_after_random_changes_each_total_is_the_sum_of_its_cells(sheet):
    rng, rows = Random(1), {}  # Each row holds a number, or the rows that it adds up.

    def expected(row):
        content = rows.get(row, 0)
        return sum(map(expected, content)) if isinstance(content, range) else content

    for _ in range(300):
        row = rng.randint(2, 12)
        top = rng.randrange(1, row)
        rows[row] = new = rng.choice([rng.randrange(9), range(top, rng.randint(top + 1, row))])
        sheet[f"A{row}"].value = new if isinstance(new, int) else f"=SUM(A{top}:A{new[-1]})"
        asked = rng.choice(list(rows))
        assert sheet[f"A{asked}"].value == expected(asked)
