"""Opens the workbook in Excel, on Windows or a Mac.

This module never imports xlwings. When this process ended, xlwings' exit hook would kill the Excel
that is starting on Windows, and would run a macro in every open Excel on a Mac.
"""

import compileall
import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from importlib.metadata import distribution, version
from pathlib import Path

from tictactoe.hosts.excel import interpreter, resident
from tictactoe.storage.workbook_file import WorkbookFile
from tictactoe.xlsx import safe_write
from tictactoe.xlsx.cell_io import WorkbookError

MAC_APP = "Microsoft Excel"
WINDOWS_KEY = r"SOFTWARE\Microsoft\Windows\CurrentVersion\App Paths\excel.exe"


def find() -> Path | None:
    """Return where Excel is installed, or None."""
    places: list[Path] = []
    if sys.platform == "win32":
        import winreg

        for root in (winreg.HKEY_CURRENT_USER, winreg.HKEY_LOCAL_MACHINE):
            try:
                places.append(Path(winreg.QueryValue(root, WINDOWS_KEY).strip('"')))
            except OSError:
                continue
    if sys.platform == "darwin":
        places += [top / "Applications" / f"{MAC_APP}.app" for top in (Path("/"), Path.home())]
    return next((place for place in places if place.exists()), None)


def play(path: Path, seed: int | None, say: Callable[[str], None]) -> None:
    program = find()
    if not program:
        raise WorkbookError("Excel was not found. Try --in libreoffice or --in terminal.")
    is_mac = program.suffix == ".app"
    prepare(path, seed, say, is_mac)
    if is_mac:
        _run("open", "-a", MAC_APP, str(path))
    else:
        subprocess.Popen([str(program), str(path)])


def prepare(path: Path, seed: int | None, say: Callable[[str], None], is_mac: bool) -> None:
    """Check that this Python can answer the workbook, and write its path into the workbook."""
    if fault := name_fault(path, is_mac):
        raise WorkbookError(fault)
    compileall.compile_dir(Path(__file__).parents[2], quiet=2)  # RunPython never writes bytecode.
    python = _path_without_quotes(Path(sys.executable)) if is_mac else Path(sys.executable)
    interpreter.check(python)  # On Windows this also compiles pywin32's wrapper of Excel.
    if is_mac:
        script = mac_script()
        script.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(str(distribution("xlwings").locate_file(f"xlwings/{script.name}")), script)
    if safe_write.owner_file(path):  # The workbook is open already, so it must not be changed.
        return
    store = WorkbookFile(path)
    if fault := sheet_fault(store.loaded.book.sheet_names()):
        raise WorkbookError(fault)
    if is_mac:
        store.set("INTERPRETER_MAC", str(python))
    else:
        obstacle = resident.fault_in_excel() or resident.obstacle(path)
        store.set("INTERPRETER_WIN", str(python))
        store.set("USE_UDF_SERVER", "False" if obstacle else "True")
        store.set("RESIDENT_FAULT", obstacle)
    store.seed(seed)
    if store.changed and store.notices:
        say(" ".join(store.notices))
    store.save()


def mac_script() -> Path:
    """Return where RunPython looks for xlwings' AppleScript."""
    folder = Path.home() / "Library/Application Scripts/com.microsoft.Excel"
    return folder / f"xlwings-{version('xlwings')}.applescript"


def name_fault(path: Path, is_mac: bool) -> str:
    """Return why xlwings cannot use that path, or "".

    xlwings puts the path in a command, where some symbols have a special meaning.
    """
    symbols = re.findall(r"[='$\\]" if is_mac else "[=']", path.name)
    if is_mac:
        symbols += re.findall(r'[`|"]', str(path))
    elif any(word in os.environ for word in re.findall("%(.+?)(?=%)", path.name)):
        symbols += "%"
    return (
        f"xlwings cannot use {path}, because of the {symbols[0]} in it. Rename it."
        if symbols
        else ""
    )


def sheet_fault(sheet_names: Iterable[str]) -> str:
    for name in sheet_names:
        if name.endswith(".py"):
            return f"xlwings treats a sheet whose name ends in .py as a program. Rename {name}."
    return ""


def needs_quotes(python: Path) -> bool:
    """Return whether a shell needs quotes around that path. On a Mac, xlwings adds none."""
    return shlex.quote(str(python)) != str(python)


def _path_without_quotes(python: Path) -> Path:
    """Return a path to that interpreter that needs no quotes, making a link if necessary.

    The link is to the whole environment, because a link to `python` alone would lose its packages.
    """
    if not needs_quotes(python):
        return python
    environment = python.parents[1]
    link = Path.home() / ".tictactoe" / hashlib.sha256(os.fsencode(environment)).hexdigest()[:12]
    if not link.is_symlink():
        link.parent.mkdir(exist_ok=True)
        link.symlink_to(environment, target_is_directory=True)
    return link / python.relative_to(environment)


def _run(*command: str) -> None:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        cause = (done.stderr.strip().splitlines() or ["no reason given"])[-1]
        raise WorkbookError(f'"{" ".join(command)}" failed: {cause}\nRun "tictactoe doctor".')
