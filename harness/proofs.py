"""Checks of a saved workbook that need no Excel. Each yields the faults that it finds."""

import posixpath
import re
from functools import cache
from hashlib import sha256
from unittest import mock
from xml.etree import ElementTree
from zipfile import ZipFile

import pyopenvba
from openxml_audit import OpenXmlValidator
from openxml_audit.schema.validator import SchemaValidator
from pyopenvba.apps.excel import ExcelApplication
from pyopenvba.exceptions import VBACompileError
from pyvbaanalysis import analyze_office_file

from tictactoe import events
from tictactoe.workbook.layout import CALLBACK, boards, play

THEIRS = ("xlwings", "Dictionary")
VALID_PARTS = set()


def parts(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def texts(path, pattern):
    return {name: xml.decode() for name, xml in parts(path).items() if re.search(pattern, name)}


@cache
def modules(path):
    with pyopenvba.ExcelFile(path) as file:
        return file.vba_modules()


def relations(content, part):
    """Return the part that each of a part's relationships leads to. `content` has all the parts."""
    folder, name = posixpath.split(part)
    found = ElementTree.fromstring(content.get(f"{folder}/_rels/{name}.rels".lstrip("/"), "<a/>"))
    return [
        (r.get("Id"), posixpath.normpath(posixpath.join("/", folder, r.get("Target"))).lstrip("/"))
        for r in found
        if r.get("TargetMode") != "External"
    ]


def schema(path):
    with mock.patch.object(SchemaValidator, "validate_part", _validate_new_part):
        errors = OpenXmlValidator().validate(path).errors
    yield from map(str, errors)


def _validate_new_part(validator, part, context, validate=SchemaValidator.validate_part):
    """Most parts are the same in every test, so one that has passed is not checked again."""
    digest, errors = sha256(part.raw_content or b"").digest(), len(context.errors)
    if digest not in VALID_PARTS and len(validate(validator, part, context)) == errors:
        VALID_PARTS.add(digest)


def integrity(path):
    yield from map(str, pyopenvba.check_file(path).issues)


def strict_parse(path):
    for name, xml in texts(path, r"\.(xml|vml|rels)$").items():
        try:
            ElementTree.fromstring(xml)
        except ElementTree.ParseError as error:
            yield f"{name}: {error}"


def package(path):
    """Check that each part has a type and an owner, and that each type and link has its part."""
    content = parts(path)
    every = {name for name in content if not name.endswith((".rels", "].xml"))}
    types = content["[Content_Types].xml"].decode()
    overrides = re.findall(r'PartName="/([^"]+)"', types)
    defaults = set(re.findall(r'Extension="(\w+)"', types)) - {"xml"}
    typed = {*overrides, *(name for name in every if name.rpartition(".")[2] in defaults)}
    owned = {target for part in ("", *every) for _, target in relations(content, part)}
    yield from (f"{name} and its type disagree" for name in every ^ typed)
    yield from (f"{name} has two types" for name in overrides if overrides.count(name) > 1)
    yield from (f"{name} and its relationship disagree" for name in every ^ owned)
    if "macroEnabled.main" not in types:
        yield "the workbook's type is not the macro-enabled one"


def style_ids(path):
    styles = ElementTree.fromstring(parts(path)["xl/styles.xml"])
    for name, xml in texts(path, r"worksheets/sheet\d+\.xml$").items():
        for attribute, table in (("s|style", "cellXfs"), ("dxfId", "dxfs")):
            used = map(int, re.findall(rf' (?:{attribute})="(\d+)"', xml))
            if max(used, default=-1) >= len(styles.find(f"{{*}}{table}")):
                yield f"{name} uses more than {table} has"


def controls(path):
    """Check that the four places that store a control agree on its id, name, macro and cells."""
    content, seen = texts(path, r"\.([xv]ml|rels)$"), set()
    for sheet, xml in texts(path, r"worksheets/sheet\d+\.xml$").items():
        targets = dict(listed := relations(content, sheet))
        used = re.findall(r'r:id="(\w+)"', xml)
        if len(targets) != len(listed) or len(set(used)) != len(used):
            yield f"{sheet} repeats a relationship's id"
        pieces = {
            kind: content[targets[i]]
            for kind, i in re.findall(r'<(\w*[dD]rawing) r:id="(\w+)"', xml)
        }
        ids = re.findall(r'cNvPr id="(\d+)"', pieces.get("drawing", ""))
        if len(set(ids)) != len(ids):
            yield f"{sheet} repeats a shape's id"
        pattern = r'<control shapeId="(\d+)" r:id="(\w+)" name="(\w+)"><controlPr([^>]*)>'
        for shape_id, relation, name, details in re.findall(pattern, xml):
            vml, own = pieces["legacyDrawing"], content[targets[relation]]
            shape = re.search(
                rf'<v:shape id="{name}" o:spid="_x0000_s{shape_id}".*?</v:shape>', vml
            )
            twin = rf'id="{shape_id}" name="{name}" hidden="1">.{{0,99}}spid="_x0000_s{shape_id}"'
            in_block = f'data="{int(shape_id) // 1024}"' in vml
            if not (shape and in_block and re.search(twin, pieces["drawing"])) or shape_id in seen:
                yield f"the ids of {name} disagree"
                continue
            seen.add(shape_id)
            for key, source in (("Macro", details), ("Link", own), ("Range", own)):
                said = re.findall(rf'(?i) (?:fmla)?{key}="([^"]*)"', source)
                if said != re.findall(rf"<x:Fmla{key}>(.*?)<", shape[0]):
                    yield f"the {key} of {name} disagrees"


def references(path):
    """Check that every macro, name and shape that the controls, Python or the VBA use exists."""
    code = {name: source for name, source in modules(path).items() if name not in THEIRS}
    vba, everything = "\n".join(code.values()), "".join(texts(path, r"\.[xv]ml$").values())
    macros = {(m, s) for m in code for s in re.findall(r"Public (?:Sub|Function) (\w+)", code[m])}
    calls = re.findall(rf"\b({'|'.join(set(code) - {'ThisWorkbook'})})\.(\w+)", f"{vba} {CALLBACK}")
    yield from (f"no macro {call}" for call in set(calls) - macros)
    named = set(re.findall(r"\[0\]!(\w+)", everything))
    yield from (f"no macro {name}" for name in named - {name for _, name in macros})
    for kind, pattern, more in (
        ("definedName", r'(?:Named\(|IsIn\(\w+, )"(\w+)"', [b.name for b in boards.ALL_BOARDS]),
        ("sheet", r'(?:Worksheets\(|OpenSheet )"(\w+)"', []),
        ("xdr:cNvPr", r'Shapes? Board\(\), "(\w+)"', play.SHEET.switched),
    ):
        present = set(re.findall(rf'<{kind} [^>]*?name="(\w+)"', everything))
        wanted = {*re.findall(pattern, vba), *more}
        yield from (f"no {kind} {name}" for name in wanted - present)
    bound = set(re.findall(r'codeName="(\w+)"', everything))
    documents = {name for name, source in code.items() if "VB_PredeclaredId = True" in source}
    yield from (f"{name} is not bound" for name in bound ^ documents)
    for function in re.findall(r"tictactoe\.events\.(\w+)", vba) or ["that the VBA calls"]:
        if not hasattr(events, function):
            yield f"no function {function}"


def vba_syntax(path):
    for name, source in modules(path).items():
        for is_mac in (True, False) if name not in THEIRS else ():
            try:
                ExcelApplication().add_module(source.replace("#If Mac", f"#If {is_mac}"), name=name)
            except VBACompileError as error:
                yield str(error)


def vba_analysis(path):
    """Yield the errors in any VBA module, and also the warnings in our own."""
    for name, findings in analyze_office_file(path).items():
        levels = ("error",) if name in THEIRS else ("error", "warning")
        yield from (f"{name}: {f.message}" for f in findings if f.severity.value in levels)


OF_THE_PACKAGE = (schema, integrity, strict_parse, package, style_ids, controls, references)
OF_THE_VBA = (vba_syntax, vba_analysis)


def faults(path):
    """Return the faults that the quick checks find. Only one test runs the slow VBA checks."""
    return [fault for check in OF_THE_PACKAGE for fault in check(path)]


def faults_of_ours(path):
    """Return the faults, without those that openpyxl leaves in a file that it saves."""
    return [
        fault for fault in faults(path) if not re.search(r"inline-string|styles\.xml.*font", fault)
    ]
