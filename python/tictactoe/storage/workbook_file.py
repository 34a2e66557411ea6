"""A player's workbook, held in memory and saved without ever losing a game."""

from contextlib import suppress
from pathlib import Path

from tictactoe.builder import contents, sheets
from tictactoe.builder.package import to_bytes
from tictactoe.storage import extras, safe_write, upgrade
from tictactoe.storage.loading import Loaded, load
from tictactoe.workbook.cell_io import Value, WorkbookError, text
from tictactoe.workbook.layout.state import SHEET_NAMES


class WorkbookFile:
    """Makes the file if it is missing. `notices` is what to tell the player before any save.

    `through` names the program, if any, whose copy of the workbook is to be adopted and saved.
    """

    def __init__(self, path: Path, through: str = "") -> None:
        self._through = through
        self.path = _checked(path)
        with safe_write.lock(self.path, "save"):
            if not self.path.exists():
                safe_write.write(self.path, to_bytes(contents.new_workbook()))
            self.loaded = load(self.path)
        self._on_disk = self.loaded.content
        self._rescue: Path | None = None
        self._backup: tuple[Path, bytes] | None = None
        self.changed = upgrade.is_stripped(self.loaded)
        self.notices: list[str] = []
        risks = extras.at_risk(self.loaded, through)
        if reason := upgrade.reason(self.loaded):
            upgrade.renew(self.loaded)
            self.changed = True
            self.notices.append(f"This workbook {reason}, so it is renewed, with all its games.")
        self._warn(risks, self.loaded.content, backup=bool(reason))

    def adopt(self, other: Loaded) -> None:
        """Hold what another program has made of this workbook, and put our sheets right."""
        for page in other.book.worksheets:  # LibreOffice has one switch for all their headings.
            page.sheet_view.showRowColHeaders = True
        upgrade.renew(other)
        self.loaded, self.changed = other, True

    def set(self, name: str, value: Value) -> None:
        """Give a value to one of our named cells."""
        title, cell, _ = sheets.defined_names()[name]
        if text(self.loaded.book[title].cell(*cell).value) != text(value):
            sheets.put(self.loaded.book[title], cell, [[value]])
            self.changed = True

    def seed(self, seed: int | None) -> None:
        self.set("Seed", "" if seed is None else f"seed {seed}")

    def content(self) -> bytes:
        try:
            return to_bytes(self.loaded.book, self.loaded.results, self._through)
        except OSError as error:  # openpyxl writes its sheets through temporary files.
            raise safe_write.unwritable(self.path, error) from None

    def save(self) -> None:
        """If the file is not ours to write, the games go to a file beside it, and this raises."""
        if not self.changed:
            return
        content = self.content()
        with safe_write.lock(self.path, "save"):
            if obstacle := safe_write.obstacle(self.path) or self._conflict():
                self._rescue = self._rescue or safe_write.unused_name(self.path, "rescued")
                with suppress(WorkbookError):
                    safe_write.write(self._rescue, content)
                    obstacle += f" Your games are saved in {self._rescue.name} instead."
                    self.changed = False
                raise WorkbookError(obstacle)
            if self._backup:
                safe_write.write(*self._backup)
                self._backup = None
            safe_write.write(self.path, content)
        self._on_disk, self.changed = content, False

    def _conflict(self) -> str:
        with suppress(OSError):
            if self.path.read_bytes() != self._on_disk:
                return f"{self.path} was changed by another program, so it is left as it is."
        return ""

    def _warn(self, risks: list[str], content: bytes, backup: bool) -> None:
        if risks:
            self.notices.append(f"Saving outside Excel may change or lose {', '.join(risks)}.")
        if risks or backup:
            self._backup = safe_write.unused_name(self.path, "backup"), content
            self.notices.append(f"The file as it is now is kept as {self._backup[0].name}.")


def build(path: Path) -> None:
    """Write a new workbook. It replaces only one of ours that holds no games."""
    path = _checked(path)
    with safe_write.lock(path, "save"):
        if path.exists():
            loaded = load(path)
            table = loaded.table()
            if table.rows or table.strays or loaded.match().waiting:
                raise WorkbookError(f"{path} holds games, so it is kept. Build under another name.")
            if set(loaded.book.sheetnames) - set(SHEET_NAMES):
                raise WorkbookError(f"{path} has sheets of your own. Build under another name.")
        if obstacle := safe_write.obstacle(path):
            raise WorkbookError(obstacle)
        safe_write.write(path, to_bytes(contents.new_workbook()))


def _checked(path: Path) -> Path:
    path = path.expanduser().resolve()
    if path.suffix.lower() != ".xlsm":
        if path.exists():
            load(path)  # If it is not ours at all, that is the thing to say.
        raise WorkbookError(
            f"{path} must end in .xlsm, or Excel will not run its macros. Rename it."
        )
    return path
