"""Checks that a Python interpreter can do what Excel will ask of it: import `tictactoe.events`."""

import os
import stat
import subprocess
from pathlib import Path
from typing import NamedTuple

from tictactoe.xlsx.cell_io import WorkbookError

TIME_LIMIT_SECONDS = 120
SLOW_PACKAGES = ("numpy", "pandas", "matplotlib", "PIL")
"""xlwings imports these on every click if they are installed."""

# os._exit skips xlwings' exit hook. On Windows that hook would kill an Excel that is starting, and
# on a Mac it would run a macro in every open Excel.
CHECK = f"""
import os, sys, traceback
try:
    import tictactoe.events, xlwings
    tictactoe.python_process.compile_excel_wrapper()
    print(xlwings.__version__, *(name for name in {SLOW_PACKAGES} if name in sys.modules))
except BaseException:
    traceback.print_exc()
sys.stdout.flush()
sys.stderr.flush()
os._exit(0)
"""
REINSTALL = (
    'Install the game again: in its folder, run "uv sync --reinstall" or "pip install .", and then '
    '"tictactoe play". If the error remains, please report it.'
)
ICLOUD = (
    "macOS has marked {file} as hidden, so Python skips it. iCloud does that in Desktop and "
    "Documents. Move the game's folder out of iCloud, for example to your home folder. "
    'Then run: chflags -R nohidden "{environment}"'
)


class Installation(NamedTuple):
    xlwings_version: str
    slow_packages: list[str]


def check(python: Path) -> Installation:
    """Import `events` in that interpreter. Raise WorkbookError, with advice, if that fails."""
    # Without the licence key, importing xlwings would ask a running Excel for one.
    variables = os.environ | {"XLWINGS_LICENSE_KEY": "none", "PYTHONIOENCODING": "utf-8"}
    try:
        done = subprocess.run(
            [python, "-P", "-c", CHECK],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env=variables,
            timeout=TIME_LIMIT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise import_error(python, f"It took more than {TIME_LIMIT_SECONDS} seconds.") from None
    except OSError as error:
        raise import_error(python, str(error)) from None
    if not done.stdout.strip():
        last_lines = done.stderr.strip().splitlines()[-1:] or ["It stopped with no message."]
        raise import_error(python, last_lines[0])
    xlwings_version, *slow_packages = done.stdout.strip().splitlines()[-1].split()
    return Installation(xlwings_version, slow_packages)


def import_error(python: Path, cause: str) -> WorkbookError:
    """Return the error that tells the player why the game cannot start, and what to do."""
    advice = hidden_file_advice(python) or REINSTALL
    return WorkbookError(f"{python} cannot import tictactoe.events.\n{cause}\n{advice}")


def hidden_file_advice(python: Path) -> str:
    """Return advice if one of that interpreter's .pth files is hidden on a Mac, or else ""."""
    environment = python.parent.parent
    for file in sorted(environment.glob("lib/python*/site-packages/*tictactoe*.pth")):
        if getattr(file.lstat(), "st_flags", 0) & stat.UF_HIDDEN:
            return ICLOUD.format(file=file.name, environment=environment)
    return ""
