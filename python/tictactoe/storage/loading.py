"""Reads one of the game's workbooks from disk, and refuses any other file with the reason."""

from pathlib import Path
from typing import NamedTuple

from tictactoe.builder.game_sheets import BUILD_PROPERTY, FORMAT_PROPERTY
from tictactoe.match.match_state import Match
from tictactoe.storage import migrations
from tictactoe.storage.migrations import SavedState
from tictactoe.storage.typed_dates import typed_date
from tictactoe.workbook.games.parser import NO_SHEET, GamesTable, read_table
from tictactoe.workbook.layout import FORMAT, games, play, state
from tictactoe.workbook.layout.names import defined_names
from tictactoe.workbook.layout.sheets import ROWS, SHEET_NAMES
from tictactoe.workbook.state import codec
from tictactoe.xlsx.addresses import Cell, corners_of
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.cell_io import CellValue, WorkbookError, as_raw, text, whole
from tictactoe.xlsx.engine.file_document import FileDocument
from tictactoe.xlsx.opening import TOO_BIG, read_book, reporting_damage

MOST_ROWS, MOST_CELLS = 200_000, 3_000_000
"""The limits for each of the game's sheets. With the size limits, they keep memory under 2 GB."""


class GameDocument(FileDocument):
    def keyed_values(self, sheet: str) -> dict[str, CellValue]:
        """Return column B by the keys in column A, or nothing if there is no such sheet."""
        lines = sorted(self.lines(sheet).items()) if sheet in self.book else []
        return {text(line[0]): [*line, None][1] for _, line in lines if line[0]}

    def get(self, name: str) -> CellValue:
        """Return the value of one of the game's named cells."""
        sheet, cell = source_of(name)
        return self.read(sheet, cell, cell)[0][0]

    def set(self, name: str, value: CellValue) -> None:
        """Set the value of one of the game's named cells."""
        sheet, cell = source_of(name)
        self.put(sheet, cell[0], {cell[1]: as_raw(value)})


def source_of(name: str) -> tuple[str, Cell]:
    """Return the cell that holds a name's value. A formula on Play only shows it, from State."""
    if name in ROWS:
        return state.NAME, (ROWS[name], state.VALUE_COLUMN)
    return defined_names()[name][:2]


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
        table = read_table(self.document.lines(games.SHEET.name), self.document.reader.epoch)
        for row, record in table.rows.items():
            if record.date and isinstance(record.date, str):
                table.rows[row] = record._replace(date=typed_date(record.date))
        return table

    def state(self) -> dict[str, CellValue]:
        """Read State's values and the name boxes, as today's format would have them."""
        lines = self.document.lines(state.NAME) if state.NAME in self.book else {}
        column_c = [text(line[2]) for _, line in sorted(lines.items()) if any(line[2:3])]
        saved = SavedState(self.document.keyed_values(state.NAME) | self._name_boxes(), column_c)
        for migration in migrations.since(whole(saved.values.get("StateFormat")) or self.format):
            migration.convert_state(saved)
        return saved.values

    def match(self) -> Match:
        return codec.decode(self.state())

    def _name_boxes(self) -> dict[str, CellValue]:
        """Return what is typed in each name box that can be found, as the VBA would copy it."""
        found, names = {}, self.book.names()
        for box, key in state.NAME_COPIES.items():
            sheet, _, cells = names.get(("", box), "").replace("'", "").rpartition("!")
            if sheet.casefold() == play.SHEET.name.casefold() and sheet in self.book:
                first, _ = corners_of(cells)
                found[key] = self.document.read(sheet, first, first)[0][0]
        return found


def load(path: Path) -> Loaded:
    """Read one of the game's workbooks, or raise WorkbookError."""
    book, content = read_book(path, if_missing='Check the name; "tictactoe play" makes a workbook.')
    with reporting_damage(path):
        document, properties = GameDocument(book), book.properties()
        if FORMAT_PROPERTY not in properties and ("", "lblSquare0") not in book.names():
            raise WorkbookError(f"{path} is not a Tic-Tac-Toe workbook. Name another file.")
        for name in filter(book.__contains__, SHEET_NAMES):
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
