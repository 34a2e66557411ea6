"""Starts Excel, and does in it the few things for which xlwings has no portable call."""

import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import xlwings as xw

from tictactoe import busy_excel, python_process

python_process.remove_exit_hooks()
if sys.platform == "win32":
    busy_excel.retry_all_calls()


def until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Excel did not get there within {seconds} seconds")
        time.sleep(0.2)
    return result


class WindowsExcel:
    """An Excel process of our own. One that COM has started runs macros without asking."""

    def __init__(self):
        from tests.excel.watchdog import Watchdog

        self._app = xw.App(visible=True, add_book=False)
        self._watchdog = Watchdog(self._app.pid)
        self._watchdog.start()
        self.dialogs = self._watchdog.reports

    def open(self, path):
        return self._app.books.open(path)

    def close(self, book):
        book.close()

    def wait(self, book):
        self._watchdog.feed()
        until(book.macro("Bridge.IsIdle"))

    def end(self):
        """xlwings' own quit and kill would also kill every other Excel that has no window."""
        with suppress(Exception):
            self._app.api.Quit()
        self._watchdog.stop()

    def colours(self, cell):
        shown = cell.api.DisplayFormat
        return [xw.utils.int_to_rgb(int(part.Color)) for part in (shown.Interior, shown.Font)]

    def visible_cells(self, book):
        return book.app.api.ActiveWindow.VisibleRange.Address

    def is_visible(self, shape):
        return bool(shape.api.Visible)

    @contextmanager
    def in_r1c1(self, book):
        before = book.app.api.ReferenceStyle
        book.app.api.ReferenceStyle = xw.constants.ReferenceStyle.xlR1C1
        try:
            yield
        finally:
            book.app.api.ReferenceStyle = before

    def list_length(self, sheet, name):
        return sheet.shapes[name].api.ControlFormat.ListCount


class MacExcel:
    """The user's own Excel, since RunPython cannot tell two apart on a Mac.

    No watchdog can close a dialog there without the Accessibility permission. Instead, each call
    to Excel times out.
    """

    dialogs = ()

    def open(self, path):
        """Opened by xlwings, the file would need a Grant File Access."""
        subprocess.run(["open", "-a", "Microsoft Excel", path], check=True)
        return until(lambda: self._find(path.name))

    def _find(self, name):
        with suppress(Exception):  # Excel is starting, or is asking whether to enable macros.
            return xw.apps.active.books[name]

    def close(self, book):
        book.close()

    def wait(self, book):
        until(book.macro("Bridge.IsIdle"))

    def end(self):
        """Excel is left open, with the user's workbooks."""

    def colours(self, cell):
        shown = cell.api.display_format
        return [tuple(part.color.get()) for part in (shown.interior_object, shown.font_object)]

    def visible_cells(self, book):
        return book.app.api.active_window.visible_range.get_address()

    def is_visible(self, shape):
        return shape.api.visible.get()

    @contextmanager
    def in_r1c1(self, book):
        from appscript import k

        style = book.app.api.reference_style
        before = style.get()
        style.set(k.R1C1)
        try:
            yield
        finally:
            style.set(before)

    def list_length(self, sheet, name):
        return sheet.api.dropdowns[name].number_of_items_in_list.get()


def start():
    return MacExcel() if sys.platform == "darwin" else WindowsExcel()
