"""One sheet's XML, by row. A row that is not changed is never parsed, and stays as it was."""

import re
from collections.abc import Mapping
from itertools import pairwise
from xml.sax.saxutils import escape

from tictactoe.workbook.addresses import Cell, address, column_of
from tictactoe.xlsx.package import RELATIONS
from tictactoe.xlsx.xml_text import (
    MAIN,
    TRUE,
    Outline,
    attributes,
    changed,
    children,
    unprefixed,
)

ORDER = (
    *("sheetPr", "dimension", "sheetViews", "sheetFormatPr", "cols", "sheetData", "sheetCalcPr"),
    *("sheetProtection", "protectedRanges", "scenarios", "autoFilter", "sortState"),
    *("dataConsolidate", "customSheetViews", "mergeCells", "phoneticPr", "conditionalFormatting"),
    *("dataValidations", "hyperlinks", "printOptions", "pageMargins", "pageSetup", "headerFooter"),
    *("rowBreaks", "colBreaks", "customProperties", "cellWatches", "ignoredErrors", "smartTags"),
    *("drawing", "legacyDrawing", "legacyDrawingHF", "drawingHF", "picture", "oleObjects"),
    *("controls", "webPublishItems", "tableParts", "extLst"),
)
EMPTY = f'<worksheet xmlns="{MAIN}" xmlns:r="{RELATIONS}"><sheetData/></worksheet>'
ROW = re.compile(r"<row\b([^>]*?)(?:/>|>.*?</row>)", re.DOTALL)
CELL = re.compile(r"<c\b([^>]*?)(?:/>|>.*?</c>)", re.DOTALL)
PLACE = re.compile(r"""\br=["']([A-Z]*)(\d+)""")
# What XML cannot hold is written as _x0007_. So text that looks like that has its _ written so.
UNWRITABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)|^\s|\s$"
)
PIXELS_PER_CHARACTER, POINTS_PER_PIXEL = 7, 0.75


class Worksheet(Outline):
    def __init__(self, xml: str = EMPTY) -> None:
        xml = unprefixed(xml)
        start, end = xml.find("<sheetData"), xml.rfind("</sheetData>")
        self.rows: dict[int, str] = {}
        number = 0
        for row in ROW.finditer(xml, start, max(end, start)):
            place = PLACE.search(row[1])
            number = int(place[2]) if place else number + 1
            self.rows[number] = row[0] if place else changed(row[0], r=number)
        super().__init__(f"{xml[:start]}<sheetData>{xml[end:]}" if end > 0 else xml, ORDER)
        self.root = changed(self.root, **{"xmlns:r": RELATIONS})

    def cells(self, row: int) -> dict[int, str]:
        found, column = {}, 0
        for cell in CELL.finditer(self.rows.get(row, "")):
            place = PLACE.search(cell[1])
            column = column_of(place[1]) if place else column + 1
            found[column] = cell[0] if place else changed(cell[0], r=address((row, column)))
        return found

    def set_cells(self, row: int, new: Mapping[int, str]) -> None:
        cells = sorted((self.cells(row) | dict(new)).items())
        self.set_row(row, "".join(cell for _, cell in cells), spans=None)

    def set_row(self, row: int, cells: str | None = None, /, **values: object) -> None:
        self.rows[row] = changed(self.rows.get(row, f'<row r="{row}"/>'), cells, **values)

    def style_at(self, row: int, column: int, cell: str = "") -> int:
        """The cell's own format. With no cell, the one it would get from its row or its column."""
        if cell:
            return int(attributes(cell).get("s", 0))
        line = attributes(self.rows.get(row, ""))
        is_formatted = line.get("customFormat") in TRUE
        return int(line.get("s", 0) if is_formatted else self.column(column).get("style", 0))

    def column(self, column: int) -> dict[str, str]:
        groups = map(attributes, re.findall("<col [^>]*>", self.get("cols")))
        return next((g for g in groups if int(g["min"]) <= column <= int(g["max"])), {})

    def set_columns(self, first: int, last: int, **values: object) -> None:
        """Excel saves like columns as one group, which may have to be cut in pieces."""
        old = {int(attributes(group)["min"]): group for group in children(self.get("cols"))}
        ends = {start: int(attributes(group)["max"]) for start, group in old.items()}
        cuts = sorted({first, last + 1, *old, *(end + 1 for end in ends.values())})
        groups = []
        for start, after in pairwise(cuts):
            group = next((old[s] for s in old if s <= start <= ends[s]), "")
            if first <= start <= last:
                group = changed(group or '<col width="9.14"/>', **values)
            groups += [changed(group, min=start, max=after - 1)] if group else []
        self.put_list("cols", groups)

    def xml(self) -> str:
        self.put("dimension")  # It is optional, and might no longer be true.
        self.put("sheetData", "<sheetData/>")
        rows = "".join(row for _, row in sorted(self.rows.items()))
        return super().xml().replace("<sheetData/>", f"<sheetData>{rows}</sheetData>", 1)


def cell(place: Cell, style: int, value: str | float | None, is_formula: bool = False) -> str:
    """Write a cell. Its text stands in it, so the player's table of strings is left alone."""
    start = f'<c r="{address(place)}" s="{style}"'
    if value is None or value == "":
        return f"{start}/>"
    if is_formula:
        return f"{start}><f>{escape(str(value)[1:])}</f></c>"
    if isinstance(value, str):
        words = UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
        return f'{start} t="str"><v>{escape(words)}</v></c>'
    if isinstance(value, bool):
        return f'{start} t="b"><v>{value:d}</v></c>'
    return f"{start}><v>{value:.16g}</v></c>"
