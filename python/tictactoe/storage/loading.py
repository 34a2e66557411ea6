"""Reading a workbook from disk, and refusing quickly and clearly what cannot be read."""

import io
import warnings
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.cell import Cell

from tictactoe.builder.contents import BUILD_PROPERTY, FORMAT_PROPERTY, keyed_values
from tictactoe.match.match_state import Match
from tictactoe.storage import old_formats, pages
from tictactoe.workbook import state_codec
from tictactoe.workbook.cell_io import Value, WorkbookError, whole
from tictactoe.workbook.games_parser import NO_SHEET, Table, read_table
from tictactoe.workbook.layout import FORMAT, games, state

MEGABYTE = 1_000_000
LARGEST, LARGEST_UNPACKED = 50 * MEGABYTE, 500 * MEGABYTE
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


class Loaded(NamedTuple):
    book: Workbook
    content: bytes
    results: dict[Cell, Value]
    """The last results of the formulas on Games, since nothing here can work them out."""
    format: int
    build: str
    warnings: list[str]

    def table(self) -> Table:
        if games.SHEET.name not in self.book:
            raise WorkbookError(NO_SHEET)
        page = self.book[games.SHEET.name]
        return read_table(
            dict(enumerate(pages.values(page, (1, 1), pages.last_used(page), self.results), 1))
        )

    def match(self) -> Match:
        """All that State remembers."""
        values = keyed_values(self.book, state.NAME)
        span = state_codec.waiting_span(values)
        waiting = pages.values(self.book[state.NAME], *span, {}) if span else []
        if "KeptMatch" in values:
            values, waiting = old_formats.from_format_1(values, waiting)
        return state_codec.decode(values, waiting)


def load(path: Path) -> Loaded:
    content = _read(path)
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            book = load_workbook(io.BytesIO(content), rich_text=True)
            results = _results(book, content)
    except Exception as error:  # openpyxl raises whatever its parsers do.
        raise WorkbookError(
            f"{path} is damaged, or is no Excel workbook ({type(error).__name__}). "
            "Open a backup, or name another file."
        ) from None
    properties = {item.name: item.value for item in book.custom_doc_props}
    if FORMAT_PROPERTY not in properties and "lblSquare0" not in book.defined_names:
        raise WorkbookError(f"{path} is not a Tic-Tac-Toe workbook. Name another file.")
    marks = properties.get(FORMAT_PROPERTY), keyed_values(book, state.NAME).get("StateFormat")
    found = whole(marks[0]) or whole(marks[1]) or 0
    if found > FORMAT:
        raise WorkbookError(
            f"{path} has format {found}, from a newer tictactoe; this one reads up to {FORMAT}. "
            "Update tictactoe to open it."
        )
    for page in book.worksheets:
        pages.ungroup_columns(page)
    notes = [str(warning.message) for warning in caught]
    return Loaded(book, content, results, found, properties.get(BUILD_PROPERTY, ""), notes)


def _read(path: Path) -> bytes:
    too_big = "Delete old games or other sheets in Excel, or start a new workbook."
    try:
        if not path.is_file():
            cause = "is not a file" if path.exists() else "does not exist"
            raise WorkbookError(
                f'{path} {cause}. Check the name; "tictactoe play" makes a workbook.'
            )
        if path.stat().st_size > LARGEST:
            raise WorkbookError(f"{path} is over {LARGEST // MEGABYTE} MB. {too_big}")
        content = path.read_bytes()
    except OSError as error:
        raise WorkbookError(
            f"Cannot read {path}: {error.strerror}. Check its permissions."
        ) from None
    if content.startswith(COMPOUND_FILE):
        raise WorkbookError(
            f"{path} is encrypted, or an old .xls file. Save it as .xlsm with no password."
        )
    try:
        unpacked = sum(part.file_size for part in ZipFile(io.BytesIO(content)).infolist())
    except (BadZipFile, NotImplementedError, ValueError):
        cause = (
            "is truncated or damaged" if content.startswith(b"PK") else "is not an Excel workbook"
        )
        raise WorkbookError(f"{path} {cause}. Open a backup, or name another file.") from None
    if unpacked > LARGEST_UNPACKED:
        raise WorkbookError(f"{path} unpacks to over {LARGEST_UNPACKED // MEGABYTE} MB. {too_big}")
    return content


def _results(book: Workbook, content: bytes) -> dict[Cell, Value]:
    name, ours = games.SHEET.name, {panel.text for panel in games.SHEET.panels}
    cells = book[name]._cells.values() if name in book else ()
    formulas = {(c.row, c.column): c for c in cells if c.data_type == "f" and c.value not in ours}
    if not formulas:
        return {}
    with closing(load_workbook(io.BytesIO(content), read_only=True, data_only=True)) as computed:
        return {
            formulas[cell.row, cell.column]: cell.value
            for row in computed[name].iter_rows(max_row=max(formulas)[0])
            for cell in row
            if cell.value is not None and (cell.row, cell.column) in formulas
        }
