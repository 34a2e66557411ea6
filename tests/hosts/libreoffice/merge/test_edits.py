"""What differs between two exports goes into the player's file. Here openpyxl exports them."""

import io
from copy import deepcopy
from functools import cache

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.drawing.spreadsheet_drawing import TwoCellAnchor
from openpyxl.formatting.rule import CellIsRule
from openpyxl.packaging.relationship import Relationship
from openpyxl.styles import Font, NamedStyle, PatternFill
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.workbook.external_link.external import ExternalBook, ExternalLink
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.table import Table, TableStyleInfo

from tictactoe.hosts.libreoffice.merge.edits import merge
from tictactoe.hosts.libreoffice.merge.export import Export
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.drawings import name_of
from tictactoe.xlsx.engine.file_document import FileDocument
from tictactoe.xlsx.markup import MAIN, change, element, find_all, fragment, serialised, tag_of
from tictactoe.xlsx.package import OFFICE

SHEETS = ("Standings", "Spare", "Mine")
SAME = {name: name for name in SHEETS}
YELLOW = PatternFill("solid", "FFFFFF00")
RULE = CellIsRule("equal", ["1"], font=Font(strike=True))
ONE_KIND = ("sst", "si", "sheetData", "row")
"""These hold nothing but strings, rows and cells."""
SAYS_NOTHING = (
    "workbookView activeTab, workbookView firstSheet, pane activePane, pane topLeftCell, "
    "selection activeCell, selection pane, selection sqref, "
    "axId val, crossAx val, cNvPr id, table id, drawing id, sheet sheetId, cfRule priority, "
    "dimension ref, c r, dataValidations count, mergeCells count, tableColumns count, "
    "tableParts count"
)
"""The view, ids, and what follows from the rest."""


def chart(page, last_row=3):
    bars = BarChart()
    bars.add_data(Reference(page, 1, 2, 1, last_row))
    return bars


@cache
def exported(edit=None):
    file = Workbook()
    file.remove(file.active)
    for name in SHEETS:
        page = file.create_sheet(name)
    file["Spare"].page_setup.orientation = "landscape"
    file.defined_names["Best"] = DefinedName("Best", attr_text="Mine!$A$2")
    for row in (("Won", "Lost"), (1, 2), (3, "12"), ("=A2+A3",)):
        page.append(row)
    page["A2"].font, page["B2"].comment = Font(italic=True), Comment("Close", "Ann")
    page["B3"].hyperlink, page.freeze_panes = "old.txt", "A2"
    page.row_dimensions[2].height, page.column_dimensions["A"].width = 20, 12
    page.conditional_formatting.add("B2:B3", deepcopy(RULE))
    page.add_data_validation(DataValidation("whole", formula1="9", sqref="A2:A3"))
    page.merge_cells("A6:B6")
    page.add_table(Table(displayName="Scores", ref="A1:B3"))
    page.add_chart(chart(page), "D1")
    if edit:
        edit(page)
    file.save(written := io.BytesIO())
    return with_shared_strings(Book(written.getvalue()))


def with_shared_strings(book):
    """As LibreOffice writes texts. The numbers shift whenever a text is added before others."""
    texts = []
    for page in map(book.sheet, book.sheet_names()):
        for row in map(page.row, page.rows):
            for cell in find_all(row, "c[is]"):
                texts.append(f"<si>{''.join(map(serialised, cell[0]))}</si>")
                change(cell, t="s")[:] = [fragment(f"<v>{len(texts) - 1}</v>")]
            page.put_row(row)
    assert texts
    book.package.remove_kinds(book.part, "sharedStrings")
    xml = f'<sst xmlns="{MAIN}">{"".join(texts)}</sst>'
    kind = f"{OFFICE}.spreadsheetml.sharedStrings+xml"
    book.package.add(book.part, "sharedStrings", "xl/sharedStrings.xml", xml, kind)
    book.package.write("docProps/core.xml", "<coreProperties><title>Mine</title></coreProperties>")
    return book.content()


def merged_bytes(after, origins=SAME, file=None, before=None):
    document = FileDocument(Book(file or exported()))
    done = merge(document, Export(before or exported()), Export(after), origins)
    return document.book.content(), (done.replaced, done.not_kept)


def merged(edit, origins=SAME, own=None):
    """The last sheet after the merge, and what the player is told. `own` is for the file alone."""
    content, told = merged_bytes(exported(edit), origins, exported(own))
    return load_workbook(io.BytesIO(content), rich_text=True).worksheets[-1], told


def parts(content):
    package = Book(content).package
    return {name: package.read(name) for name in package.names}


def test_with_no_edit_every_part_stays_byte_for_byte():
    content, told = merged_bytes(exported())
    assert (parts(content), told) == (parts(exported()), ([], []))


def mutations():
    """Exports that each differ from the first in one attribute or text, or by a new element."""
    package, seen = Book(exported()).package, set()
    for name in package.names:
        if name.endswith((".rels", "].xml", "styles.xml", "theme1.xml")) or "/sheet1" in name:
            continue
        for place, item in enumerate(package.tree(name).iter()):
            can_grow = ["child"] if len(item) and tag_of(item) not in ONE_KIND else []
            for target in (*item.attrib, *["text"] * bool(item.text), *can_grow):
                key = f"{tag_of(item)} {target.rpartition('}')[2]}"
                if key not in seen and not seen.add(key):
                    yield key, mutated(name, place, target)


def mutated(name, place, target):
    package = Book(exported()).package
    item = list(package.tree(name).iter())[place]
    if target == "child":
        item.append(fragment("<unheardOf/>"))
    elif target == "text":
        item.text += "1"
    else:
        item.set(target, "1" if item.get(target) == "0" else f"{item.get(target)}1")
    return package.zipped()


def test_any_difference_at_all_is_taken_or_named_unless_it_says_nothing():
    unnoticed, plain = set(), parts(exported())
    for key, after in mutations():
        try:
            content, told = merged_bytes(after)
        except (KeyError, IndexError, ValueError):  # The mirror then names the whole workbook.
            continue
        if parts(content) == plain and not told[1]:
            unnoticed.add(key)
    assert unnoticed == set(SAYS_NOTHING.split(", "))


def test_a_new_value_keeps_its_format_and_a_new_format_keeps_its_value():
    def edit(page):
        page["A2"], page["A3"].font, page["A1"] = "007", Font(bold=True), "Wins"

    def own(page):
        page["A2"].number_format, page["A3"] = "0.0 €", "=1+2"

    page, told = merged(edit, own=own)
    assert (page["A2"].value, page["A2"].number_format, page["A1"].value) == (
        "007",
        "0.0 €",
        "Wins",
    )
    assert (page["A3"].value, page["A3"].font.b, told[1]) == ("=1+2", True, [])


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("B3", 12),
        ("A2", "1"),
        ("A2", True),
        ("A2", None),
        ("A4", "=A2*A3"),
        ("B3", CellRichText("1", TextBlock(InlineFont(b=True), "2"))),
    ],
)
def test_a_cell_that_reads_much_the_same_is_still_another(cell, value):
    page, told = merged(lambda page: setattr(page[cell], "value", value))
    assert (page[cell].value, type(page[cell].value), told) == (value, type(value), ([], []))


def test_rows_and_columns_get_their_sizes_looks_and_groups():
    def edit(page):
        page.row_dimensions[2].height, page.row_dimensions[8].fill = 31, YELLOW
        page.column_dimensions["A"].width, page.column_dimensions["G"].font = 30, Font(size=20)
        page.row_dimensions.group(3, 4, hidden=True)

    page, told = merged(edit)
    rows, columns = page.row_dimensions, page.column_dimensions
    assert (rows[2].height, rows[8].fill, rows[4].outlineLevel, rows[4].hidden) == (
        31,
        YELLOW,
        1,
        1,
    )
    assert (columns["A"].width, columns["G"].font.sz, told) == (30, 20, ([], []))


@pytest.mark.parametrize(("others", "kept"), [(5, "FF808484"), (60, "FF808080")])
def test_a_nudged_colour_is_an_edit_unless_libreoffices_palette_is_full(others, kept):
    def painted(colour):
        def edit(page):
            page["A1"].fill = PatternFill("solid", colour)
            for n in range(others):
                page.cell(10 + n, 1).fill = PatternFill("solid", f"FF0000{n:02X}")

        return exported(edit)

    old = painted("FF808080")
    content, _ = merged_bytes(painted("FF808484"), file=old, before=old)
    assert load_workbook(io.BytesIO(content))["Mine"]["A1"].fill.fgColor.rgb == kept


def test_a_setting_changes_alone_and_what_libreoffice_does_not_know_stays():
    def edit(page):
        page.page_margins.left, page.freeze_panes = 0.2, "C4"
        page.sheet_view.showGridLines, page.sheet_properties.tabColor = False, "FF00FF00"

    def own(page):
        page.page_margins.top, page.sheet_properties.codeName = 2, "Mine"

    page, told = merged(edit, own=own)
    assert (page.page_margins.left, page.page_margins.top, page.freeze_panes) == (0.2, 2, "C4")
    assert (page.sheet_properties.tabColor.rgb, page.sheet_properties.codeName) == (
        "FF00FF00",
        "Mine",
    )
    assert (page.sheet_view.showGridLines, told) == (False, ([], []))


def test_a_new_rule_leaves_the_others_and_a_changed_link_replaces_the_old():
    def edit(page):
        page.conditional_formatting.add("A2:A3", deepcopy(RULE))
        page["B3"].hyperlink = "new.txt"

    def own(page):
        page.conditional_formatting["B2:B3"][0].stopIfTrue = True

    page, told = merged(edit, own=own)
    [new], [old] = page.conditional_formatting["A2:A3"], page.conditional_formatting["B2:B3"]
    assert new.dxf.font.strike and old.stopIfTrue and new.priority != old.priority
    assert (page["B3"].hyperlink.target, told) == ("new.txt", ([], []))


def test_a_validation_that_the_export_cuts_short_is_no_edit_as_the_values_grow():
    def cut(cells, last_row):
        def edit(page):
            page.data_validations.dataValidation[0].sqref = cells
            page.cell(last_row, 3, 1)

        return exported(edit)

    file = cut("A2:A1048576", 10)
    content, _ = merged_bytes(cut("A2:A1011", 11), file=file, before=cut("A2:A1010", 10))
    [rule] = load_workbook(io.BytesIO(content))["Mine"].data_validations.dataValidation
    assert str(rule.sqref) == "A2:A1048576"


def test_a_list_that_the_file_divides_otherwise_is_replaced_whole():
    def edit(page):
        page.data_validations.dataValidation[0].formula1 = "5"

    def own(page):
        page.data_validations.dataValidation[0].sqref = "A2"
        page.add_data_validation(DataValidation("whole", formula1="9", sqref="A3"))

    rules = merged(edit, own=own)[0].data_validations.dataValidation
    assert [(str(rule.sqref), rule.formula1) for rule in rules] == [("A2:A3", "5")]


@pytest.mark.parametrize(("cells", "replaced"), [("A1:B9", []), ("A1:A3", ["the Table Scores"])])
def test_a_table_keeps_its_style_and_its_columns_are_replaced_only_if_they_change(cells, replaced):
    def own(page):
        page.tables["Scores"].tableStyleInfo = TableStyleInfo("TableStyleMedium7")

    page, told = merged(lambda page: setattr(page.tables["Scores"], "ref", cells), own=own)
    table = page.tables["Scores"]
    assert (table.ref, table.tableStyleInfo.name, told) == (
        cells,
        "TableStyleMedium7",
        (replaced, []),
    )


@pytest.mark.parametrize("note", [None, Comment("Not close", "Ann")])
def test_changed_notes_replace_the_old(note):
    content, told = merged_bytes(exported(lambda page: setattr(page["B2"], "comment", note)))
    page = load_workbook(io.BytesIO(content))["Mine"]
    assert (page["B2"].comment, told) == (note, (["the notes of Mine"], []))
    assert sum(part.endswith(".vml") for part in parts(content)) == bool(note)


@pytest.mark.parametrize("is_changed", [False, True])
def test_a_changed_or_deleted_chart_leaves_no_part_behind(is_changed):
    def edit(page):
        page._charts = [chart(page, last_row=2)] * is_changed

    content, told = merged_bytes(exported(edit))
    charts = load_workbook(io.BytesIO(content))["Mine"]._charts
    assert [c.series[0].val.numRef.f for c in charts] == ["'Mine'!$A$2"] * is_changed
    assert sum("charts/" in part for part in parts(content)) == is_changed
    assert told == (["Chart 1 on Mine"], [])


@pytest.mark.parametrize("has_two_corners", [True, False])
def test_a_chart_that_has_only_moved_is_not_replaced(has_two_corners):
    def placed(row):
        def edit(page):
            page._charts[0].anchor = anchor = TwoCellAnchor()
            anchor._from.row, anchor.to.row = row, row + 9

        return exported(edit)

    file = placed(1) if has_two_corners else exported()
    content, told = merged_bytes(placed(20), file=file, before=placed(1))
    [moved] = load_workbook(io.BytesIO(content))["Mine"]._charts
    assert (moved.anchor._from.row, moved.anchor.to.row, told) == (20, 29, ([], []))


def test_a_drawing_that_is_sent_to_the_back_stays_there():
    def two_charts(page):
        page.add_chart(chart(page), "D20")

    old = exported(two_charts)
    after = Book(old)
    after.attached("Mine", "drawing").append(after.attached("Mine", "drawing")[0])
    content, told = merged_bytes(after.content(), file=old, before=old)
    names = [name_of(anchor) for anchor in Book(content).attached("Mine", "drawing")]
    assert (names, told) == (["Chart 2", "Chart 1"], ([], []))


def test_a_note_that_has_only_moved_is_not_replaced():
    def placed(anchor):
        book = Book(exported())
        [note] = find_all(book.attached("Mine", "vmlDrawing"), ".//x:ClientData")
        note.append(fragment(f"<x:Anchor>{anchor}</x:Anchor>"))
        return book.content()

    old, new = placed("1, 0, 1, 0, 3, 0, 3, 0"), placed("5, 0, 5, 0, 7, 0, 7, 0")
    content, told = merged_bytes(new, file=old, before=old)
    [anchor] = find_all(Book(content).attached("Mine", "vmlDrawing"), ".//x:Anchor")
    assert (anchor.text, told) == ("5, 0, 5, 0, 7, 0, 7, 0", ([], []))


def test_both_halves_of_a_data_bar_come_from_one_export():
    def with_bar(letter, colour):
        book, tie = Book(exported()), f"{{{letter * 36}}}"
        rule = element("cfRule", f"<extLst><ext><x14:id>{tie}</x14:id></ext></extLst>")
        other = f'<x14:cfRule id="{tie}"><x14:axisColor rgb="{colour}"/></x14:cfRule>'
        book.sheet("Mine").put(
            "conditionalFormatting", element("conditionalFormatting", rule, sqref="A2")
        )
        book.sheet("Mine").put_list("extLst", [element("ext", other, uri="bars")])
        return book.content()

    file, before = with_bar("A", "FF000000"), with_bar("B", "FF000000")
    assert parts(merged_bytes(with_bar("C", "FF000000"), SAME, file, before)[0]) == parts(file)
    content, _ = merged_bytes(with_bar("C", "FFFF0000"), SAME, file, before)
    assert serialised(Book(content).sheet("Mine").root).count("C" * 36) == 2


def test_a_formula_keeps_its_other_workbook_however_the_exports_number_them():
    def linked(*files):
        def edit(page):
            for number, file in enumerate(files, 1):
                link = ExternalLink(ExternalBook(id="rId1"))
                link.file_link = Relationship(
                    type="externalLinkPath", Target=file, TargetMode="External"
                )
                page.parent._external_links.append(link)
                page.cell(10 + number, 1, f"=[{number}]Sheet!A1")

        return exported(edit)

    content, told = merged_bytes(linked("b.xlsx"), file=linked("a.xlsx"), before=linked("a.xlsx"))
    file = load_workbook(io.BytesIO(content))
    assert [link.file_link.Target for link in file._external_links] == ["a.xlsx", "b.xlsx"]
    assert (file["Mine"]["A11"].value, told) == ("=[2]Sheet!A1", ([], []))


def test_a_new_style_keeps_its_name():
    def edit(page):
        page["A3"].style = NamedStyle("Fine", fill=YELLOW)

    page, told = merged(edit)
    assert (page["A3"].style, page["A3"].fill, told) == ("Fine", YELLOW, ([], []))


def test_a_cell_that_is_left_out_of_its_columns_new_fill_stays_plain():
    def edit(page):
        page.column_dimensions["G"].fill, page["G9"].font = YELLOW, Font(size=30)

    after = Book(exported(edit))
    after.sheet("Mine").set_cells(9, {7: '<c s="0"/>'})
    page = Book(merged_bytes(after.content())[0]).sheet("Mine")
    assert page.style_at(9, 7, page.cells(9).get(7)) == 0 != page.style_at(10, 7)


def test_names_are_added_changed_and_removed():
    def edit(page):
        page.parent.defined_names["Best"].attr_text = "Mine!$A$3"
        page.defined_names["Here"] = DefinedName("Here", attr_text="Mine!$B$2")

    content, told = merged_bytes(exported(edit))
    assert Book(content).names() == {("", "Best"): "Mine!$A$3", ("mine", "Here"): "Mine!$B$2"}
    assert Book(merged_bytes(exported(), before=content, file=content)[0]).names() == {
        ("", "Best"): "Mine!$A$2"
    }
    assert told == ([], [])


@pytest.mark.parametrize("is_renamed", [True, False])
def test_a_renamed_sheet_is_the_files_own_and_a_new_one_in_its_place_is_not(is_renamed):
    def edit(page):
        page.parent["Spare"].title = "Other"

    def own(page):
        page.parent["Spare"].page_setup.copies = 3

    origins = {"Standings": "Standings", "Mine": "Mine"} | (
        {"Other": "Spare"} if is_renamed else {}
    )
    page, told = merged(edit, origins, own)
    assert page.parent.sheetnames == ["Standings", "Other", "Mine"]
    setup = page.parent["Other"].page_setup
    assert (setup.orientation, setup.copies) == ("landscape", 3 if is_renamed else None)
    assert told == ([] if is_renamed else ["the sheet Spare"], [])


def test_on_a_sheet_of_the_games_a_drawing_is_kept_and_all_else_is_named():
    def edit(page):
        ours = page.parent["Standings"]
        ours["Z30"], ours.page_margins.left, ours.print_area = "mine", 0.1, "A1:B2"
        ours.add_chart(chart(page), "D1")

    page, told = merged(edit)
    ours = page.parent["Standings"]
    assert (ours["Z30"].value, len(ours._charts)) == (None, 1)
    named = ["the cells of Standings", "the page margins of Standings", "the name Print_Area"]
    assert told == ([], named)


def test_a_part_that_cannot_be_taken_is_named_and_the_rest_is_taken():
    after = Book(exported(lambda page: setattr(page["A2"], "value", 5)))
    after.package.add(after.part_of("Mine"), "pivotTable", "xl/pivot{}.xml", "<a/>", "text/xml")
    content, told = merged_bytes(after.content())
    assert told == ([], ["the pivot table of Mine"])
    assert load_workbook(io.BytesIO(content))["Mine"]["A2"].value == 5
