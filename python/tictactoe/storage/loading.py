"""Reads one of the game's workbooks from disk, and refuses any other file with the reason."""

from pathlib import Path
from typing import NamedTuple

from tictactoe.builder.game_sheets import BUILD_PROPERTY, FORMAT_PROPERTY
from tictactoe.match.match_state import Match
from tictactoe.storage import old_formats
from tictactoe.storage.game_document import GameDocument
from tictactoe.workbook.games.parser import NO_SHEET, GamesTable, read_table
from tictactoe.workbook.layout import FORMAT, games, state
from tictactoe.workbook.state import codec
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.cell_io import WorkbookError, whole
from tictactoe.xlsx.opening import TOO_BIG, read_book, reporting_damage

MOST_ROWS, MOST_CELLS = 200_000, 3_000_000
"""The limits for each of the game's sheets. With the size limits, they keep memory under 2 GB."""


class Loaded(NamedTuple):
    """One of the game's workbooks, as it was read from disk."""

    document: GameDocument
    content: bytes
    format: int
    build: str
    """The stamp of the layout and the VBA that the workbook was built with."""

    @property
    def book(self) -> Book:
        return self.document.book

    def table(self) -> GamesTable:
        """Read the Games sheet."""
        if games.SHEET.name not in self.book:
            raise WorkbookError(NO_SHEET)
        return read_table(self.document.lines(games.SHEET.name), self.document.reader.epoch)

    def match(self) -> Match:
        """Read the match from the State sheet, in whichever format it is."""
        values = self.document.keyed_values(state.NAME)
        span = codec.waiting_span(values)
        waiting = self.document.read(state.NAME, *span) if span else []
        if "KeptMatch" in values:
            values, waiting = old_formats.from_format_1(values, waiting)
        if "KeptReview" not in values:
            values = old_formats.from_format_2(values)
        return codec.decode(values, waiting)


def load(path: Path) -> Loaded:
    """Read one of the game's workbooks, or raise WorkbookError."""
    book, content = read_book(path, if_missing='Check the name; "tictactoe play" makes a workbook.')
    with reporting_damage(path):
        document, properties = GameDocument(book), book.properties()
        if FORMAT_PROPERTY not in properties and ("", "lblSquare0") not in book.names():
            raise WorkbookError(f"{path} is not a Tic-Tac-Toe workbook. Name another file.")
        for name in filter(book.__contains__, state.SHEET_NAMES):
            xml = book.package.read(book.part_of(name))
            if xml.count(b"<row") > MOST_ROWS or xml.count(b"<c") > MOST_CELLS:
                raise WorkbookError(f"{name} in {path} has too many rows or cells. {TOO_BIG}")
            document.lines(name)
    on_state = document.keyed_values(state.NAME).get("StateFormat")
    found = whole(properties.get(FORMAT_PROPERTY)) or whole(on_state) or 1
    if found > FORMAT:
        raise WorkbookError(
            f"{path} has format {found}, from a newer tictactoe; this one reads up to {FORMAT}. "
            "Update tictactoe to open it."
        )
    return Loaded(document, content, found, properties.get(BUILD_PROPERTY, ""))
