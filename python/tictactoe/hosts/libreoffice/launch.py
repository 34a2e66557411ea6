"""Plays a workbook in LibreOffice, from the start of the program to its end."""

import atexit
import os
import re
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from tictactoe.builder import game_sheets, vba
from tictactoe.hosts.libreoffice import office
from tictactoe.storage.workbook_file import WorkbookFile
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.cell_io import WorkbookError

if TYPE_CHECKING:
    from tictactoe.hosts.libreoffice.session import Session


def play(path: Path, seed: int | None, say: Callable[[str], None]) -> None:
    if obstacle := office.obstacle():
        raise WorkbookError(f"{obstacle} Or play with --in terminal.")
    status = 1
    atexit.register(lambda: _leave_at_once(status))
    _play(path, seed, say)
    status = 0


def _leave_at_once(status: int) -> None:
    """Exit without cleaning up, because uno's threads can crash a Python that shuts down."""
    sys.stdout.flush()
    os._exit(status)


def _play(path: Path, seed: int | None, say: Callable[[str], None]) -> None:
    stops = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: stops.append(True))
    with opened(path, seed, say) as session:
        while not session.ended.wait(0.05):
            if session.office.process.poll() is not None:
                raise WorkbookError("LibreOffice stopped. Finished games are saved; start again.")
            if stops:
                if session.ready.is_set():
                    session.is_unattended = True
                    session.save()
                return
        if session.failure:
            raise WorkbookError(session.failure)


@contextmanager
def opened(path: Path, seed: int | None, say: Callable[[str], None]) -> Iterator["Session"]:
    """Open a temporary copy of the workbook in a new LibreOffice, and yield its session."""
    from tictactoe.hosts.libreoffice.session import Session  # office.obstacle has loaded uno.

    store = WorkbookFile(path)
    store.seed(seed)
    if store.notices:
        say(" ".join(store.notices))
    with TemporaryDirectory(prefix="tictactoe-", ignore_cleanup_errors=True) as folder:
        # The copy's macros run with no prompt. They are ours alone, whatever the file held.
        # It lies as deep as the workbook does, so that no relative link leads out of the folder.
        trusted, name = Path(folder, "trusted"), re.sub(r"[^\w -]", "_", path.stem)
        copy = trusted.joinpath(*"_" * len(path.parents), f"{name}.xlsm")
        copy.parent.mkdir(parents=True)
        book = Book(store.content())
        vba.install(book, vba.project(game_sheets.bare()))
        book.open_on("Welcome")
        copy.write_bytes(book.content())
        with office.running(Path(folder), trusted) as running:
            session = Session(running, store, Path(folder), say)
            running.open(copy)
            yield session
