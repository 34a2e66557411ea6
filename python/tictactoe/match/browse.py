"""The buttons on Games: moving through the records, replaying one, and deleting."""

from dataclasses import replace

from tictactoe.match import review
from tictactoe.match.actions import GamesRead, Press, Select
from tictactoe.match.effects import ChangeGames, Orders, Step
from tictactoe.match.event import Button
from tictactoe.match.match_state import Cursor, Match
from tictactoe.match.records import Rows
from tictactoe.match.replay import UnreadableCell, read_game

MOVING = (Button.FIRST, Button.PREVIOUS, Button.NEXT, Button.LAST)
DELETING = (Button.DELETE, Button.CLEAR)
BUTTONS = (*MOVING, Button.REPLAY, Button.REVIEW_RECORD, *DELETING)
LARGEST_REPLAYED = 5
"""The width of the small board on Games. Replay opens a review of a game on a wider board."""


def act(match: Match, action: Press | Select, games: GamesRead) -> Step:
    """Carry out an action on Games, now that its records have been read."""
    rows = games.rows or {}
    match = replace(select(match, rows, action.row), is_browsing=True)
    step = Step(match)
    if isinstance(action, Press) and rows and action.answer != "no":
        try:
            step = _press(match, rows, action)
        except UnreadableCell as error:
            step = Step(match, Orders(say=error.describe(match.cursor.row, games.columns)))
    # The player may have edited the records, so they are counted again.
    return step if step.effects else step.also(ChangeGames())


def select(match: Match, rows: Rows, row: int) -> Match:
    """Put the cursor on that row, if it holds a game. Otherwise keep the cursor on its record."""
    cursor = _find_again(match.cursor, rows)
    if row in rows and row != cursor.row:
        cursor = Cursor(rows[row].number, row)
    return replace(match, cursor=cursor)


def _press(match: Match, rows: Rows, action: Press) -> Step:
    if action.button in MOVING:
        return _move(match, rows, action.button)
    if action.button in DELETING:
        return _delete(match, rows, action)
    cursor, record = match.cursor, rows[match.cursor.row]
    game = read_game(record)
    if action.button is Button.REVIEW_RECORD or game.size > LARGEST_REPLAYED:
        return review.of_record(match, record)
    moves = len(game.moves)
    cursor = cursor._replace(step=cursor.step + 1 if cursor.step < moves else min(moves, 1))
    return Step(replace(match, cursor=cursor), Orders(reveal=True))


def _move(match: Match, rows: Rows, button: Button) -> Step:
    order = list(rows)
    here, last = order.index(match.cursor.row), len(order) - 1
    places = {
        Button.FIRST: 0,
        Button.PREVIOUS: max(here - 1, 0),
        Button.NEXT: min(here + 1, last),
        Button.LAST: last,
    }
    row = order[places[button]]
    return Step(replace(match, cursor=Cursor(rows[row].number, row)), Orders(reveal=True))


def _delete(match: Match, rows: Rows, action: Press) -> Step:
    record, is_all = rows[match.cursor.row], action.button is Button.CLEAR
    if action.answer == "yes":
        deleted = tuple(rows) if is_all else (match.cursor.row,)
        return Step(match, Orders(save=True, reveal=not is_all)).also(ChangeGames(deleted))
    one_game = f"{record.title}, {record.player1} against {record.player2}"
    games = f"every game ({len(rows)})" if is_all else one_game
    question = f"Delete {games}? This cannot be undone."
    return Step(
        match, Orders(say=question, ask=True, default_no=True, back_up=is_all, reveal=not is_all)
    )


def _find_again(cursor: Cursor, rows: Rows) -> Cursor:
    """Follow the record to wherever a sort has put it. If it has gone, take the nearest one."""
    if not rows:
        return Cursor()
    if not cursor.row:
        return Cursor(rows[max(rows)].number, max(rows))
    same = [row for row, record in rows.items() if record.number == cursor.number]
    row = min(same or rows, key=lambda row: (abs(row - cursor.row), -row))
    return Cursor(rows[row].number, row, cursor.step if same else 0)
