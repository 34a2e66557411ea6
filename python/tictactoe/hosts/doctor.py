"""The checks of `tictactoe doctor`. Each problem comes with advice, and nothing is changed."""

import platform
import shutil
import sys
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from tictactoe.hosts.excel import checks as excel
from tictactoe.hosts.excel import interpreter
from tictactoe.hosts.findings import NOTE, OK, STOP, Finding, play_advice
from tictactoe.hosts.libreoffice import office
from tictactoe.storage import upgrade
from tictactoe.storage.loading import Loaded, load
from tictactoe.storage.workbook_file import WorkbookFile
from tictactoe.workbook.layout import FORMAT, games, state
from tictactoe.workbook.state import failure_log
from tictactoe.xlsx import safe_write
from tictactoe.xlsx.cell_io import WorkbookError


def examine(path: Path) -> Iterator[Finding]:
    """Check the hosts, the workbook and its Python."""
    yield excel.installation()
    obstacle = office.obstacle()
    yield Finding(NOTE, obstacle) if obstacle else Finding(OK, "LibreOffice can be used.")
    try:
        loaded = load(path)
    except WorkbookError as error:
        missing = Finding(NOTE, f"There is no workbook at {path} yet. {play_advice(path)}")
        yield Finding(STOP, str(error)) if path.exists() else missing
        yield from _import_check(Path(sys.executable), path)
        return
    yield Finding(OK, f"{path} opens, and has format {loaded.format}.")
    yield from _saving(path, loaded)
    yield from _games(loaded)
    python = excel.workbooks_python(path, loaded)
    yield from excel.set_up(path, loaded, python)
    yield from _import_check(python or Path(sys.executable), path)
    yield _logged_failures(loaded)


def _saving(path: Path, loaded: Loaded) -> Iterator[Finding]:
    if reason := upgrade.reason(loaded):
        message = f"The workbook {reason}. The game will make a backup and then upgrade it."
        yield Finding(NOTE, f"{message} {play_advice(path)}")
    if obstacle := safe_write.obstacle(path):
        yield Finding(NOTE if safe_write.owner_file(path) else STOP, obstacle)
    try:
        size = len(WorkbookFile(path).content())
    except Exception as error:  # A real save also writes a rescue file after any error.
        yield Finding(STOP, f"Saving would fail, and games would go to a rescue file: {error!r}")
        return
    if shutil.disk_usage(path.parent).free < size:
        yield Finding(STOP, "The disk has no room to save the workbook. Free some space.")


def _games(loaded: Loaded) -> Iterator[Finding]:
    if games.SHEET.name in loaded.book and loaded.document.is_protected(games.SHEET.name):
        advice = "On that sheet, choose Review > Unprotect Sheet."
        yield Finding(NOTE, f"Games is protected, so finished games cannot be added yet. {advice}")
    try:
        table = loaded.table()
    except WorkbookError as error:
        yield Finding(NOTE, f"No game can be recorded. {error}")
        return
    yield Finding(OK, f"Games on record: {len(table.rows)}.")
    if table.note:
        yield Finding(NOTE, f"{table.note} If a row is a game, correct it.")


def _import_check(python: Path, path: Path) -> Iterator[Finding]:
    try:
        found = interpreter.check(python)
    except WorkbookError as error:
        yield Finding(STOP, str(error))
        return
    if found.xlwings_version == version("xlwings"):
        yield Finding(OK, f"{python} imports tictactoe.events, so it can run the game.")
    else:
        problem = f"{python} has another xlwings, version {found.xlwings_version}."
        yield Finding(STOP, f"{problem} {play_advice(path)}")
    if advice := interpreter.hidden_file_advice(python):
        yield Finding(NOTE, advice)
    if found.slow_packages:
        problem = f"xlwings imports {', '.join(found.slow_packages)} on every click, which is slow."
        yield Finding(NOTE, f"{problem} Install the game in a virtual environment of its own.")


def _logged_failures(loaded: Loaded) -> Finding:
    entries = []
    if loaded.format == FORMAT and state.NAME in loaded.book:
        cells = loaded.document.read(state.NAME, failure_log.FIRST, failure_log.LAST)
        entries = failure_log.entries(cells)
    if not entries:
        return Finding(OK, "The workbook has logged no failures.")
    heading = "The workbook has logged these failures. Please paste them into a bug report:"
    system = (
        f"tictactoe {version('tictactoe-excel')}, format {FORMAT}, xlwings {version('xlwings')}, "
        f"Python {platform.python_version()}, {platform.platform()}"
    )
    return Finding(NOTE, "\n".join([heading, "```", system, *entries, "```"]))
