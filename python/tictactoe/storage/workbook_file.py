"""A player's workbook, held in memory and saved so that no game is ever lost."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path, user_documents_path

from tictactoe.builder import charts, draw_sheet, game_sheets, place_shapes
from tictactoe.match.match_state import Cursor, Match
from tictactoe.match.records import Record
from tictactoe.storage import upgrade
from tictactoe.storage.loading import GameDocument, Loaded, load
from tictactoe.workbook.layout import FORMAT, games, state
from tictactoe.workbook.layout.sheets import SHEET_NAMES, VISIBLE
from tictactoe.workbook.state import codec
from tictactoe.xlsx import safe_write
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.cell_io import CellValue, WorkbookError, as_raw, text

APPEARANCE_KEYS = {*state.PICKS.values(), "PlayHide", "TreeHide", "OrderBoard", "OrderLevels"}
"""The keys on State that decide what the controls show, and which shapes are hidden."""


class WorkbookFile:
    """Opens a workbook, creating or upgrading it if necessary.

    `notices` tells the player about an upgrade. Set `changed` after editing `document`.
    """

    def __init__(self, path: Path) -> None:
        self.path = _checked(path)
        with safe_write.lock(self.path, "save"):
            if not self.path.exists():
                safe_write.write(self.path, game_sheets.new_book().content())
            self.loaded = load(self.path)
        self.document = self.loaded.document
        self._on_disk = self.loaded.content
        self._rescue: Path | None = None
        self._backup: Path | None = None
        reason = upgrade.reason(self.loaded)
        self.changed = bool(reason) or upgrade.is_stripped(self.loaded)
        self.notices = upgrade.renew(self.loaded) if self.changed else []
        self.changed |= upgrade.restore_box(self.loaded)
        if reason:
            self.notices.insert(0, f"This workbook {reason}, so it is rebuilt with all its games.")
        if self.notices:
            self.notices.append(self.back_up())
        self._drawn = self.document.keyed_values(state.NAME)

    def set(self, name: str, value: CellValue) -> None:
        """Set the value of one of the game's named cells."""
        if text(self.document.get(name)) != text(value):
            self.document.set(name, value)
            self.changed = True

    def seed(self, seed: int | None) -> None:
        """Make the computer's random choices repeatable, or random again if the seed is None."""
        self.set("Seed", "" if seed is None else f"seed {seed}")

    def back_up(self) -> str:
        """Make the next save back up the file first, and return a notice that says so."""
        self._backup = self._backup or safe_write.unused_name(self.path, "backup")
        return f"The file as it is now is kept as {self._backup.name}."

    def content(self) -> bytes:
        """Return the file's bytes, with the sheets showing what State says."""
        book, values = self.document.book, self.document.keyed_values(state.NAME)
        changed = {key: value for key, value in values.items() if value != self._drawn.get(key)}
        sheets = [sheet for sheet in VISIBLE if sheet.protected and sheet.name in book]
        for sheet in sheets:
            draw_sheet.show_values(book.sheet(sheet.name), sheet, changed)
            if sheet.charts and changed.keys() & sheet.own_keys:
                charts.place_charts(book, sheet, values)
        if changed.keys() & APPEARANCE_KEYS:
            match = self.loaded.match()
            game_sheets.show_board(book, match.shown.rules)
            for sheet in sheets:
                place_shapes.place_shapes(book, sheet, values, match.players)
        self._drawn = values
        return book.content()

    def save(self, log: Callable[[Exception], None] = lambda error: None) -> None:
        """Save any changes. If that fails, write a rescue file and raise WorkbookError.

        An error that is not expected goes to `log` too.
        """
        if not self.changed:
            return
        content = b""
        try:
            content = self.content()
            with safe_write.lock(self.path, "save"):
                safe_write.check_writable(self.path, self._on_disk)
                if self._backup:
                    safe_write.write(self._backup, self._on_disk)
                    self._backup = None
                safe_write.write(self.path, content)
        except Exception as error:
            cause = str(error)
            if not isinstance(error, WorkbookError):
                log(error)
                cause = f"{self.path} could not be saved ({error!r})."
            raise WorkbookError(f"{cause} {self._write_rescue_file(content)}") from error
        self._on_disk, self.changed = content, False

    def _write_rescue_file(self, content: bytes) -> str:
        """Write a rescue file beside the workbook or in the data folder, and return a notice."""
        own = user_data_path("tictactoe", appauthor=False) / self.path.name
        names = [safe_write.unused_name(path, "rescued") for path in (self.path, own)]
        for name in filter(None, (self._rescue, *names)):
            with suppress(Exception):
                if not safe_write.obstacle(name):
                    safe_write.write(name, content or with_games(self._games()).content())
                    self._rescue = name
                    return f"Your games are saved in {name} instead."
        return "No rescue file could be written either. Fix the problem and save again."

    def _games(self) -> list[Record]:
        rows = {}
        with suppress(WorkbookError):
            rows = self.loaded.table().rows
        return [*rows.values(), *self.loaded.match().waiting]


def located(path: Path | None) -> Path:
    """Return the full path of a workbook, or of the player's usual one if the path is None."""
    usual = os.environ.get("TICTACTOE_WORKBOOK") or user_documents_path() / "My Tic-Tac-Toe.xlsm"
    return safe_write.resolved(path or usual)


def with_games(records: Sequence[Record], first_sheet: str = "") -> Book:
    """Build a new workbook with these games on record."""
    document = GameDocument(game_sheets.new_book())
    document.set("FirstSheet", first_sheet)
    first = Cursor(row=games.SHEET.last_cell[0] + 1)  # The first game is the one in view.
    for key, value in codec.encode(Match(cursor=first)).items():
        document.set(key, value)
    for row, record in enumerate(records, first.row):
        document.put(games.SHEET.name, row, dict(enumerate(map(as_raw, record), 1)))
    upgrade.renew(Loaded(document, b"", FORMAT, ""))  # This fills in the counts and Standings.
    return document.book


def build(path: Path, records: Sequence[Record] = ()) -> None:
    """Write a new workbook. An existing file is replaced only if it is ours and has no games."""
    path = _checked(path)
    with safe_write.lock(path, "save"):
        if path.exists():
            loaded = load(path)
            table = loaded.table()
            if table.rows or table.uncounted or loaded.match().waiting:
                raise WorkbookError(f"{path} holds games, so it is kept. Give another name.")
            if loaded.book.tabs.keys() - {name.casefold() for name in SHEET_NAMES}:
                raise WorkbookError(f"{path} has sheets of your own. Give another name.")
        if obstacle := safe_write.obstacle(path):
            raise WorkbookError(obstacle)
        book = with_games(records) if records else game_sheets.new_book()
        safe_write.write(path, book.content())


def _checked(path: Path) -> Path:
    """Return a workbook's full path, or raise WorkbookError if Excel could not run it."""
    path = safe_write.resolved(path)
    if path.suffix.lower() != ".xlsm" or path.name.startswith("~$"):
        if path.exists() or path.name.startswith("~$"):
            load(path)  # If the file is not one of ours at all, this raises a better message.
        cause = f"{path} must end in .xlsm, or Excel will not run its macros."
        raise WorkbookError(f"{cause} Rename it.")
    return path
