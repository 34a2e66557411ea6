"""Repeats the game's own writes in the player's file. The player's edits are left to `exports`."""

import re
from collections.abc import Callable
from itertools import chain
from typing import Any

from tictactoe.hosts.libreoffice.document import UnoDocument
from tictactoe.storage.workbook_file import WorkbookFile
from tictactoe.workbook.layout import games, state
from tictactoe.workbook.layout.names import defined_names
from tictactoe.workbook.state import failure_log
from tictactoe.xlsx.addresses import Cell
from tictactoe.xlsx.cell_io import Block, Raw, as_raw
from tictactoe.xlsx.engine.file_document import FileDocument

GAMES = games.SHEET.name.casefold()
TYPED_BY_THE_PLAYER = (*state.PICKS.values(), *state.NAME_COPIES)


class Mirror(UnoDocument):
    """Writes both to the open copy and to the file, so that saving a game needs no export."""

    def __init__(self, model: Any, file: WorkbookFile) -> None:
        super().__init__(model)
        self._file = file
        self._since_export: list[Callable[[FileDocument], None]] = []
        self._until_save: list[Callable[[FileDocument], None]] = []
        self.has_diverged = False
        """Whether the player has edited Games, so that its rows differ from those in the file."""

    def read(self, sheet: str, first: Cell, last: Cell) -> Block:
        block = super().read(sheet, first, last)
        if sheet.casefold() == GAMES and not self.has_diverged:
            self.has_diverged = not self._file_agrees(sheet, first, last, block)
        return block

    def write(self, sheet: str, first: Cell, rows: Raw) -> None:
        super().write(sheet, first, rows)

        def write(document: FileDocument) -> None:
            for row, values in enumerate(rows, first[0]):
                document.put(sheet, row, {c: _for_excel(v) for c, v in enumerate(values, first[1])})

        self._repeat(sheet, write)

    def shift_rows(self, sheet: str, at: int, by: int) -> None:
        if self._sheets.getByName(sheet).isProtected():
            raise PermissionError(f"{sheet} is protected")
        super().shift_rows(sheet, at, by)
        self._repeat(sheet, lambda document: document.shift_rows(sheet, at, by))

    def resize_table(self, sheet: str, old: str, new: str) -> None:
        super().resize_table(sheet, old, new)
        self._repeat(sheet, lambda document: document.resize_table(sheet, old, new))

    def catch_up(self) -> None:
        """Write the game's own sheets to the file. This waits for a save, to keep clicks fast."""
        self._file.changed = True
        while self._until_save:
            _try(self._until_save.pop(0), self._file.document)
        for name in TYPED_BY_THE_PLAYER:
            sheet, cell, _ = defined_names()[name]
            if self._sheets.hasByName(sheet) and sheet in self._file.document.book:
                self._file.set(name, self.read(sheet, cell, cell)[0][0])
        if self._sheets.hasByName(state.NAME):  # The VBA writes to the failure log too.
            log = self.read(state.NAME, failure_log.FIRST, failure_log.LAST)
            for row, [entry] in enumerate(log, 1):
                self._file.document.put(state.NAME, row, {state.FAILURE_COLUMN: as_raw(entry)})

    def replay(self, export: FileDocument) -> None:
        """Repeat on the last export what the game has done to Games since, which is no edit."""
        while self._since_export:
            _try(self._since_export.pop(0), export)

    def _file_agrees(self, sheet: str, first: Cell, last: Cell, block: Block) -> bool:
        """Return whether each text that the file has among the games is in the same cell here."""
        if sheet not in self._file.document.book:
            return False
        head = max(games.SHEET.last_cell[0] - first[0], 0)
        kept = self._file.document.read(sheet, first, last)
        pairs = zip(chain(*kept[head:]), chain(*block[head:]), strict=True)
        return all(own == shown for own, shown in pairs if isinstance(own, str))

    def _repeat(self, sheet: str, change: Callable[[FileDocument], None]) -> None:
        """Make the change in the file too: at once on Games, and elsewhere at the next save."""
        if sheet.casefold() != GAMES:
            self._until_save.append(change)
        else:
            self.has_diverged |= not _try(change, self._file.document)
            self._since_export.append(change)
            # Excel does this too. An earlier edit might be undone in a row that has moved.
            self._model.UndoManager.clear()


def _try(change: Callable[[FileDocument], None], document: FileDocument) -> bool:
    """Return whether the change worked. If the player's edits stopped it, a merge fixes that."""
    try:
        change(document)
    except (KeyError, ValueError, PermissionError):
        return False
    return True


def _for_excel(raw: str | float) -> str | float:
    """Replace the semicolons between the arguments of a LibreOffice formula with commas."""
    if isinstance(raw, str) and raw.startswith("="):
        return re.sub(r'("[^"]*")|;', lambda found: found[1] or ",", raw)
    return raw
