import re
from zipfile import ZipFile

import pytest
from pyopenvba import ExcelFile

from harness import proofs
from tictactoe.builder import vba

PLAY = "xl/worksheets/sheet2.xml"


def test_a_new_workbook_passes_every_check(new_file):
    assert proofs.faults(new_file) == []
    assert [fault for check in proofs.OF_THE_VBA for fault in check(new_file)] == []


def test_a_workbook_saved_after_play_passes_and_has_lost_nothing(new_file, played_file):
    assert proofs.faults(played_file) == []
    new, played = proofs.parts(new_file), proofs.parts(played_file)
    assert new.keys() == played.keys() and new[vba.PART] == played[vba.PART]
    for part, xml in proofs.texts(new_file, r"drawings/|sheet\d").items():
        named = r'(?:cNvPr|control) [^>]*name="([^"]+)"'
        assert re.findall(named, xml) == re.findall(named, played[part].decode())


def test_the_vba_is_the_stubs_and_xlwings_own_modules(new_file):
    found = proofs.modules(new_file)
    for file_name, source in vba.sources().items():
        assert vba.normalised(found[file_name.split(".")[0]]) == vba.normalised(source)
    assert found["Dictionary"].startswith('Attribute VB_Name = "Dictionary"')
    assert all(file.read_bytes().isascii() for file in vba.STUBS.rglob("*.*"))


@pytest.mark.parametrize(
    ("check", "part", "old", "new"),
    [
        (proofs.schema, PLAY, "<sheetData>", "<cols/><sheetData>"),
        (proofs.schema, "xl/charts/chart1.xml", "<c:gapWidth", "<c:layout/><c:gapWidth"),
        (proofs.integrity, "xl/_rels/workbook.xml.rels", "styles.xml", "lost.xml"),
        (proofs.strict_parse, PLAY, ' xmlns:xdr="', ' xmlns:other="'),
        (proofs.strict_parse, "xl/drawings/vmlDrawing2.vml", "</v:shape>", ""),
        (proofs.package, "[Content_Types].xml", 'Extension="vml"', 'Extension="emf"'),
        (proofs.package, "xl/worksheets/_rels/sheet2.xml.rels", "ctrlProp4", "ctrlProp5"),
        (proofs.style_ids, PLAY, ' s="', ' s="99'),
        (proofs.controls, PLAY, 'shapeId="2049"', 'shapeId="2099"'),
        (proofs.controls, "xl/drawings/vmlDrawing2.vml", 'data="2"', 'data="1"'),
        (proofs.controls, "xl/ctrlProps/ctrlProp4.xml", "$B$", "$C$"),
        (proofs.references, "xl/drawings/drawing2.xml", "PressUndo", "PressRedo"),
        (proofs.references, PLAY, 'codeName="PlaySheet"', 'codeName="Sheet2"'),
        (proofs.references, "xl/workbook.xml", '"PlayShow"', '"Garage"'),
        (proofs.references, "xl/drawings/drawing2.xml", '"Flash"', '"Splash"'),
    ],
)
def test_each_check_finds_a_part_broken_on_purpose(new_file, tmp_path, check, part, old, new):
    parts = proofs.parts(new_file)
    parts[part] = parts[part].replace(old.encode(), new.encode(), 1)
    with ZipFile(broken := tmp_path / "broken.xlsm", "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    assert list(check(broken))


@pytest.mark.parametrize(
    ("check", "old", "new", "fault"),
    [
        (proofs.vba_syntax, "    End If", "", "Bridge"),
        pytest.param(
            proofs.vba_analysis, "mChecks = 0", "mChekcs = 0", "mChekcs", marks=pytest.mark.long
        ),
        (proofs.references, "Sub Done", "Sub Dune", "Done"),
        (proofs.references, "events.handle", "events.handel", "handel"),
    ],
)
def test_each_check_finds_vba_broken_on_purpose(path, check, old, new, fault):
    with ExcelFile(path) as file:
        file.set_module("Bridge", vba.sources()["Bridge.bas"].replace(old, new, 1))
        file.set_module("xlwings", "' Emptied, since it takes seconds to analyse.")
        file.save()
    assert fault in str(list(check(path)))
