"""A tournament's results: its messages, its table, and its workbook with a cross table."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from tictactoe.builder.styles import Styles
from tictactoe.classroom.tournaments.tournament import FORFEITED, Tournament
from tictactoe.match import standings
from tictactoe.storage import workbook_file
from tictactoe.workbook.layout.palette import HEADER, MUTED, RULE, Style
from tictactoe.xlsx import safe_write
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.markup import element
from tictactoe.xlsx.worksheet import cell

HEADERS = (*standings.HEADERS, "Forfeits", "Points")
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


def table(contest: Tournament) -> list[tuple[str | float, ...]]:
    """Return a row under HEADERS for each player, from the winner down."""
    faults = _faults(contest)
    return [(name, *tally, faults[name].total(), tally.points) for name, tally in contest.ranking()]


def messages(contest: Tournament) -> Iterator[str]:
    """Give one line to each player that has forfeited, with its most common cause."""
    faults = _faults(contest)
    for player in contest.players:
        if player.note:
            yield f"{player.name}: {player.note}"
        if why := contest.unplayable.get(player.name):
            yield f"{player.name} cannot play, so it wins nothing: {why}"
        elif own := faults[player.name]:
            yield f"Forfeit by {player.name}: {own.most_common()[0][0]}"


def _faults(contest: Tournament) -> dict[str, Counter[str]]:
    """Count, for each player, the games that each of its errors has forfeited."""
    faults = defaultdict[str, Counter[str]](Counter)
    for loser, _, fault in (game.note.partition(FORFEITED) for game in sorted(contest.played)):
        faults[loser][fault] += 1
    return faults


def save(contest: Tournament, path: Path) -> Path:
    """Write the workbook. If a file has taken the name during the games, use another name."""
    records = [game._replace(number=n) for n, game in enumerate(sorted(contest.played), 1)]
    path = safe_write.unused_name(path, "new") if path.exists() else path
    book = workbook_file.with_games(records, first_sheet="Standings")
    _add_cross_table(book, contest)
    safe_write.write(path, book.content())
    return path


def _add_cross_table(book: Book, contest: Tournament) -> None:
    """Add the sheet, with the players in the order of the ranking."""
    ranking, results = contest.ranking(), defaultdict(list)
    for game in contest.played:
        results[game.player1, game.player2].append(game.result(game.player1))
        results[game.player2, game.player1].append(game.result(game.player2))
    names = [name for name, _ in ranking]
    headers: list[StyledValue] = [(name, COLUMN_HEADER) for name in names]
    rows: list[list[StyledValue]] = [
        [(NAME, Style(size=16, bold=True, fill=""))],
        [(KEY, Style(ink=MUTED, fill=""))],
        [("Player", HEADER), *headers, ("Points", COLUMN_HEADER)],
    ]
    for name, tally in ranking:
        against = [_result(standings.count(results[name, other])) for other in names]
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


def _result(tally: standings.Tally) -> StyledValue:
    if not tally.played:
        return None, NOT_PLAYED
    style = PLAIN if tally.won == tally.lost else AHEAD if tally.won > tally.lost else BEHIND
    return tally.points, style
