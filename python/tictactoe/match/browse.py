"""Moving through the records, replaying one, and choosing which to remove."""

from dataclasses import replace

from tictactoe.game.position import Position
from tictactoe.match.actions import NO, YES, Event
from tictactoe.match.match_state import Cursor, Match, Orders
from tictactoe.match.names import DRAW
from tictactoe.match.records import Record

Rows = dict[int, Record]
"""The records by their row, in the sheet's order."""


def locate(cursor: Cursor, rows: Rows) -> Cursor:
    """The cursor on its record, wherever a sort has put it, or else on the nearest one."""
    if not rows:
        return Cursor()
    same = [row for row, record in rows.items() if record.number == cursor.number]
    row = (
        min(same or rows, key=lambda row: (abs(row - cursor.row), -row))
        if cursor.row
        else max(rows)
    )
    return Cursor(rows[row].number, row, cursor.step if same else 0)


def browse(match: Match, rows: Rows, event: Event, argument: int) -> tuple[Match, list[int]]:
    """The state after a press or a click on Games, and the rows that it removes."""
    cursor = locate(match.cursor, rows)
    match = replace(match, cursor=cursor)
    if not rows:
        return match, []
    order = list(rows)
    at = order.index(cursor.row)
    targets = {
        Event.FIRST: order[0],
        Event.PREVIOUS: order[max(at - 1, 0)],
        Event.NEXT: order[min(at + 1, len(order) - 1)],
        Event.LAST: order[-1],
        Event.SELECT: argument if argument in rows else cursor.row,
    }
    if event in targets:
        return replace(match, cursor=Cursor(rows[targets[event]].number, targets[event])), []
    if event == Event.REPLAY:
        moves = len(rows[cursor.row].positions()) - 1
        return replace(match, cursor=cursor._replace(step=moves and cursor.step % moves + 1)), []
    if event not in (Event.DELETE, Event.CLEAR) or argument == NO:
        return match, []
    if argument == YES:
        return match.ordering(Orders(save=True)), order if event == Event.CLEAR else [cursor.row]
    record = rows[cursor.row]
    one = f"{_title(record)}, {record.player1} against {record.player2}"
    which = one if event == Event.DELETE else f"every game ({len(rows)})"
    question = f"Delete {which}? This cannot be undone."
    return match.ordering(Orders(say=question, ask=event, default_no=True)), []


def exhibit(cursor: Cursor, rows: Rows) -> tuple[Position | None, str]:
    """The small board on Games, and the words beside it."""
    if cursor.row not in rows:
        return None, "No games yet. Each one that you finish is listed here."
    record = rows[cursor.row]
    positions = record.positions()
    moves = len(positions) - 1
    if not moves:
        detail = "It has no moves to replay."
    elif 0 < cursor.step <= moves:
        name = record.moves.replace(",", " ").split()[cursor.step - 1]
        detail = f"Move {cursor.step} of {moves}: {positions[cursor.step - 1].turn} plays {name}."
        return positions[cursor.step], f"Replaying {_title(record)}. {detail}"
    else:
        detail = f"X is {record.started or 'whoever started'}."
    result = "A draw." if record.winner == DRAW else f"{record.winner} won."
    return positions[-1], f"Showing {_title(record)}. {result} {detail}"


def _title(record: Record) -> str:
    return "the game" if record.number is None else f"game {record.number}"
