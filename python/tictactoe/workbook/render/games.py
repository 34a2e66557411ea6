"""What the top of Games shows: the current record, on a small board and in words."""

from dataclasses import replace
from math import isqrt
from typing import NamedTuple

from tictactoe.match.actions import Games
from tictactoe.match.game_state import Game
from tictactoe.match.match_state import Match
from tictactoe.match.names import DRAW, key
from tictactoe.match.records import Record
from tictactoe.match.replay import UnreadableCell
from tictactoe.match.review import game_of
from tictactoe.workbook.layout.games import FREE, PAINT, SMALL, SMALL_SQUARES
from tictactoe.workbook.render import Picture
from tictactoe.workbook.render.tiles import Tile, marks_of, paint_of, won_regions
from tictactoe.xlsx.cell_io import CellValue

LONGEST_NOTE = 90
NO_GAMES_YET = "No games yet. Each game that you finish is listed here."


class RecordView(NamedTuple):
    """The current record, as the sheet and the terminal show it."""

    text: str
    board: list[Tile]
    warning: str
    """Names a cell of the record that cannot be read, and the rows that are not counted."""


def render(match: Match, games: Games) -> Picture:
    view, (top, left) = view_of(match, games), PAINT.first
    state: dict[str, CellValue] = dict.fromkeys(SMALL_SQUARES, "")
    paints = {}
    for square, tile in enumerate(view.board):
        down, across = divmod(square, isqrt(len(view.board)))
        state[SMALL_SQUARES[down * SMALL + across]] = tile.text or FREE
        paints[top + down, left + across] = tile.paint
    state |= {"Record": match.cursor.number, "RecordRow": match.cursor.row}
    state |= {"RecordText": view.text, "RecordNote": view.warning, **PAINT.state(paints)}
    record = games.rows.get(match.cursor.row)
    players = f"{record.player1} against {record.player2}. " if record else ""
    return Picture(state, f"{players}{view.text} {view.warning}".strip())


def view_of(match: Match, games: Games) -> RecordView:
    row, step = match.cursor.row, match.cursor.step
    if not (record := games.rows.get(row)):
        return RecordView(NO_GAMES_YET, [], games.note)
    try:
        game = game_of(match, record)
    except UnreadableCell as error:
        warning = f"{error.describe(row, games.columns)} {games.note}".strip()
        return RecordView(_summary(record, "It cannot be replayed."), [], warning)
    if not game.moves:
        return RecordView(_summary(record, "It has no moves to replay."), [], games.note)
    match = match.with_game(game)  # So that it is drawn with its own marks.
    if 0 < step <= len(game.moves):
        mark, square = match.mark(game.player(step - 1)), game.start.grid.name(game.moves[step - 1])
        text = f"Replaying {record.title}. Move {step} of {len(game.moves)}: {mark} plays {square}."
        text += " Choose Replay again to go on." if step < len(game.moves) else ""
        game = replace(game, moves=game.moves[:step])
    else:
        is_starter_named = key(record.started) in (key(record.player1), key(record.player2))
        about = f"{record.started} is {match.mark(game.first)}."
        if game.winner and not is_starter_named:
            about = f"{record.winner} is {match.mark(game.winner)}."
        more = " Review shows the whole board." if game.size > SMALL else ""
        text = _summary(record, about + more)
    return RecordView(text, _small_board(match, game), games.note)


def _summary(record: Record, about: str) -> str:
    """Give the result, and then the record's note or, if it has none, `about`."""
    result = "A draw." if record.winner == DRAW else f"{record.winner} won."
    note = record.note if len(record.note) <= LONGEST_NOTE else f"{record.note[:LONGEST_NOTE]}…"
    return f"Showing {record.title}. {result} {note or about}"


def _small_board(match: Match, game: Game) -> list[Tile]:
    """Return the marks or, for a board that is too large, the winner of each of its regions."""
    if game.size <= SMALL:
        return marks_of(match, game)
    board = [Tile()] * len(game.start.regions)
    for number, player in won_regions(game).items():
        board[number] = Tile(match.mark(player), paint=paint_of(player, lit=False))
    return board
