"""A save changes what is ours, and keeps the rest of the player's file byte for byte."""

import shutil
from pathlib import Path
from random import Random
from unittest import mock

import pytest
from openpyxl import load_workbook
from pyopenvba import ExcelFile

from harness import proofs
from harness.players_things import (
    FIRST,
    LAST,
    OWN,
    add_chart,
    add_everything,
    add_sheet,
    add_table,
    enter,
    patched,
    text_of,
)
from harness.workbooks import FIRST_WINS, SECOND_WINS, play_game, records
from tests.commands import tictactoe
from tests.sampling import sampled
from tictactoe.hosts.headless import Workbook
from tictactoe.storage.workbook_file import WorkbookFile
from tictactoe.workbook.layout import FORMAT
from tictactoe.xlsx.markup import change


def kept(path, theirs):
    return theirs.items() <= proofs.parts(path).items()


def test_setting_one_cell_changes_one_part(played):
    before, file = proofs.parts(played), WorkbookFile(played)
    file.set("INTERPRETER_WIN", "python.exe")
    file.save()
    different = [name for name, xml in proofs.parts(played).items() if xml != before[name]]
    assert different == [file.document.book.part_of("xlwings.conf")]


def test_games_and_deletions_leave_the_players_parts_and_stored_results(played):
    theirs = add_everything(played)
    play_game(book := Workbook(played))
    book.press("Delete", answer="yes")
    assert len(book.messages) == 2 and kept(played, theirs) and proofs.faults(played) == []
    assert load_workbook(played).calculation.fullCalcOnLoad
    assert load_workbook(played, data_only=True)["Mine"]["A1"].value == 20


@pytest.mark.parametrize("version", sampled(range(1, FORMAT)))
def test_an_upgrade_keeps_their_parts_their_macros_and_what_they_put_on_games(tmp_path, version):
    path = Path(shutil.copy(Path(__file__).with_name(f"format{version}.xlsm"), tmp_path))
    with ExcelFile(path) as file:
        file.vba_project().add_module("Mine", "Sub Hello()\r\nEnd Sub\r\n")
        file.save()
    theirs = add_everything(path)
    with patched(path) as document:
        enter(document, "Games", R8="Notes", R9="close")
        add_chart(document, "Games")
    Workbook(path).save()
    modules, games = proofs.modules(path), load_workbook(path)["Games"]
    assert kept(path, theirs) and proofs.faults(path) == [] and Workbook(path).messages == []
    assert "Hello" in modules["Mine"] and "ButtonMacros" in modules and "Presses" not in modules
    assert (games["R9"].value, len(games._charts)) == ("close", 1)


@pytest.mark.parametrize("seed", sampled(range(6)))
def test_after_random_edits_and_games_the_file_is_sound_and_their_parts_are_whole(played, seed):
    rng, theirs = Random(seed), add_everything(played)
    edits = [
        add_table,
        lambda d: add_chart(d, "Games"),
        lambda d: add_sheet(d, "Sums", f'<row r="1"><c r="A1"><f>Games!F{LAST}</f></c></row>'),
        lambda d: enter(d, "Games", **{f"{OWN}{row}": f"=F{row}*2" for row in range(FIRST, 20)}),
        lambda d: d.book.sheet("Games").set_row(rng.randint(FIRST, LAST), hidden=1),
        lambda d: d.book.sheet("Games").set_columns(2, 3, hidden=1),
        lambda d: d.book.define({("", "Lengths"): f"Games!$F${FIRST}:$F${LAST}"}),
    ]
    games = 3
    for edit in rng.sample(edits, 3):
        with patched(played) as document:
            edit(document)
        with Workbook(played) as book:
            play_game(book, rng.choice([FIRST_WINS, SECOND_WINS]))
            if is_deleted := rng.random() < 0.5:
                book.press("Delete", answer="yes")
        games += not is_deleted
        assert len(records(Workbook(played))) == games and kept(played, theirs)
    assert proofs.faults(played) == []


@pytest.mark.parametrize("has_totals", sampled([True, False]))
def test_a_table_grows_keeps_its_style_and_keeps_one_row_when_cleared(played, has_totals):
    def table():
        return load_workbook(played)["Games"].tables["Results"]

    with patched(played) as document:
        add_table(document, has_totals)
    play_game(book := Workbook(played))
    assert table().ref.endswith(str(LAST + 1 + has_totals)) and table().autoFilter.ref.endswith(
        str(LAST + 1)
    )
    assert table().tableStyleInfo.name == "TableStyleMedium7"
    book.press("Clear", answer="yes")
    assert table().ref.endswith(str(FIRST + has_totals)) and records(book) == []
    assert len(records(Workbook(played.with_stem("played (backup 1)")))) == 4
    play_game(book)
    assert list(book.games().rows) == [FIRST] and proofs.faults(played) == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"F12": "=SUM(F9:F11)"}, {"F13": "=SUM(F9:F12)"}),
        ({"E14": '=COUNTIF($E$8:$E$11,"E9:E11")'}, {"E14": '=COUNTIF($E$8:$E$12,"E9:E11")'}),
        ({"R12": "=MAX(R9:R11)+A12"}, {"R13": "=MAX(R9:R12)+A13", "R12": None}),
        ({"F13": "=SUM(F10:F11)"}, {"F13": "=SUM(F10:F11)"}),
        ({"F13": "=SUM(State!$F$9:$F$11)"}, {"F13": "=SUM(State!$F$9:$F$11)"}),
        ({"F12": "=SUM(F9:F11*2)"}, {"F13": "=SUM(F9:F11*2)"}),
        ({"R12": "=F12*2", "R13": "=F13*2"}, {"R12": "=F12*2", "R13": "=F13*2"}),
    ],
)
def test_a_total_takes_the_new_game_in_and_a_formula_filled_down_gets_it_beside(
    played, before, after
):
    with patched(played) as document:
        enter(document, "Games", **before)
    play_game(Workbook(played))
    games = load_workbook(played)["Games"]
    assert {cell: games[cell].value for cell in after} == after and games["A12"].value == 4


def merge(path, cells):
    with patched(path) as document:
        document.book.sheet("Games").put_list("mergeCells", [f'<mergeCell ref="{cells}"/>'])


def test_merged_cells_under_the_last_game_move_down_for_the_next(played):
    merge(played, f"A{LAST + 1}:E{LAST + 1}")
    play_game(Workbook(played))
    games = load_workbook(played)["Games"]
    assert str(games.merged_cells) == f"A{LAST + 2}:E{LAST + 2}"
    assert games[f"E{LAST + 1}"].value == "Ann"


def test_a_game_waits_while_the_last_one_is_merged_with_the_row_below(played):
    merge(played, cells := f"C{LAST}:C{LAST + 1}")
    with Workbook(played) as book:
        play_game(book)
    assert "Unmerge them" in book.messages[-1] and "game is kept" in book.messages[-1]
    assert (str(load_workbook(played)["Games"].merged_cells), len(records(book))) == (cells, 3)


def test_every_kind_of_reference_follows_a_deleted_game(played):
    rows = (
        '<row r="1"><c r="A1"><f t="array" ref="A1">SUM(games!F10:F11*2)</f></c>'
        '<c r="B1"><f t="shared" ref="B1:B2" si="0">\'Games\'!F9</f></c></row>'
        '<row r="2"><c r="B2"><f t="shared" si="0"/></c><c r="C2"><f>[1]Games!F11+F11</f></c></row>'
    )
    with patched(played) as document:
        add_sheet(document, rows=rows)
        add_chart(document, "Games")
        document.book.define({("", "Third"): "Games!$E$11"})
        page = document.book.sheet("Games")
        page.put(
            "mergeCells",
            '<mergeCells count="2"><mergeCell ref="R9:S9"/><mergeCell ref="R11:S11"/></mergeCells>',
        )
        page.put("autoFilter", '<autoFilter ref="A8:J11"/>')
        rule = '<cfRule type="expression" priority="99"><formula>$F10&gt;5</formula></cfRule>'
        page.put(
            "conditionalFormatting",
            f'<conditionalFormatting sqref="F10:F11">{rule}</conditionalFormatting>',
        )
        page.set_row(11, ht=40, customHeight=1)
    with Workbook(played) as book:
        book.press("First")
        book.press("Delete", answer="yes")
    file = load_workbook(played)
    mine, games = file["Mine"], file["Games"]
    assert mine["A1"].value.text == "=SUM(games!F9:F10*2)"
    assert [mine[c].value for c in ("B1", "B2", "C2")] == [
        "='Games'!#REF!",
        "='Games'!F9",
        "=[1]Games!F11+F11",
    ]
    assert "$F$9:$F$10" in text_of(played, "charts/chart") and "row>18<" in text_of(
        played, "drawings/d"
    )
    assert file.defined_names["Third"].attr_text == "Games!$E$10"
    assert (str(games.merged_cells), games.auto_filter.ref) == ("R10:S10", "A8:J10")
    [rule] = games.conditional_formatting
    assert (str(rule.sqref), rule.rules[0].formula, games.row_dimensions[10].height) == (
        "F9:F10",
        ["$F9>5"],
        40,
    )


@pytest.mark.parametrize("edit", [{"state": "hidden"}, {"name": str.upper}])
def test_a_hidden_tab_or_one_retyped_in_capitals_changes_nothing(played, edit):
    with patched(played) as document:
        book = document.book
        if "state" in edit:
            change(book.tabs["welcome"], **edit)
        else:
            book.set_tabs([change(tab, name=key.upper()) for key, tab in book.tabs.items()])
    play_game(book := Workbook(played))
    book.press("Tree")
    assert book.messages == ["Ann wins in 5 moves."] and len(records(Workbook(played))) == 4


def test_under_the_1904_date_system_a_game_has_todays_date(played):
    today = records(Workbook(played))[0].date.year
    with patched(played) as document:
        document.book.outline.change("workbookPr", date1904=1)
    play_game(Workbook(played))
    assert load_workbook(played)["Games"]["B12"].value.year - today in (0, 1)


def test_a_stray_cell_in_the_last_row_is_jumped_to_and_a_game_far_down_is_found(played):
    with patched(played) as document:
        enter(document, "Games", C5000="Eve", D5000="Ann", E5000="Ann", A1048576="x")
    book = Workbook(played)
    with mock.patch.object(book._document, "read", wraps=book._document.read) as read:
        book.press("OK")
    assert book.read("Won") == 2
    assert (
        sum(last[0] + 1 - first[0] for _, first, last in (c.args for c in read.call_args_list))
        < 2000
    )


def test_whatever_a_save_raises_the_games_are_rescued_and_the_doctor_finds_it(played):
    book = Workbook(played)
    with mock.patch.object(WorkbookFile, "content", side_effect=KeyError("odd")):
        play_game(book)
        assert "would fail" in tictactoe("doctor", played).out
    assert "played (rescued 1).xlsm" in book.messages[-1]
    assert len(records(Workbook(played.with_stem("played (rescued 1)")))) == 4


def test_if_the_folder_takes_no_rescue_file_it_goes_to_the_players_own_data(played):
    book = Workbook(played)
    with mock.patch("tictactoe.xlsx.safe_write._is_read_only", lambda p: p == played.parent):
        play_game(book)
    [rescued] = played.parent.with_name(f"{played.parent.name} data").iterdir()
    assert str(rescued) in book.messages[-1] and len(records(Workbook(rescued))) == 4


def test_build_never_overwrites_a_sheet_of_the_players(path):
    add_everything(path)
    before = path.read_bytes()
    assert "sheets of your own" in tictactoe("build", path).error and path.read_bytes() == before
