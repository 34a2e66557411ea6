"""Checks the set-up, and says how to mend it. It changes nothing."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from enum import StrEnum
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from tictactoe.builder import game_sheets, vba
from tictactoe.hosts.excel import launch as excel
from tictactoe.hosts.excel import resident
from tictactoe.hosts.libreoffice import office
from tictactoe.storage import safe_write, upgrade
from tictactoe.storage.loading import Loaded, load
from tictactoe.storage.workbook_file import WorkbookFile
from tictactoe.workbook.cell_io import WorkbookError, text
from tictactoe.workbook.games_io import UNPROTECT
from tictactoe.workbook.layout import conf, games

HEAVY = ("numpy", "pandas", "matplotlib", "PIL")
# It only looks for xlwings: on a Mac, importing it runs a macro in any open Excel.
PROBE = (
    "import importlib.metadata as m, importlib.util as u, tictactoe;"
    f"print(m.version('xlwings'), *(name for name in {HEAVY} if u.find_spec(name)))"
)


class Level(StrEnum):
    OK = "ok"
    NOTE = "note"
    STOP = "STOP"


class Finding(NamedTuple):
    level: Level
    words: str


def examine(path: Path) -> Iterator[Finding]:
    program = excel.find()
    yield Finding(Level.OK, "The terminal game can be played.")
    if program:
        yield Finding(Level.OK, f"Excel can be used: {program}")
    else:
        yield Finding(Level.NOTE, "Excel was not found. It needs Windows or a Mac, with Excel.")
    obstacle = office.obstacle()
    yield Finding(Level.NOTE if obstacle else Level.OK, obstacle or "LibreOffice can be used.")

    mend = f'Run: tictactoe play "{path}"'
    if not path.exists():
        yield Finding(Level.NOTE, f"There is no workbook at {path} yet. {mend}")
        return
    try:
        loaded = load(path)
    except WorkbookError as error:
        yield Finding(Level.STOP, str(error))
        return
    yield Finding(Level.OK, f"{path} opens, and has format {loaded.format}.")
    yield from _workbook(path, loaded, mend)
    # What only Excel needs stops nothing where there is no Excel.
    for finding in _for_excel(path, loaded, mend):
        is_moot = finding.level == Level.STOP and not program
        yield Finding(Level.NOTE, f"For Excel only: {finding.words}") if is_moot else finding


def _workbook(path: Path, loaded: Loaded, mend: str) -> Iterator[Finding]:
    if reason := upgrade.reason(loaded):
        yield Finding(Level.NOTE, f"It {reason}, and will be renewed with a backup. {mend}")
    if obstacle := safe_write.obstacle(path):
        yield Finding(Level.NOTE if safe_write.owner_file(path) else Level.STOP, obstacle)
    try:
        trial = len(WorkbookFile(path).content())
        if shutil.disk_usage(path.parent).free < trial:
            yield Finding(Level.STOP, "Its disk has no room for a save. Delete something there.")
    except Exception as error:
        words = f"A save would fail, and games would go to a rescue file: {error}"
        yield Finding(Level.STOP, words)
    if games.SHEET.name in loaded.book and loaded.document.is_protected(games.SHEET.name):
        yield Finding(Level.NOTE, f"Games is protected, so finished games wait: {UNPROTECT}")
    try:
        table = loaded.table()
    except WorkbookError as error:
        yield Finding(Level.NOTE, f"No game can be recorded. {error}")
    else:
        yield Finding(Level.OK, f"Games on record: {len(table.rows)}.")
        if table.note:
            yield Finding(Level.NOTE, f"{table.note} If a row is a game, correct it.")


def _for_excel(path: Path, loaded: Loaded, mend: str) -> Iterator[Finding]:
    installed = version("xlwings")
    has = vba.xlwings_version(game_sheets.bare(), vba.project_in(loaded.book))
    if has == installed:
        yield Finding(Level.OK, f"Its xlwings VBA is {installed}, as is the installed package.")
    else:
        yield Finding(Level.STOP, f"Its xlwings VBA is {has}, but {installed} is installed. {mend}")
    if upgrade.is_stripped(loaded):
        yield Finding(Level.NOTE, f"Another program has dropped its controls or macros. {mend}")
    is_mac = sys.platform == "darwin"
    faults = excel.name_fault(path, is_mac), excel.sheet_fault(loaded.book.sheet_names())
    yield from (Finding(Level.STOP, fault) for fault in faults if fault)
    if _is_downloaded(path):
        cure = "Right-click the file, choose Properties, and tick Unblock."
        yield Finding(Level.STOP, f"Excel blocks its macros, since it was downloaded. {cure}")
    if is_mac and not excel.mac_script().exists():
        yield Finding(Level.STOP, f"xlwings' script for the Mac is not installed. {mend}")
    yield from _interpreter(path, loaded, mend)
    if sys.platform == "win32":
        yield _way_of_running(path, loaded, mend)


def _way_of_running(path: Path, loaded: Loaded, mend: str) -> Finding:
    settings = loaded.document.keyed_values(conf.NAME)
    slow = "Each click starts a new Python. A resident one is quicker, but"
    if fault := resident.fault_in_excel():
        cure = "To have Excel try again, which may stop it for two minutes, run: "
        return Finding(Level.NOTE, f"{slow} {fault}. {cure}tictactoe doctor --retry")
    if text(settings.get(conf.RESIDENT)) != "True":
        fault = text(settings.get(conf.RESIDENT_FAULT)) or conf.SETTINGS[conf.RESIDENT_FAULT]
        return Finding(Level.NOTE, f"{slow} {fault}. {mend}")
    if fault := resident.obstacle(path):
        return Finding(Level.NOTE, f"It is set to use a resident Python, but {fault}. {mend}")
    return Finding(Level.OK, "Clicks go to a resident Python, which starts on this computer.")


def _interpreter(path: Path, loaded: Loaded, mend: str) -> Iterator[Finding]:
    """As the VBA finds it: the one written in the workbook, or else a .venv beside it."""
    is_windows = sys.platform == "win32"
    settings = loaded.document.keyed_values(conf.NAME)
    written = {system: text(settings.get(key)) for system, key in conf.INTERPRETERS.items()}
    named = written.get(sys.platform, max(written.values()))  # Elsewhere, either is worth a look.
    beside = path.parent / ".venv" / ("Scripts/python.exe" if is_windows else "bin/python")
    python = next((p for p in (Path(named), beside) if p.is_file()), None)
    if not python:
        if named:
            yield Finding(Level.STOP, f"Its Python, {named}, is gone. {mend}")
        elif excel.find():
            yield Finding(Level.NOTE, f"Excel has no Python for it yet. {mend}")
        return
    if sys.platform == "darwin" and excel.upsets_mac_shell(python):
        yield Finding(Level.STOP, f"A space or a sign in {python} breaks xlwings on a Mac. {mend}")
    try:
        command = [str(python), "-P", "-c", PROBE]
        probe = subprocess.run(command, capture_output=True, text=True, timeout=60)
        xlwings, *heavy = probe.stdout.split()
    except (OSError, ValueError, subprocess.TimeoutExpired):
        yield Finding(Level.STOP, f"{python} cannot import tictactoe. {mend}")
        return
    if xlwings == version("xlwings"):
        yield Finding(Level.OK, f"{python} imports tictactoe.")
    else:
        yield Finding(Level.STOP, f"{python} has another xlwings, {xlwings}. {mend}")
    if heavy:
        cure = "Give the game an environment of its own, as uv does."
        yield Finding(Level.NOTE, f"xlwings imports {', '.join(heavy)} on every click. {cure}")


def _is_downloaded(path: Path) -> bool:
    """Windows keeps the Mark of the Web in a second stream of the file."""
    try:
        mark = Path(f"{path}:Zone.Identifier").read_text(errors="replace")
    except OSError:
        return False
    return bool(re.search(r"ZoneId=[34]", mark))
