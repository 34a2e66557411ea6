"""The tolerant reader: finds the records on a Games sheet however its player has left it."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from tictactoe.match.browse import Rows
from tictactoe.match.names import DRAW, UNPRINTABLE, key
from tictactoe.match.records import HEADERS, Record
from tictactoe.workbook.cell_io import EPOCH, Block, Value, WorkbookError, text, whole

REQUIRED = ("#", "Player 1", "Player 2", "Winner")
NO_SHEET = (
    "The workbook has no sheet named Games. Give that sheet its name back, "
    "or add an empty one named Games and start tictactoe again."
)
DAYS = (
    *("%d/%m/%Y", "%m/%d/%Y", "%Y/%m/%d", "%Y-%m-%d", "%d.%m.%Y"),
    *("%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y"),
)
TIMES = ("", " %H:%M", " %H:%M:%S", " %I:%M %p")


class Table(NamedTuple):
    columns: dict[str, int]
    """The column of each header that is there."""
    rows: Rows
    strays: dict[int, str]
    """The rows that hold something but no game, each with the reason."""
    next_row: int
    next_row_is_free: bool
    next_number: int

    @property
    def note(self) -> str:
        if not self.strays:
            return ""
        (row, reason), *others = self.strays.items()
        more = "".join(f", row {other}" for other, _ in others[:9])
        more += " and more" * (len(others) > 9)
        return f"Not counted on Games: row {row} ({reason}){more}."


def read_table(block: Block) -> Table:
    """`block` is the whole sheet, from A1."""
    header_row, columns = _find_headers(block)
    rows: Rows = {}
    strays: dict[int, str] = {}
    highest = 0
    for row, values in enumerate(block[header_row:], header_row + 1):
        cells = [values[columns[header] - 1] if header in columns else None for header in HEADERS]
        if _is_blank(cells):
            continue
        record = _record(cells)
        if fault := _fault(record):
            start = next(words for cell in cells if (words := text(cell).strip()))
            strays[row] = f'it begins "{UNPRINTABLE.sub(" ", start[:20])}", and {fault}'
        else:
            rows[row] = record
        if record.player1 and record.player2:
            highest = max(highest, record.number or 0)
    last = max(rows, default=header_row)
    is_free = last == len(block) or _is_blank(block[last])
    return Table(columns, rows, strays, last + 1, is_free, highest + 1)


def _find_headers(block: Block) -> tuple[int, dict[str, int]]:
    known = {_squeezed(header): header for header in HEADERS}
    closest: dict[str, int] = {}
    for row, values in enumerate(block, 1):
        columns: dict[str, int] = {}
        for column, value in enumerate(values, 1):
            if isinstance(value, str) and (header := known.get(_squeezed(value))):
                columns.setdefault(header, column)
        if all(header in columns for header in REQUIRED):
            return row, columns
        closest = max(closest, columns, key=len)
    missing = " or ".join(f'"{header}"' for header in REQUIRED if header not in closest)
    raise WorkbookError(f"The Games sheet has no header {missing}. Type it back above its column.")


def _squeezed(header: str) -> str:
    return "".join(header.replace("_", " ").casefold().split())


def _is_blank(values: Sequence[Value]) -> bool:
    return not any(value is not None and text(value).strip() for value in values)


def _record(cells: list[Value]) -> Record:
    _, _, one, two, winner, _, level, board, started, moves = (text(c).strip() for c in cells)
    spellings = {"tie": DRAW, "drawn": DRAW, key(one): one, key(two): two, key(DRAW): DRAW}
    winner = spellings.get(key(winner), winner)
    number, date, total = whole(cells[0]), _date(cells[1]), whole(cells[5])
    return Record(number, date, one, two, winner, total, level, board, started, moves)


def _fault(record: Record) -> str:
    if not record.player1 or not record.player2:
        return "does not name two players"
    if key(record.player1) == key(record.player2):
        return "gives both players one name"
    if record.winner not in (record.player1, record.player2, DRAW):
        return f"its Winner is not one of its players, or {DRAW}"
    return ""


def _date(value: Value) -> datetime | str:
    """A date that could be read in two ways, such as 01/02/2026, stays as it was typed."""
    if isinstance(value, int | float) and 0 < value < 1_000_000:
        value = EPOCH + timedelta(days=value)
    if isinstance(value, datetime):  # To the nearest second: a serial number is not exact.
        return value.replace(microsecond=0) + timedelta(seconds=value.microsecond >= 500_000)
    typed = text(value).strip()
    with suppress(ValueError):
        return datetime.fromisoformat(typed)
    readings = set()
    for form in (day + time for day in DAYS for time in TIMES if (":" in time) == (":" in typed)):
        with suppress(ValueError):
            readings.add(datetime.strptime(typed, form))
    return readings.pop() if len(readings) == 1 else typed
