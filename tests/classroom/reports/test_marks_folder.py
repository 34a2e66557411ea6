"""From a class's download to the gradebook and the feedback."""

import csv
import json
import os
import re
import sys
from unittest import mock
from urllib.parse import unquote
from zipfile import ZipFile

import pytest
from lxml import etree, html
from openpyxl import load_workbook

from harness import proofs
from tests.classroom import classes
from tests.classroom.classes import zipped
from tests.classroom.definitions import kind_of
from tests.classroom.pupils import save
from tests.commands import tictactoe
from tictactoe import Position

# openpyxl warns that it cannot keep the solid bars behind the marks.
pytestmark = pytest.mark.filterwarnings("ignore:.*extension is not supported")


def sheet_rows(path, name):
    headers, *rows = load_workbook(path)[name].values
    return [dict(zip(headers, row, strict=True)) for row in rows]


def marks_of(files, folder):
    """Run the one command, and return the marks that the gradebook holds."""
    (folder / "submissions.zip").write_bytes(zipped(files))
    assert tictactoe("audit", folder / "submissions.zip", "--out", folder / "marks").code == 0
    return {
        row["Pupil"]: row["Mark"] for row in sheet_rows(folder / "marks/gradebook.xlsx", "Marks")
    }


@pytest.mark.long
def test_each_kind_of_work_gets_its_mark(tmp_path):
    """The other platforms are shown to give the same files by the tests of collecting."""
    pupils = classes.class_of(len(classes.WORK) + 1)
    marks = marks_of(classes.moodle(pupils), tmp_path)
    for pupil in pupils:
        assert {mark for name, mark in marks.items() if name.startswith(pupil.name)} == {pupil.mark}
    assert len(marks) == len(list((tmp_path / "marks/feedback").iterdir())) == len(pupils)


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """One audit of a small class: its folder, and its result as JSON."""
    folder = tmp_path_factory.mktemp("class")
    weak = classes.WEAK + classes.ASKING_MAIN
    files = {"ann_007_1_bot.py": weak, "zebedee_LATE_8_2_mine.py": weak, "cy_9_3_a.py": "def move("}
    (folder / "class.zip").write_bytes(zipped(files))
    result = tictactoe("audit", folder / "class.zip", "--out", folder / "marks", "--json")
    assert "It is from Canvas." in result.error
    return folder / "marks", json.loads(result.out)


def test_the_gradebook_and_the_json_have_the_id_the_lateness_and_the_same_code(marked):
    folder, objects = marked
    assert [[each[key] for key in ("mark", "id", "late", "same_code_as")] for each in objects] == [
        [17, "007", False, ["zebedee"]],
        [0, "9", False, []],
        [17, "8", True, ["ann"]],
    ]
    rows = sheet_rows(folder / "gradebook.xlsx", "Marks")
    assert [[row[key] for key in ("Mark", "ID", "Late", "Same code as")] for row in rows] == [
        [17, "007", "no", "zebedee"],
        [0, "9", "no", None],
        [17, "8", "yes", "ann"],
    ]


def test_the_charts_show_the_spread_of_the_marks_and_each_skill(marked):
    folder, (ann, _, _) = marked
    series = []
    with ZipFile(folder / "gradebook.xlsx") as archive:
        for number in (1, 2):
            chart = etree.fromstring(archive.read(f"xl/charts/chart{number}.xml"))
            labels, values = (chart.findall(f".//{{*}}{tag}//{{*}}v") for tag in ("cat", "val"))
            series.append({k.text: float(v.text) for k, v in zip(labels, values, strict=True)})
    spread, skills = series
    assert {band: n for band, n in spread.items() if n} == {"0 to 9": 1, "10 to 19": 2}
    shares = [skill["right"] / skill["tested"] for skill in ann["skills"].values()]
    assert list(skills.values()) == pytest.approx(shares) and "Blocks" in skills
    sheet = load_workbook(folder / "gradebook.xlsx")["Charts"]
    assert sheet["B20"].value == "=IFERROR(AVERAGE(Marks!$D$2:$D$4),0)"


def test_the_members_of_a_pair_each_get_a_row_from_one_run(tmp_path):
    code = f"open({str(tmp_path / 'runs')!r}, 'a').write('.')\n1 / 0\ndef move(position): ..."
    pair = [classes.Pupil(name, 1, [{"bot.py": code}], 0) for name in ("Ann", "Ben")]
    assert marks_of(classes.gradescope(pair), tmp_path) == {"Ann": 0, "Ben": 0}
    assert (tmp_path / "runs").read_text() == "."


def test_the_feedback_pictures_each_kind_of_mistake_and_names_no_other_pupil(marked):
    page = html.fromstring((marked[0] / "feedback/ann.html").read_text("utf-8"))
    text = page.text_content()
    assert "Mark: 17 of 100" in text and "What went well" in text and "zebedee" not in text
    assert "Next, teach it to take a win" in text and not page.xpath("//*[@src or @href]")
    assert "although its code had an error while it was loaded: bot.py, line 4: it asked" in text
    examples = page.find_class("example")
    assert len(examples) == 5
    for example in examples:
        cells = [cell.text_content() for cell in example.iter("td")]
        position = Position.parse("".join(cell if len(cell) == 1 else "." for cell in cells))
        kind = example.findtext(".//h3").partition(",")[0].lower()
        assert kind_of(position, cells.index("played")) == kind
        assert kind_of(position, cells.index("better")) is None
        assert example.findtext(".//code") == f"position {position}"


def test_awkward_names_and_errors_stay_text_and_each_pupil_has_a_page(tmp_path):
    names = ["=1+1", "007", "<i>", "|i|", "con", "#N", "Zoë 50%20", "_x0041_"]
    files = {f"{name}/essay.docx": "" for name in names}
    files["ann/bot.py"] = "raise ValueError('\\ud83d <b>')\ndef move(position): ..."
    assert marks_of(files, tmp_path) == dict.fromkeys([*names, "ann"], 0)
    book = load_workbook(tmp_path / "marks/gradebook.xlsx")
    assert (
        book.sheetnames == ["Marks", "Charts", "Files"]
        and book["Marks"].auto_filter.ref == "A1:R10"
    )
    assert {cell.data_type for sheet in book for cell in sheet["A"] if cell.value} == {"s"}
    links = {row[0].value: row[13].hyperlink.target for row in book["Marks"].iter_rows(min_row=2)}
    assert (links["#N"], links["Zoë 50%20"]) == ("feedback\\_N.html", "feedback\\Zoë%2050_20.html")
    for name, link in links.items():
        page = (tmp_path / "marks" / unquote(link).replace("\\", "/")).read_text("utf-8")
        assert html.fromstring(page).findtext(".//h1") == name
    listed = {
        row["File"]: row["Reason"] for row in sheet_rows(tmp_path / "marks/gradebook.xlsx", "Files")
    }
    assert listed.keys() == files.keys() and listed["ann/bot.py"].endswith("ValueError: \ufffd <b>")
    assert list(proofs.schema(tmp_path / "marks/gradebook.xlsx")) == []


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such a name")
def test_a_file_whose_name_is_not_utf8_is_marked_and_no_encoding_is_guessed():
    folder = save(os.fsdecode(b"Zo\xeb.py"), "def move(").parent
    [row] = csv.DictReader(tictactoe("audit", folder, "--format", "csv").out[1:].splitlines())
    assert (row["Player"], row["File"]) == ("Zo\ufffd", "Zo\ufffd.py")
    assert "Zo\ufffd.py, line 1" in row["Note"]


def test_the_printed_gradebook_has_the_marks_and_not_the_wide_columns(marked):
    sheet = load_workbook(marked[0] / "gradebook.xlsx")["Marks"]
    headers, ann, _, _ = sheet[sheet.print_area.partition("!")[2]]
    assert (ann[0].value, headers[1].value, headers[-1].value) == ("ann", "Mark", "ID")


def test_a_page_with_the_teachers_notes_is_kept_and_the_gradebook_links_to_the_new_one(tmp_path):
    files, pages = {"ann/a.docx": "", "bob/a.docx": ""}, tmp_path / "marks/feedback"
    marks_of(files, tmp_path)
    notes = (pages / "ann.html").read_bytes().replace(b"<h1>", b"See me.<h1>")
    (pages / "ann.html").write_bytes(notes)
    marks_of(files, tmp_path)
    error = tictactoe("audit", tmp_path / "submissions.zip", "--out", tmp_path / "marks").error
    assert re.search(r"ann\.html was left as it is.* The new one is ann \(new 1\)\.html", error)
    assert {page.name for page in pages.iterdir()} == {"ann.html", "ann (new 1).html", "bob.html"}
    assert (pages / "ann.html").read_bytes() == notes
    link = load_workbook(tmp_path / "marks/gradebook.xlsx")["Marks"]["N2"].hyperlink
    assert unquote(link.target).endswith("ann (new 1).html")


def test_an_audit_that_was_stopped_replaces_no_gradebook_and_gives_no_marks(tmp_path, monkeypatch):
    marks_of({"ann/a.docx": "", "bob/a.docx": ""}, tmp_path)
    stop = mock.Mock(side_effect=KeyboardInterrupt)
    monkeypatch.setattr("tictactoe.classroom.grading.grades.grade_all", stop)
    result = tictactoe("audit", tmp_path / "submissions.zip", "--out", tmp_path / "marks")
    assert result.code == 130 and "this audit is not complete" in result.error
    ann, _ = sheet_rows(tmp_path / "marks/gradebook (new 1).xlsx", "Marks")
    assert ann["Mark"] is None and "stopped" in ann["Note"]


def test_a_gradebook_is_replaced_only_if_it_has_not_been_edited(tmp_path):
    out = tmp_path / "marks"
    for name in ("ann", "bob"):
        folder = save(f"{name}.py", "").parent
        tictactoe("audit", folder, "--out", out)
    book = load_workbook(out / "gradebook.xlsx")
    assert book["Marks"]["A3"].value == "bob" and len(list(out.glob("*.xlsx"))) == 1
    book["Marks"]["B2"] = 50
    book.save(out / "gradebook.xlsx")
    edited, error = (
        (out / "gradebook.xlsx").read_bytes(),
        tictactoe("audit", folder, "--out", out).error,
    )
    assert (out / "gradebook.xlsx").read_bytes() == edited and "has been edited" in error
    assert "gradebook (new 1).xlsx" in error and (out / "gradebook (new 1).xlsx").exists()


def test_a_file_that_is_nobodys_is_named():
    save("marks.csv", "")
    error = tictactoe("audit", save("ann.py", "").parent).error
    assert error.endswith("over, since it is not a .py file, a notebook or a zip: marks.csv\n")
