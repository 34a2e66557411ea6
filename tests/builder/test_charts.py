"""The charts on Standings, as they are in the saved file."""

import re
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook
from xlsxwriter import Workbook as Reference

from harness import proofs
from harness.players_things import add_chart, patched, text_of
from harness.workbooks import play_game, two_players, watching
from tictactoe.hosts.headless import Workbook
from tictactoe.workbook.layout import charts
from tictactoe.workbook.layout.sheets import ROWS
from tictactoe.xlsx.markup import parse, tag_of


def plotted(path):
    """Return the data that each series has with it, after checking it against its cells."""
    file, found = load_workbook(path), []
    for series in (series for chart in file["Standings"]._charts for series in chart.series):
        labels, numbers = series.cat.strRef, series.val.numRef
        kept = [p.v for p in labels.strCache.pt], [float(p.v) for p in numbers.numCache.pt]
        for source, values in zip((labels, numbers), kept, strict=True):
            sheet, cells = source.f.replace("'", "").split("!")
            assert [c.value for [c] in file[sheet][cells] if c.value is not None] == values
        found.append((series.tx.v, *kept))
    return found


def test_a_save_keeps_the_charts_with_the_data_that_standings_last_showed(path):
    with two_players(Workbook(path), "Ann", "<B&b>") as book:
        for _ in range(2):
            play_game(book)
            book.press("Standings")
    assert plotted(path) == [
        ("Wins", ["<B&b>"], [2]),
        ("Draws", ["<B&b>"], [0]),
        ("Losses", ["<B&b>"], [0]),
        ("Share of the points", ["W", "W"], [1, 1]),
    ]
    assert proofs.faults(path) == [] and len(proofs.texts(path, r"charts/")) == 2


def test_the_players_own_chart_is_not_touched_when_ours_change(played):
    with patched(played) as document:
        add_chart(document, "Standings")
    theirs = proofs.parts(played)["xl/charts/chart3.xml"]
    with Workbook(played) as book:
        book.press("Standings")
    assert proofs.parts(played)["xl/charts/chart3.xml"] == theirs
    assert len(load_workbook(played)["Standings"]._charts) == 3 and proofs.faults(played) == []


def test_no_move_writes_to_the_cells_of_a_chart(path):
    book = two_players(Workbook(path))
    with watching() as calls:
        play_game(book)
    tops = [given[1][0] for name, given, _ in calls if (name, given[0]) == ("write", "State")]
    assert tops and min(tops) > max(ROWS[key] for key in charts.KEYS)


def test_each_chart_has_alternative_text(new_file):
    described = r'name="(\w+Chart)" descr="\w+ chart of'
    assert re.findall(described, text_of(new_file, "drawings/")) == ["ResultsChart", "FormChart"]


@pytest.mark.parametrize(("number", "kind"), [(1, "column"), (2, "line")])
def test_the_elements_are_in_the_order_of_xlsxwriter_which_copies_excel(
    new_file, tmp_path, number, kind
):
    with Reference(tmp_path / "reference.xlsx") as book:
        page, chart, look = book.add_worksheet(), book.add_chart({"type": kind}), {"color": "red"}
        page.write_column(0, 0, ["a", 1])
        series = {"name": "a", "categories": "=Sheet1!A1:A1", "values": "=Sheet1!A2:A2", "gap": 9}
        labels = {"value": True, "position": "center", "num_format": "0", "font": {"size": 9}}
        marker = {"marker": {"type": "circle", "size": 6, "fill": look}} if kind == "line" else {}
        chart.add_series(series | marker | {"data_labels": labels, "line": look, "overlap": 9})
        axis = {"num_font": {"size": 9}, "line": look, "major_tick_mark": "none", "num_format": "0"}
        chart.set_x_axis(axis | {"interval_unit": 1})
        chart.set_y_axis(axis | {"min": 0, "max": 1, "major_unit": 1})
        page.insert_chart(0, 0, chart)
    theirs = children(ZipFile(tmp_path / "reference.xlsx").read("xl/charts/chart1.xml"))
    ours = children(proofs.parts(new_file)[f"xl/charts/chart{number}.xml"])
    assert {"ser", "catAx", "valAx", "scaling"} <= ours.keys() & theirs.keys()
    for tag in ours.keys() & theirs.keys():
        assert [c for c in ours[tag] if c in theirs[tag]] == [
            c for c in theirs[tag] if c in ours[tag]
        ]


def children(xml):
    """Return the tags in each kind of element, in order and without repeats."""
    return {tag_of(item): list(dict.fromkeys(map(tag_of, item))) for item in parse(xml).iter()}
