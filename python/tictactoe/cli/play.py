import sys
from enum import StrEnum, auto
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from tictactoe.cli.options import Seed, WorkbookPath

say = partial(print, flush=True)


class HostName(StrEnum):
    EXCEL = auto()
    LIBREOFFICE = auto()
    TERMINAL = auto()


def play(
    workbook: WorkbookPath = None,
    host: Annotated[
        HostName | None,
        typer.Option(
            "--in",
            case_sensitive=False,
            help="Where to play. The default is the first of these that is available.",
        ),
    ] = None,
    seed: Seed = None,
) -> None:
    """Play the game. The workbook is created if it does not exist."""
    from tictactoe.storage import workbook_file
    from tictactoe.xlsx import safe_write

    path, host = workbook_file.located(workbook), host or _first_host()
    with safe_write.reserved(path, may_be_open=host == HostName.EXCEL):
        say(f"Your workbook is {path}")
        if host != HostName.EXCEL:  # Excel starts its own Python, which its launcher checks.
            _import_events()
        import_module(f"tictactoe.hosts.{host}.launch").play(path, seed, say)


def _import_events() -> None:
    from tictactoe.hosts.excel import interpreter

    try:
        import_module("tictactoe.events")
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise interpreter.import_error(Path(sys.executable), cause) from None


def _first_host() -> HostName:
    from tictactoe.hosts.excel import launch as excel
    from tictactoe.hosts.libreoffice import office

    if not (sys.stdin and sys.stdin.isatty()):
        return HostName.TERMINAL
    if excel.find():
        return HostName.EXCEL
    if obstacle := office.obstacle():
        say(f"Excel was not found. {obstacle} So the game is played here.")
        return HostName.TERMINAL
    return HostName.LIBREOFFICE
