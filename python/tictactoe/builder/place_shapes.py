"""Puts a sheet's shapes and form controls on it, shown or hidden as State says."""

import re
from itertools import count, pairwise

from tictactoe.builder.anchors import Ruler
from tictactoe.builder.controls import Placed
from tictactoe.builder.templates import xml
from tictactoe.workbook.layout.pieces import Sheet
from tictactoe.workbook.layout.sheets import VISIBLE
from tictactoe.workbook.layout.state import PICKS
from tictactoe.workbook.state.codec import Values, lists
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.cell_io import text, whole
from tictactoe.xlsx.drawings import drawing_part, last_id, name_of
from tictactoe.xlsx.markup import (
    DECLARATION,
    LINK,
    Element,
    find_all,
    fragment,
    remove,
    tag_of,
)
from tictactoe.xlsx.package import OFFICE

IDS_PER_BLOCK, IDS_PER_SHAPE = 1024, 16
OUR_SHAPES = {shape.name for sheet in VISIBLE for shape in sheet.shapes}
OUR_SHAPES |= {control.name for sheet in VISIBLE for control in sheet.controls}


def place_shapes(
    book: Book, sheet: Sheet, state: Values, players: tuple[str, ...], rows_above: int = 0
) -> None:
    """Replace the game's shapes and controls on a sheet, and keep what the player has drawn."""
    _remove_our_controls(book, sheet)
    ruler, placed = Ruler(book.sheet(sheet.name), sheet, rows_above), []
    hidden = text(state.get(f"{sheet.name}Hide")).split()
    for shape_id, control in enumerate(sheet.controls, _free_block(book) * IDS_PER_BLOCK + 1):
        anchor, is_hidden = ruler.anchor(control.box), control.name in hidden
        picked = whole(state.get(PICKS.get(control.setting, ""))) or 0
        choices = lists(players).get(control.setting, ())
        placed.append(Placed(control, shape_id, anchor, is_hidden, picked, choices))
    root = book.package.tree(drawing_part(book, sheet.name))
    root[:] = [anchor for anchor in root if name_of(anchor) not in OUR_SHAPES]
    ids = count(max([last_id(root), *(control.shape_id for control in placed)]) + 1, IDS_PER_SHAPE)
    shapes = [(next(ids), s, ruler.anchor(s.box), s.name in hidden) for s in sheet.shapes]
    root[:0] = [fragment(xml("controls", "placeholder", control)) for control in placed]
    root[:0] = [fragment(xml("drawing", "shape", *shape)) for shape in shapes]
    if placed:
        _add_controls(book, sheet, placed)


def _add_controls(book: Book, sheet: Sheet, placed: list[Placed]) -> None:
    """Add the controls. Only protected sheets have any, so none of the player's are replaced."""
    page, part, package = book.sheet(sheet.name), book.part_of(sheet.name), book.package
    package.remove_kinds(part, "vmlDrawing", "ctrlProp", "comments")
    name, kind = "xl/drawings/vmlDrawing{}.vml", f"{OFFICE}.vmlDrawing"
    vml = xml("controls", "vml", placed, placed[0].shape_id // IDS_PER_BLOCK)
    legacy = package.add(part, "vmlDrawing", name, vml, kind)
    page.put("legacyDrawing", legacy.link("legacyDrawing"))
    name, kind = "xl/ctrlProps/ctrlProp{}.xml", "application/vnd.ms-excel.controlproperties+xml"
    entries = []
    for control in placed:
        properties = DECLARATION + xml("controls", "properties", control)
        entries.append((control, package.add(part, "ctrlProp", name, properties, kind).id))
    page.declare("xdr", "x14", "mc")
    page.put("controls", xml("controls", "entries", entries))


def _remove_our_controls(book: Book, sheet: Sheet) -> None:
    """Remove each control's entry, part and VML. In format 1 the buttons were controls too."""
    page, part = book.sheet(sheet.name), book.part_of(sheet.name)
    legacy = book.attached(sheet.name, "vmlDrawing")
    if legacy is None:
        return
    relations = {relation.id: relation for relation in book.package.relations(part)}
    for entry in find_all(page.root, ".//control"):
        if entry.get("name") in OUR_SHAPES:
            remove(_with_wrapper(entry))
            book.package.remove(part, relations[entry.attrib[LINK]])
            for shape in find_all(legacy, "v:shape"):
                if f"_x0000_s{entry.get('shapeId')}" in shape.values():
                    remove(shape)
    if not find_all(page.root, ".//control"):
        page.put("controls")
    if not find_all(legacy, "v:shape"):
        book.package.remove_kinds(part, "vmlDrawing")
        page.put("legacyDrawing")


def _with_wrapper(entry: Element) -> Element:
    """Return the child of <controls> that contains the entry, which may be the entry itself."""
    every = entry, *entry.iterancestors()
    return next(item for item, parent in pairwise(every) if tag_of(parent) == "controls")


def _free_block(book: Book) -> int:
    """Return an unused block of shape ids. Each VML drawing in a workbook needs its own."""
    drawings = [book.package.tree(name) for name in book.package.names if name.endswith(".vml")]
    maps = [found.get("data", "") for root in drawings for found in find_all(root, ".//o:idmap")]
    taken = re.findall(r"\d+", " ".join(maps))
    return next(block for block in count(1) if str(block) not in taken)
