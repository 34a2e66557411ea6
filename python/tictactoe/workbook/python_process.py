"""Care of the Python that Excel starts, which may last for one click or for a whole sitting."""

import atexit
import os
import sys
from functools import cache
from pathlib import Path

WINDOWS_ENGINE, MAC_ENGINE = "xlwings._xlwindows", "xlwings._xlmac"
PACKAGE = Path(__file__).parents[1]


def drop_exit_hooks() -> None:
    """Stop xlwings from meddling with other Excels as Python exits.

    On Windows its hook kills every Excel that has no workbook window. On a Mac it runs a macro in
    every Excel, which is wanted only under RunPython, where that clears the status bar.
    """
    if windows := sys.modules.get(WINDOWS_ENGINE):
        atexit.unregister(windows.cleanup)
    if (mac := sys.modules.get(MAC_ENGINE)) and "--from_xl=1" not in sys.argv:
        atexit.unregister(mac.cleanup)


def cache_excel_wrapper() -> None:
    """Keep the bytecode of pywin32's wrapper of Excel, which takes a second to compile.

    RunPython tells Python to write no bytecode, and Windows now and then empties the folder.
    """
    for name, module in list(sys.modules.items()):
        if name.startswith("win32com.gen_py.") and (source := module.__file__):
            cached = Path(module.__cached__)
            if not cached.exists() or cached.stat().st_mtime < Path(source).stat().st_mtime:
                import compileall

                compileall.compile_file(source, quiet=2)


def is_outdated() -> bool:
    """Whether this is a resident Python, and the package has changed since its first event."""
    is_resident = getattr(sys.modules.get(WINDOWS_ENGINE), "BOOK_CALLER", None) is not None
    return is_resident and _first_stamp() != _stamp(PACKAGE)


def forget_package() -> None:
    """Have the next import read our modules from disk again."""
    for name in list(sys.modules):
        if name.partition(".")[0] == PACKAGE.name:
            del sys.modules[name]


def release_caller() -> None:
    """Let go of the workbook: for as long as a resident Python holds it, Excel cannot end."""
    if windows := sys.modules.get(WINDOWS_ENGINE):
        vars(windows)["BOOK_CALLER"] = None


@cache
def _first_stamp() -> set[tuple[str, float]]:
    return _stamp(PACKAGE)


def _stamp(folder: Path) -> set[tuple[str, float]]:
    """Each file with the time of its last change, which on Windows scandir knows for free."""
    found = set()
    for entry in os.scandir(folder):
        if entry.is_file():
            found.add((entry.path, entry.stat().st_mtime))
        elif entry.name != "__pycache__":
            found |= _stamp(Path(entry.path))
    return found
