"""What the top of Games shows: the current record, on a small board and in words."""

from tictactoe.game.position import Outcome
from tictactoe.match.match_state import Match
from tictactoe.match.names import DRAW, key, other
from tictactoe.match.records import Record
from tictactoe.workbook.cell_io import Value
from tictactoe.workbook.games_parser import GamesTable
from tictactoe.workbook.layout.games import FREE, REPLAY_PAINTS, SMALL, SMALL_SQUARES
from tictactoe.workbook.layout.palette import Paint
from tictactoe.workbook.render import Picture
from tictactoe.workbook.render.play import paint_of

LETTERS = {paint: letter for letter, paint in REPLAY_PAINTS.items()}
NO_MOVES = "It has no moves to replay."


def render(match: Match, games: GamesTable) -> Picture:
    number, row, step = match.cursor
    marks, paints = [""] * SMALL**2, ["-"] * SMALL**2
    words = "No games yet. Each one that you finish is listed here."
    if record := games.rows.get(row):
        positions, players = record.positions(), _players(match, record)
        is_replay = 0 < step < len(positions)
        position = positions[step if is_replay else -1]
        lit = {s for line in (position.outcome() or Outcome(None, ())).lines for s in line}
        for square in position.grid.squares:
            down, across = divmod(square, position.size)
            player = players.get(position[square])
            marks[down * SMALL + across] = match.mark(player) if player else FREE
            paint = paint_of(player, square in lit) if player else Paint.FREE
            paints[down * SMALL + across] = LETTERS[paint]
        if is_replay:
            mark = match.mark(players[positions[step - 1].turn])
            name = record.moves.replace(",", " ").split()[step - 1]
            count = f"Move {step} of {len(positions) - 1}"
            words = f"Replaying {record.title}. {count}: {mark} plays {name}."
        else:
            result = "A draw." if record.winner == DRAW else f"{record.winner} won."
            starter = f"{record.started or 'Whoever started'} is {match.mark(players['X'])}."
            words = f"Showing {record.title}. {result} {starter if positions[1:] else NO_MOVES}"
    notes: dict[str, Value] = {"Record": number, "RecordRow": row, "RecordNote": games.note}
    notes |= {"RecordText": words, "ReplayPaint": "".join(paints)}
    return Picture({}, notes | dict(zip(SMALL_SQUARES, marks, strict=True)))


def _players(match: Match, record: Record) -> dict[str, int]:
    """Whose mark and colour on Play each side gets. Players who have changed seats keep theirs."""
    first = 2 if key(record.started) == key(record.player2) else 1
    if key(record.player2) == key(match.name(1)) or key(record.player1) == key(match.name(2)):
        first = other(first)
    return {"X": first, "O": other(first)}
