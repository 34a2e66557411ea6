"""One sitting in LibreOffice: answers its RunPython, and takes over its Save and its Close."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import unohelper
from com.sun.star.beans import PropertyValue
from com.sun.star.document import XDocumentEventListener
from com.sun.star.frame import XDispatch, XDispatchProviderInterceptor, XInterceptorInfo
from com.sun.star.task import XJob

from tictactoe.hosts import xlwings_engine
from tictactoe.hosts.libreoffice import adapt
from tictactoe.hosts.libreoffice.document import UnoDocument
from tictactoe.hosts.libreoffice.office import Office
from tictactoe.storage.loading import load
from tictactoe.storage.workbook_file import WorkbookFile
from tictactoe.workbook.cell_io import WorkbookError
from tictactoe.workbook.layout.sheets import LOOK

SAVES = (".uno:Save", ".uno:SaveAs")
CLOSES = (".uno:CloseDoc", ".uno:CloseWin", ".uno:CloseFrame", ".uno:Quit")


class Session(unohelper.Base, XJob, XDocumentEventListener):  # type: ignore[misc]
    def __init__(
        self, office: Office, store: WorkbookFile, copy: Path, say: Callable[[str], None]
    ) -> None:
        self.office, self._store, self._copy, self._say = office, store, copy, say
        self._dispatcher = office.service("com.sun.star.frame.DispatchHelper")
        self._may_close_unsaved = False
        self.model: Any = None
        self.failure = ""
        self.ready, self.ended = threading.Event(), threading.Event()
        office.context.insertByName("tictactoe", self)
        office.service("com.sun.star.frame.GlobalEventBroadcaster").addDocumentEventListener(self)

    def documentEventOccured(self, event: Any) -> None:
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
            self.document = UnoDocument(self.model)
            self.document.run("Bridge.Send", [float(LOOK)])  # It hides the unused shapes.
            self.ready.set()
        except Exception as error:  # Raised here it would be lost, and the window left dead.
            self.failure = f"The workbook did not open in LibreOffice: {error}"
            self.ended.set()

    def disposing(self, event: Any) -> None:
        self.ended.set()

    def execute(self, arguments: Sequence[Any]) -> None:
        """This is RunPython."""
        event, argument, request = map(int, arguments[0].Value)
        xlwings_engine.run_python(self.document, event, argument, request)

    def save(self) -> None:
        """LibreOffice's export has all that the player did, on Games and on their own sheets."""
        frame = self.model.CurrentController.Frame
        self._dispatcher.executeDispatch(frame, ".uno:AcceptFormula", "", 0, ())
        export = self._copy.parents[1] / "export.xlsx"
        plain = PropertyValue("FilterName", 0, "Calc MS Excel 2007 XML", 0)
        try:
            self.model.storeToURL(export.as_uri(), (plain,))
        except Exception as error:
            raise WorkbookError(
                f"LibreOffice could not save ({error}). Is the disk full?"
            ) from None
        self._store.adopt(load(export))
        self._store.save()

    def _command(self, url: str) -> None:
        try:
            self.save()
        except WorkbookError as error:
            self._say(str(error))
            if url in SAVES or not self._may_close_unsaved:
                self._may_close_unsaved = url in CLOSES
                again = " Close once more to leave all the same." * (url in CLOSES)
                with suppress(Exception):
                    self.document.run("Platform.Tell", [f"{error}{again}"])
                return
        if url in CLOSES:
            self.ended.set()


class Interceptor(
    unohelper.Base,  # type: ignore[misc]
    XDispatchProviderInterceptor,  # type: ignore[misc]
    XInterceptorInfo,  # type: ignore[misc]
    XDispatch,  # type: ignore[misc]
):
    """Takes the window's Save and Close commands, the VBA's too, and passes on all others."""

    def __init__(self, command: Callable[[str], None]) -> None:
        self._command = command
        self._slave: Any = None
        self._master: Any = None

    def getInterceptedURLs(self) -> tuple[str, ...]:
        return (*SAVES, *CLOSES)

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
