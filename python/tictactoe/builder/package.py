"""Puts the file together: openpyxl's parts, then the controls, the shapes and the VBA."""

import io
import posixpath
import re
from collections.abc import Mapping
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from tictactoe.builder import controls, drawing, repairs, vba, vml
from tictactoe.builder.anchors import Ruler
from tictactoe.builder.contents import keyed_values
from tictactoe.builder.controls import DECLARATION, Placed
from tictactoe.workbook import state_codec
from tictactoe.workbook.cell_io import text
from tictactoe.workbook.layout import play, state
from tictactoe.workbook.layout.pieces import Sheet
from tictactoe.workbook.layout.sheets import VISIBLE

SIGNATURE = b"Saved by tictactoe"
"""Begins the zip's comment, which any other program drops when it saves."""
WORKBOOK, TYPES = "xl/workbook.xml", "[Content_Types].xml"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
VBA_RELATION = "http://schemas.microsoft.com/office/2006/relationships/vbaProject"
OFFICE = "application/vnd.openxmlformats-officedocument"
NO_RELATIONS = (
    f"{DECLARATION}<Relationships "
    'xmlns="http://schemas.openxmlformats.org/package/2006/relationships"></Relationships>'
)


class Package:
    """The parts of a zip, by name."""

    def __init__(self, book: Workbook) -> None:
        written = io.BytesIO()
        ExcelWriter(book, ZipFile(written, "w")).save()  # Unlike book.save, it stamps no date.
        with ZipFile(written) as archive:
            self.parts = {name: archive.read(name) for name in archive.namelist()}

    def __getitem__(self, name: str) -> str:
        return self.parts[name].decode()

    def __setitem__(self, name: str, xml: str) -> None:
        self.parts[name] = xml.encode()

    def declare(self, element: str) -> None:
        self[TYPES] = re.sub("(?=<Override )", element, self[TYPES], count=1)

    def add(
        self, owner: str, relation: str, name: str, content: str | bytes, kind: str = ""
    ) -> str:
        """Add a part that belongs to another, and return the id of that relationship."""
        self.parts[name] = content.encode() if isinstance(content, str) else content
        if kind:
            self.declare(f'<Override PartName="/{name}" ContentType="{kind}"/>')
        rels = rels_of(owner)
        known = self[rels] if rels in self.parts else NO_RELATIONS
        new_id = f"rId{100 + known.count('<Relationship ')}"
        target = posixpath.relpath(f"/{name}", f"/{posixpath.dirname(owner)}")
        element = f'<Relationship Id="{new_id}" Type="{relation}" Target="{target}"/>'
        self[rels] = known.replace("</Relationships>", f"{element}</Relationships>")
        return new_id

    def zipped(self, comment: bytes) -> bytes:
        written = io.BytesIO()
        with ZipFile(written, "w") as archive:
            archive.comment = comment
            for name in sorted(self.parts):
                archive.writestr(ZipInfo(name), self.parts[name], ZIP_DEFLATED)
        return written.getvalue()


def rels_of(part: str) -> str:
    return "{}/_rels/{}.rels".format(*posixpath.split(part))


def to_bytes(
    book: Workbook, results: Mapping[Cell, object] | None = None, through: str = ""
) -> bytes:
    """The whole .xlsm. `results` has the last known results of the player's formulas."""
    _prepare(book)
    package, strings = Package(book), repairs.SharedStrings()
    for page in book.worksheets:
        own = {c.coordinate: result for c, result in (results or {}).items() if c.parent is page}
        part = page.path[1:]
        package[part] = strings.take_from(repairs.restore_results(package[part], own))
    relation, kind = f"{RELATIONS}/sharedStrings", f"{OFFICE}.spreadsheetml.sharedStrings+xml"
    package.add(WORKBOOK, relation, "xl/sharedStrings.xml", strings.xml(), kind)
    package["xl/styles.xml"] = repairs.order_fonts(package["xl/styles.xml"])
    if 'Extension="vml"' not in package[TYPES]:
        package.declare(f'<Default Extension="vml" ContentType="{OFFICE}.vmlDrawing"/>')
    for block, sheet in enumerate(VISIBLE, 1):
        if sheet.name in book:
            _furnish(package, book[sheet.name], sheet, block)
    macros = "application/vnd.ms-excel.sheet.macroEnabled.main+xml"
    package[TYPES] = package[TYPES].replace(f"{OFFICE}.spreadsheetml.sheet.main+xml", macros)
    package.add(
        WORKBOOK, VBA_RELATION, vba.PART, vba.project(), "application/vnd.ms-office.vbaProject"
    )
    return package.zipped(SIGNATURE + f" {through}".rstrip().encode())


def _prepare(book: Workbook) -> None:
    """Bind each sheet to its VBA module, and have the workbook open on Welcome."""
    book.code_name, book.template = vba.WORKBOOK_CODE_NAME, False
    book.active = book[VISIBLE[0].name]
    book.views[0].firstSheet = 0
    for page in book.worksheets:
        page.sheet_properties.codeName = vba.CODE_NAMES.get(page.title)
        page.sheet_view.tabSelected = page is book.active
        page.legacy_drawing = None
        if page.title in vba.CODE_NAMES:  # A sheet has one drawing, and here it is ours.
            page._charts, page._images = [], []


def _furnish(package: Package, page: Worksheet, sheet: Sheet, block: int) -> None:
    """Add the sheet's shapes and controls, as State says they stand."""
    part, ruler, values = page.path[1:], Ruler(page, sheet), keyed_values(page.parent, state.NAME)
    hidden = set(play.SWITCHED) - set(text(values.get("OrderShow")).split())
    placed = [
        Placed(
            c, shape_id, ruler.anchor(c.box), c.name in hidden, state_codec.place(values, c.setting)
        )
        for shape_id, c in enumerate(sheet.controls, block * vml.IDS_PER_BLOCK + 1)
    ]
    shapes = [(shape, ruler.anchor(shape.box), shape.name in hidden) for shape in sheet.shapes]
    notes = page.legacy_drawing and package.parts.pop(page.legacy_drawing)
    if notes:
        theirs = r"<Relationship [^>]*/vmlDrawing\"[^>]*>"
        package[rels_of(part)] = re.sub(theirs, "", package[rels_of(part)])

    def add(relation: str, name: str, xml: str, kind: str = "") -> str:
        return package.add(part, f"{RELATIONS}/{relation}", name, xml, kind)

    # openpyxl numbers the drawings of the player's own charts from 1.
    name, xml = f"xl/drawings/drawing{1000 + block}.xml", drawing.drawing(shapes, placed)
    drawing_id = add("drawing", name, xml, f"{OFFICE}.drawing+xml")
    name, xml = f"xl/drawings/vmlDrawing{block}.vml", vml.drawing(placed, notes)
    tags = f'<drawing r:id="{drawing_id}"/><legacyDrawing r:id="{add("vmlDrawing", name, xml)}"/>'
    entries = ""
    for control in placed:
        name, xml = f"xl/ctrlProps/ctrlProp{control.shape_id}.xml", controls.properties(control)
        kind = "application/vnd.ms-excel.controlproperties+xml"
        entries += controls.entry(control, add("ctrlProp", name, xml, kind))
    tags += controls.needing_x14(f"<controls>{entries}</controls>")

    prefixes = {"r": RELATIONS, "xdr": drawing.XDR, "x14": controls.X14, "mc": controls.MC}
    declared = "".join(f' xmlns:{prefix}="{uri}"' for prefix, uri in prefixes.items())
    xml = re.sub(r"<legacyDrawing [^>]*>", "", package[part])
    xml = re.sub(r"<worksheet[^>]*>", f'<worksheet xmlns="{repairs.MAIN}"{declared}>', xml, count=1)
    package[part] = re.sub("(?=<tableParts|</worksheet>)", lambda _: tags, xml, count=1)
