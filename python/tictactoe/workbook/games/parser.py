"""Finds the records among the cells of a Games sheet, however the player has edited it."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from tictactoe.match.actions import Games
from tictactoe.match.names import DRAW, key
from tictactoe.match.records import FIELD_TYPES, HEADERS, Record, Rows
from tictactoe.printable import printable
from tictactoe.xlsx.addresses import letters
from tictactoe.xlsx.cell_io import EPOCH, CellValue, WorkbookError, text, whole

Lines = dict[int, Sequence[CellValue]]
"""The cells of a sheet, by row. An empty row may be left out."""

FIRST_COLUMNS = 10
"""A row that is empty in these is not reported. A later column may hold the player's own notes."""
REQUIRED = ("#", "Player 1", "Player 2", "Winner")
NO_SHEET = (
    "The workbook has no sheet named Games. Give that sheet its name back, "
    "or add an empty one named Games and start tictactoe again."
)


class GamesTable(NamedTuple):
    """What was found on a Games sheet."""

    columns: dict[str, int]
    """The column number of each header that was found."""
    rows: Rows
    uncounted: Rows
    """The rows that hold something but no game."""
    next_row: int
    header_row: int
    next_number: int

    @property
    def strays(self) -> dict[int, str]:
        """Why each of the uncounted rows is not a game."""
        reasons = {}
        for row, record in self.uncounted.items():
            start = printable(next(filter(None, map(text, record)), "")[:20])
            reasons[row] = (f'it begins "{start}", and ' if start else "it ") + _problem(record)
        return reasons

    @property
    def games(self) -> Games:
        """What the match needs to know."""
        columns = {header: letters(column) for header, column in self.columns.items()}
        return Games(self.rows, self.uncounted, self.next_number, columns, self.note)

    def with_row(self, row: int, lines: Lines) -> "GamesTable":
        """Return the table with one more row, without parsing all the others again."""
        added = read_table({self.header_row: lines[self.header_row], row: lines[row]})
        return self._replace(
            rows=self.rows | added.rows,
            uncounted={n: r for n, r in self.uncounted.items() if n != row} | added.uncounted,
            next_row=max(self.next_row, added.next_row),
            next_number=max(self.next_number, added.next_number),
        )

    @property
    def note(self) -> str:
        """A sentence that names the rows that are not counted, or "" if there are none."""
        if not self.uncounted:
            return ""
        (row, reason), *others = self.strays.items()
        more = "".join(f", row {other}" for other, _ in others[:9])
        more += " and more" if len(others) > 9 else ""
        return f"Not counted on Games: row {row} ({reason}){more}."


NO_TABLE = GamesTable({}, {}, {}, 0, 0, 1)


def read_table(lines: Mapping[int, Sequence[CellValue]], epoch: datetime = EPOCH) -> GamesTable:
    """Parse the sheet's cells. `epoch` is the day from which the workbook counts its dates."""
    in_order = sorted(lines.items())
    header_row, columns = find_headers(in_order)
    places = [columns.get(header, 0) - 1 for header in HEADERS]
    rows: Rows = {}
    uncounted: Rows = {}
    highest = 0
    for row, values in in_order:
        cells = [values[place] if 0 <= place < len(values) else None for place in places]
        if row <= header_row or _is_blank(cells[:FIRST_COLUMNS]):
            continue
        record = _record(cells, epoch)
        (uncounted if _problem(record) else rows)[row] = record
        if record.player1 and record.player2:
            highest = max(highest, record.number or 0)
    next_row = max(rows, default=header_row) + 1
    return GamesTable(columns, rows, uncounted, next_row, header_row, highest + 1)


def find_headers(lines: Iterable[tuple[int, Sequence[CellValue]]]) -> tuple[int, dict[str, int]]:
    """Return the first row that has all the required headers, and the column of each header."""
    known = {_header_key(header): header for header in HEADERS}
    closest: dict[str, int] = {}
    for row, values in lines:
        columns: dict[str, int] = {}
        for column, value in enumerate(values, 1):
            if isinstance(value, str) and (header := known.get(_header_key(value))):
                columns.setdefault(header, column)
        if all(header in columns for header in REQUIRED):
            return row, columns
        closest = max(closest, columns, key=len)
    missing = " or ".join(f'"{header}"' for header in REQUIRED if header not in closest)
    raise WorkbookError(f"The Games sheet has no header {missing}. Type it back above its column.")


def _header_key(header: str) -> str:
    return "".join(header.replace("_", " ").casefold().split())


def _is_blank(values: Sequence[CellValue]) -> bool:
    return not any(value is not None and text(value).strip() for value in values)


def _record(cells: list[CellValue], epoch: datetime) -> Record:
    fields = [
        text(cell).strip() if kind is str else _number_or_date(kind, cell, epoch)
        for kind, cell in zip(FIELD_TYPES, cells, strict=True)
    ]
    record = Record._make(fields)
    one, two = record.player1, record.player2
    if record.winner in (one, two, DRAW):
        return record
    spellings = {"tie": DRAW, "drawn": DRAW, key(one): one, key(two): two, key(DRAW): DRAW}
    return record._replace(winner=spellings.get(key(record.winner), record.winner))


def _number_or_date(kind: object, cell: CellValue, epoch: datetime) -> object:
    return _date(cell, epoch) if kind == datetime | str else whole(cell)


def _problem(record: Record) -> str:
    """Say why the record cannot be counted, or return "" if it can."""
    if not record.player1 or not record.player2:
        return "does not name two players"
    if key(record.player1) == key(record.player2):
        return "gives both players one name"
    if record.winner not in (record.player1, record.player2, DRAW):
        return f"its Winner is not one of its players, or {DRAW}"
    return ""


def _date(value: CellValue, epoch: datetime) -> datetime | str:
    if isinstance(value, int | float) and 0 < value < 1_000_000:
        value = epoch + timedelta(days=value)
    if not isinstance(value, datetime):
        return text(value).strip()
    if value.microsecond:  # Round to the second, because a serial number is not exact.
        return value.replace(microsecond=0) + timedelta(seconds=value.microsecond >= 500_000)
    return value
