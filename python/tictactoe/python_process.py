"""Manages the Python process that Excel starts.

Usually that process lasts for one click. On Windows it can be resident instead: one process then
answers every click while the workbook is open.
"""

import atexit
import gc
import os
import sys
from contextlib import suppress
from functools import cache
from importlib.util import cache_from_source
from pathlib import Path

from tictactoe import busy_excel

WINDOWS_ENGINE, MAC_ENGINE = "xlwings._xlwindows", "xlwings._xlmac"
PACKAGE = Path(__file__).parent


def remove_exit_hooks() -> None:
    """Stop xlwings from disturbing other Excel processes when Python exits.

    On Windows its hook kills every Excel that has no workbook window. On a Mac it runs a macro in
    every Excel. That is wanted only under RunPython, where the macro clears the status bar.
    """
    if windows := sys.modules.get(WINDOWS_ENGINE):
        atexit.unregister(windows.cleanup)
    if (mac := sys.modules.get(MAC_ENGINE)) and "--from_xl=1" not in sys.argv:
        atexit.unregister(mac.cleanup)


def prepare() -> None:
    """Set up a process that Excel has started. Any other process is left as it is."""
    if "--from_xl=1" in sys.argv or _is_resident():
        _prepare_once()
    if _is_resident():
        busy_excel.retry_calls_to_caller()


@cache
def _prepare_once() -> None:
    remove_exit_hooks()
    # Excel waits while Python exits. Without this call, a last garbage collection of all the
    # imported modules would take a sixth of the click.
    gc.freeze()
    if WINDOWS_ENGINE in sys.modules:
        busy_excel.retry_all_calls()
        with suppress(OSError):  # A click works without it.
            compile_excel_wrapper()


def compile_excel_wrapper() -> None:
    """Save the bytecode of pywin32's wrapper of Excel, which takes a second to compile.

    RunPython tells Python to write no bytecode, and Windows sometimes empties the folder.
    """
    for name, module in list(sys.modules.items()):
        if name.startswith("win32com.gen_py.") and (source := getattr(module, "__file__", None)):
            cached = Path(cache_from_source(source))
            if not cached.exists() or cached.stat().st_mtime < Path(source).stat().st_mtime:
                import compileall

                compileall.compile_file(source, quiet=2)


def is_outdated() -> bool:
    """Return whether this Python is resident and the package has changed since its first event."""
    try:
        return _is_resident() and _first_file_times() != _file_times(PACKAGE)
    except OSError:  # An update is under way. The modules in memory can still answer this click.
        return False


def forget_package() -> None:
    """Make the next import read our modules from disk again."""
    for name in list(sys.modules):
        if name.partition(".")[0] == PACKAGE.name:
            del sys.modules[name]


def release_caller() -> None:
    """Drop xlwings' reference to the workbook. Excel cannot end while a resident Python has one."""
    if windows := sys.modules.get(WINDOWS_ENGINE):
        vars(windows)["BOOK_CALLER"] = None


def _is_resident() -> bool:
    return getattr(sys.modules.get(WINDOWS_ENGINE), "BOOK_CALLER", None) is not None


@cache
def _first_file_times() -> set[tuple[str, float]]:
    return _file_times(PACKAGE)


def _file_times(folder: Path) -> set[tuple[str, float]]:
    """Return each file's path and modification time. On Windows, scandir already knows both."""
    found = set()
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_file():
                found.add((entry.path, entry.stat().st_mtime))
            elif entry.name != "__pycache__":
                found |= _file_times(Path(entry.path))
    return found
