"""The sheet of a tournament's workbook that shows the points from every pairing."""

from collections.abc import Mapping, Sequence

from tictactoe.builder.styles import Styles
from tictactoe.match.standings import Tally
from tictactoe.workbook.layout.palette import HEADER, MUTED, RULE, Style
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.markup import element
from tictactoe.xlsx.worksheet import cell

NAME = "Cross table"
KEY = "The points that each row's player took from each column's player. A draw is half a point."
HEADER_ROW = 3
PLAIN = Style(border=RULE, align="center")
AHEAD, BEHIND = PLAIN._replace(fill="D5F0DC"), PLAIN._replace(fill="FBD9D6")
NOT_PLAYED = PLAIN._replace(fill=RULE)
PLAYER = PLAIN._replace(align="left", fit="shrink")
TOTAL = PLAIN._replace(bold=True)
COLUMN_HEADER = HEADER._replace(align="center", fit="wrap", border=RULE)

StyledValue = tuple[str | float | None, Style]


def add_cross_table(
    book: Book, ranking: Sequence[tuple[str, Tally]], pairings: Mapping[tuple[str, str], Tally]
) -> None:
    """Add the sheet, with the players in the order of the ranking."""
    names = [name for name, _ in ranking]
    headers: list[StyledValue] = [(name, COLUMN_HEADER) for name in names]
    rows: list[list[StyledValue]] = [
        [(NAME, Style(size=16, bold=True, fill=""))],
        [(KEY, Style(ink=MUTED, fill=""))],
        [("Player", HEADER), *headers, ("Points", COLUMN_HEADER)],
    ]
    for name, tally in ranking:
        against = [_result(pairings.get((name, other))) for other in names]
        rows.append([(name, PLAYER), *against, (tally.points, TOTAL)])

    book.add_sheet(NAME, book.sheet_names().index("Standings") + 1)
    sheet, styles = book.sheet(NAME), Styles(book.styles)
    for row, values in enumerate(rows, 1):
        cells = {n: cell((row, n), styles.of(style), v) for n, (v, style) in enumerate(values, 1)}
        sheet.set_cells(row, cells)
    sheet.set_row(HEADER_ROW, ht=48, customHeight=1)
    sheet.set_columns(1, 1, width=26, customWidth=1)
    sheet.set_columns(2, len(names) + 2, width=11, customWidth=1)
    split = {"xSplit": 1, "ySplit": HEADER_ROW, "topLeftCell": f"B{HEADER_ROW + 1}"}
    pane = element("pane", **split, activePane="bottomRight", state="frozen")
    sheet.put_list("sheetViews", [element("sheetView", pane, showGridLines=0, workbookViewId=0)])


def _result(tally: Tally | None) -> StyledValue:
    if not tally:
        return None, NOT_PLAYED
    style = PLAIN if tally.won == tally.lost else AHEAD if tally.won > tally.lost else BEHIND
    return tally.points, style
