"""The games, and the audit of the levels, as the command line prints them."""

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len

from tictactoe.game.audit import audit
from tictactoe.game.base import SIDES
from tictactoe.game.levels import LEVELS
from tictactoe.game.position import Position
from tictactoe.match.records import HEADERS, Record, standings
from tictactoe.match.standings import HEADERS as STANDINGS_HEADERS
from tictactoe.printable import printable
from tictactoe.xlsx.cell_io import CellValue, text


def as_tables(records: Sequence[Record]) -> str:
    """Return the table of games, followed by the standings."""
    if not records:
        return "No games yet."
    return f"{columns([HEADERS, *records])}\n\n{standings_table(records)}"


def standings_table(records: Iterable[Record]) -> str:
    rows = [(name, *tally, tally.points) for name, tally in standings(records)]
    return columns([(*STANDINGS_HEADERS, "Points"), *rows])


def audit_table() -> str:
    headers = ("Level", "Plays", "Wins", "Draws", "Loses", "Shortest defeat")
    rows, careful = list(_audit_rows(is_careful=False)), list(_audit_rows(is_careful=True))
    return "\n\n".join(
        [
            "Each level on 3x3, over all its choices, and its chances against a random player.",
            columns([headers, *(row[:6] for row in rows)]),
            "The same chances, exactly.",
            columns([headers[:5], *(row[:2] + row[6:] for row in rows)]),
            "Against a careful player, who takes a win, blocks a loss, or else plays anywhere.",
            columns([(*headers[:5], "Wins, exactly"), *(row[:5] + row[6:7] for row in careful)]),
        ]
    )


def columns(rows: Sequence[Sequence[CellValue]]) -> str:
    """Format a plain table, with a line under its first row. It is never wrapped or cut."""
    texts = [[printable(text(value)) for value in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*texts, strict=True)]
    texts.insert(1, ["-" * width for width in widths])
    return "\n".join(
        "  ".join(c + " " * (w - cell_len(c)) for c, w in zip(row, widths, strict=True)).rstrip()
        for row in texts
    )


def _audit_rows(is_careful: bool) -> Iterator[tuple[str, ...]]:
    name = Position.empty().grid.name
    for level in LEVELS:
        for turn, side in zip(("first", "second"), SIDES, strict=True):
            defeat, *chances = audit(level, side, is_careful)
            game = " ".join(map(name, defeat)) if defeat else "cannot be beaten"
            yield level, turn, *(f"{float(c):.1%}" for c in chances), game, *map(str, chances)
