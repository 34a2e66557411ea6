"""Opens the workbook in Excel, on Windows or a Mac.

It never imports xlwings: on Windows that would kill a starting Excel when this process ends.
"""

import compileall
import hashlib
import os
import shlex
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from tictactoe.storage import files
from tictactoe.storage.store import Store
from tictactoe.workbook.cells import WorkbookError
from tictactoe.workbook.layout import conf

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
    if fault := name_fault(path):
        raise WorkbookError(fault)
    is_mac = program.suffix == ".app"
    if not files.owner_file(path):  # One that is open already is only brought forward.
        store = Store(path)
        interpreter = _plainly_named(Path(sys.executable)) if is_mac else sys.executable
        store.set(conf.INTERPRETERS["darwin" if is_mac else "win32"], str(interpreter))
        store.seed(seed)
        if store.changed and store.notices:
            say(" ".join(store.notices))
        store.save()
    compileall.compile_dir(Path(__file__).parents[1], quiet=2)  # RunPython never writes bytecode.
    if is_mac:
        _run(sys.executable, "-m", "xlwings.cli", "runpython", "install")
        _run("open", "-a", MAC_APP, str(path))
    else:
        subprocess.Popen([str(program), str(path)])


def name_fault(path: Path) -> str:
    if set(path.name) & set("='"):
        return f"Excel's Python cannot find {path.name}, for the = or ' in its name. Rename it."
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
