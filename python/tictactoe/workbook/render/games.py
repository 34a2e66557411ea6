"""What the top of Games shows: the current record, on a small board and in words."""

from tictactoe.match.match_state import Match
from tictactoe.match.names import DRAW
from tictactoe.match.records import Record
from tictactoe.workbook.cell_io import Value
from tictactoe.workbook.games_parser import Table
from tictactoe.workbook.layout.games import FREE, SMALL, SMALL_SQUARES
from tictactoe.workbook.render import Picture


def render(match: Match, games: Table) -> Picture:
    number, row, step = match.cursor
    notes: dict[str, Value] = dict.fromkeys(SMALL_SQUARES, "")
    notes |= {"Record": number, "RecordRow": row, "RecordNote": games.note}
    if row not in games.rows:
        return Picture(
            {}, notes | {"RecordText": "No games yet. Each one that you finish is listed here."}
        )
    positions = games.rows[row].positions()
    position = positions[step if 0 < step < len(positions) else -1]
    inset = (SMALL - position.size) // 2
    for square in position.grid.squares:
        down, across = divmod(square, position.size)
        notes[SMALL_SQUARES[(down + inset) * SMALL + across + inset]] = position[square] or FREE
    return Picture({}, notes | {"RecordText": _words(games.rows[row], step)})


def _words(record: Record, step: int) -> str:
    positions = record.positions()
    moves = len(positions) - 1
    if 0 < step <= moves:
        name, mark = record.moves.replace(",", " ").split()[step - 1], positions[step - 1].turn
        return f"Replaying {record.title}. Move {step} of {moves}: {mark} plays {name}."
    result = "A draw." if record.winner == DRAW else f"{record.winner} won."
    detail = (
        f"X is {record.started or 'whoever started'}." if moves else "It has no moves to replay."
    )
    return f"Showing {record.title}. {result} {detail}"
