"""Starts and stops a separate LibreOffice, which leaves any that the player has open alone."""

import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from tictactoe.xlsx import safe_write
from tictactoe.xlsx.cell_io import WorkbookError

SYSTEM_PACKAGES = "/usr/lib/python3/dist-packages"
TIMEOUT_SECONDS = 90
NO_START = "LibreOffice did not start. Try --in terminal."
COMMON = "/org.openoffice.Office.Common"
SAVE_DIALOG = "com.sun.star.ui.dialogs.TemplateDescription.FILESAVE_AUTOEXTENSION"


class Office(NamedTuple):
    """A running LibreOffice, and the UNO connection to it."""

    context: Any
    process: "subprocess.Popen[bytes]"
    command: list[str]

    def service(self, name: str) -> Any:
        return self.context.ServiceManager.createInstanceWithContext(name, self.context)

    def open(self, path: Path) -> None:
        """Open a file by running soffice again, because loadComponentFromURL can hang."""
        try:
            subprocess.run([*self.command, path], capture_output=True, timeout=TIMEOUT_SECONDS)
        except subprocess.TimeoutExpired:
            raise WorkbookError(NO_START) from None

    def ask_where_to_save(self, suggested: Path) -> Path | None:
        """Show the Save As dialog, which itself asks before it replaces a file."""
        import uno

        dialog = self.service("com.sun.star.ui.dialogs.FilePicker")
        dialog.initialize((uno.getConstantByName(SAVE_DIALOG),))
        dialog.appendFilter("Excel workbook with macros", f"*{suggested.suffix}")
        dialog.setDisplayDirectory(suggested.parent.as_uri())
        dialog.setDefaultName(suggested.name)
        if not dialog.execute():
            return None
        path = Path(uno.fileUrlToSystemPath(dialog.getSelectedFiles()[0]))
        if path.suffix.lower() != suggested.suffix.lower():
            path = path.with_name(path.name + suggested.suffix)
            path = safe_write.unused_name(path, "copy") if path.exists() else path
        return path.resolve()


def obstacle() -> str:
    """Return the reason why the game cannot be played in LibreOffice here, or "" if it can."""
    if sys.platform != "linux":
        return "Playing in LibreOffice needs Linux."
    if not shutil.which("soffice"):
        return "LibreOffice was not found. Install libreoffice-calc and python3-uno."
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return "LibreOffice needs a screen, and there is none."
    sys.path.append(SYSTEM_PACKAGES)
    try:
        import uno  # noqa: F401
        import unohelper  # noqa: F401
    except Exception as error:  # It is built for the system's Python, and may not fit this one.
        return f"This Python cannot load LibreOffice's uno ({error}). Install python3-uno."
    finally:
        sys.path.remove(SYSTEM_PACKAGES)
    return ""


@contextmanager
def running(folder: Path, trusted: Path) -> Iterator[Office]:
    """Run LibreOffice, linked by a named pipe. Only workbooks in `trusted` may run macros."""
    _write_profile(folder / "profile", trusted)
    command = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}"]
    process = subprocess.Popen(
        [*command, "--nologo", "--nodefault", "--norestore", f"--accept={_link(folder)}"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "TMPDIR": str(folder)},
        start_new_session=True,  # Ctrl-C must reach us first, so that we can save.
    )
    try:
        yield Office(connect(folder, process), process, command)
    finally:
        with suppress(ProcessLookupError):  # It has only temporary files open.
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def connect(folder: Path, process: "subprocess.Popen[bytes]") -> Any:
    """Wait for the LibreOffice with that folder to start, and return its UNO context."""
    import uno

    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(uno.getClass("com.sun.star.connection.NoConnectException")):
            return resolver.resolve(f"uno:{_link(folder)}StarOffice.ComponentContext")
        time.sleep(0.05)
    raise WorkbookError(NO_START)


def _link(folder: Path) -> str:
    return f"pipe,name={folder.name};urp;"


def _write_profile(profile: Path, trusted: Path) -> None:
    settings = [
        (f"{COMMON}/Security/Scripting", "MacroSecurityLevel", "3"),
        (f"{COMMON}/Security/Scripting", "SecureURL", f"<it>{trusted.as_uri()}</it>"),
        (f"{COMMON}/Misc", "ShowTipOfTheDay", "false"),
        (f"{COMMON}/Misc", "FirstRun", "false"),
        (f"{COMMON}/Save/URL", "FileSystem", "false"),  # A link to a file stays absolute.
        ("/org.openoffice.Setup/Product", "ooSetupLastVersion", "99.0"),
        ("/org.openoffice.Office.Calc/Layout/Zoom", "Synchronize", "false"),
        ("/org.openoffice.Office.Calc/Content/Display", "TextOverflow", "false"),
        ("/org.openoffice.Office.Calc/Input", "AutoInput", "false"),
        ("/org.openoffice.Office.Linguistic/SpellChecking", "IsSpellAuto", "false"),
        *(  # Autocorrection would change a name as it is typed.
            (f"{COMMON}/AutoCorrect", option, "false")
            for option in ("UseReplacementTable", "TwoCapitalsAtStart", "CapitalAtStartSentence")
        ),
    ]
    items = "".join(
        f'<item oor:path="{path}"><prop oor:name="{name}" oor:op="fuse"><value>{value}</value>'
        "</prop></item>"
        for path, name, value in settings
    )
    (profile / "user").mkdir(parents=True)
    (profile / "user/registrymodifications.xcu").write_text(
        f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>'
    )
