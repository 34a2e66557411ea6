"""The checks that `tictactoe doctor` makes for Excel."""

import re
import sys
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from tictactoe.builder import game_sheets, vba
from tictactoe.hosts.excel import launch, resident
from tictactoe.hosts.findings import NOTE, OK, STOP, Finding, play_advice
from tictactoe.storage import upgrade
from tictactoe.storage.loading import Loaded
from tictactoe.workbook.layout import conf
from tictactoe.xlsx.cell_io import text


def installation() -> Finding:
    if program := launch.find():
        return Finding(OK, f"Excel is installed: {program}")
    return Finding(NOTE, "Excel was not found, so the game uses LibreOffice or the terminal.")


def _named_python(loaded: Loaded) -> str:
    """Return the interpreter that the launcher wrote in the workbook, or ""."""
    settings = loaded.document.keyed_values(conf.NAME)
    by_system = {system: text(settings.get(key)) for system, key in conf.INTERPRETERS.items()}
    return by_system.get(sys.platform, max(by_system.values()))  # On Linux, either will do.


def workbooks_python(path: Path, loaded: Loaded) -> Path | None:
    """Find Python as the VBA does: the one that the workbook names, or a .venv beside it."""
    program = "Scripts/python.exe" if sys.platform == "win32" else "bin/python"
    candidates = Path(_named_python(loaded)), path.parent / ".venv" / program
    return next((python for python in candidates if python.is_file()), None)


def set_up(path: Path, loaded: Loaded, python: Path | None) -> Iterator[Finding]:
    """Check what only Excel needs. Where there is no Excel, no problem stops the game."""
    for finding in _findings(path, loaded, python):
        is_harmless = finding.severity == STOP and not launch.find()
        yield Finding(NOTE, f"For Excel only: {finding.message}") if is_harmless else finding


def _findings(path: Path, loaded: Loaded, python: Path | None) -> Iterator[Finding]:
    run_play, is_mac = play_advice(path), sys.platform == "darwin"
    installed = version("xlwings")
    found = vba.xlwings_version(game_sheets.bare(), vba.project_in(loaded.book))
    if found == installed:
        yield Finding(OK, f"Its xlwings VBA is {installed}, as is the installed package.")
    else:
        yield Finding(STOP, f"Its xlwings VBA is {found}, but {installed} is installed. {run_play}")
    if upgrade.is_stripped(loaded):
        yield Finding(NOTE, f"Another program has dropped its controls or macros. {run_play}")
    for fault in launch.name_fault(path, is_mac), launch.sheet_fault(loaded.book.sheet_names()):
        if fault:
            yield Finding(STOP, fault)
    if _is_downloaded(path):
        advice = "Right-click the file, choose Properties, and tick Unblock."
        yield Finding(STOP, f"Excel blocks the macros of a downloaded file. {advice}")
    if is_mac and not launch.mac_script().exists():
        yield Finding(STOP, f"xlwings' script for the Mac is not installed. {run_play}")
    if is_mac and python and launch.needs_quotes(python):
        yield Finding(STOP, f"A space or a symbol in {python} stops xlwings on a Mac. {run_play}")
    if not python and (named := _named_python(loaded)):
        yield Finding(STOP, f"The workbook's Python, {named}, is gone. {run_play}")
    elif not python and launch.find():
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
        return Finding(NOTE, f"{slow} {fault}. {play_advice(path)}")
    if fault := resident.obstacle(path):
        return Finding(
            NOTE, f"The workbook uses a resident Python, but {fault}. {play_advice(path)}"
        )
    return Finding(OK, "Clicks go to a resident Python, which starts on this computer.")


def _is_downloaded(path: Path) -> bool:
    """Windows keeps the Mark of the Web in a second stream of the file."""
    try:
        mark = Path(f"{path}:Zone.Identifier").read_text(errors="replace")
    except OSError:
        return False
    return bool(re.search(r"ZoneId=[34]", mark))
