"""Tests whether xlwings' resident Python starts on this Windows computer, as Excel would start it.

The test runs in a child process, since a start that fails hangs for two minutes.
"""

import ctypes
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from tictactoe.workbook.layout import conf

TIME_LIMIT_SECONDS = 30
START, END = 1, -1
VBA_SETTINGS = r"Software\VB and VBA Program Settings"
FAULT_KEY, FAULT_NAME = r"Tic-Tac-Toe\Resident", "Fault"
"""Where in the registry Setup.bas notes a start that failed inside Excel."""
TRIAL = "import tictactoe.events; tictactoe.python_process.remove_exit_hooks()"


def fault_in_excel() -> str:
    """Return why a resident Python once failed inside Excel on this computer, or ""."""
    if sys.platform == "win32":
        import winreg

        path = rf"{VBA_SETTINGS}\{FAULT_KEY}"
        with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, path) as key:
            return " ".join(str(winreg.QueryValueEx(key, FAULT_NAME)[0]).split()).rstrip(".")
    return ""


def forget_fault_in_excel() -> None:
    if sys.platform == "win32":
        import winreg

        with suppress(FileNotFoundError):
            winreg.DeleteKey(winreg.HKEY_CURRENT_USER, rf"{VBA_SETTINGS}\{FAULT_KEY}")


def obstacle(workbook: Path) -> str:
    """Return why this Python cannot be resident for that workbook, or "" if it can."""
    try:
        trial = subprocess.run(
            [sys.executable, "-P", "-m", __name__, str(workbook)],
            capture_output=True,
            text=True,
            errors="replace",
            timeout=TIME_LIMIT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return f"it did not start within {TIME_LIMIT_SECONDS} seconds"
    except OSError as error:
        return f"it did not start: {error}"
    if trial.returncode:
        return f"it did not start: {(trial.stderr.strip().splitlines() or ['no reason'])[-1]}"
    return ""


def command(interpreter: str, workbook: str) -> str:
    """Return the command line that XLPyCommand in xlwings.bas builds from our settings."""
    paths = f"False;{workbook};{workbook};;;;{conf.MARK}"
    paths = paths.replace("\\", "\\\\").replace("'", "\\'").replace("&", "^&")
    return (
        f'cmd.exe  /K ""{interpreter}" -B -c "import sys, os;import xlwings.utils;'
        f'xlwings.utils.prepare_sys_path(\\"{paths}\\");'
        "import xlwings; xlwings.serve('$(CLSID)')\"\""
    )


class Variant(ctypes.Structure):
    """COM's value of any type. Here it holds a pointer to the server, or to an error's text."""

    _fields_ = (("kind", ctypes.c_uint64), ("pointer", ctypes.c_void_p), ("rest", ctypes.c_void_p))


def activate(interpreter: str, command: str, mode: int) -> Any:
    """Start or end the server through xlwings' DLL, as XLPy and KillPy do in VBA."""
    if sys.platform != "win32":
        raise OSError("it needs Windows")
    import pythoncom
    from win32com.client import dynamic

    result = Variant()
    if _dll(interpreter).XLPyDLLActivateAuto(ctypes.byref(result), _ansi(command), mode):
        raise OSError(ctypes.wstring_at(result.pointer).splitlines()[0])
    if mode == START:
        return dynamic.DumbDispatch(
            pythoncom.ObjectFromAddress(result.pointer, pythoncom.IID_IDispatch)
        )
    return None


def _dll(interpreter: str) -> Any:
    """Load xlwings' DLL. It is beside Python, or one folder higher in a virtual environment."""
    name = f"xlwings{8 * ctypes.sizeof(ctypes.c_void_p)}-{version('xlwings')}.dll"
    for folder in Path(interpreter).parents[:2]:
        path = Path(_ansi(str(folder / name)).decode("mbcs"))
        if sys.platform == "win32" and path.is_file():
            return ctypes.WinDLL(str(path))
    raise OSError(f"{name} was not found beside {interpreter}")


def _ansi(text: str) -> bytes:
    """Encode text as VBA does for a DLL: in the system's code page, with ? for other letters."""
    return text.encode("mbcs", "replace")


if __name__ == "__main__":
    line = command(sys.executable, sys.argv[1])
    activate(sys.executable, line, START).Exec(TRIAL)
    activate(sys.executable, line, END)
