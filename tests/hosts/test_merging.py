"""What differs between two exports goes into the player's file. Here openpyxl exports them."""

import io

import pytest
from openpyxl import load_workbook
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.drawing.spreadsheet_drawing import TwoCellAnchor
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Font
from openpyxl.worksheet.table import Table

from tictactoe.builder import game_sheets
from tictactoe.hosts.libreoffice.merge.export import merge
from tictactoe.storage.file_document import FileDocument
from tictactoe.xlsx.book import Book


def chart(page, last_row=3):
    bars = BarChart()
    bars.add_data(Reference(page, 1, 2, 1, last_row))
    return bars


def exported(edit=None):
    file = load_workbook(io.BytesIO(game_sheets.bare()))
    file.create_sheet("Spare")
    page = file.create_sheet("Mine")
    for row in (("Won", "Lost"), (1, 2), (3, 4)):
        page.append(row)
    page["A2"].font, page["B2"].comment = Font(italic=True), Comment("Close", "Ann")
    page["B3"].hyperlink = "old.txt"
    page.add_table(Table(displayName="Scores", ref="A1:B3"))
    page.add_chart(chart(page), "D1")
    if edit:
        edit(page)
    file.save(written := io.BytesIO())
    return FileDocument(Book(written.getvalue()))


def merged(edit):
    """The file's sheet after the merge, its parts, and what the player is told."""
    file = exported()
    told = merge(file, exported(), exported(edit))
    return load_workbook(io.BytesIO(file.book.content()))["Mine"], file.book.package.names, told


def test_with_no_edit_the_players_parts_stay_byte_for_byte():
    file, before = exported(), exported()
    assert merge(file, before, exported()) == ([], [])
    old, new = before.book.package, Book(file.book.content()).package
    assert [n for n in old.names if n != file.book.part and old.read(n) != new.read(n)] == []


def test_a_new_value_keeps_its_format_and_sizes_and_new_formats_come_along():
    def edit(page):
        page["A2"], page["A3"].font = "007", Font(bold=True)
        page.column_dimensions["B"].width, page.column_dimensions["B"].font = 30, Font(size=20)

    page, _, told = merged(edit)
    assert (page["A2"].value, page["A2"].font.i, page["A3"].font.b) == ("007", True, True)
    assert (page.column_dimensions["B"].width, page.column_dimensions["B"].font.sz) == (30, 20)
    assert told == ([], [])


def test_a_new_rule_brings_its_format_and_a_changed_link_replaces_the_old():
    def edit(page):
        page.conditional_formatting.add("A2:A3", CellIsRule("equal", ["1"], font=Font(strike=True)))
        page["B3"].hyperlink = "new.txt"

    page, _, told = merged(edit)
    assert page.conditional_formatting["A2:A3"][0].dxf.font.strike
    assert (page["B3"].hyperlink.target, told) == ("new.txt", (["some settings of Mine"], []))


@pytest.mark.parametrize(("cells", "replaced"), [("A1:B9", []), ("A1:A3", ["the Table Scores"])])
def test_a_table_is_resized_and_is_replaced_only_if_its_columns_change(cells, replaced):
    page, parts, told = merged(lambda page: setattr(page.tables["Scores"], "ref", cells))
    assert (page.tables["Scores"].ref, told[0]) == (cells, replaced)
    assert sum("tables/" in part for part in parts) == 1


@pytest.mark.parametrize("note", [None, Comment("Not close", "Ann")])
def test_changed_notes_replace_the_old(note):
    page, parts, told = merged(lambda page: setattr(page["B2"], "comment", note))
    assert (page["B2"].comment, told[0]) == (note, ["the notes on Mine"])
    assert sum(part.endswith(".vml") for part in parts) == bool(note)


@pytest.mark.parametrize("is_changed", [False, True])
def test_a_changed_or_deleted_chart_leaves_no_part_behind(is_changed):
    def edit(page):
        page._charts = [chart(page, last_row=2)] * is_changed

    page, parts, told = merged(edit)
    assert [c.series[0].val.numRef.f for c in page._charts] == ["'Mine'!$A$2"] * is_changed
    assert (sum("charts/" in part for part in parts), told[0]) == (is_changed, ["Chart 1 on Mine"])


@pytest.mark.parametrize("has_two_corners", [True, False])
def test_a_chart_that_has_only_moved_is_not_replaced(has_two_corners):
    def placed(row):
        def edit(page):
            page._charts[0].anchor = anchor = TwoCellAnchor()
            anchor._from.row, anchor.to.row = row, row + 9

        return exported(edit)

    file = placed(1) if has_two_corners else exported()
    assert merge(file, placed(1), placed(20)) == ([], [])
    [moved] = load_workbook(io.BytesIO(file.book.content()))["Mine"]._charts
    assert (moved.anchor._from.row, moved.anchor.to.row) == (20, 29)


def test_the_player_is_told_of_a_deleted_sheet_and_of_a_pivot_that_cannot_be_kept():
    file, after = exported(), exported(lambda page: page.parent.remove(page.parent["Spare"]))
    after.book.package.write("xl/pivotTables/pivotTable1.xml", "<pivotTableDefinition/>")
    assert merge(file, exported(), after) == (["a sheet that you deleted"], ["a new pivot table"])
    assert "Spare" not in file.book and "Mine" in file.book
