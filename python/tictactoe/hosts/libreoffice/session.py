"""The game while it is open in LibreOffice: answers RunPython, and handles Save and Close."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import unohelper
from com.sun.star.document import XDocumentEventListener
from com.sun.star.frame import XDispatch, XDispatchProviderInterceptor, XInterceptorInfo
from com.sun.star.sheet import XActivationEventListener
from com.sun.star.task import XJob

from tictactoe.hosts.libreoffice import adapt
from tictactoe.hosts.libreoffice.exports import Exports
from tictactoe.hosts.libreoffice.mirror import Mirror
from tictactoe.hosts.libreoffice.office import Office
from tictactoe.hosts.run_python import run_python
from tictactoe.match.event import Event
from tictactoe.storage.workbook_file import WorkbookFile
from tictactoe.workbook.layout import state
from tictactoe.workbook.layout.sheets import KEYS, VISIBLE
from tictactoe.workbook.state import codec, failure_log
from tictactoe.xlsx import safe_write
from tictactoe.xlsx.cell_io import WorkbookError
from tictactoe.xlsx.engine.impls import as_book

SAVES = (".uno:Save", ".uno:SaveAll")
COPIES = (".uno:SaveAs", ".uno:SaveACopy")
CLOSES = (".uno:CloseDoc", ".uno:CloseWin", ".uno:CloseFrame", ".uno:Quit")


class Session(unohelper.Base, XJob, XDocumentEventListener, XActivationEventListener):  # type: ignore[misc]
    """Listens to LibreOffice. The methods in camelCase are those that LibreOffice calls."""

    def __init__(
        self, office: Office, store: WorkbookFile, folder: Path, say: Callable[[str], None]
    ) -> None:
        self.office, self._store, self._folder, self._say = office, store, folder, say
        self._dispatcher = office.service("com.sun.star.frame.DispatchHelper")
        self._may_close_unsaved = False
        self._has_answered = False
        """Whether an event has been answered since the last save, and so may have ordered one."""
        self.is_unattended = False
        """Whether Ctrl-C has been pressed in the terminal, so that nobody would answer a box."""
        self.model: Any = None
        self.failure = ""
        self.ready, self.ended = threading.Event(), threading.Event()
        office.context.insertByName("tictactoe", self)
        office.service("com.sun.star.frame.GlobalEventBroadcaster").addDocumentEventListener(self)

    def documentEventOccured(self, event: Any) -> None:
        """Adapt the workbook to LibreOffice while it loads, and then start the game."""
        if event.EventName not in ("OnLoadFinished", "OnLoad") or self.ready.is_set():
            return
        try:
            if event.EventName == "OnLoadFinished":
                self.model = event.Source
                adapt.replace_modules(self.model)
                adapt.repair_controls(self.model)
                return
            adapt.fit_rows(self.model)
            adapt.hide_chrome(self.model, self._dispatcher)
            frame = self.model.CurrentController.Frame
            frame.registerDispatchProviderInterceptor(Interceptor(self._command))
            self.model.calculateAll()  # The stored results of formulas may be out of date.
            self.model.CurrentController.addActivationEventListener(self)
            self.activeSpreadsheetChanged(self.model.CurrentController)
            self.document = Mirror(self.model, self._store)
            self._exports = Exports(self.model, self._store, self._folder, self._tell, self._log)
            # The first event hides the unused shapes.
            self.document.run("Bridge.Send", [float(Event.READ_CONTROLS.value)])
            rescue = safe_write.unused_name(self._store.path.with_suffix(".xlsx"), "unsaved")
            self.document.run("Platform.WatchPython", [str(rescue)])
            self.ready.set()
        except Exception as error:  # LibreOffice would ignore it, and leave a dead window open.
            self.failure = f"The workbook did not open in LibreOffice: {error}"
            self.ended.set()

    def disposing(self, event: Any) -> None:
        self.ended.set()

    def activeSpreadsheetChanged(self, event: Any) -> None:
        """Switch the headings and Undo for this sheet. LibreOffice has one switch for all."""
        name = event.ActiveSheet.Name.casefold()
        ours = [sheet for sheet in VISIBLE if sheet.name.casefold() == name]
        self.model.CurrentController.ColumnRowHeaders = not ours
        # On a protected sheet, Undo would play a move, or unprotect it.
        self.model.IsUndoEnabled = not any(sheet.protected for sheet in ours)

    def execute(self, arguments: Sequence[Any]) -> None:
        """Answer a call from the VBA: RunPython, Platform.MoveControls or Platform.BackUp."""
        if arguments[0].Name == "follow_cells":
            adapt.follow_cells(self.model, arguments[0].Value)
            return
        if arguments[0].Name == "back_up":
            self._back_up()
            return
        event, row, column, request = map(int, arguments[0].Value)
        run_python(self.document, event, (row, column), request)
        self._has_answered = True

    def save(self, with_edits: bool = True) -> None:
        try:
            self._bring_up_to_date(with_edits)
        finally:
            self._store.save(self._log)

    def _back_up(self) -> None:
        with suppress(WorkbookError):  # The save that follows will say what is wrong.
            self.save()
        self._store.back_up()

    def _save_copy(self) -> None:
        """Carry out Save As. The game goes on in the workbook that it was started with."""
        own = self._store.path
        path = self.office.ask_where_to_save(safe_write.unused_name(own, "copy"))
        if path == own:
            self.save()
        elif path:
            self._bring_up_to_date(with_edits=True)
            with safe_write.reserved(path, may_be_open=False):
                safe_write.write(path, self._store.content())
            self._tell(f"A copy is saved as {path}. You are still playing in {own.name}.")

    def _bring_up_to_date(self, with_edits: bool) -> None:
        """Put into the file the game's writes, from the mirror, and then the player's edits."""
        try:
            if with_edits:  # The save at the end of a game must not cut short what is being typed.
                frame = self.model.CurrentController.Frame
                self._dispatcher.executeDispatch(frame, ".uno:AcceptFormula", "", 0, ())
            self.document.catch_up()
            if with_edits or self.document.has_diverged:
                self._exports.take_edits(self.document.replay)
                self.document.has_diverged = False
        except WorkbookError:
            raise
        except Exception as error:  # LibreOffice would ignore it, and the player would not know.
            self._log(error)
            raise WorkbookError(f"Your edits could not be saved ({error!r}).") from error

    def _command(self, url: str) -> None:
        """Carry out a Save or Close command that the Interceptor has taken."""
        # The save at the end of a game does not wait for an export. Ctrl+S and closing do.
        is_routine = self._has_answered and url in SAVES and self._is_save_ordered()
        self._has_answered = False
        try:
            if url in COPIES:
                self._save_copy()
            else:
                self.save(with_edits=not is_routine)
        except WorkbookError as error:
            if url not in CLOSES or not self._may_close_unsaved:
                self._may_close_unsaved = url in CLOSES
                again = " Close once more to leave anyway." if url in CLOSES else ""
                self._tell(f"{error}{again}")
                return
            self._say(str(error))
        if url in CLOSES:
            self.ended.set()

    def _is_save_ordered(self) -> bool:
        if state.NAME not in self.document.sheet_names():
            return False
        rows = self.document.read(state.NAME, (1, 1), (len(KEYS), state.VALUE_COLUMN))
        return codec.decode_orders({str(key): value for key, value in rows}).save

    def _tell(self, message: str) -> None:
        self._say(message)
        if not self.is_unattended:
            try:
                self.document.run("Platform.Tell", [message])
            except Exception as error:  # The terminal has the message.
                self._log(error)

    def _log(self, error: Exception) -> None:
        failure_log.record(as_book(self.document), error)
        with suppress(Exception):  # It may be what has failed.
            self.document.catch_up()


class Interceptor(unohelper.Base, XDispatchProviderInterceptor, XInterceptorInfo, XDispatch):  # type: ignore[misc]
    """Takes the window's Save and Close commands, the VBA's too, and passes on all others."""

    def __init__(self, command: Callable[[str], None]) -> None:
        self._command = command
        self._slave: Any = None
        self._master: Any = None

    def getInterceptedURLs(self) -> tuple[str, ...]:
        return (*SAVES, *COPIES, *CLOSES)

    def queryDispatch(self, url: Any, frame: str, flags: int) -> Any:
        if url.Complete in self.getInterceptedURLs():
            return self
        return self._slave.queryDispatch(url, frame, flags) if self._slave else None

    def queryDispatches(self, requests: Sequence[Any]) -> tuple[Any, ...]:
        return tuple(self.queryDispatch(r.FeatureURL, r.FrameName, r.SearchFlags) for r in requests)

    def dispatch(self, url: Any, arguments: Any) -> None:
        self._command(url.Complete)

    def addStatusListener(self, listener: Any, url: Any) -> None:
        """These commands are always enabled, so there is never anything to report."""

    removeStatusListener = addStatusListener

    def getSlaveDispatchProvider(self) -> Any:
        return self._slave

    def setSlaveDispatchProvider(self, provider: Any) -> None:
        self._slave = provider

    def getMasterDispatchProvider(self) -> Any:
        return self._master

    def setMasterDispatchProvider(self, provider: Any) -> None:
        self._master = provider
