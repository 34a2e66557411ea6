"""A virtual screen, and a simulated player who plays `tictactoe play` with a mouse and keys."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest import mock

from tictactoe.hosts.libreoffice import office
from tictactoe.match.settings import MARKS
from tictactoe.workbook.layout import boards, play, state
from tictactoe.workbook.layout.sheets import VISIBLE
from tictactoe.workbook.state import codec

TOOLS = ("Xvfb", "openbox", "xdotool", "import")
TAB_ROLE, SHEET_ROLE = 38, 84
"""Values of LibreOffice's AccessibleRole."""


def obstacle():
    """Return the reason why LibreOffice cannot be played with a mouse here, or ""."""
    if missing := [tool for tool in TOOLS if not shutil.which(tool)]:
        return f"{', '.join(missing)} not installed"
    with mock.patch.dict(os.environ, DISPLAY=":0"):
        return office.obstacle()


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still waiting at line {condition.__code__.co_firstlineno}")
        time.sleep(0.02)
    return result


@contextmanager
def screen(size="1366x768"):
    """Start a display with a window manager, and yield the environment that uses it."""
    quiet = {"stderr": subprocess.DEVNULL}
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-dpi", "96", "-noreset"]
    with subprocess.Popen(
        [*command, "-nolisten", "tcp"], stdout=subprocess.PIPE, **quiet
    ) as server:
        display = f":{int(server.stdout.readline())}"
        environment = {**os.environ, "DISPLAY": display, "SAL_USE_VCLPLUGIN": "gtk3"}
        environment |= {"LC_ALL": "C.UTF-8", "NO_AT_BRIDGE": "1"}
        with subprocess.Popen(
            ["openbox"], env=environment, stdout=subprocess.DEVNULL, **quiet
        ) as wm:
            try:
                yield environment
            finally:
                wm.kill()
                server.terminate()


@contextmanager
def playing(environment, path, scratch, seed=1, prelude=""):
    """Start the game and yield its Player.

    `scratch` becomes the game's temporary folder, by which its LibreOffice is found. `prelude` is
    code that the game's Python runs first.
    """
    code = f"{prelude}\nimport runpy; runpy.run_module('tictactoe', run_name='__main__')"
    command = [sys.executable, "-c", code, "play", str(path), "--in", "libreoffice"]
    with subprocess.Popen(
        [*command, "--seed", str(seed)],
        env={**environment, "TMPDIR": str(scratch)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        try:
            folder = until(lambda: next(Path(scratch).glob("tictactoe-*/profile"), None)).parent
            services = office.connect(folder, process).ServiceManager
            desktop = services.createInstance("com.sun.star.frame.Desktop")
            yield Player(environment, until(lambda: _document(desktop)), process, Path(scratch))
        finally:
            process.kill()
            for pid in processes_in(scratch):
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)


def _document(desktop):
    model = desktop.CurrentComponent  # While the file is loading, it may be no document.
    return model if getattr(model, "CurrentController", None) and model.URL else None


def _tab_in(context, name, depth=4):
    if context.AccessibleRole == TAB_ROLE:
        return context if context.AccessibleName == name else None
    is_sheet = context.AccessibleRole == SHEET_ROLE  # It has a child for each cell.
    for place in range(context.AccessibleChildCount if depth and not is_sheet else 0):
        if found := _tab_in(context.getAccessibleChild(place).AccessibleContext, name, depth - 1):
            return found
    return None


def _board(size):
    return next(board for board in boards.ALL_BOARDS if board.size == size)


def processes_in(scratch):
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if f"UserInstallation={Path(scratch).as_uri()}" in (entry / "cmdline").read_text():
                found.append(int(entry.name))
    return found


class Player:
    """A player who acts only through the mouse and the keyboard, and reads through UNO."""

    def __init__(self, environment, model, process=None, scratch=None):
        self.environment, self.model = environment, model
        self.process, self.scratch = process, scratch
        self.view = self.model.CurrentController
        # The launcher writes the seed as text. The event that it sends on opening leaves a number.
        until(lambda: isinstance(self.read("Seed"), int) and self._fills_the_screen())
        until(self._is_protected)
        until(lambda: self.sheet != "Welcome" or self._is_centred())

    def _is_centred(self):
        """Welcome is fitted to the first window, and again once that has been maximised."""
        x, _ = self.point(self.shape("btnOk"))
        area = self.view.VisibleAreaOnScreen
        return self.view.ZoomValue != 100 and abs(area.X + area.Width / 2 - x) < 40

    def _fills_the_screen(self):
        size = self.view.ComponentWindow.Size
        return size.Width > 1360 and size.Height > 740

    def _is_protected(self):
        is_at_rest = not self.model.hasControllersLocked()
        return is_at_rest and self.model.Sheets.getByName("Play").isProtected()

    def x(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True).stdout

    def cell(self, name):
        return self.model.NamedRanges.getByName(name).ReferredCells.getCellByPosition(0, 0)

    def read(self, name):
        value = self.cell(name).getDataArray()[0][0]
        return int(value) if isinstance(value, float) else value

    def board(self, size=3):
        """Return the marks on Play in reading order, with a dot for a free square."""
        page = self.model.Sheets.getByName("Play")
        cells = (play.SHEET.cell(box) for box in _board(size).squares)
        shown = (page.getCellByPosition(column - 1, row - 1).String for row, column in cells)
        return "".join(text if text in MARKS else "." for text in shown)

    @property
    def sheet(self):
        return self.view.ActiveSheet.Name

    @property
    def layout(self):
        return next(sheet for sheet in VISIBLE if sheet.name == self.sheet)

    @property
    def position(self):
        return codec.decode({key: self.read(key) for key in state.MATCH_KEYS[:2]}).game.position

    def is_in(self, name):
        """Return whether the cursor is in the cell with that name."""
        selected = self.model.CurrentSelection.AbsoluteName
        return selected.split(":")[0] == self.cell(name).AbsoluteName

    def buttons(self):
        """Return the buttons that are visible on the sheet in view."""
        shown = {shape.Name for shape in self.view.ActiveSheet.DrawPage if shape.Visible}
        return [shape for shape in self.layout.shapes if shape.button and shape.name in shown]

    def shape(self, name):
        return next(shape for shape in self.view.ActiveSheet.DrawPage if shape.Name == name)

    def failures(self):
        """Return the entries of the failure log."""
        cells = self.model.NamedRanges.getByName("FailureLog").ReferredCells
        return [entry for [entry] in cells.DataArray if entry]

    def shown_lines(self):
        shapes = self.model.Sheets.getByName("Play").DrawPage
        return [shape.Name for shape in shapes if shape.Name.startswith("Line") and shape.Visible]

    def painted(self):
        """Wait until the window is painted. A control takes no click before that."""
        self.view.ComponentWindow.Toolkit.processEventsToIdle()

    def point(self, thing, share=0.5):
        """Return the pixel at the middle of a shape or a range, or elsewhere on its diagonal."""
        self.painted()
        pixels, area = self.view.VisibleAreaOnScreen, self.view.VisibleArea
        x = (thing.Position.X + thing.Size.Width * share - area.X) * pixels.Width / area.Width
        y = (thing.Position.Y + thing.Size.Height * share - area.Y) * pixels.Height / area.Height
        return round(pixels.X + x), round(pixels.Y + y)

    def box(self, box):
        (top, left), (bottom, right) = self.layout.corners(box)
        return self.view.ActiveSheet.getCellRangeByPosition(
            left - 1, top - 1, right - 1, bottom - 1
        )

    def tap(self, thing, times=1):
        self.x("mousemove", *self.point(thing), "click", "--repeat", times, "--delay", 30, 1)

    def answered(self, action, changes="Seed"):
        """Do the action, then wait until Python has changed that cell and Play is protected again.

        Every event changes Seed. After a pick, which can be sent twice, wait for another cell.
        """
        self.painted()
        before = self.read(changes)
        action()
        until(lambda: self.read(changes) != before)
        until(self._is_protected)

    def square(self, square, size=3):
        """Return the cells of a square on Play."""
        return self.box(_board(size).square(square))

    def click(self, square, size=3, times=1):
        cells = self.square(square, size)
        self.answered(lambda: self.tap(cells, times), changes="Match_1")

    def press(self, caption):
        captions = {s.name: (s.button.caption, s.caption) for s in self.buttons()}
        name = next(name for name in captions if caption in captions[name])
        self.answered(lambda: self.tap(self.shape(name)))

    def pick(self, control, caption, among=()):
        """Open the list with the mouse, and go down it with the keys."""
        place = (among or state.LISTS[control]).index(caption)
        steps = place + 1 - int(self.read(state.PICKS[control]))
        windows = self._windows()
        self.tap(self.shape(control))
        until(lambda: self._windows() - windows)
        keys = ["Down" if steps > 0 else "Up"] * abs(steps)
        self.answered(lambda: self.x("key", *keys, "Return"))
        until(lambda: int(self.read(state.PICKS[control])) == place + 1)
        until(lambda: not self._windows() - windows)

    def type(self, player, name, enter=True):
        self.tap(self.box(play.name_box(player)))
        until(lambda: self.is_in(f"Name{player}"))
        self.painted()
        self.x("type", "--delay", 20, name)
        if enter:
            self.answered(lambda: self.x("key", "Return"), changes="Status")

    def keys(self, line):
        self.x("type", "--delay", 5, "--", line)
        self.x("key", "Return")

    def enter(self, line):
        """Type a line in the box, where the cursor must be already."""
        until(lambda: self.is_in(self.layout.command))
        self.answered(lambda: self.keys(line))

    def tab(self, name):
        """Click a sheet's tab."""
        tab = until(lambda: _tab_in(self.view.ComponentWindow.AccessibleContext, name))
        corner, size = tab.LocationOnScreen, tab.Size
        middle = corner.X + size.Width // 2, corner.Y + size.Height // 2
        if name in ("Welcome", "Games"):  # These need no Python.
            self.x("mousemove", *middle, "click", 1)
        else:
            self.answered(lambda: self.x("mousemove", *middle, "click", 1))
        until(lambda: self.sheet == name)

    def resize(self, width, height):
        self.view.Frame.ContainerWindow.IsMaximized = False
        window = self.x("getactivewindow").strip()

        def is_resized():
            self.x("windowmove", window, 0, 0, "windowsize", window, width, height)
            size = self.view.ComponentWindow.Size
            return (size.Width, size.Height) == (width, height)

        until(is_resized)

    def _windows(self):
        return set(self.x("search", "--onlyvisible", "--name", "").split())

    def _title(self):
        return self.x("getwindowfocus", "getwindowname").strip()

    def box_is_open(self):
        return self._title() == "Tic-Tac-Toe"

    def dismiss(self, key="Return"):
        """Wait for a message box, answer it with that key, and return its text."""
        until(self.box_is_open)
        text = self.read("OrderSay")
        self.x("key", key)
        # A list that is opened before the focus is back would close again as it arrives.
        until(lambda: self._title().endswith("Calc") or self.process.poll() is not None)
        return text

    def colour_at(self, x, y):
        return self.pixels(f"1x1+{x}+{y}").hex().upper()

    def cells_in_view(self):
        """Return the area of the screen that shows cells, as a geometry for ImageMagick."""
        area = self.view.VisibleAreaOnScreen
        return f"{area.Width}x{area.Height}+{area.X}+{area.Y}"

    def pixels(self, crop):
        command = ["import", "-window", "root", "-crop", crop, "-depth", "8", "rgb:-"]
        return subprocess.check_output(command, env=self.environment)

    def screenshot(self, path, crop="100%"):
        """Save a picture of the screen, once it has stopped changing."""
        self.x("mousemove", 1, 1)
        command = ["import", "-window", "root", "-crop", crop, "+repage", "-strip", "png:-"]
        shots = [None, b""]
        while shots[-1] != shots[-2]:
            shots.append(subprocess.check_output(command, env=self.environment))
        Path(path).write_bytes(shots[-1])
