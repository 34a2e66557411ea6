"""A workbook's styles.xml. Cells refer to formats by index, so none is ever removed or moved."""

from collections.abc import Hashable, Sequence
from copy import deepcopy

from openpyxl.styles.numbers import (
    BUILTIN_FORMATS,
    BUILTIN_FORMATS_REVERSE,
    is_date_format,
    is_timedelta_format,
)

from tictactoe.xlsx.markup import (
    Element,
    Outline,
    change,
    comparable,
    element,
    find_all,
    fragment,
    tag_of,
)

TABLES = ("numFmts", "fonts", "fills", "borders", "cellStyleXfs", "cellXfs", "cellStyles", "dxfs")
ORDER = (*TABLES, "tableStyles", "colors", "extLst")
FONT_ORDER = (
    *("b", "i", "strike", "condense", "extend", "outline", "shadow", "u", "vertAlign", "sz"),
    *("color", "name", "family", "charset", "scheme"),
)
PIECES = {"fontId": "fonts", "fillId": "fills", "borderId": "borders"}
APPLIED = ("NumberFormat", "Font", "Fill", "Border", "Alignment", "Protection")
FIRST_OWN_NUMBER_FORMAT = 164
ASIAN_DATES = {*range(27, 37), *range(50, 59)}
"""The built-in date formats of East Asian versions of Excel, which openpyxl does not list."""


class Stylesheet:
    def __init__(self, root: Element) -> None:
        self._outline = Outline(root, ORDER)
        self._tables = {name: self._outline.listed(name) for name in TABLES}
        self._numbers: dict[str, dict[Hashable, int]] = {}
        self._is_date: dict[int, bool] = {}

    def item(self, table: str, number: int) -> Element:
        """Return an item of a table such as fonts. A missing item counts as an empty one."""
        items = self._tables[table]
        return items[number] if number < len(items) else fragment(element(table.rstrip("s")))

    def add(self, table: str, item: Element | str) -> int:
        """Return an item's index in a table, adding a copy if the table has no equal item."""
        items, item = self._tables[table], fragment(item)
        if table not in self._numbers:
            self._numbers[table] = {comparable(each): n for n, each in enumerate(items)}
        number = self._numbers[table].setdefault(comparable(item), len(items))
        if number == len(items):
            items.append(deepcopy(item))
            self._outline.change(table, count=len(items)).append(items[-1])
        return number

    def add_format(self, xf: Element | str, code: str, pieces: Sequence[Element | str]) -> int:
        """Return the index of a cell format with that number format, font, fill and border."""
        ids = {key: self.add(PIECES[key], piece) for key, piece in zip(PIECES, pieces, strict=True)}
        ids |= {"numFmtId": self.number_format_id(code), "xfId": 0}
        return self.add("cellXfs", change(fragment(xf), **ids, **{f"apply{a}": 1 for a in APPLIED}))

    def copy(self, other: "Stylesheet", number: int, number_format: str = "") -> int:
        """Copy a cell format from a stylesheet, which may be this one, and return its index."""
        xf, code = deepcopy(other.item("cellXfs", number)), other.number_format(number)
        return self.add_format(xf, number_format or code, other.pieces(number))

    def pieces(self, number: int) -> list[Element]:
        """Return a cell format's font, fill and border."""
        xf = self.item("cellXfs", number)
        return [self.item(table, int(xf.get(key, 0))) for key, table in PIECES.items()]

    def number_format(self, number: int) -> str:
        """Return a cell format's number format, such as "0.00"."""
        wanted = int(self.item("cellXfs", number).get("numFmtId", 0))
        usual = "yyyy-mm-dd" if wanted in ASIAN_DATES else BUILTIN_FORMATS.get(wanted, "General")
        return str(self._own_number_formats().get(wanted, usual))

    def is_date(self, number: int) -> bool:
        if number not in self._is_date:
            code = self.number_format(number)
            self._is_date[number] = is_date_format(code) and not is_timedelta_format(code)
        return self._is_date[number]

    def is_locked(self, number: int) -> bool:
        return not any(
            item.get("locked") in ("0", "false") for item in self.item("cellXfs", number)
        )

    def palette(self) -> tuple[str, ...]:
        """Return the workbook's own indexed colours. Most workbooks have none."""
        colours = find_all(self._outline.root, "colors/indexedColors/rgbColor")
        return tuple(colour.get("rgb", "")[-6:] for colour in colours)

    def _own_number_formats(self) -> dict[int, str]:
        listed = self._tables["numFmts"]
        return {int(item.attrib["numFmtId"]): item.get("formatCode", "") for item in listed}

    def number_format_id(self, code: str) -> int:
        """Return the id of a number format, adding the format if it is new."""
        own = self._own_number_formats()
        known: dict[str, int] = {text: number for number, text in own.items()}
        number = (known | BUILTIN_FORMATS_REVERSE).get(code)
        if number is None:
            number = max([FIRST_OWN_NUMBER_FORMAT - 1, *own]) + 1
            self.add("numFmts", element("numFmt", numFmtId=number, formatCode=code))
        return int(number)


def in_order(font: Element) -> Element:
    """Sort a font's children as the schema requires, which openpyxl and LibreOffice do not."""
    font[:] = sorted(font, key=lambda item: FONT_ORDER.index(tag_of(item)))
    return font
