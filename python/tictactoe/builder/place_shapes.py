"""Puts a sheet's shapes and form controls on it, as State says that they stand."""

import re
from itertools import count

from tictactoe.builder import controls, drawing, vml
from tictactoe.builder.anchors import Ruler
from tictactoe.builder.controls import Placed
from tictactoe.workbook.cell_io import text
from tictactoe.workbook.layout.pieces import Sheet
from tictactoe.workbook.layout.sheets import VISIBLE
from tictactoe.workbook.state_codec import Values, offered, place
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.package import OFFICE
from tictactoe.xlsx.xml_text import MC, attributes, changed, children, element, find_all

OUR_SHAPES = {shape.name for sheet in VISIBLE for shape in sheet.shapes}
OUR_SHAPES |= {control.name for sheet in VISIBLE for control in sheet.controls}
WRAPPED = "(<mc:AlternateContent[^>]*><mc:Choice[^>]*>)?{}(?(1).*?</mc:AlternateContent>)"


def place_shapes(book: Book, sheet: Sheet, state: Values) -> None:
    """Replace ours, and keep whatever the player has drawn there."""
    _remove_our_controls(book, sheet)
    ruler, placed = Ruler(book.edit(sheet.name), sheet), []
    hidden = [name for key in ("OrderHide", "TreeHide") for name in text(state.get(key)).split()]
    for shape_id, control in enumerate(sheet.controls, _free_block(book) * vml.IDS_PER_BLOCK + 1):
        anchor, is_hidden = ruler.anchor(control.box), control.name in hidden
        picked, choices = place(state, control.setting), offered(state, control.setting)
        placed.append(Placed(control, shape_id, anchor, is_hidden, picked, choices))
    shapes = [(shape, ruler.anchor(shape.box), shape.name in hidden) for shape in sheet.shapes]
    part = drawing_part(book, sheet.name)
    old = book.package[part]
    theirs = [anchor for anchor in children(old) if name_of(anchor) not in OUR_SHAPES]
    book.package[part] = drawing.drawing(old, theirs, shapes, placed)
    if placed:
        _add_controls(book, sheet, placed)


def drawing_part(book: Book, name: str) -> str:
    """Find the sheet's drawing, or give it an empty one."""
    part = book.part_of(name)
    if not book.package.related(part, "drawing"):
        pattern, kind = "xl/drawings/drawing{}.xml", f"{OFFICE}.drawing+xml"
        new = book.package.add(part, "drawing", pattern, drawing.EMPTY, kind)
        book.edit(name).put("drawing", new.link("drawing"))
    return book.package.related(part, "drawing")


def name_of(anchor: str) -> str:
    """The name of the shape, chart or control that an anchor holds."""
    found = re.search(r"<(?:\w+:)?cNvPr [^>]*>", anchor)
    return attributes(found[0]).get("name", "") if found else ""


def _add_controls(book: Book, sheet: Sheet, placed: list[Placed]) -> None:
    """Only a sheet that is all ours has form controls, so nothing of the player's is in the way."""
    page, part, package = book.edit(sheet.name), book.part_of(sheet.name), book.package
    package.remove_kinds(part, "vmlDrawing", "ctrlProp", "comments")
    name, kind = "xl/drawings/vmlDrawing{}.vml", f"{OFFICE}.vmlDrawing"
    legacy = package.add(part, "vmlDrawing", name, vml.drawing(placed), kind)
    page.put("legacyDrawing", legacy.link("legacyDrawing"))
    name, kind = "xl/ctrlProps/ctrlProp{}.xml", "application/vnd.ms-excel.controlproperties+xml"
    entries = ""
    for control in placed:
        own = package.add(part, "ctrlProp", name, controls.properties(control), kind)
        entries += controls.entry(control, own.id)
    page.put("controls", controls.needing_x14(element("controls", entries)))
    prefixes = {"xmlns:xdr": drawing.XDR, "xmlns:x14": controls.X14, "xmlns:mc": MC}
    page.root = changed(page.root, **prefixes)


def _remove_our_controls(book: Book, sheet: Sheet) -> None:
    """Take out each one's entry, its own part and its VML. In format 1, buttons were controls."""
    page, part, package = book.edit(sheet.name), book.part_of(sheet.name), book.package
    entries, legacy = page.get("controls"), package.related(part, "vmlDrawing")
    relations = {relation.id: relation for relation in package.relations(part)}
    for entry in find_all(entries, "control"):
        values = attributes(entry)
        if values.get("name") in OUR_SHAPES and legacy:
            entries = re.sub(WRAPPED.format(re.escape(entry)), "", entries, count=1)
            package.remove(part, relations[values["r:id"]])
            for shape in find_all(package[legacy], "v:shape"):
                if f"_x0000_s{values['shapeId']}" in attributes(shape).values():
                    package[legacy] = package[legacy].replace(shape, "")
    page.put("controls", entries if find_all(entries, "control") else "")
    if legacy and not find_all(package[legacy], "v:shape"):
        package.remove_kinds(part, "vmlDrawing")
        page.put("legacyDrawing")


def _free_block(book: Book) -> int:
    """Each VML drawing in a workbook numbers its shapes from a block of its own."""
    drawings = "".join(book.package[name] for name in book.package.names if name.endswith(".vml"))
    taken = re.findall(r"\d+", " ".join(re.findall(r'idmap [^>]*data="([^"]*)"', drawings)))
    return next(block for block in count(1) if str(block) not in taken)
