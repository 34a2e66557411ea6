"""Reads and changes one setting of a cell format, such as bold, by its name in xlwings."""

from collections.abc import Callable
from copy import deepcopy
from functools import cache
from itertools import groupby
from typing import Any

from pyopenvba.apps.excel import _number_format
from pyopenvba.exceptions import VBARuntimeError

from tictactoe.xlsx.addresses import LAST_COLUMN, LAST_ROW, Cell
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.fills import Rgb, fill_of, rgb_of
from tictactoe.xlsx.markup import TRUE, Outline, change, element, find, fragment
from tictactoe.xlsx.stylesheet import FONT_ORDER, in_order
from tictactoe.xlsx.worksheet import Worksheet

BUILT_IN = {code: number for number, code in _number_format.BUILTIN.items()}
FONT_SIZES = range(1, 410)


def read(book: Book, style: int, setting: str) -> Any:
    """Return a setting of the cell format with that index."""
    xf, (font, _, _) = book.styles.item("cellXfs", style), book.styles.pieces(style)
    match setting:
        case "number_format":
            built_in = _number_format.BUILTIN.get(int(xf.get("numFmtId", 0)))
            return built_in or _number_format.from_file(book.styles.number_format(style))
        case "color":
            return fill_of(book, style)
        case "wrap_text":
            return any(item.get("wrapText") in TRUE for item in xf)
        case "font.color":
            return rgb_of(book, find(font, "color"))
        case "font.size":
            return float(Outline(font, FONT_ORDER).settings("sz").get("val", 11))
        case "font.bold" | "font.italic":
            flag = find(font, "b" if setting == "font.bold" else "i")
            return flag is not None and flag.get("val", "1") in TRUE


def changed(book: Book, style: int, setting: str, value: Any) -> int:
    """Return the index of a cell format that is like `style`, but for one setting."""
    styles = book.styles
    xf = deepcopy(styles.item("cellXfs", style))
    font = Outline(in_order(deepcopy(styles.pieces(style)[0])), FONT_ORDER)
    match setting:
        case "number_format":
            change(xf, numFmtId=_number_format_id(book, value), applyNumberFormat=1)
        case "color":
            colour = _colour("fgColor", value)
            pattern = element("patternFill", colour, patternType="solid" if value else "none")
            change(xf, fillId=styles.add("fills", element("fill", pattern)), applyFill=1)
        case "wrap_text":
            Outline(xf, ("alignment", "protection")).change("alignment", wrapText=bool(value))
            change(xf, applyAlignment=1)
        case "font.color":
            font.put("color", _colour("color", value))
        case "font.size":
            if int(value) not in FONT_SIZES:
                raise ValueError(f"A font's size must be from 1 to {FONT_SIZES[-1]}, not {value}.")
            font.change("sz", val=value)
        case "font.bold" | "font.italic":
            tag = "b" if setting == "font.bold" else "i"
            font.put(tag, element(tag) if value else "")
    if setting.startswith("font."):
        change(xf, fontId=styles.add("fonts", font.root), applyFont=1)
    return styles.add("cellXfs", xf)


def restyle(page: Worksheet, first: Cell, last: Cell, new_style: Callable[[int], int]) -> None:
    """Replace the index of each cell format in a range with `new_style(index)`."""
    (top, left), (bottom, right), new_style = first, last, cache(new_style)
    rows, columns = range(top, bottom + 1), range(left, right + 1)
    # Whole rows and columns have a format of their own, which stands for their empty cells.
    is_whole_rows, is_whole_columns = len(columns) == LAST_COLUMN, len(rows) == LAST_ROW
    for number in list(page.rows) if is_whole_columns else rows:
        row, cells = page.row(number), page.cells(number)
        has_format = row.get("customFormat") in TRUE
        needs_every_cell = not is_whole_rows and (has_format or not is_whole_columns)
        for column in columns if needs_every_cell else cells.keys() & columns:
            style = new_style(page.style_at(number, column, cells.get(column)))
            cells[column] = change(cells.get(column, fragment("<c/>")), s=style)
        page.set_cells(number, {column: cells[column] for column in cells if column in columns})
        if is_whole_rows and (has_format or not is_whole_columns):
            page.set_row(number, s=new_style(int(row.get("s", 0))), customFormat=1)
    if is_whole_columns:
        styles = {column: int(page.column(column).get("style", 0)) for column in columns}
        for style, group in groupby(columns, styles.__getitem__):
            run = list(group)
            page.set_columns(run[0], run[-1], style=new_style(style))


def _colour(tag: str, rgb: Rgb | None) -> str:
    return element(tag, rgb=f"FF{bytes(rgb).hex().upper()}") if rgb else ""


def _number_format_id(book: Book, code: str) -> int:
    try:
        code = _number_format.normalized(code or "General")
    except VBARuntimeError:
        raise ValueError(f"Excel would refuse the number format {code!r}.") from None
    if code in BUILT_IN:
        return BUILT_IN[code]
    return book.styles.number_format_id(_number_format.to_file(code))
