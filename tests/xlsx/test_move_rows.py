"""Games are in rows 9 to 12, and the first is deleted, unless a test says otherwise."""

import pytest

from tests.xlsx.books import DECLARED, book_with, reopened
from tictactoe.xlsx import excel_tables
from tictactoe.xlsx.formulas import Shift
from tictactoe.xlsx.markup import MAIN, comparable, find, find_all
from tictactoe.xlsx.move_rows import move
from tictactoe.xlsx.package import OFFICE

FIRST, ALL = Shift("Games", 9, -1), Shift("Games", 9, -4)
RULES = (
    '<conditionalFormatting sqref="{}"><cfRule type="expression" priority="1">'
    "<formula>{}</formula></cfRule></conditionalFormatting>",
    '<dataValidations count="1"><dataValidation sqref="{}"><formula1>{}</formula1>'
    "</dataValidation></dataValidations>",
    '<extLst><ext uri="x"><x14:dataValidations><x14:dataValidation><x14:formula1><xm:f>{1}</xm:f>'
    "</x14:formula1><xm:sqref>{0}</xm:sqref></x14:dataValidation></x14:dataValidations></ext></extLst>",
)


def after(book, shift=FIRST):
    move(book, shift)
    return reopened(book)


def settings(book):
    return comparable(book.sheet("Games").root)


def formulas(page):
    return [find(cell, "f").text for row in page.rows for cell in page.cells(row).values()]


def filled_down(formula, top=1):
    return (
        f'<row r="{top}"><c r="A{top}"><f t="shared" ref="A{top}:A{top + 1}" si="0">{formula}</f>'
        f'</c></row><row r="{top + 1}"><c r="A{top + 1}"><f t="shared" si="0"/></c></row>'
    )


@pytest.mark.parametrize("rule", RULES, ids=["format", "validation", "x14"])
@pytest.mark.parametrize(
    ("shift", "before", "right"),
    [
        (FIRST, ("C9:C100", "$E9=$C9"), ("C9:C99", "$E9=$C9")),
        (ALL, ("R9:R100", "LEN(R9)&lt;$A$20"), ("R9:R96", "LEN(R9)&lt;$A$16")),
        (FIRST, ("C9:C100", "C9=C8"), ("C9:C99", "C9=C8")),
        (FIRST, ("C9 E10:E12", "C9=$A$9"), ("E9:E11", "E9=#REF!")),
        (FIRST, ("A1", "F11"), ("A1", "F10")),
        (FIRST, ("C1:C1048576", "$E1=1"), ("C1:C1048576", "$E1=1")),
        (Shift("Games", 9, 1), ("C9:C12", "$E9"), ("C10:C13", "$E10")),
    ],
)
def test_a_rule_means_the_same_for_the_rows_that_stay(rule, shift, before, right):
    moved = after(book_with(after=rule.format(*before)), shift)
    assert settings(moved) == settings(book_with(after=rule.format(*right)))


@pytest.mark.parametrize("rule", RULES, ids=["format", "validation", "x14"])
def test_a_rule_goes_with_its_last_cell_and_leaves_no_empty_list(rule):
    assert settings(after(book_with(after=rule.format("C9", "C9")))) == settings(book_with())


@pytest.mark.parametrize(
    ("formula", "right"),
    [
        (
            "SUM(X1:INDEX(X:X,5))+Games!F10",
            ["SUM(X1:INDEX(X:X,5))+Games!F9", "SUM(X2:INDEX(X:X,5))+Games!F10"],
        ),
        (
            "IFERROR(Games!#REF!,X1)+Games!F8",
            ["IFERROR(Games!#REF!,X1)+Games!F8", "IFERROR(Games!#REF!,X2)+Games!#REF!"],
        ),
    ],
)
def test_a_shared_formula_is_moved_for_each_of_its_cells(formula, right):
    assert formulas(after(book_with(filled_down(formula), sheet="Mine")).sheet("Mine")) == right


@pytest.mark.parametrize("formula", ["F9*2", "$F$1*2"])
def test_a_shared_formula_outlives_its_first_cell(formula):
    assert formulas(after(book_with(filled_down(formula, top=9))).sheet("Games")) == [formula]


@pytest.mark.parametrize(("sheet", "right"), [("games", "A8:F11"), ("Old games", "A8:F12")])
def test_a_pivots_source_follows_if_it_is_on_the_sheet(sheet, right):
    book, source = book_with(), f'<worksheetSource ref="A8:F12" sheet="{sheet}"/>'
    book.package.add(book.part, "pivot", "xl/pivot.xml", source, "application/pivot+xml")
    assert after(book).package.tree("xl/pivot.xml").get("ref") == right


def test_a_sheet_with_nothing_to_move_keeps_its_bytes():
    book = book_with(filled_down("IFERROR(Games!#REF!,0)+X9+Games!F1"), sheet="Mine")
    part = book.part_of("Mine")
    before = book.package.read(part)
    assert after(book).package.read(part) == before


def test_a_part_that_cannot_be_parsed_stops_the_move_with_nothing_changed():
    book = book_with(after=RULES[0].format("C10", "C10"))
    book.package.add(book.part, "chart", "xl/broken.xml", "<f>Games!F10", "application/chart+xml")
    before = book.content()
    with pytest.raises(SyntaxError):
        move(book, FIRST)
    assert book.content() == before


def sparklines(*rows):
    groups = "".join(
        '<x14:sparklineGroup><x14:colorSeries rgb="FF000000"/><x14:sparklines><x14:sparkline>'
        f"<xm:f>Games!A{row}:F{row}</xm:f><xm:sqref>R{row}</xm:sqref></x14:sparkline>"
        "</x14:sparklines></x14:sparklineGroup>"
        for row in rows
    )
    every = (
        f'<extLst><ext uri="x"><x14:sparklineGroups>{groups}</x14:sparklineGroups></ext></extLst>'
    )
    return book_with(after=every if rows else "")


def test_a_group_of_sparklines_goes_with_its_last_one():
    assert settings(after(sparklines(9, 11))) == settings(sparklines(10))
    assert settings(after(sparklines(9))) == settings(sparklines())


def test_page_breaks_move_up_and_one_above_the_deleted_row_goes():
    def breaks(*rows):
        listed = "".join(f'<brk id="{row}" max="16383" man="1"/>' for row in rows)
        counts = f'count="{len(rows)}" manualBreakCount="{len(rows)}"'
        return book_with(after=f"<rowBreaks {counts}>{listed}</rowBreaks>")

    assert settings(after(breaks(5, 8, 30))) == settings(breaks(5, 29))


def test_a_note_keeps_its_size_beside_its_cell_and_goes_with_it():
    def note(row):
        anchor = f"<x:Anchor>3, 15, {row - 2}, 10, 5, 15, {row + 2}, 4</x:Anchor>"
        data = f'<x:ClientData ObjectType="Note">{anchor}<x:Row>{row - 1}</x:Row></x:ClientData>'
        return f"<v:shape><v:textbox><div>One<br>two</div></v:textbox>{data}</v:shape>"

    book = book_with()
    vml = f"<xml {DECLARED}>{note(9)}{note(10)}</xml>"
    book.package.add(book.part_of("Games"), "vmlDrawing", "xl/notes.vml", vml, "x.vmlDrawing")
    [shape] = after(book).attached("Games", "vmlDrawing")
    assert list(shape.itertext()) == ["One", "two", "3, 15, 7, 10, 5, 15, 11, 4", "8"]


def test_a_tables_calculated_column_is_stated_for_its_first_row():
    column = (
        '<tableColumn id="1"><calculatedColumnFormula>F9*2</calculatedColumnFormula></tableColumn>'
    )
    xml = f'<table xmlns="{MAIN}" ref="R8:R12"><tableColumns>{column}</tableColumns></table>'
    book = book_with()
    kind = f"{OFFICE}.spreadsheetml.table+xml"
    book.package.add(book.part_of("Games"), "table", "xl/table.xml", xml, kind)
    assert excel_tables.resize(after(book), "Games", "R8:R11", "R8:R12") == {(12, 18): "=F12*2"}


def test_a_link_follows_unless_it_is_to_another_file():
    links = '<hyperlink ref="A1" location="Games!A12"/>'
    links += '<hyperlink ref="A2" location="Games!A12" r:id="rId1"/>'
    page = after(book_with(after=f"<hyperlinks>{links}</hyperlinks>", sheet="Mine")).sheet("Mine")
    found = [link.get("location") for link in find_all(page.root, ".//hyperlink")]
    assert found == ["Games!A11", "Games!A12"]
