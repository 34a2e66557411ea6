"""Puts the charts on their sheet. templates/charts.xml writes them."""

from collections.abc import Sequence
from typing import NamedTuple

from tictactoe.builder.anchors import Ruler
from tictactoe.builder.templates import xml
from tictactoe.workbook.layout import charts
from tictactoe.workbook.layout.pieces import Sheet
from tictactoe.workbook.layout.sheets import on_state
from tictactoe.workbook.state.codec import Values
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.cell_io import text
from tictactoe.xlsx.drawings import drawing_part, last_id, name_of
from tictactoe.xlsx.markup import DECLARATION, Element, find, find_all, fragment
from tictactoe.xlsx.package import OFFICE
from tictactoe.xlsx.transplant import discard
from tictactoe.xlsx.worksheet import escaped


class Cells(NamedTuple):
    """Cells of State that a chart plots, with a copy of their values for previews of the file."""

    reference: str
    texts: list[str]


def place_charts(book: Book, sheet: Sheet, values: Values) -> None:
    """Replace a sheet's charts."""
    part, ruler = drawing_part(book, sheet.name), Ruler(book.sheet(sheet.name), sheet)
    root, kind = book.package.tree(part), f"{OFFICE}.drawingml.chart+xml"
    for name, box in sheet.charts.items():
        chart = DECLARATION + _chart(name, values)
        about, anchor = charts.ALTERNATIVE_TEXTS[name], ruler.anchor(box)
        # openpyxl renames the charts when it saves, so they are also known by their exact place.
        place = _place(fragment(xml("drawing", "chart_frame", 0, name, about, anchor, "")))
        for old in list(root):
            is_chart = find(old, "xdr:graphicFrame") is not None
            if name_of(old) == name or (is_chart and _place(old) == place):
                discard(book, part, old)
        new = book.package.add(part, "chart", "xl/charts/chart{}.xml", chart, kind)
        frame = xml("drawing", "chart_frame", last_id(root) + 1, name, about, anchor, new.id)
        root.append(fragment(frame))


def _place(anchor: Element) -> list[str | None]:
    """Return the cells and the offsets of an anchor's two corners."""
    return [each.text for side in ("from", "to") for each in find_all(anchor, f"xdr:{side}/*")]


def _chart(name: str, values: Values) -> str:
    def cells(keys: Sequence[str]) -> Cells:
        return Cells(on_state(*keys), [escaped(text(values.get(key))) for key in keys])

    if name == charts.FORM_CHART:
        return xml("charts", "form", cells(charts.FORM_LABELS), cells(charts.FORM))
    counts = {series: cells(keys) for series, keys in charts.RESULTS.items()}
    return xml("charts", "results", cells(charts.OPPONENTS), counts)
