"""An older Games sheet gets what is new, wherever the player has left things as we made them."""

import shutil
from pathlib import Path

import pytest
from openpyxl import load_workbook
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font, PatternFill

from harness import proofs
from harness.players_things import add_chart, add_table, enter, patched
from harness.workbooks import edited, play_game, records
from tests.sampling import sampled
from tictactoe.hosts.headless import Workbook
from tictactoe.match.records import HEADERS
from tictactoe.storage.loading import load
from tictactoe.workbook.layout import FORMAT
from tictactoe.xlsx.drawings import name_of
from tictactoe.xlsx.markup import find


@pytest.fixture
def older(tmp_path):
    return Path(shutil.copy(Path(__file__).with_name("format2.xlsm"), tmp_path))


def upgraded(path):
    Workbook(path).save()
    file = load_workbook(path)
    box = file.defined_names.get("GamesCommand")
    return file["Games"], box and box.attr_text


def shown(page, cells):
    """Each cell's content, fill and font size."""
    return {c.coordinate: (c.value, c.fill.fgColor.rgb, c.font.sz) for r in page[cells] for c in r}


def rules(page):
    found = [(str(r.sqref), *rule.formula) for r in page.conditional_formatting for rule in r.rules]
    assert len(found) == len(set(found))
    return set(found)


def shapes(path):
    book = load(path).book
    drawings = {name: book.attached(name, "drawing") for name in book.sheet_names()}
    return {name: [*map(name_of, root)] for name, root in drawings.items() if root is not None}


@pytest.mark.parametrize("version", sampled(range(1, FORMAT)))
def test_one_that_was_left_alone_becomes_like_a_new_one(tmp_path, played, version):
    path = Path(shutil.copy(Path(__file__).with_name(f"format{version}.xlsm"), tmp_path))
    (page, box), (new, new_box) = upgraded(path), upgraded(played)
    assert shown(page, "A1:P2") == shown(new, "A1:P2") and box == new_box
    assert shown(page, "A4:P8") == shown(new, "A4:P8")  # Row 3 had smaller text in format 1.
    assert [cell.font.sz for cell in page[9][:6]] == [cell.font.sz for cell in new[9][:6]]
    assert [page.row_dimensions[n].height for n in range(1, 8)] == [
        new.row_dimensions[n].height for n in range(1, 8)
    ]
    assert page.sheet_view.showRowColHeaders is new.sheet_view.showRowColHeaders is False
    for letter in "ABCDEFGHIJKLMNOPQ":
        width = pytest.approx(new.column_dimensions[letter].width, abs=0.01)
        assert page.column_dimensions[letter].width == width
    assert all("RecordRow" in formula for _, formula in rules(page) ^ rules(new))
    assert any("L1048576" in cells for cells, formula in rules(page) if "RecordRow" in formula)
    assert (page.auto_filter.ref, shapes(path)) == (new.auto_filter.ref, shapes(played))
    assert page.data_validations.dataValidation == new.data_validations.dataValidation
    assert proofs.faults(path) == []


def test_what_the_player_has_written_and_formatted_stays(older):
    with edited(older) as file:
        page = file["Games"]
        page["D2"], page["B6"], page["L8"], page["L9"], page["P9"] = "Ours", "=F9", "Mine", 1, 2
        page["C9"].font, page["D9"].font = Font(size=22), Font(size=11, bold=True)
        page["E8"].fill = PatternFill("solid", fgColor="FF00FF00")
        page.column_dimensions["J"].width = 10
        page.conditional_formatting.add("L2:P6", FormulaRule(["L2=1"], font=Font(italic=True)))
    page, box = upgraded(older)
    kept = [page[cell].value for cell in ("D2", "B6", "L8", "L9", "P9", "M8", "Q3", "L2")]
    assert kept == ["Ours", "=F9", "Mine", 1, 2, "Note", '=Small0&""', None]
    assert (page["C9"].font.sz, page["D9"].font.sz, page["D9"].font.b) == (22, 11, True)
    assert (page.column_dimensions["J"].width, box) == (10, "Games!$B$5")
    assert page["C2"].fill.fgColor.rgb == page["C3"].fill.fgColor.rgb and (
        "L2:P6",
        "L2=1",
    ) in rules(page)
    assert {cells for cells, rule in rules(page) if rule == "ColourPick=2"} == {
        "A8:D8 F8:K8 M8:N8 Q2:U2"
    }


def test_in_format_3_a_moved_box_a_removed_column_and_the_players_additions_stay(tmp_path):
    path = Path(shutil.copy(Path(__file__).with_name("format3.xlsm"), tmp_path))
    with patched(path) as document:
        add_chart(document, "Games")
    with edited(path) as file:
        page = file["Games"]
        page["D2"], page["L8"], page["C9"].font = "Ours", None, Font(size=11)
        file.defined_names["GamesCommand"].attr_text = "Games!$D$4"
        page.data_validations.dataValidation[0].sqref = "D4"
        page.conditional_formatting.add("C9:C20", FormulaRule(["ColourPick=2"], font=Font(b=True)))
    page, box = upgraded(path)
    assert (page["D2"].value, page["L8"].value, page["C9"].font.sz) == ("Ours", "Marks", 11)
    boxes = [str(rule.sqref) for rule in page.data_validations.dataValidation]
    assert (box, boxes, len(page._charts)) == ("Games!$D$4", ["D4"], 1)
    themed = {cells for cells, rule in rules(page) if rule == "ColourPick=2"}
    assert themed == {"C9:C20", "A1:K2 A8:L8 M2:Q2"}


def test_under_rows_of_the_players_the_box_and_the_buttons_stay_with_the_head(older):
    with patched(older) as document:
        document.shift_rows("Games", 1, 3)
        enter(document, "Games", A1="Our league")
    page, box = upgraded(older)
    [review] = [
        a for a in load(older).book.attached("Games", "drawing") if name_of(a) == "btnReview"
    ]
    assert (page["A1"].value, box, find(review, "xdr:from/xdr:row").text) == (
        "Our league",
        "Games!$B$9",
        "8",
    )


def test_a_table_takes_the_new_column_in(older):
    with patched(older) as document:
        add_table(document, headers=HEADERS[:-1])
    page, _ = upgraded(older)
    assert page.tables["Results"].column_names == list(HEADERS) and proofs.faults(older) == []


def test_with_no_head_there_is_no_box_and_that_is_no_damage(older):
    with patched(older) as document:
        document.shift_rows("Games", 1, -7)
    assert upgraded(older)[1] is None
    play_game(book := Workbook(older))
    assert len(book.messages) == 1 and len(records(book)) == 4


@pytest.mark.parametrize(("at", "by", "box"), [(1, 2, "Games!$B$8"), (6, -1, "Games!$B$6")])
def test_the_box_moves_with_its_row_and_comes_back_when_it_is_deleted(played, at, by, box):
    with patched(played) as document:
        document.shift_rows("Games", at, by)
    assert Workbook(played).messages == [] and upgraded(played)[1] == box
