"""The part of an event that needs the Games sheet: recording, browsing and counting."""

from dataclasses import replace

import xlwings as xw

from tictactoe.match.actions import Event
from tictactoe.match.browse import browse, locate
from tictactoe.match.match_state import Match
from tictactoe.match.records import Tally, tally
from tictactoe.workbook.cell_io import Value, WorkbookError
from tictactoe.workbook.games_io import GamesSheet, write_standings
from tictactoe.workbook.render.games import games_scene, standings_scene

BROWSING = {
    *(Event.REPORT, Event.FIRST, Event.PREVIOUS, Event.NEXT, Event.LAST),
    *(Event.SELECT, Event.REPLAY, Event.DELETE),
}
LEAVES_PLAY_PROTECTED = BROWSING - {Event.REPORT, Event.DELETE}
COUNTING = {Event.OK, Event.BACK, Event.STANDINGS, Event.CLEAR}


def is_needed(match: Match, event: Event) -> bool:
    has_ended = match.orders.flash
    return event in BROWSING | COUNTING or has_ended or match.tally is None


def consult(
    book: xw.Book, match: Match, event: Event, argument: int
) -> tuple[Match, dict[str, Value]]:
    """The state once Games has had its part, and the values that the top of Games shows."""
    try:
        sheet = GamesSheet(book)
        while match.waiting:
            match = replace(match, cursor=sheet.append(match.waiting[0]), waiting=match.waiting[1:])
        match, unwanted = browse(match, sheet.table.rows, event, argument)
        if unwanted:
            sheet.remove(unwanted)
        write_standings(book, standings_scene(sheet.table))
    except Exception as error:  # Whatever went wrong, a finished game must stay in `waiting`.
        cause = error if isinstance(error, WorkbookError) else f"Games cannot be written: {error}"
        kept = "The finished game is kept, and is added once that is mended." * bool(match.waiting)
        orders = match.orders._replace(say=f"{match.orders.say}\n\n{cause} {kept}".strip())
        return replace(match, orders=orders, tally=match.tally or Tally()), {}
    rows = sheet.table.rows
    match = replace(
        match, cursor=locate(match.cursor, rows), tally=tally(rows.values(), match.name(1))
    )
    follows = event in BROWSING and event != Event.SELECT
    return match, games_scene(match, sheet.table) | {"OrderRow": match.cursor.row * follows}
