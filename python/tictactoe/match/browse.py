"""The buttons on Games: moving through the records, replaying one, and deleting."""

from dataclasses import replace

from tictactoe.match import review
from tictactoe.match.actions import Games, Press, Reply, Select
from tictactoe.match.effects import DeleteRows, Orders, ReadGames, Step
from tictactoe.match.event import Event
from tictactoe.match.match_state import Cursor, Match, Question
from tictactoe.match.records import Rows
from tictactoe.match.replay import UnreadableCell, read_game

MOVING = (Event.FIRST, Event.PREVIOUS, Event.NEXT, Event.LAST)
BUTTONS = (*MOVING, Event.REPLAY, Event.DELETE, Event.CLEAR)
LARGEST_REPLAYED = 5
"""The width of the small board on Games. Replay opens a review of a game on a wider board."""


def begin(match: Match, action: Press | Select) -> Step:
    """Bring the records and the counts up to date, and then ask for them for the action."""
    return Step(match).also(ReadGames(), ReadGames(action))


def act(match: Match, action: Press | Select | Reply, games: Games) -> Step:
    """Carry out an action on Games, now that its records have been read."""
    if isinstance(action, Reply):
        return _delete(match, games.rows)
    match = select(match, games.rows, action.row)
    step = Step(match)
    if isinstance(action, Press) and games.rows:
        try:
            step = _press(match, games.rows, action.button)
        except UnreadableCell as error:
            step = Step(match, Orders(say=error.describe(match.cursor.row, games.columns)))
    elif isinstance(action, Press) and action.button is Event.REVIEW:
        step = Step(match.with_status(review.NO_REVIEW))
    return step


def select(match: Match, rows: Rows, row: int) -> Match:
    """Put the cursor on that row, if it holds a game. Otherwise keep the cursor on its record."""
    cursor = _find_again(match.cursor, rows)
    if row in rows and row != cursor.row:
        cursor = Cursor(rows[row].number, row)
    return replace(match, cursor=cursor)


def _press(match: Match, rows: Rows, button: Event) -> Step:
    if button in MOVING:
        return _move(match, rows, button)
    if button in (Event.DELETE, Event.CLEAR):
        return _ask_to_delete(match, rows, is_all=button is Event.CLEAR)
    cursor, record = match.cursor, rows[match.cursor.row]
    game = read_game(record)
    if button is Event.REVIEW or game.size > LARGEST_REPLAYED:
        return review.of_record(match, record)
    moves = len(game.moves)
    cursor = cursor._replace(step=cursor.step + 1 if cursor.step < moves else min(moves, 1))
    return Step(replace(match, cursor=cursor), Orders(reveal=True))


def _move(match: Match, rows: Rows, button: Event) -> Step:
    order = list(rows)
    here, last = order.index(match.cursor.row), len(order) - 1
    places = {
        Event.FIRST: 0,
        Event.PREVIOUS: max(here - 1, 0),
        Event.NEXT: min(here + 1, last),
        Event.LAST: last,
    }
    row = order[places[button]]
    return Step(replace(match, cursor=Cursor(rows[row].number, row)), Orders(reveal=True))


def _ask_to_delete(match: Match, rows: Rows, is_all: bool) -> Step:
    record = rows[match.cursor.row]
    one_game = f"{record.title}, {record.player1} against {record.player2}"
    games = f"every game ({len(rows)})" if is_all else one_game
    question = f"Delete {games}? This cannot be undone."
    orders = Orders(say=question, ask=True, default_no=True, back_up=is_all, reveal=not is_all)
    return Step(replace(match, question=Question.CLEAR if is_all else Question.DELETE), orders)


def _delete(match: Match, rows: Rows) -> Step:
    """Delete what the open question has named. The question closes first, so that happens once."""
    is_all = match.question is Question.CLEAR
    current = match.cursor.row, match.cursor.number
    deleted = tuple(
        row for row, record in rows.items() if is_all or (row, record.number) == current
    )
    step = Step(replace(match, question=None), Orders(save=True, reveal=not is_all))
    return step.also(DeleteRows(deleted) if deleted else ReadGames())


def _find_again(cursor: Cursor, rows: Rows) -> Cursor:
    """Follow the record to wherever a sort has put it. If it has gone, take the nearest one."""
    if not rows:
        return Cursor()
    if not cursor.row:
        return Cursor(rows[max(rows)].number, max(rows))
    same = [row for row, record in rows.items() if record.number == cursor.number]
    row = min(same or rows, key=lambda row: (abs(row - cursor.row), -row))
    return Cursor(rows[row].number, row, cursor.step if same else 0)
