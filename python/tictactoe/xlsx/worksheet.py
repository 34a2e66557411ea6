"""One sheet's XML. Its rows are kept as text, which needs a twentieth of a tree's memory."""

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from itertools import pairwise
from string import digits
from xml.sax.saxutils import escape

from lxml import etree

from tictactoe.xlsx import formulas
from tictactoe.xlsx.addresses import Cell, address, column_of, corners_of, letters
from tictactoe.xlsx.markup import (
    DECLARATION,
    MAIN,
    PREFIXES,
    TRUE,
    Element,
    Outline,
    Prefixes,
    Stream,
    change,
    find_all,
    fragment,
    serialised,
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
"""The children of <worksheet>, in the order that the schema requires."""
EMPTY = f'<worksheet xmlns="{MAIN}"><sheetData/></worksheet>'.encode()
# A character that XML cannot hold is escaped, as in _x0007_. So is the _ of text in that form.
UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
PIXELS_PER_CHARACTER, POINTS_PER_PIXEL = 7, 0.75
CELL, FORMULA = f"{{{MAIN}}}c", f"{{{MAIN}}}f"


class Worksheet(Outline):
    """A sheet. `root` has everything but the rows, which are in `rows`."""

    def __init__(self, content: bytes = EMPTY) -> None:
        self.rows: dict[int, str] = {}
        """Each row's XML, by number. Its tags have no prefix, and < and > occur only in tags."""
        stream, number = Stream(content, "row"), 0
        shared: dict[str, tuple[str, Cell]] = {}
        for row in stream:
            number = int(row.get("r") or number + 1)
            if any(formula.get("t") == "shared" for formula in row.iter(FORMULA)):
                _write_out_shared(row, number, shared)
            self.rows[number] = _text(change(deepcopy(row), r=number), _prefixes(row))
        super().__init__(stream.rest(), ORDER)
        self.put("sheetData", "<sheetData/>")
        self.declare("r")
        self._as_saved = serialised(self.root), dict(self.rows)

    @property
    def has_changed(self) -> bool:
        return (serialised(self.root), self.rows) != self._as_saved

    def saved(self) -> str:
        """Return the whole sheet as XML. From now on the sheet counts as unchanged."""
        self.put("dimension")  # It is optional, and might no longer be true.
        self._as_saved = serialised(self.root), dict(self.rows)
        start, end = serialised(self.root).split("<sheetData/>", 1)
        rows = [self.rows[number] for number in sorted(self.rows)]
        return "".join([DECLARATION, start, "<sheetData>", *rows, "</sheetData>", end])

    def declare(self, *prefixes: str) -> None:
        """Declare namespace prefixes on the root. lxml needs a new root element for that."""
        old = self.root
        wanted: Prefixes = {key: name for key, name in PREFIXES.items() if key in prefixes}
        self._prefixes: Prefixes = {**_prefixes(old), **wanted}
        self.root = etree.Element(old.tag, dict(old.items()), self._prefixes)
        self.root.extend(list(old))

    def row(self, number: int) -> Element:
        """Return a copy of a row. Pass it to `put_row` to keep any changes."""
        return fragment(self.rows.get(number, f'<row r="{number}"/>'), self._prefixes)

    def put_row(self, row: Element) -> None:
        self.rows[int(row.attrib["r"])] = _text(row, self._prefixes)

    def set_row(self, number: int, /, **values: object) -> None:
        """Set attributes of a row, such as its height."""
        self.put_row(change(self.row(number), **values))

    def merges(self) -> list[tuple[Cell, Cell]]:
        """Return the corners of each block of merged cells."""
        return [corners_of(merge.attrib["ref"]) for merge in self.listed("mergeCells")]

    def has_formula(self, row: int) -> bool:
        return "<f" in self.rows.get(row, "")

    def rows_with_formulas(self) -> list[int]:
        return list(filter(self.has_formula, self.rows))

    def filled_columns(self, top: int = 1) -> set[int]:
        """Return the columns that have a value or a formula in row `top` or below it."""
        rows = (self.row(number) for number in self.rows if number >= top)
        return {column for row in rows for column, item in by_column(row) if len(item)}

    def cells(self, row: int) -> dict[int, Element]:
        """Return copies of a row's cells, by column."""
        return dict(by_column(self.row(row)))

    def set_cells(self, number: int, new: Mapping[int, Element | str | None]) -> None:
        """Replace some of a row's cells, by column. None removes a cell."""
        row = change(self.row(number), spans=None)
        texts = {column: item for column, item in new.items() if isinstance(item, str)}
        parsed = fragment(f"<row>{''.join(texts.values())}</row>")  # One by one is much slower.
        cells = {**dict(by_column(row)), **new, **dict(zip(texts, parsed, strict=True))}
        row[:] = [
            change(fragment(item), r=f"{letters(column)}{number}")
            for column, item in sorted(cells.items())
            if item is not None
        ]
        self.put_row(row)

    def style_at(self, row: int, column: int, cell: Element | None = None) -> int:
        """Return the index of a cell's format. A missing cell has its row's or its column's."""
        if cell is not None:
            return int(cell.get("s", 0))
        line = self.row(row)
        is_formatted = line.get("customFormat") in TRUE
        return int(line.get("s", 0) if is_formatted else self.column(column).get("style", 0))

    def style_of(self, place: Cell) -> int:
        """Look up the cell at that place, and return the index of its format."""
        row, column = place
        return self.style_at(row, column, self.cells(row).get(column))

    def column(self, column: int) -> dict[str, str]:
        """Return the attributes of a column, such as its width."""
        return _group_of(self.listed("cols"), column)

    def set_columns(self, first: int, last: int, **values: object) -> None:
        """Set attributes of some columns. Excel stores equal columns as groups, which are split."""
        cuts, old = {first, last + 1}, self.listed("cols")
        for group in old:
            cuts |= {int(group.attrib["min"]), int(group.attrib["max"]) + 1}
        groups = []
        for start, after in pairwise(sorted(cuts)):
            settings: dict[str, object] = {**_group_of(old, start)}
            if first <= start <= last:
                settings = (settings or {"width": 9.14}) | values
            if settings:
                groups.append(
                    change(fragment("<col/>"), **settings | {"min": start, "max": after - 1})
                )
        self.put("cols")
        self.put_list("cols", groups)


def _group_of(groups: list[Element], column: int) -> dict[str, str]:
    """Return the attributes of the group of columns that has this one, or none."""
    found = (g for g in groups if column <= int(g.attrib["max"]) and int(g.attrib["min"]) <= column)
    return next((dict(group.items()) for group in found), {})


def by_column(row: Element) -> Iterator[tuple[int, Element]]:
    """Yield a row's cells with their columns. A cell with no address follows the one before."""
    column = 0
    for item in row.iterchildren(CELL):
        column = column_of(item.get("r", "").rstrip(digits)) or column + 1
        yield column, item


def cell(place: Cell, style: int, value: str | float | None, is_formula: bool = False) -> str:
    """Return a cell as XML. Text goes in the cell itself, so the shared strings stay unchanged."""
    start = f'<c r="{address(place)}" s="{style}"'
    if value is None or value == "":
        return f"{start}/>"
    if is_formula:
        return f"{start}><f>{escape(str(value)[1:])}</f></c>"
    if isinstance(value, str):
        space = "" if value == value.strip() else ' xml:space="preserve"'
        return f'{start} t="str"><v{space}>{escape(escaped(value))}</v></c>'
    if isinstance(value, bool):
        return f'{start} t="b"><v>{value:d}</v></c>'
    return f"{start}><v>{value:.17g}</v></c>"


def escaped(text: str) -> str:
    return UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _write_out_shared(row: Element, number: int, shared: dict[str, tuple[str, Cell]]) -> None:
    """Give each cell of a row its own formula. Excel stores a filled one only once.

    `shared` collects the text and the first cell of each such formula, by its id.
    """
    for column, item in by_column(row):
        for formula in find_all(item, "f[@t='shared']"):
            if formula.text:
                shared[formula.attrib["si"]] = formula.text, (number, column)
            if first := shared.get(formula.attrib["si"]):
                text, (top, left) = first
                formula.text = formulas.filled(text, number - top, column - left)
                change(formula, t=None, si=None, ref=None)


def _prefixes(item: Element) -> Prefixes:
    """Return the prefixes that an element's root declares, with the main namespace as default."""
    declared = item.getroottree().getroot().nsmap
    return {None: MAIN} | {key: name for key, name in declared.items() if key and name != MAIN}


def _text(row: Element, prefixes: Prefixes) -> str:
    """Return a row as text, for a sheet that declares these prefixes."""
    holder = etree.Element(f"{{{MAIN}}}_", nsmap=prefixes)
    holder.append(row)
    row.tail = None
    return serialised(holder).partition(">")[2].removesuffix("</_>")
