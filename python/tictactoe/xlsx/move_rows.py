"""Inserting and deleting rows as Excel does: every reference to them follows, in every part."""

import re
from html import unescape
from typing import NamedTuple
from xml.sax.saxutils import escape

from openpyxl.formula.translate import Translator

from tictactoe.workbook.addresses import LAST_ROW, address
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.worksheet import Worksheet
from tictactoe.xlsx.xml_text import QUOTES, attributes, body, changed, children, find_all

REFERENCE = re.compile(
    r'"[^"]*"'  # Text is matched so as to be stepped over,
    r"|\[[^\]]*\](?:[\w.]*!(?:\$?[A-Z]*\$?\d+:?)+)?"  # and so are Tables' columns and other files.
    r"|(?<![\w.])(?P<sheet>(?:'(?:[^']|'')+'|[\w.]+)!)?"
    r"(?P<left>\$?[A-Z]{1,3}\$?|\$?(?=\d+:))(?P<top>\d+)"
    r"(?::(?P<right>\$?[A-Z]{0,3}\$?)(?P<bottom>\d+))?(?![\w(!])"
)
FORMULA_TEXT = re.compile(
    r"(<(?:\w+:)?(?:f|formula[12]?|definedName|\w+Formula|Fmla(?:Link|Range))"
    r"(?: [^>]*)?(?<!/)>)([^<]+)"
)
FORMULA_ATTRIBUTE = re.compile(r'( (?:location|textlink|fmlaLink|fmlaRange)=")([^"]+)')
CELLS_ATTRIBUTE = re.compile(r'( (?:ref|sqref)="|<xm:sqref>)([^"<]+)')
OWN_ROW = re.compile(r'(<(?:row|c)\b[^>]*? r="[A-Z]*)\d+')
ANCHOR_ROW = re.compile(r"(<(?:\w+:)?[rR]ow>)(\d+)")
NOTE_ANCHOR = re.compile(r"(<\w+:Anchor>)([^<]+)")
ON_CELLS = (
    *("mergeCell", "conditionalFormatting", "dataValidation", "hyperlink", "ignoredError"),
    *("protectedRange", "sortState", "comment", "threadedComment", "x14:conditionalFormatting"),
    *("x14:dataValidation", "x14:sparkline"),
)
"""Elements that go when all their cells do. So do the lists that they leave empty."""
LISTS = (
    *("mergeCells", "dataValidations", "hyperlinks", "ignoredErrors", "protectedRanges"),
    *("x14:conditionalFormattings", "x14:dataValidations"),
)


class Shift(NamedTuple):
    """Insert `by` rows before row `at`. If `by` is negative, delete as many from there."""

    sheet: str
    at: int
    by: int

    def is_on(self, sheet: str) -> bool:
        return sheet.casefold() == self.sheet.casefold()

    def spares(self, row: int) -> bool:
        return not self.at <= row < self.at - self.by

    def row(self, row: int, is_end: bool = False) -> int:
        """Where a row goes. A range that began or ended in deleted rows shrinks to those left."""
        if row < self.at or (row == LAST_ROW and is_end):
            return row
        if self.spares(row):
            return min(row + self.by, LAST_ROW)
        return self.at - 1 if is_end else self.at

    def formula(self, formula: str, is_here: bool) -> str:
        """`is_here` says whether a reference that names no sheet is to ours."""

        def moved(found: re.Match[str]) -> str:
            sheet = found["sheet"] or ""
            is_ours = self.is_on(sheet[:-1].strip("'")) if sheet else is_here
            if not found["top"] or not is_ours:
                return found[0]
            top = self.row(int(found["top"]))
            bottom = self.row(int(found["bottom"] or found["top"]), is_end=True)
            if bottom < top:
                return f"{sheet}#REF!"
            end = f":{found['right']}{bottom}" if found["bottom"] else ""
            return f"{sheet}{found['left']}{top}{end}"

        return REFERENCE.sub(moved, formula)

    def cells(self, ranges: str) -> str:
        return " ".join(part for part in self.formula(ranges, True).split() if part != "#REF!")


def move(book: Book, shift: Shift) -> None:
    book.flush()
    package, own_part = book.package, book.part_of(shift.sheet)
    attached = {relation.target for relation in package.relations(own_part)}
    sheets = {book.part_of(name): name for name in book.sheet_names()}
    named = re.compile(re.escape(shift.sheet.encode()) + rb"""(?:'?!|&apos;!|")""", re.IGNORECASE)
    for part in package.names:
        if not part.endswith((".xml", ".vml")) or part == book.part or "sharedStrings" in part:
            continue
        if part == own_part:
            _move_own_sheet(book.edit(shift.sheet), shift)
        elif part in attached or named.search(package.read(part)):
            if part in sheets and "worksheets/" in part:
                _follow_from_sheet(book, sheets[part], shift)
            elif (new := _moved_part(package[part], shift, part in attached)) != package[part]:
                package[part] = new
    book.outline.put("definedNames", _formulas(book.outline.get("definedNames"), shift, False))
    book.forget_calculation_order()


def unshare_formulas(page: Worksheet) -> None:
    """Write out in full the formulas that Excel stores once for a whole range."""
    masters: dict[str, Translator] = {}
    for row in [row for row in sorted(page.rows) if 't="shared"' in page.rows[row]]:
        cells = page.cells(row)
        for column, cell in cells.items():
            for formula in find_all(cell, "f"):
                if attributes(formula).get("t") == "shared":
                    group, here = attributes(formula)["si"], address((row, column))
                    if body(formula):
                        masters[group] = Translator(f"={unescape(body(formula))}", here)
                    own = escape(masters[group].translate_formula(here)[1:])
                    plain = changed(formula, own, t=None, si=None, ref=None)
                    cells[column] = cell.replace(formula, plain)
        page.set_cells(row, cells)


def _move_own_sheet(page: Worksheet, shift: Shift) -> None:
    unshare_formulas(page)
    rows = {}
    for row, xml in page.rows.items():
        if shift.spares(row):
            if "<f" in xml:
                xml = _places(_formulas(xml, shift, True), shift)
            if shift.row(row) != row:
                xml = OWN_ROW.sub(rf"\g<1>{shift.row(row)}", xml)
            rows[shift.row(row)] = xml
    page.rows = rows
    page.items = [
        item if item.startswith("<sheetViews") else _moved_part(item, shift, True)
        for item in page.items
    ]


def _follow_from_sheet(book: Book, name: str, shift: Shift) -> None:
    """A sheet is written again only if one of its references has moved."""
    page = Worksheet(book.package[book.part_of(name)])
    unshare_formulas(page)
    rows = {row: _formulas(xml, shift, False) for row, xml in page.rows.items() if "<f" in xml}
    items = [_formulas(item, shift, False) for item in page.items]
    if items != page.items or any(page.rows[row] != xml for row, xml in rows.items()):
        page.rows, page.items = page.rows | rows, items
        book.edit(name, page)


def _moved_part(xml: str, shift: Shift, is_here: bool) -> str:
    """Move what refers to the sheet in any part: a chart, a pivot's source, a Table, a note."""
    xml = _formulas(xml, shift, is_here)
    for source in find_all(xml, "worksheetSource"):
        values = attributes(source)
        if shift.is_on(values.get("sheet", "")) and "r:id" not in values:
            xml = xml.replace(source, changed(source, ref=shift.cells(values.get("ref", ""))))
    if not is_here:
        return xml
    for tag in ON_CELLS:
        for item in find_all(xml, tag):
            if (ranges := CELLS_ATTRIBUTE.search(item)) and not shift.cells(ranges[2]):
                xml = xml.replace(item, "")
    for tag in LISTS:
        for listed in find_all(xml, tag):
            count = len(children(listed)) if "count" in attributes(listed) else None
            xml = xml.replace(listed, changed(listed, count=count) if children(listed) else "")
    for note in re.findall(r"<(?:\w+):shape .*?</\w+:shape>", xml, re.DOTALL):
        if (row := re.search(r":Row>(\d+)", note)) and not shift.spares(int(row[1]) + 1):
            xml = xml.replace(note, "")
    xml = ANCHOR_ROW.sub(lambda found: f"{found[1]}{shift.row(int(found[2]) + 1) - 1}", xml)
    xml = NOTE_ANCHOR.sub(lambda found: found[1] + _note_anchor(found[2], shift), xml)
    return _places(xml, shift)


def _note_anchor(numbers: str, shift: Shift) -> str:
    """It lists a column, a row, a column and a row, from 0, each followed by an offset."""
    parts = [int(number) for number in numbers.split(",")]
    for place in (2, 6):
        parts[place] = shift.row(parts[place] + 1) - 1
    return ", ".join(map(str, parts))


def _places(xml: str, shift: Shift) -> str:
    return CELLS_ATTRIBUTE.sub(lambda found: found[1] + (shift.cells(found[2]) or found[2]), xml)


def _formulas(xml: str, shift: Shift, is_here: bool) -> str:
    def moved(found: re.Match[str]) -> str:
        old = unescape(found[2])
        new = shift.formula(old, is_here)
        return found[0] if new == old else found[1] + escape(new, QUOTES)

    return FORMULA_ATTRIBUTE.sub(moved, FORMULA_TEXT.sub(moved, xml))
