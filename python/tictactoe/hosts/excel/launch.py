"""Opens the workbook in Excel, on Windows or a Mac.

It never imports xlwings. As this process ended, that would kill a starting Excel on Windows, and
run a macro in any open Excel on a Mac.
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

from tictactoe.hosts.excel import resident
from tictactoe.storage import safe_write
from tictactoe.storage.workbook_file import WorkbookFile
from tictactoe.workbook.cell_io import WorkbookError

MAC_APP = "Microsoft Excel"
WINDOWS_KEY = r"SOFTWARE\Microsoft\Windows\CurrentVersion\App Paths\excel.exe"


def find() -> Path | None:
    """Where Excel is installed, if it is."""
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
    if fault := name_fault(path, is_mac):
        raise WorkbookError(fault)
    compileall.compile_dir(Path(__file__).parents[2], quiet=2)  # RunPython never writes bytecode.
    if not safe_write.owner_file(path):  # One that is open already is only brought forward.
        store = WorkbookFile(path)
        if fault := sheet_fault(store.loaded.book.sheet_names()):
            raise WorkbookError(fault)
        if is_mac:
            store.set("INTERPRETER_MAC", str(_plainly_named(Path(sys.executable))))
        else:
            obstacle = resident.fault_in_excel() or resident.obstacle(path)
            store.set("INTERPRETER_WIN", sys.executable)
            store.set("USE_UDF_SERVER", "False" if obstacle else "True")
            store.set("RESIDENT_FAULT", obstacle)
        store.seed(seed)
        if store.changed and store.notices:
            say(" ".join(store.notices))
        store.save()
    if is_mac:
        script = mac_script()
        script.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(str(distribution("xlwings").locate_file(f"xlwings/{script.name}")), script)
        _run("open", "-a", MAC_APP, str(path))
    else:
        subprocess.Popen([str(program), str(path)])


def mac_script() -> Path:
    """Where RunPython looks for xlwings' AppleScript."""
    folder = Path.home() / "Library/Application Scripts/com.microsoft.Excel"
    return folder / f"xlwings-{version('xlwings')}.applescript"


def name_fault(path: Path, is_mac: bool) -> str:
    """xlwings puts the path in a command, where some signs have a meaning of their own."""
    signs = re.findall(r"[='$\\]" if is_mac else "[=']", path.name)
    if is_mac:
        signs += re.findall(r'[`|"]', str(path))
    elif any(word in os.environ for word in re.findall("%(.+?)(?=%)", path.name)):
        signs += "%"
    return (
        f"Excel's Python cannot find {path}, for the {signs[0]} in it. Rename it." if signs else ""
    )


def sheet_fault(sheet_names: Iterable[str]) -> str:
    for name in sheet_names:
        if name.endswith(".py"):
            return f"xlwings takes a sheet whose name ends in .py for a program. Rename {name}."
    return ""


def upsets_mac_shell(interpreter: Path) -> bool:
    """xlwings does not quote the interpreter there, so a space or an apostrophe breaks it."""
    return shlex.quote(str(interpreter)) != str(interpreter)


def _plainly_named(interpreter: Path) -> Path:
    """Through a link to its whole environment, which a link to `python` alone would lose."""
    if not upsets_mac_shell(interpreter):
        return interpreter
    environment = interpreter.parents[1]
    link = Path.home() / ".tictactoe" / hashlib.sha256(os.fsencode(environment)).hexdigest()[:12]
    if not link.is_symlink():
        link.parent.mkdir(exist_ok=True)
        link.symlink_to(environment, target_is_directory=True)
    return link / interpreter.relative_to(environment)


def _run(*command: str) -> None:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        cause = (done.stderr.strip().splitlines() or ["no reason given"])[-1]
        raise WorkbookError(f'"{" ".join(command)}" failed: {cause}\nRun "tictactoe doctor".')
