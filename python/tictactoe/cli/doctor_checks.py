"""The checks of `tictactoe doctor`. Each problem comes with advice, and nothing is changed."""

import platform
import re
import shutil
import sys
from collections.abc import Iterator
from enum import StrEnum
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from tictactoe.builder import game_sheets, vba
from tictactoe.hosts.excel import interpreter, resident
from tictactoe.hosts.excel import launch as excel
from tictactoe.hosts.libreoffice import office
from tictactoe.storage import upgrade
from tictactoe.storage.loading import Loaded, load
from tictactoe.storage.workbook_file import WorkbookFile
from tictactoe.workbook.layout import FORMAT, conf, games, state
from tictactoe.workbook.state import failure_log
from tictactoe.xlsx import safe_write
from tictactoe.xlsx.cell_io import WorkbookError, text


class Severity(StrEnum):
    OK = "ok"
    NOTE = "note"
    STOP = "STOP"


OK, NOTE, STOP = Severity


class Finding(NamedTuple):
    severity: Severity
    message: str


def examine(path: Path) -> Iterator[Finding]:
    """Check the hosts, the workbook and its Python."""
    yield from _hosts()
    try:
        loaded = load(path)
    except WorkbookError as error:
        missing = Finding(NOTE, f"There is no workbook at {path} yet. {_run_play(path)}")
        yield Finding(STOP, str(error)) if path.exists() else missing
        yield from _import_check(Path(sys.executable), path)
        return
    yield Finding(OK, f"{path} opens, and has format {loaded.format}.")
    yield from _saving(path, loaded)
    yield from _games(loaded)
    python = _workbooks_python(path, loaded)
    for finding in _excel_set_up(path, loaded, python):
        if finding.severity == STOP and not excel.find():
            finding = Finding(NOTE, f"For Excel only: {finding.message}")
        yield finding
    yield from _import_check(python or Path(sys.executable), path)
    yield _logged_failures(loaded)


def _run_play(path: Path) -> str:
    """Return the advice for everything that the launcher puts right."""
    return f'Run: tictactoe play "{path}"'


def _hosts() -> Iterator[Finding]:
    if program := excel.find():
        yield Finding(OK, f"Excel is installed: {program}")
    else:
        yield Finding(NOTE, "Excel was not found, so the game uses LibreOffice or the terminal.")
    obstacle = office.obstacle()
    yield Finding(NOTE, obstacle) if obstacle else Finding(OK, "LibreOffice can be used.")


def _saving(path: Path, loaded: Loaded) -> Iterator[Finding]:
    if reason := upgrade.reason(loaded):
        message = f"The workbook {reason}. The game will make a backup and then upgrade it."
        yield Finding(NOTE, f"{message} {_run_play(path)}")
    if obstacle := safe_write.obstacle(path):
        yield Finding(NOTE if safe_write.owner_file(path) else STOP, obstacle)
    try:
        size = len(WorkbookFile(path).content())
        if shutil.disk_usage(path.parent).free < size:
            yield Finding(STOP, "The disk has no room to save the workbook. Free some space.")
    except Exception as error:
        yield Finding(STOP, f"Saving would fail, and games would go to a rescue file: {error}")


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


def _named_python(loaded: Loaded) -> str:
    """Return the interpreter that the launcher wrote in the workbook, or ""."""
    settings = loaded.document.keyed_values(conf.NAME)
    by_system = {system: text(settings.get(key)) for system, key in conf.INTERPRETERS.items()}
    return by_system.get(sys.platform, max(by_system.values()))  # On Linux, either will do.


def _workbooks_python(path: Path, loaded: Loaded) -> Path | None:
    """Find Python as the VBA does: the one that the workbook names, or a .venv beside it."""
    program = "Scripts/python.exe" if sys.platform == "win32" else "bin/python"
    candidates = Path(_named_python(loaded)), path.parent / ".venv" / program
    return next((python for python in candidates if python.is_file()), None)


def _excel_set_up(path: Path, loaded: Loaded, python: Path | None) -> Iterator[Finding]:
    """Check what only Excel needs."""
    run_play, is_mac = _run_play(path), sys.platform == "darwin"
    installed = version("xlwings")
    found = vba.xlwings_version(game_sheets.bare(), vba.project_in(loaded.book))
    if found == installed:
        yield Finding(OK, f"Its xlwings VBA is {installed}, as is the installed package.")
    else:
        yield Finding(STOP, f"Its xlwings VBA is {found}, but {installed} is installed. {run_play}")
    if upgrade.is_stripped(loaded):
        yield Finding(NOTE, f"Another program has dropped its controls or macros. {run_play}")
    for fault in excel.name_fault(path, is_mac), excel.sheet_fault(loaded.book.sheet_names()):
        if fault:
            yield Finding(STOP, fault)
    if _is_downloaded(path):
        advice = "Right-click the file, choose Properties, and tick Unblock."
        yield Finding(STOP, f"Excel blocks the macros of a downloaded file. {advice}")
    if is_mac and not excel.mac_script().exists():
        yield Finding(STOP, f"xlwings' script for the Mac is not installed. {run_play}")
    if is_mac and python and excel.needs_quotes(python):
        yield Finding(STOP, f"A space or a symbol in {python} stops xlwings on a Mac. {run_play}")
    if not python and (named := _named_python(loaded)):
        yield Finding(STOP, f"The workbook's Python, {named}, is gone. {run_play}")
    elif not python and excel.find():
        yield Finding(NOTE, f"The workbook does not know where Python is yet. {run_play}")
    if sys.platform == "win32":
        yield _resident_python(path, loaded)


def _resident_python(path: Path, loaded: Loaded) -> Finding:
    settings = loaded.document.keyed_values(conf.NAME)
    slow = "Each click starts a new Python. A resident Python would be faster, but"
    if fault := resident.fault_in_excel():
        advice = "Another try may freeze Excel for two minutes. To allow one, run:"
        return Finding(NOTE, f"{slow} {fault}. {advice} tictactoe doctor --retry")
    if text(settings.get(conf.RESIDENT)) != "True":
        fault = text(settings.get(conf.RESIDENT_FAULT)) or conf.SETTINGS[conf.RESIDENT_FAULT]
        return Finding(NOTE, f"{slow} {fault}. {_run_play(path)}")
    if fault := resident.obstacle(path):
        return Finding(NOTE, f"The workbook uses a resident Python, but {fault}. {_run_play(path)}")
    return Finding(OK, "Clicks go to a resident Python, which starts on this computer.")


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
        yield Finding(STOP, f"{problem} {_run_play(path)}")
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


def _is_downloaded(path: Path) -> bool:
    """Windows keeps the Mark of the Web in a second stream of the file."""
    try:
        mark = Path(f"{path}:Zone.Identifier").read_text(errors="replace")
    except OSError:
        return False
    return bool(re.search(r"ZoneId=[34]", mark))
