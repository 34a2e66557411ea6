"""styles.xml. A cell names its format by its place there, so formats are only ever added."""

from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_REVERSE, is_date_format

from tictactoe.workbook.layout.palette import Style
from tictactoe.xlsx.xml_text import Outline, attributes, changed, children, element

TABLES = ("numFmts", "fonts", "fills", "borders", "cellStyleXfs", "cellXfs", "cellStyles", "dxfs")
ORDER = (*TABLES, "tableStyles", "colors", "extLst")
PIECES = {"fontId": "fonts", "fillId": "fills", "borderId": "borders"}
BOLD = "<b/>"
FIRST_OWN_NUMBER_FORMAT = 164
ASIAN_DATES = {*range(27, 37), *range(50, 59)}


class Stylesheet:
    def __init__(self, xml: str) -> None:
        self._outline = Outline(xml, ORDER)
        self._tables = {name: children(self._outline.get(name)) for name in TABLES}
        self._known: dict[Style, int] = {}
        self.grown: set[str] = set()

    def of(self, style: Style) -> int:
        """The number of the cell format that looks like that style."""
        if style not in self._known:
            alignment = element(
                "alignment",
                horizontal=style.align,
                vertical="center",
                wrapText=style.fit == "wrap",
                indent=style.indent or None,
                shrinkToFit=style.fit == "shrink",
            )
            xf = element("xf", alignment + ('<protection locked="0"/>' if style.editable else ""))
            font = BOLD if style.bold else ""
            font += element("sz", val=style.size) + _colour("color", style.ink)
            font += element("name", val=style.font) + element("family", val=2)
            pieces = [element("font", font), _fill("fgColor", style.fill), _border(style)]
            self._known[style] = self._cell_format(xf, style.number_format, pieces)
        return self._known[style]

    def of_shade(self, style: Style) -> int:
        """The number of the conditional format. An empty colour leaves that of the cell."""
        font = element("font", (BOLD if style.bold else "") + _colour("color", style.ink))
        look = (font if style.ink else "") + _fill("bgColor", style.fill)
        return self.add("dxfs", element("dxf", look + (_border(style) if style.border else "")))

    def pieces(self, number: int) -> tuple[str, str, list[str]]:
        """A cell format written out in full: the same in any workbook that has it."""
        xf = self.item("cellXfs", number)
        found = [self.item(table, int(attributes(xf).get(key, 0))) for key, table in PIECES.items()]
        return element("xf", "".join(children(xf))), self.number_format(number), found

    def copy(self, other: "Stylesheet", number: int, number_format: str = "") -> int:
        """Take a cell format from that stylesheet, which may be this one."""
        xf, code, pieces = other.pieces(number)
        return self._cell_format(xf, number_format or code, pieces)

    def number_format(self, number: int) -> str:
        wanted = int(attributes(self.item("cellXfs", number)).get("numFmtId", 0))
        usual = "yyyy-mm-dd" if wanted in ASIAN_DATES else BUILTIN_FORMATS.get(wanted, "General")
        return str(self._own_number_formats().get(wanted, usual))

    def dates(self) -> set[int]:
        every = range(len(self._tables["cellXfs"]))
        return {number for number in every if is_date_format(self.number_format(number))}

    def is_locked(self, number: int) -> bool:
        inside = map(attributes, children(self.item("cellXfs", number)))
        return not any(values.get("locked") in ("0", "false") for values in inside)

    def item(self, table: str, number: int) -> str:
        items = self._tables[table]
        return items[number] if number < len(items) else ""

    def add(self, table: str, item: str) -> int:
        items = self._tables[table]
        if item not in items:
            items.append(item)
            self.grown.add(table)
        return items.index(item)

    def xml(self) -> str:
        for name in self.grown:
            items, old = self._tables[name], self._outline.get(name) or element(name)
            self._outline.put(name, changed(old, "".join(items), count=len(items)))
        return self._outline.xml()

    def _own_number_formats(self) -> dict[int, str]:
        listed = map(attributes, self._tables["numFmts"])
        return {int(values["numFmtId"]): values.get("formatCode", "") for values in listed}

    def _cell_format(self, xf: str, code: str, pieces: list[str]) -> int:
        own = self._own_number_formats()
        number = {**{c: n for n, c in own.items()}, **BUILTIN_FORMATS_REVERSE}.get(code)
        if number is None:
            number = max([FIRST_OWN_NUMBER_FORMAT - 1, *own]) + 1
            self.add("numFmts", element("numFmt", numFmtId=number, formatCode=code))
        ids = {key: self.add(PIECES[key], piece) for key, piece in zip(PIECES, pieces, strict=True)}
        kinds = ("NumberFormat", "Font", "Fill", "Border", "Alignment", "Protection")
        applied = {f"apply{kind}": 1 for kind in kinds}
        return self.add("cellXfs", changed(xf, numFmtId=number, **ids, xfId=0, **applied))


def _colour(tag: str, colour: str) -> str:
    return element(tag, rgb=f"FF{colour}") if colour else ""


def _fill(tag: str, colour: str) -> str:
    kind = "solid" if colour else "none"
    return element("fill", element("patternFill", _colour(tag, colour), patternType=kind))


def _border(style: Style) -> str:
    colours = dict.fromkeys(("left", "right", "top"), style.border)
    colours["bottom"] = style.underline or style.border
    sides = (element(side, _colour("color", c), style=c and "thin") for side, c in colours.items())
    return element("border", "".join(sides))
