"""Writes a sheet of the layout as XML: its grid, its cells and its conditional formats."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import pairwise
from xml.sax.saxutils import escape

from tictactoe.builder.styles import Styles
from tictactoe.workbook.layout.palette import Style
from tictactoe.workbook.layout.pieces import ConditionalFormat, Sheet
from tictactoe.workbook.layout.sheets import on_state
from tictactoe.xlsx import CellValue
from tictactoe.xlsx.addresses import LAST_COLUMN, LAST_ROW, Cell, address
from tictactoe.xlsx.markup import element, fragment
from tictactoe.xlsx.worksheet import PIXELS_PER_CHARACTER, POINTS_PER_PIXEL, Worksheet, cell

FIRST_PROMPT = "Type help and press Enter to hear what you can type here."


def draw(sheet: Sheet, styles: Styles) -> Worksheet:
    """Return the sheet as a worksheet, with only the texts that its panels declare."""
    page = Worksheet()
    page.put_list("cols", _columns(sheet, styles))
    _write_cells(page, sheet, styles)
    page.put("sheetPr", '<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>')
    page.put_list("sheetViews", [_view(sheet)])
    page.change("sheetFormatPr", defaultRowHeight=15)
    if sheet.protected and sheet.columns:  # The table's later rows are as high as its first ones.
        height = (sheet.ys[-1] - sheet.ys[-2]) * POINTS_PER_PIXEL
        page.change("sheetFormatPr", defaultRowHeight=height, customHeight=1)
    if sheet.protected:
        page.change("sheetProtection", sheet=1, objects=1)
    page.put_list("mergeCells", (element("mergeCell", ref=address(*m)) for m in sheet.merges))
    formats = conditional_formats(sheet.conditional_formats(sheet), styles)
    page.put("conditionalFormatting", *formats)
    if sheet.command:
        page.put_list("dataValidations", [command_validation(sheet.named[sheet.command])])
    # Labels and scores are digits held as text, which Excel would mark with green triangles.
    our_columns = address((1, 1), (LAST_ROW, sheet.last_cell[1]))
    digits = element("ignoredError", sqref=our_columns, numberStoredAsText=1)
    page.put("ignoredErrors", element("ignoredErrors", digits))
    page.put("pageSetup", '<pageSetup fitToHeight="0" orientation="landscape"/>')
    return page


def draw_table(page: Worksheet, corner: Cell, rows: Sequence[Sequence[CellValue]]) -> None:
    """Put those rows on the page. Each cell keeps its format."""
    for row, values in enumerate(rows, corner[0]):
        old, new = page.cells(row), {}
        for column, value in enumerate(values, corner[1]):
            if isinstance(value, str | int | float):
                style = page.style_at(row, column, old.get(column))
                new[column] = cell((row, column), style, value)
        page.set_cells(row, new)


def show_values(page: Worksheet, sheet: Sheet, values: Mapping[str, CellValue]) -> None:
    """Write the formulas that show those values on State. Each gets its result as well.

    Without the results, a program that does not calculate would show an empty board.
    """
    for key in sheet.shown.keys() & values.keys():
        place, source, value = sheet.shown[key], on_state(key), values[key]
        assert not isinstance(value, datetime)
        xml = fragment(cell(place, page.style_of(place), value))
        if len(xml) == 0:
            xml = fragment(element("c", "<v/>", **xml.attrib, t="str"))
        xml.insert(0, fragment(element("f", f'IF({source}="","",{source})')))
        page.set_cells(place[0], {place[1]: xml})


def width(pixels: int) -> float:
    """Convert a column's width to Excel's unit, which is the width of one digit."""
    return round(pixels / PIXELS_PER_CHARACTER, 6)


def conditional_formats(
    formats: Iterable[ConditionalFormat], styles: Styles, first: int = 1
) -> list[str]:
    """Return one XML element for each range. `first` is the priority of the first rule."""
    rules: dict[str, str] = {}
    for priority, (cells, formula, style) in enumerate(formats, first):
        rule = {"type": "expression", "dxfId": styles.of_conditional(style), "priority": priority}
        test = element("formula", escape(formula))
        rules[cells] = rules.get(cells, "") + element("cfRule", test, **rule, stopIfTrue=1)
    return [element("conditionalFormatting", xml, sqref=cells) for cells, xml in rules.items()]


def command_validation(box: Cell) -> str:
    """Return a validation that allows anything. A screen reader reads its input message."""
    return element("dataValidation", allowBlank=1, prompt=FIRST_PROMPT, sqref=address(box))


def _write_cells(page: Worksheet, sheet: Sheet, styles: Styles) -> None:
    rows: dict[int, dict[int, str]] = {}
    for place, style in sheet.styles.items():
        text = sheet.texts.get(place, "")
        xml = cell(place, styles.of(style), text, is_formula=text.startswith("="))
        rows.setdefault(place[0], {})[place[1]] = xml
    for row, (top, bottom) in enumerate(pairwise(sheet.ys), 1):
        height = (bottom - top) * POINTS_PER_PIXEL
        last = sheet.styles[row, sheet.last_cell[1]]
        beyond = Style(last.fill, last.ink)  # So the band, like the backdrop, fills any window.
        page.set_row(row, s=styles.of(beyond), customFormat=1, ht=height, customHeight=1)
    for row, cells in rows.items():
        page.set_cells(row, cells)


def _columns(sheet: Sheet, styles: Styles) -> Iterator[str]:
    """Yield each column, in its table's style if it has one. A protected sheet has a backdrop."""
    table_styles = dict(enumerate(map(styles.of, sheet.columns), 1))
    plain = styles.of(sheet.styles[sheet.last_cell[0], 1]) if sheet.protected else 0
    for n, (left, right) in enumerate(pairwise(sheet.xs), 1):
        style = table_styles.get(n, plain)
        yield element("col", min=n, max=n, width=width(right - left), style=style, customWidth=1)
    if sheet.protected:
        yield element("col", min=len(sheet.xs), max=LAST_COLUMN, width=9, style=plain)


def _view(sheet: Sheet) -> str:
    """Return the view, with the cursor in the command box. The head of Games is frozen."""
    header_row, is_table = sheet.last_cell[0], not sheet.protected
    frozen = {"topLeftCell": f"A{header_row + 1}", "activePane": "bottomLeft", "state": "frozen"}
    pane = element("pane", ySplit=header_row, **frozen) if is_table else ""
    box = address(sheet.named.get(sheet.command, (1, 1)))
    cursor = element("selection", pane=is_table and "bottomLeft", activeCell=box, sqref=box)
    return element(
        "sheetView", pane + cursor, showGridLines=0, showRowColHeaders=0, workbookViewId=0
    )
