"""Draws the sheet of a tournament's workbook that has the result of every pairing."""

from collections import defaultdict
from collections.abc import Iterable

from tictactoe.builder.styles import Styles
from tictactoe.match.records import Record
from tictactoe.match.standings import Tally, count
from tictactoe.workbook.layout.palette import HEADER, MUTED, RULE, Style
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.markup import element
from tictactoe.xlsx.worksheet import cell

NAME = "Cross table"
KEY = "The points that each row's player took from each column's player. A draw is half a point."
GREY = "Grey means that they played no game."
HEADER_ROW = 3
PLAIN = Style(border=RULE, align="center")
AHEAD, BEHIND = PLAIN._replace(fill="D5F0DC"), PLAIN._replace(fill="FBD9D6")
NOT_PLAYED = PLAIN._replace(fill=RULE)
PLAYER = PLAIN._replace(align="left", fit="shrink")
TOTAL = PLAIN._replace(bold=True)
COLUMN_HEADER = HEADER._replace(align="center", fit="wrap", border=RULE)

StyledValue = tuple[str | float | None, Style]


def add_cross_table(
    book: Book, ranking: list[tuple[str, Tally]], games: Iterable[Record], remark: str
) -> None:
    """Add the sheet, with the players in the order of the ranking. `remark` follows the title."""
    results = defaultdict(list)
    for game in games:
        results[game.player1, game.player2].append(game.result(game.player1))
        results[game.player2, game.player1].append(game.result(game.player2))
    names = [name for name, _ in ranking]
    headers: list[StyledValue] = [(name, COLUMN_HEADER) for name in names]
    rows: list[list[StyledValue]] = [
        [(f"{NAME}. {remark}" if remark else NAME, Style(size=16, bold=True, fill=""))],
        [(f"{KEY} {GREY}", Style(ink=MUTED, fill=""))],
        [("Player", HEADER), *headers, ("Points", COLUMN_HEADER)],
    ]
    for name, tally in ranking:
        against = [_result(count(results[name, other])) for other in names]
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


def _result(tally: Tally) -> StyledValue:
    if not tally.played:
        return None, NOT_PLAYED
    style = PLAIN if tally.won == tally.lost else AHEAD if tally.won > tally.lost else BEHIND
    return tally.points, style
